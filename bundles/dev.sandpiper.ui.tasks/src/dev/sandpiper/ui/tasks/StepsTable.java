package dev.sandpiper.ui.tasks;

import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.job.StepRun;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import java.util.List;
import java.util.Optional;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.swt.widgets.Composite;

/** The steps of a job's run, each of which opens as a run of its own. */
final class StepsTable {
  private final DataTable<StepRun> table;
  private final IEventBroker events;

  StepsTable(Composite parent, IEventBroker events) {
    this.events = events;
    table =
        new DataTable<>(
            parent,
            "step",
            List.of(
                Column.count("Step", StepRun::number),
                Column.text("Template", 20, step -> step.order().title()),
                Column.text("Kind", 7, step -> step.order().kind()),
                Column.<StepRun>text(
                        "Status", 12, step -> status(step).map(RunLooks::word).orElse("Waiting"))
                    .withIcon(step -> status(step).map(RunLooks::icon).orElse(Icon.WAITING))
                    .inked(step -> status(step).map(RunLooks::tone).orElse(Tone.MUTED)),
                Column.text("Run", 4, StepRun::runNumber),
                Column.count("Succeeded", step -> step.total().succeeded()),
                RunLooks.trouble("Problems", step -> step.total().problems(), Tone.DANGER),
                Column.<StepRun>text(
                        "Details",
                        30,
                        step ->
                            step.message().isEmpty()
                                ? RunLooks.route(
                                    Optional.ofNullable(step.run())
                                        .map(Run::order)
                                        .orElse(step.order()))
                                : step.message())
                    .inked(step -> Tone.MUTED)));
    table.identifyBy(StepRun::number);
    table.onOpen(this::open);
    table.offer(
        step -> step.run() == null ? List.of() : List.of(new Choice("Open", () -> open(step))));
    Forms.reflow(table);
  }

  void show(List<StepRun> steps) {

    table.setRows(steps);
  }

  void open(StepRun step) {
    Run run = step.run();
    if (run != null) {
      events.post(Events.SHOW_RUN, run.id());
    }
  }

  private static Optional<RunStatus> status(StepRun step) {
    return Optional.ofNullable(step.status());
  }
}
