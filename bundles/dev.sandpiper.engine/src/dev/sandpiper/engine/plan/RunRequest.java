package dev.sandpiper.engine.plan;

import dev.sandpiper.engine.select.ParameterValues;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.Wording;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.JobFormat;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.template.format.TemplateFormat;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.workspace.project.YamlFile;
import dev.sandpiper.workspace.run.RunOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A template to run, with the text that it was read from.
 *
 * @param file where that text lives; null for a command
 * @param folder what relative paths in the template start from
 */
public record RunRequest(Template template, String text, @Nullable Path file, Path folder) {
  /** A template that has no file. */
  public static RunRequest of(Template template, Path folder) {
    return new RunRequest(template, TemplateFormat.toYaml(template), null, folder.toAbsolutePath());
  }

  public static RunRequest of(Path file) {
    String text = Document.textOf(file);
    if (JobFormat.isJob(text)) {
      throw new RefusedException(
          file + " is a job, which can be run or scheduled. For this, name one of its templates.");
    }
    return of(text, file);
  }

  /** A file's template as an editor holds it, saved or not. */
  public static RunRequest of(String text, Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    return new RunRequest(
        TemplateReader.read(text, file.toString()), text, absolute, absolute.resolveSibling(""));
  }

  /** What an earlier run was asked to do, as its template was then. */
  public static RunRequest of(RunOrder order) {
    String file = order.file();
    return file == null
        ? new RunRequest(
            TemplateReader.read(order.template(), ""),
            order.template(),
            null,
            Path.of(order.folder()))
        : of(order.template(), Path.of(file));
  }

  /** The same request with a change to its template. Its file is left alone. */
  public RunRequest edited(Edit edit) {
    String name = file == null ? "" : file.toString();
    Document<Template> document = TemplateReader.open(text, name).apply(edit);
    return new RunRequest(document.value(), document.text(), file, folder);
  }

  /**
   * @param percent null for the template's own
   */
  public RunRequest withApiLimit(@Nullable Integer percent) {
    return percent == null ? this : edited(TemplateFormat.API_LIMIT.set(percent));
  }

  /** The parameters that its conditions name. */
  public List<String> parameters() {
    return ParameterValues.namedIn(template.selection());
  }

  /** Takes those of the values that it has a parameter for. */
  public RunRequest withParameters(Map<String, String> given) {
    List<String> named = parameters();
    return edited(
        Edit.all(
            new TreeMap<>(given)
                .entrySet().stream()
                    .filter(it -> named.stream().anyMatch(it.getKey()::equalsIgnoreCase))
                    .map(it -> SelectSection.setParameter(it.getKey(), it.getValue()))
                    .toList()));
  }

  /** Refuses a value that nothing would use, since its name is likely a slip. */
  public static void checkParameters(Map<String, String> given, List<String> named, String whose) {
    for (String name : given.keySet()) {
      if (named.stream().noneMatch(name::equalsIgnoreCase)) {
        throw new RefusedException(
            "No condition of "
                + whose
                + " has a parameter $$"
                + name
                + "."
                + Names.suggestion(name, named));
      }
    }
  }

  /** As a run's record keeps it. */
  public RunOrder order(@Nullable String targetOrgId, boolean masked) {
    return new RunOrder(
        template.kind().word(),
        title(),
        template.from(),
        template.to(),
        text,
        file == null ? null : file.toString(),
        folder.toString(),
        targetOrgId,
        masked);
  }

  /** Makes a change in the template's file, keeping its comments. */
  public void rewrite(Edit edit) {
    new YamlFile(Objects.requireNonNull(file)).save(edited(edit).text(), text);
  }

  /** Writes the template to a new file, where its paths still lead to the same places. */
  public void saveAs(Path newFile) {
    Path home = newFile.toAbsolutePath().normalize().resolveSibling("");
    UnaryOperator<String> moved =
        typed ->
            home.equals(folder.normalize()) ? typed : folder.resolve(typed).normalize().toString();
    UnaryOperator<String> end = typed -> path(typed).isPresent() ? moved.apply(typed) : typed;
    Edit paths =
        Edit.all(
            TemplateFormat.FROM.set(end.apply(template.from())),
            TemplateFormat.TO.set(end.apply(template.to())),
            SelectSection.PARAMS_FILE.set(template.selection().parameterFile().map(moved)));
    try {
      Files.writeString(newFile, edited(paths).text(), StandardOpenOption.CREATE_NEW);
    } catch (IOException e) {
      throw new RefusedException(
          "Could not create " + newFile + ". Name a new file in a folder that you can write to.",
          e);
    }
  }

  public String title() {
    if (file != null) {
      return new YamlFile(file).name();
    }
    if (template.kind() == Kind.BACKUP) {
      return "Back up " + template.from();
    }
    return Wording.capitalised(template.kind().word())
        + " "
        + switch (template.kind()) {
          case MASK -> "";
          case DELETE -> "from ";
          default -> lastName(template.from()) + " to ";
        }
        + lastName(template.to());
  }

  private static String lastName(String end) {
    return end.replaceFirst(".*[/\\\\](?=[^/\\\\])", "");
  }

  /** Whether an end of a template is a path, which has a slash or a dot, and not a name. */
  public static boolean isPath(String end) {
    return end.chars().anyMatch(c -> c == '/' || c == '\\' || c == '.');
  }

  /** The path that an end of the template stands for, unless it is a name. */
  public Optional<Path> path(String end) {
    return path(folder, end);
  }

  /** The same, for an end that was typed outside a template. */
  public static Optional<Path> path(Path folder, String end) {
    if (!isPath(end)) {
      return Optional.empty();
    }
    try {
      return Optional.of(folder.resolve(end).normalize());
    } catch (InvalidPathException e) {
      throw new RefusedException(end + " cannot be a path: " + e.getReason() + ".", e);
    }
  }
}
