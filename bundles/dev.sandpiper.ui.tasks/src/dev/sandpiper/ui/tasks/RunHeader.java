package dev.sandpiper.ui.tasks;

import dev.sandpiper.engine.job.Jobs;
import dev.sandpiper.engine.offline.Rehearsals;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.template.Job;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Badge;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.UsageBar;
import dev.sandpiper.workspace.run.Counts;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunOrder;
import dev.sandpiper.workspace.run.RunStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.program.Program;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** A run's name, status, stages and outcome, and what can be done with it now. */
final class RunHeader {
  private final RunActions actions;
  private final IEventBroker events;
  private final Composite area;
  private final Label title;
  private final Badge status;
  private final Label route;
  private final Composite buttons;
  private final Label stages;
  private final Composite progress;
  private final Label activity;
  private final UsageBar bar;
  private final Banner outcome;
  private List<String> offered = List.of();

  RunHeader(Composite parent, RunActions actions, IEventBroker events) {
    this.actions = actions;
    this.events = events;
    area = Forms.grid(parent, 1);
    GridLayoutFactory.fillDefaults().margins(16, 8).spacing(0, 4).applyTo(area);
    Composite top = Forms.grid(area, 4);
    title = Forms.heading(top, "");
    status = new Badge(top);
    route = Theme.ink(Forms.wide(Forms.label(top, "")), Tone.MUTED);
    ((GridData) route.getLayoutData()).widthHint = 50;
    buttons = new Composite(top, SWT.NONE);
    RowLayoutFactory.fillDefaults().spacing(6).wrap(false).applyTo(buttons);
    stages = Forms.hint(area, "");
    progress = Forms.grid(area, 2);
    ((GridLayout) progress.getLayout()).makeColumnsEqualWidth = true;
    activity = Forms.wide(Forms.label(progress, ""));
    bar = new UsageBar(progress);
    outcome = new Banner(area);
  }

  void show(Run run, Runnable showProblems) {
    title.setText(Forms.literal(run.order().title()));
    status.show(RunLooks.word(run.status()).toUpperCase(Locale.ROOT), RunLooks.tone(run.status()));
    route.setText(Forms.literal(route(run.order()) + " · " + Formats.moment(run.started())));
    stages.setText(
        run.phases().stream()
            .map(phase -> stage(run, phase))
            .collect(Collectors.joining("   ›   ")));
    offer(actions.of(run));
    Forms.reveal(progress, run.status() == RunStatus.RUNNING);
    switch (run.status()) {
      case RUNNING -> {
        outcome.hide();
        activity.setText(Forms.literal(run.message() + "  " + run.percent() + " %"));
        bar.showProgress(run.percent(), 100, Tone.ACCENT);
      }
      case SUCCEEDED ->
          outcome.show(
              Tone.GOOD,
              tally(run),
              Rehearsals.isRehearsal(run)
                      || Jobs.isJob(run)
                      || run.order().kind().equals(Kind.BACKUP.word())
                  ? new Choice[0]
                  : new Choice[] {target(run)});
      case PROBLEMS -> outcome.show(Tone.WARNING, tally(run), new Choice("See why", showProblems));
      case STOPPED ->
          outcome.show(
              Tone.WARNING,
              run.message(),
              Rehearsals.isRehearsal(run) || !run.message().contains("API allowance")
                  ? new Choice[0]
                  : new Choice[] {actions.resumeWithLimit(run)});
      case REFUSED -> outcome.show(Tone.DANGER, run.message(), new Choice("See why", showProblems));
    }
    Forms.reflow(area);
  }

  private void offer(List<Choice> choices) {
    List<String> labels = choices.stream().map(Choice::label).toList();
    if (!labels.equals(offered)) {
      offered = labels;
      Forms.clear(buttons);
      choices.forEach(choice -> Forms.button(buttons, choice.label(), choice.action()));
    }
  }

  private Choice target(Run run) {
    RunOrder order = run.order();
    String org = order.kind().equals(Kind.ARCHIVE.word()) ? order.from() : order.to();
    return order.targetOrgId() == null
        ? new Choice(
            "Open the folder",
            () -> Program.launch(Path.of(order.folder()).resolve(order.to()).toString()))
        : new Choice("Look at " + org, () -> events.post(Events.SHOW_ENVIRONMENT, org));
  }

  private static String stage(Run run, Run.Phase phase) {
    Instant end = phase.finished() == null ? run.finished() : phase.finished();
    Duration time = RunLooks.elapsed(phase.started(), end);
    return phase.name() + " " + Formats.duration(time.isNegative() ? Duration.ZERO : time);
  }

  private static String route(RunOrder order) {

    return RunLooks.route(order)
        + (RunLooks.isWithinOneOrg(order) || order.kind().equals(Job.KIND)
            ? ""
            : order.masked() ? " · masked" : " · not masked");
  }

  private static String tally(Run run) {
    if (Jobs.isJob(run)) {
      // A sum of rows would mix those that a backup has saved with those that went into an org.
      return run.findings().isEmpty()
          ? "Every step has succeeded."
          : Formats.count(run.findings().size(), "step") + " did not succeed in full.";
    }
    if (Rehearsals.isRehearsal(run)) {
      return rows(run)
          + " Nothing was sent to "
          + run.order().to()
          + ". Findings says what could not be imitated.";
    }
    Stream<String> scanned =
        run.findings().stream()
            .filter(finding -> finding.code().equals(Runs.SCANNED))
            .map(Finding::message);
    return Stream.concat(
            run.order().kind().equals(Runs.SCAN) ? Stream.empty() : Stream.of(rows(run)), scanned)
        .collect(Collectors.joining(" "));
  }

  private static String rows(Run run) {
    Counts total = run.total();
    String outcomes =
        Stream.of(Outcome.values())
            .filter(outcome -> total.of(outcome) > 0)
            .map(
                outcome ->
                    Formats.count(total.of(outcome)) + " " + Names.fold(Formats.words(outcome)))
            .collect(Collectors.joining(", "));
    return Formats.count(total.selected(), Runs.unit(run))
        + " in "
        + Formats.duration(RunLooks.elapsed(run.started(), run.finished()))
        + (outcomes.isEmpty() ? "." : ": " + outcomes + ".");
  }
}
