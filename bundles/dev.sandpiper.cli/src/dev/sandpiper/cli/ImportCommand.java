package dev.sandpiper.cli;

import dev.sandpiper.engine.importing.ImportRequest;
import dev.sandpiper.engine.importing.Imported;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.Finding;
import java.nio.file.Path;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description =
        "Turn a configuration of SFDMU, Data Loader, sf data tree or CumulusCI into a template.")
final class ImportCommand implements Action {
  @Parameters(
      paramLabel = "FILE",
      description = "An export.json, a .sdl file, a plan or a mapping.yml.")
  private Path file = Path.of("");

  @Option(names = "--out", required = true, paramLabel = "TEMPLATE", description = "The new file.")
  private Path out = Path.of("");

  @Option(
      names = "--from",
      paramLabel = "SOURCE",
      description = "An environment or a path. Default: the data beside the configuration.")
  private String from = "";

  @Option(names = "--to", paramLabel = "TARGET", description = "The environment to load into.")
  private String to = "";

  @Option(
      names = "--object",
      paramLabel = "OBJECT",
      description = "What a Data Loader mapping loads.")
  private String object = "";

  @Override
  public int perform(Call call) {
    UnaryOperator<String> end =
        typed ->
            RunRequest.path(call.folder(), typed)
                .map(path -> path.toAbsolutePath().toString())
                .orElse(typed);
    Imported imported =
        call.sandpiper()
            .importer()
            .convert(
                new ImportRequest(
                    file,
                    out.toAbsolutePath().resolveSibling(""),
                    end.apply(from),
                    end.apply(to),
                    object));
    imported.saveAs(out);
    List<Finding> findings = imported.findings();
    return call.output()
        .print(
            Output.object("template", out.toString()),
            "Wrote "
                + out
                + ".\n"
                + findings.stream()
                    .map(it -> (it.onlyNote() ? "Note: " : "No counterpart: ") + it.message())
                    .collect(Collectors.joining("\n")),
            findings);
  }
}
