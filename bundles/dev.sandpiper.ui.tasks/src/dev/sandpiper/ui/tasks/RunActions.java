package dev.sandpiper.ui.tasks;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.job.Jobs;
import dev.sandpiper.engine.offline.Rehearsals;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.launch.RunLauncher;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.TextDialog;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.program.Program;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;

/** What can be done with a run, the same from the list and from its monitor. */
final class RunActions {
  private final Sandpiper sandpiper;
  private final RunLauncher launcher;
  private final Changes changes;
  private final Control owner;

  RunActions(Sandpiper sandpiper, RunLauncher launcher, Changes changes, Control owner) {
    this.sandpiper = sandpiper;
    this.launcher = launcher;
    this.changes = changes;
    this.owner = owner;
  }

  List<Choice> of(Run run) {
    if (run.status() == RunStatus.RUNNING) {
      return List.of(new Choice("Cancel Run", () -> cancel(run)));
    }
    List<Choice> choices = new ArrayList<>();
    Runnable resume = () -> launcher.resume(owner.getShell(), run, null);
    if (Rehearsals.isRehearsal(run)) {
      choices.add(
          new Choice(
              "Rehearse Again",
              () -> launcher.rehearse(owner.getShell(), progress -> asItIsNow(run))));
    } else if (run.status() == RunStatus.STOPPED) {
      choices.add(new Choice("Resume", resume));
    } else if (run.status() == RunStatus.PROBLEMS && run.total().problems() > 0) {
      choices.add(new Choice("Retry Failed Rows", resume));
    }
    if (run.order().kind().equals(Runs.SCAN)) {
      choices.add(
          new Choice("Scan Again", () -> launcher.scan(owner.getShell(), run.order().to())));
    } else if (Jobs.isJob(run)) {
      choices.add(
          new Choice(
              "Run Again...",
              () ->
                  launcher.launchJob(owner.getShell(), () -> sandpiper.runs().jobs().again(run))));
    } else if (!Runs.isUndo(run) && !run.order().kind().equals(Runs.METADATA)) {
      choices.add(
          new Choice(
              Rehearsals.isRehearsal(run) ? "Run for Real..." : "Run Again...",
              () -> launcher.launch(owner.getShell(), progress -> RunRequest.of(run.order()))));
    }
    if (Runs.whyNoUndo(run).isEmpty()) {
      choices.add(new Choice("Undo...", () -> launcher.undo(owner.getShell(), run)));
    }
    if (run.status().finished() && !run.objects().isEmpty()) {
      choices.add(
          new Choice(
              "Compare...", () -> ComparisonDialog.open(owner.getShell(), sandpiper.runs(), run)));
    }
    choices.add(new Choice("Report", () -> report(run)));
    return choices;
  }

  /** For a run that paused to spare an org's daily allowance. */
  Choice resumeWithLimit(Run run) {
    return new Choice(
        "Resume with another API limit",
        () ->
            TextDialog.ask(
                owner.getShell(),
                "Resume with Another API Limit",
                "Resume",
                "Pause at this % of the daily allowance",
                "95",
                RunActions::percent,
                percent -> launcher.resume(owner.getShell(), run, percent)));
  }

  /** A rehearsal is repeated to try what has been mended since. */
  private static RunRequest asItIsNow(Run run) {
    String file = run.order().file();
    return file != null && Files.exists(Path.of(file))
        ? RunRequest.of(Path.of(file))
        : RunRequest.of(run.order());
  }

  private void report(Run run) {
    Shell window = owner.getShell();
    UiJobs.latest(
        window,
        "Writing the report of run " + run.id(),
        progress -> sandpiper.runs().report(run.id(), null),
        page -> {
          if (!Program.launch(page.toString())) {
            MessageDialog.openInformation(
                window,
                "Report",
                Forms.literal("No browser could be opened. The report is " + page + "."));
          }
        },
        failure -> Failures.show(window, "Report", failure));
  }

  private void cancel(Run run) {
    UiJobs.change(
        owner,
        "Cancelling run " + run.id(),
        progress -> sandpiper.runs().records().cancel(run.id()),
        () -> changes.announce(Changes.Topic.RUNS));
  }

  private static int percent(String typed) {
    if (!typed.matches("100|[1-9]\\d?")) {
      throw new RefusedException("Type a whole number from 1 to 100.");
    }
    return Integer.parseInt(typed);
  }
}
