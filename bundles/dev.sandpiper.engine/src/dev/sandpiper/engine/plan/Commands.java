package dev.sandpiper.engine.plan;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.template.BackupSettings;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.Family;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.Selection;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.model.yaml.Shape;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Spells a request as the command line that does the same. */
public final class Commands {
  private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:=@-]+");

  private Commands() {}

  public static String of(RunRequest request, Demands demands, Path workspace) {
    Template template = request.template();
    List<String> words = new ArrayList<>(List.of("sandpiper"));
    if (request.file() != null) {
      words.addAll(List.of("run", request.file().toString()));
    } else if (template.kind() == Kind.BACKUP) {
      words.addAll(backup(template));
    } else if (template.kind() == Kind.ARCHIVE) {
      words.addAll(List.of("archive", template.from(), "--name", template.to()));
      if (template.hardDelete()) {
        words.add("--hard");
      }
    } else if (template.kind().inOneOrg()) {
      words.addAll(List.of(template.kind().word(), template.to()));

      if (template.hardDelete()) {
        words.add("--hard");
      }
    } else {
      words.addAll(
          List.of(
              template.kind().word(),
              "--from",
              end(request, template.from()),
              "--to",
              end(request, template.to())));
      if (template.insertAgain()) {
        words.add("--insert-again");
      }
    }
    // The review may have decided it for this run alone, so a file need not say it.
    template
        .inPlace()
        .configuration()
        .ifPresent(choice -> words.addAll(List.of("--config", Names.fold(choice.name()))));
    words.addAll(selection(request));
    if (template.kind() == Kind.RESTORE) {
      words.addAll(RestoreWords.of(request));
    }
    if (request.file() == null) {
      template
          .automation()
          .scope()
          .ifPresent(scope -> words.addAll(List.of("--automation", Names.fold(scope.name()))));
    }
    if (demands.confirm() != null) {
      words.addAll(List.of("--confirm", demands.confirm()));
    }
    if (demands.deletions() != null) {
      words.addAll(List.of("--count", demands.deletions().toString()));
    }
    if (demands.unmasked() != null) {
      words.add("--unmasked");
    }
    words.addAll(List.of("--workspace", workspace.toString()));
    return words.stream().map(Commands::quoted).collect(Collectors.joining(" "));
  }

  private static List<String> backup(Template template) {
    BackupSettings backup = template.backup();
    List<String> words = new ArrayList<>(List.of("backup", template.from()));
    if (!backup.dated()) {
      words.addAll(List.of("--name", template.to()));
    }
    if (backup.incremental()) {
      words.add("--incremental");
    }
    if (backup.metadata()) {
      words.add("--metadata");
    }
    if (backup.recycleBin()) {
      words.add("--recycle-bin");
    }
    backup.keep().ifPresent(n -> words.addAll(List.of("--keep", n.toString())));
    backup.keepDays().ifPresent(n -> words.addAll(List.of("--keep-days", n.toString())));
    if (!backup.files()) {
      words.add("--no-files");
    }
    return words;
  }

  /** The options for what the request selects and its file, if it has one, does not. */
  private static List<String> selection(RunRequest request) {
    Path file = request.file();
    Selection saved =
        file == null || !Files.isRegularFile(file)
            ? Selection.EVERYTHING
            : TemplateReader.open(Document.textOf(file), "").draft().selection();
    Selection asked = request.template().selection();
    Shape<List<Root>> spelt = SelectSection.SELECT.shape();
    List<String> words = new ArrayList<>();
    if (asked.roots().size() == 1
        && fitsOptions(asked.roots().get(0))
        && !spelt.write(asked.roots()).content().equals(spelt.write(saved.roots()).content())) {
      Root root = asked.roots().get(0);
      words.addAll(List.of("--object", String.join(",", root.objects())));
      root.criteria().where().ifPresent(where -> words.addAll(List.of("--where", where)));
      root.limit().ifPresent(limit -> words.addAll(List.of("--limit", limit.toString())));
      if (!root.family().isEmpty()) {
        words.addAll(List.of("--children", root.family().spelling()));
      }
    }
    asked
        .parameterFile()
        .filter(it -> !asked.parameterFile().equals(saved.parameterFile()))
        .ifPresent(
            it -> words.addAll(List.of("--params", request.folder().resolve(it).toString())));
    asked
        .parameters()
        .forEach(
            (name, value) -> {
              if (!value.equals(saved.parameters().get(name))) {
                words.addAll(List.of("--param", name + "=" + value));
              }
            });
    asked
        .budget()
        .filter(it -> !asked.budget().equals(saved.budget()))
        .ifPresent(it -> words.addAll(List.of("--budget", it.spelling().replace(" ", ""))));
    return words;
  }

  /** Options that said only a part of an entry would select more than it does. */
  private static boolean fitsOptions(Root root) {
    Shape<List<Root>> spelt = SelectSection.SELECT.shape();
    var plain =
        new Root(
            root.objects(),
            List.of(),
            root.criteria().where().map(Criteria::where).orElse(Criteria.ALL),
            root.limit(),
            Family.parse(root.family().spelling()).orElse(Family.NONE));
    return spelt.write(List.of(plain)).content().equals(spelt.write(List.of(root)).content());
  }

  private static String end(RunRequest request, String end) {
    return request.path(end).map(Path::toString).orElse(end);
  }

  private static String quoted(String word) {
    return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
