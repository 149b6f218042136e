package dev.sandpiper.cli;

import dev.sandpiper.engine.job.Jobs;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "List the workspace's runs, or show one.")
final class RunsCommand implements Action {
  static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm").withZone(ZoneId.systemDefault());

  @Parameters(paramLabel = "RUN", arity = "0..1", description = "A run's number, or last.")
  private @Nullable String name;

  @Option(
      names = "--errors",
      paramLabel = "FILE",
      description = "Write the run's problem rows as CSV.")
  private @Nullable Path errors;

  @Option(names = "--cancel", description = "Ask the run to stop.")
  private boolean cancel;

  @Override
  public int perform(Call call) {
    Runs runs = call.sandpiper().runs();
    if (name == null) {
      if (errors != null || cancel) {
        throw new RefusedException("Name the run, as in `sandpiper runs last`.");
      }
      return list(call, runs.records().withoutSteps());
    }
    Run run = runs.records().named(name);
    if (cancel) {
      runs.records().cancel(run.id());
    }
    if (errors != null && Jobs.isJob(run)) {
      throw new RefusedException(
          "Run "
              + run.id()
              + " is a job. Name the run of one of its steps, which `sandpiper runs "
              + run.id()
              + "` lists.");
    }
    if (errors != null) {
      runs.exportProblems(run.id(), runs.records().causes(run.id()), errors);
    }
    RunReport.print(call, run);
    return RunStatus.SUCCEEDED.exitCode();
  }

  private static int list(Call call, List<Run> runs) {
    var table = new Table("run", "started", "what", "status", "rows", "problems");
    runs.forEach(
        run ->
            table.add(
                run.id(),
                TIME.format(run.started()),
                run.order().title(),
                run.status().word(),
                run.total().selected(),
                run.total().problems()));
    return call.output()
        .print(
            Output.object("runs", runs.stream().map(RunReport::json).toList()),
            runs.isEmpty() ? "No runs yet. Try `sandpiper demo`." : table.toString());
  }
}
