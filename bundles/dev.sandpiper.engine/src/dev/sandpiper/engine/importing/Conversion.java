package dev.sandpiper.engine.importing;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.files.foreign.SeenKey;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.template.format.TemplateFormat;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.model.yaml.Edit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A template as it is put together, and all that could not go into it. */
final class Conversion {

  private final ImportRequest request;
  private final Path file;
  private final Schema source;
  private final List<Edit> edits = new ArrayList<>();
  private final Set<Finding> findings = new LinkedHashSet<>();
  private final Set<String> excluded = new LinkedHashSet<>();
  private final Set<String> included = new LinkedHashSet<>();
  private final Set<String> whole = new HashSet<>();
  private Kind kind = Kind.LOAD;
  private String from = "";

  /**
   * @param source what is known of the source's objects
   */
  Conversion(ImportRequest request, Path file, Schema source) {
    this.request = request;
    this.file = file;
    this.source = source;
  }

  ImportRequest request() {
    return request;
  }

  Schema source() {
    return source;
  }

  Path file() {
    return file;
  }

  /**
   * Settles the source, and returns whether it is files.
   *
   * @param beside the data that lies with the configuration
   */
  boolean readFrom(Optional<Path> beside) {
    if (!request.from().isEmpty()) {
      from = RunRequest.isPath(request.from()) ? spell(Path.of(request.from())) : request.from();
    } else if (beside.isPresent()) {
      from = spell(beside.get());
    } else {
      toFillIn("from", "Put the source under from.");
    }
    return RunRequest.isPath(from);
  }

  void add(Edit edit) {
    edits.add(edit);
  }

  void mask() {
    kind = Kind.COPY;
  }

  void select(Root query) {
    add(SelectSection.append(SelectSection.SELECT, query));
  }

  void exclude(String name) {
    excluded.add(name);
  }

  /** Takes these fields of an object, beside those that it cannot do without. */
  void onlyFields(String object, Collection<String> fields) {
    excluded.add(object + ".*");
    fields.stream()
        .filter(name -> !name.contains(".") && !name.equalsIgnoreCase(Field.ID))
        .flatMap(name -> writable(object, name))
        .forEach(name -> included.add(object + "." + name));
  }

  /** Outweighs a list of fields that another part of the configuration gives. */
  void allFields(String object) {
    whole.add(object + ".*");
  }

  void noCounterpart(String subject, String message) {
    findings.add(Finding.problem("no-counterpart", subject, 0, subject + ": " + message));
  }

  void unheld(List<SeenKey> keys) {
    keys.stream()
        .filter(key -> !key.held())
        .forEach(key -> noCounterpart(key.path(), "not carried over."));
  }

  void toFillIn(String subject, String message) {
    findings.add(Finding.note("to-fill-in", subject, 0, message));
  }

  Imported finish() {
    if (request.to().isEmpty()) {
      toFillIn("to", "Put the target under to.");
    }
    excluded.removeAll(whole);
    included.removeAll(excluded);
    add(SelectSection.EXCLUDE.set(List.copyOf(excluded)));
    add(SelectSection.INCLUDE.set(List.copyOf(included)));
    String plain = TemplateFormat.toYaml(Template.of(kind, from, request.to()));
    String comments =
        Stream.concat(
                Stream.of("Imported from " + file.getFileName() + "."),
                findings.stream().map(Finding::message))
            .map(line -> "# " + line.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", " ") + "\n")
            .collect(Collectors.joining());
    Document<Template> template =
        TemplateReader.open(plain, String.valueOf(file.getFileName())).apply(Edit.all(edits));
    return new Imported(comments + template.text(), List.copyOf(findings));
  }

  /** An address stands for its parts, and a field that no insert can set for none. */
  private Stream<String> writable(String object, String name) {
    List<Field> fields = source.object(object).map(ObjectType::fields).orElse(List.of());
    return fields.stream().noneMatch(field -> field.named(name))
        ? Stream.of(name)
        : fields.stream()
            .filter(
                field ->
                    field.is(FieldFlag.CREATEABLE)
                        && (field.named(name) || name.equalsIgnoreCase(field.compoundFieldName())))
            .map(Field::name);
  }

  /** Relative where it lies beneath the template, so that the two can move together. */
  private String spell(Path path) {
    Path home = request.home().toAbsolutePath().normalize();
    return path.startsWith(home)
        ? "./" + home.relativize(path).toString().replace('\\', '/')
        : path.toString();
  }
}
