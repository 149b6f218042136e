package dev.sandpiper.engine.schedule;

import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.model.Wording;
import dev.sandpiper.workspace.job.Firing;
import dev.sandpiper.workspace.job.Schedule;
import dev.sandpiper.workspace.job.StepRun;
import dev.sandpiper.workspace.run.Cause;
import dev.sandpiper.workspace.run.Counts;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A firing in words that may leave the laptop: counts, and the codes of causes. It has none of a
 * run's messages, since an org's texts can quote a record.
 */
record Summary(Schedule schedule, Firing firing, Runs runs) {
  String subject() {
    return schedule.name() + " " + firing.verdict();
  }

  String body() {
    List<String> lines = new ArrayList<>(List.of("The Sandpiper schedule " + subject() + ".", ""));
    Long id = firing.run();
    if (id == null) {
      // No row has been read: the refusal is about a file of settings, a sign-in or a confirmation.
      lines.add(firing.message());
    } else {
      runs.jobs().steps(id).forEach(step -> describe(step, lines));
      lines.add(
          "Attempts: " + firing.attempts() + ". `sandpiper runs " + id + "` has the details.");
    }
    return String.join("\r\n", lines) + "\r\n";
  }

  private void describe(StepRun step, List<String> lines) {
    lines.add(step.label() + ": " + step.statusWord());
    Run run = step.run();
    if (run != null) {
      run.objects()
          .forEach(object -> lines.add("  " + object.name() + ": " + counts(object.counts())));
      for (Cause cause : runs.records().causes(run.id())) {
        lines.add(
            "  Cause: "
                + cause.code()
                + " in "
                + cause.rows()
                + " of "
                + cause.object()
                + (cause.fields().isEmpty() ? "" : " " + cause.fields())
                + ". "
                + Runs.explain(cause));
      }
      run.findings().stream()
          .filter(finding -> !finding.onlyNote())
          .forEach(
              finding ->
                  lines.add(
                      ("  Finding: " + finding.code() + " " + finding.subject()).stripTrailing()));
    }
    lines.add("");
  }

  private static String counts(Counts counts) {
    return counts.selected()
        + " selected"
        + Stream.of(Outcome.values())
            .filter(outcome -> counts.of(outcome) > 0)
            .map(outcome -> ", " + counts.of(outcome) + " " + Wording.of(outcome))
            .collect(Collectors.joining());
  }
}
