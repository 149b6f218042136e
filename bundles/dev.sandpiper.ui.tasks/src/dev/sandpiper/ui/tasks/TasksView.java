package dev.sandpiper.ui.tasks;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.model.Finding;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.launch.RunLauncher;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;

/** Running and past runs, whichever process started them. */
public final class TasksView {
  private static final String ALL = "All statuses";

  private final DataTable<Run> table;
  private final Combo status;

  @Inject
  public TasksView(
      Composite parent,
      Sandpiper sandpiper,
      RunLauncher launcher,
      Changes changes,
      IEventBroker events) {

    table =
        new DataTable<>(
            parent,
            "run",
            List.of(
                Column.<Run>text("Run", 4, run -> Long.toString(run.id())).figure(Run::id),
                Column.text("Name", 25, run -> run.order().title()),
                Column.<Run>text("Status", 12, run -> RunLooks.word(run.status()))
                    .withIcon(run -> RunLooks.icon(run.status()))
                    .inked(run -> RunLooks.tone(run.status())),
                Column.text("Started", 15, run -> Formats.moment(run.started())),
                Column.<Run>text("Duration", 9, run -> Formats.duration(elapsed(run)))
                    .figure(run -> elapsed(run).toMillis()),
                Column.count("Succeeded", run -> run.total().succeeded()),
                RunLooks.trouble("Problems", TasksView::problems, Tone.DANGER),
                Column.<Run>text("Details", 24, TasksView::details).inked(run -> Tone.MUTED)));
    status = Forms.named(new Combo(table.tools(), SWT.READ_ONLY), "Status");
    status.setItems(
        Stream.concat(Stream.of(ALL), Stream.of(RunStatus.values()).map(RunLooks::word))
            .toArray(String[]::new));
    status.select(0);

    var actions = new RunActions(sandpiper, launcher, changes, table);
    Consumer<Run> open = run -> events.post(Events.SHOW_RUN, run.id());
    table.identifyBy(Run::id);
    table.onOpen(open);
    table.offer(
        run ->
            Stream.concat(
                    Stream.of(new Choice("Open", () -> open.accept(run))), actions.of(run).stream())
                .toList());
    var watch =
        new TableWatch<>(
            table,
            "Watching the runs",
            Duration.ofSeconds(1),
            sandpiper.runs().records()::withoutSteps,
            run -> run.status() == RunStatus.RUNNING,
            this::show);
    status.addListener(SWT.Selection, event -> watch.refresh());
    changes.watch(table, Changes.Topic.RUNS, watch::refresh);
    watch.refresh();
  }

  @Focus
  void focus() {
    table.setFocus();
  }

  private void show(List<Run> runs) {
    table.whenEmpty(
        runs.isEmpty()
            ? "No runs yet. Run a template, or choose File > Copy or Load. Runs from the command line appear here too."
            : "No run has this status.");
    table.setRows(
        runs.stream()
            .filter(run -> List.of(ALL, RunLooks.word(run.status())).contains(status.getText()))
            .toList());
  }

  private static Duration elapsed(Run run) {
    return RunLooks.elapsed(run.started(), run.finished());
  }

  private static String details(Run run) {
    if (run.status() == RunStatus.RUNNING) {
      return run.message() + "  " + run.percent() + " %";
    }
    return run.message().isEmpty() ? RunLooks.route(run.order()) : run.message();
  }

  /** A leak is a problem too, though no row has failed. */
  private static long problems(Run run) {
    long rows = run.total().problems();
    return rows > 0
        ? rows
        : run.findings().stream()
            .filter(finding -> finding.severity() != Finding.Severity.NOTE)
            .count();
  }
}
