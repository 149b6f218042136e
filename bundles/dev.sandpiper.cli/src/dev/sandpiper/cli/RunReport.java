package dev.sandpiper.cli;

import dev.sandpiper.engine.job.Jobs;
import dev.sandpiper.engine.offline.Rehearsals;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Wording;
import dev.sandpiper.workspace.run.Cause;
import dev.sandpiper.workspace.run.Counts;
import dev.sandpiper.workspace.run.ObjectResult;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run, as the command line shows it. */
final class RunReport {
  private RunReport() {}

  /** Prints the run, and returns its exit code. */
  static int print(Call call, Run run) {
    return print(call, run, "");
  }

  static int print(Call call, Run run, String postscript) {
    List<Cause> causes = call.sandpiper().runs().records().causes(run.id());
    if (!run.message().isEmpty() && run.status() != RunStatus.RUNNING) {
      call.output().complain(run.message());
    }
    if (Jobs.isJob(run)) {
      return JobReport.print(call, run);
    }
    if (call.output().json() || run.status() != RunStatus.REFUSED) {
      Map<String, @Nullable Object> json = json(run);
      json.put("errors", causes.stream().map(RunReport::json).toList());
      Path files = call.sandpiper().runs().statusFiles(run.id());
      boolean listed = Files.isDirectory(files);
      json.put("statusFiles", listed ? files.toString() : null);
      call.output()
          .print(
              json,
              text(run, causes) + (listed ? "Status files: " + files + "\n" : "") + postscript);
    }
    return run.status().exitCode();
  }

  static Map<String, @Nullable Object> json(Run run) {
    return Findings.addTo(
        Output.object(
            "run",
            Long.toString(run.id()),
            "status",
            run.status().word(),
            "message",
            run.message(),
            "kind",
            run.order().kind(),
            "from",
            run.order().from(),
            "to",
            run.order().to(),
            "started",
            run.started().toString(),
            "apiCalls",
            run.apiCalls(),
            "objects",
            run.objects().stream().map(RunReport::json).toList()),
        run.findings());
  }

  private static Map<String, @Nullable Object> json(ObjectResult object) {
    Map<String, @Nullable Object> json =
        Output.object("name", object.name(), "selected", object.counts().selected());
    for (Outcome outcome : Outcome.values()) {
      json.put(key(outcome), object.counts().of(outcome));
    }
    Optional.ofNullable(object.maskedTill())
        .ifPresent(till -> json.put("maskedTill", till.toString()));
    return json;
  }

  static Map<String, @Nullable Object> json(Cause cause) {
    return Output.object(
        "object",
        cause.object(),
        "outcome",
        key(cause.outcome()),
        "code",
        cause.code(),
        "fields",
        cause.fields(),
        "rows",
        cause.rows(),
        "message",
        cause.example());
  }

  private static String key(Outcome outcome) {
    return outcome == Outcome.IN_DOUBT ? "inDoubt" : Names.fold(outcome.name());
  }

  private static String text(Run run, List<Cause> causes) {
    var text =
        new StringBuilder(
            !run.objects().isEmpty()
                ? counts(run).toString()
                : run.order().kind().equals(Runs.SCAN)
                    ? ""
                    : "There are no " + Runs.unit(run) + "s to work on.\n");
    for (Cause cause : causes) {
      text.append(
          "\n%s: %s %s, %s\n  %s\n  %s\n"
              .formatted(
                  cause.object(),
                  Wording.count(cause.rows(), "row"),
                  Wording.of(cause.outcome()),
                  cause.code(),
                  cause.example(),
                  Runs.explain(cause)));
    }
    text.append(run.findings().isEmpty() ? "" : "\n");
    // One line does for the owners of every object.
    List<String> owners =
        run.findings().stream()
            .filter(finding -> finding.code().equals("running-user"))
            .map(Finding::subject)
            .toList();
    for (Finding finding : run.findings()) {
      if (!finding.code().equals("running-user")) {
        text.append(Findings.line(finding))
            .append(
                finding.rows() == 0 ? "\n" : " (" + Wording.count(finding.rows(), "row") + ")\n");
      }
    }
    text.append(owners.isEmpty() ? "" : "Note: the running user owns the new rows.\n");
    return text.append('\n').append(verdict(run)).append('\n').toString();
  }

  private static Table counts(Run run) {
    Counts total = run.total();
    List<Outcome> shown =
        Stream.of(Outcome.values())
            .filter(
                outcome ->
                    total.of(outcome) > 0
                        || (outcome != Outcome.DELETED && outcome != Outcome.IN_DOUBT))
            .toList();
    var table =
        new Table(
            Stream.concat(Stream.of("object", "selected"), shown.stream().map(Wording::of))
                .toList());
    BiConsumer<String, Counts> add =
        (name, counts) ->
            table.add(
                Stream.<Object>concat(
                        Stream.of(name, counts.selected()), shown.stream().map(counts::of))
                    .toList());
    run.objects().forEach(object -> add.accept(object.name(), object.counts()));
    add.accept("total", total);
    return table;
  }

  static String verdict(Run run) {
    String id = Long.toString(run.id());
    String calls = String.format(Locale.ROOT, " (%,d API calls).", run.apiCalls());
    if (Rehearsals.isRehearsal(run) && run.status() == RunStatus.STOPPED) {
      return "Rehearsal " + id + " stopped part-way. Rehearse again.";
    }
    return (Rehearsals.isRehearsal(run) ? "Rehearsal " : "Run ")
        + id
        + switch (run.status()) {
          case SUCCEEDED -> " succeeded" + calls;
          case RUNNING -> " is running: " + run.message();
          case REFUSED -> " was refused.";
          case STOPPED ->
              " stopped part-way" + calls + " Carry on with `sandpiper resume " + id + "`.";
          case PROBLEMS ->
              " finished with problems"
                  + calls
                  + (run.total().problems() == 0 || Jobs.isJob(run)
                      ? ""
                      : " `sandpiper runs " + id + " --errors FILE` lists the rows.");
        };
  }
}
