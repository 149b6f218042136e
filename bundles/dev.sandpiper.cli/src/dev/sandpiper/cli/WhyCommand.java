package dev.sandpiper.cli;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.preview.Preview;
import dev.sandpiper.engine.select.Slice;
import dev.sandpiper.engine.select.Why;
import dev.sandpiper.workspace.run.RunStatus;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "why",
    description = "Show what brings a row into the selection, or what leaves it out.")
final class WhyCommand implements Action {
  @Parameters(index = "0", paramLabel = "FILE")
  private Path file = Path.of("");

  @Parameters(
      index = "1",
      paramLabel = "ID",
      description = "The row's Id in the source, or its key in a file.")
  private String id = "";

  @Option(
      names = "--object",
      paramLabel = "OBJECT",
      description = "The row's object, where files have the key in several.")
  private @Nullable String object;

  @Mixin private ParameterOptions parameters = new ParameterOptions();

  @Override
  public int perform(Call call) {
    RunRequest request = parameters.apply(RunRequest.of(file));
    try (Preview preview = call.sandpiper().preview(request, call.terminal())) {
      Why why = preview.why(request, object, id);
      List<Slice.Reason> chain = why.reasons();
      var table = new Table("Object", "Id", "Why");
      chain.forEach(reason -> table.add(reason.object(), reason.key(), reason.text()));
      call.output()
          .print(
              Output.object(
                  "selected",
                  why.selected(),
                  "chain",
                  chain.stream()
                      .map(
                          reason ->
                              Output.object(
                                  "object",
                                  reason.object(),
                                  "id",
                                  reason.key(),
                                  "reason",
                                  reason.text()))
                      .toList()),
              why.verdict() + (chain.isEmpty() ? "" : "\n" + table));
      return (why.selected() ? RunStatus.SUCCEEDED : RunStatus.PROBLEMS).exitCode();
    }
  }
}
