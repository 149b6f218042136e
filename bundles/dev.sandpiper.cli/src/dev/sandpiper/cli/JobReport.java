package dev.sandpiper.cli;

import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.workspace.job.StepRun;
import dev.sandpiper.workspace.run.Run;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of a job's run, as the command line shows them. */
final class JobReport {
  private JobReport() {}

  static int print(Call call, Run job) {
    Runs runs = call.sandpiper().runs();
    List<StepRun> steps = runs.jobs().steps(job.id());
    Map<String, @Nullable Object> json = RunReport.json(job);
    json.put("errors", steps.stream().flatMap(step -> errors(runs, step).stream()).toList());
    json.put("statusFiles", null);
    json.put("steps", steps.stream().map(step -> json(runs, step)).toList());
    var table = new Table("step", "run", "what", "status", "rows", "problems");
    for (StepRun step : steps) {
      table.add(
          step.number(),
          step.runNumber(),
          step.order().title(),
          step.statusWord(),
          step.total().selected(),
          step.total().problems());
    }

    call.output()
        .print(
            json,
            table
                + "\n"
                + Findings.lines(job.findings())
                + RunReport.verdict(job)
                + "\n`sandpiper runs RUN` shows a step's own run.");
    return job.status().exitCode();
  }

  private static Map<String, @Nullable Object> json(Runs runs, StepRun step) {
    Run run = step.run();
    Map<String, @Nullable Object> json =
        run == null
            ? Output.object(
                "run",
                null,
                "kind",
                step.order().kind(),
                "from",
                step.order().from(),
                "to",
                step.order().to(),
                "apiCalls",
                0,
                "objects",
                List.of(),
                "findings",
                List.of())
            : RunReport.json(run);
    json.putAll(
        Output.object(
            "step",
            step.number(),
            "template",
            step.order().file(),
            "status",
            step.statusWord(),
            "message",
            step.message(),
            "errors",
            errors(runs, step)));
    return json;
  }

  private static List<Map<String, @Nullable Object>> errors(Runs runs, StepRun step) {
    return Stream.ofNullable(step.run())
        .flatMap(run -> runs.records().causes(run.id()).stream())
        .map(RunReport::json)
        .toList();
  }
}
