package dev.sandpiper.cli;

import dev.sandpiper.engine.match.MatchNotes;
import dev.sandpiper.engine.offline.Packs;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.preview.Preview;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.RefusedException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "preview",
    description = "Show a template's first rows before and after masking. Writes nothing.")
final class PreviewCommand implements Action {
  @Parameters(paramLabel = "FILE")
  private Path file = Path.of("");

  @Option(names = "--object", paramLabel = "OBJECT", description = "Only this object.")
  private @Nullable String object;

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "Rows for each object, up to 100. Default: 3, or 100 with --json.")
  private @Nullable Integer rows;

  @Option(
      names = "--coverage",
      description = "Show each field's mask and the rule that chose it, instead of rows.")
  private boolean coverage;

  @Mixin private ParameterOptions parameters = new ParameterOptions();

  @Override
  public int perform(Call call) {
    int count = rows == null ? (call.output().json() ? Preview.MOST_ROWS : 3) : rows;
    if (count < 0 || count > Preview.MOST_ROWS) {
      throw new RefusedException("--rows takes a number from 0 to " + Preview.MOST_ROWS + ".");
    }
    RunRequest request = parameters.apply(RunRequest.of(file));
    try (Preview preview = call.sandpiper().preview(request, call.terminal())) {
      List<String> names =
          object == null ? List.copyOf(preview.scope().rows().keySet()) : List.of(object);
      List<Preview.Rows> objects = names.stream().map(name -> preview.rows(request, name)).toList();
      List<String> configuration = preview.masks(request).configuration();
      String text =
          objects.stream()
              .map(
                  one -> coverage ? PreviewReport.coverage(one) : PreviewReport.records(one, count))
              .collect(Collectors.joining("\n"));
      String blanks =
          MatchNotes.blanks(request.template(), RunRequest.isPath(request.template().from()))
              .map(Finding::message)
              .orElse("");
      List<Finding> pack = Packs.remarkIn(preview.scope()).stream().toList();
      return call.output()
          .print(
              Output.object(
                  "objects",
                  objects.stream().map(one -> PreviewReport.json(one, count)).toList(),
                  "configuration",
                  configuration,
                  "blankCells",
                  blanks),
              text
                  + pack.stream()
                      .map(remark -> "\n" + remark.message() + "\n")
                      .collect(Collectors.joining())
                  + (blanks.isEmpty() ? "" : "\n" + blanks + "\n")
                  + (configuration.isEmpty()
                      ? ""
                      : "\nLooks like configuration: "
                          + String.join(", ", configuration)
                          + ". `--config keep` keeps it.\n"),
              pack);
    }
  }
}
