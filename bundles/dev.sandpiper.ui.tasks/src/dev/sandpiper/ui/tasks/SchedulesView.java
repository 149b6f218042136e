package dev.sandpiper.ui.tasks;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.Confirm;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.job.Firing;
import dev.sandpiper.workspace.job.SavedSchedule;
import dev.sandpiper.workspace.project.YamlFile;
import dev.sandpiper.workspace.run.RunStatus;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Composite;

/** The workspace's schedules, with their next and last runs. */
public final class SchedulesView {
  static final String ID = "dev.sandpiper.ui.tasks.schedules";

  private final Sandpiper sandpiper;
  private final Changes changes;
  private final IEventBroker events;
  private final DataTable<SavedSchedule> table;
  private final TableWatch<SavedSchedule> watch;

  @Inject
  public SchedulesView(
      Composite parent, Sandpiper sandpiper, Changes changes, IEventBroker events) {
    this.sandpiper = sandpiper;
    this.changes = changes;
    this.events = events;
    table =
        new DataTable<>(
            parent,
            "schedule",
            List.of(
                Column.text("Name", 14, SavedSchedule::name),
                Column.text("Runs", 14, saved -> new YamlFile(saved.schedule().file()).name()),
                Column.text("When", 28, saved -> saved.schedule().recurrence().words()),
                Column.<SavedSchedule>text(
                        "Next run",
                        15,
                        saved ->
                            saved
                                .next()
                                .filter(time -> !lapsed(saved))
                                .map(Formats::moment)
                                .orElse(saved.state()))
                    .withIcon(
                        saved ->
                            saved.paused()
                                ? Icon.PAUSED
                                : lapsed(saved) ? Icon.WARNING : Icon.SCHEDULE),
                Column.<SavedSchedule>text(
                    "Last run",
                    15,
                    saved -> last(saved).map(Firing::at).map(Formats::moment).orElse("never")),
                Column.<SavedSchedule>text(
                        "Outcome",
                        12,
                        saved ->
                            outcome(saved)
                                .map(RunLooks::word)
                                .orElse(saved.unfinished().isPresent() ? "Under way" : ""))
                    .withIcon(saved -> outcome(saved).map(RunLooks::icon).orElse(null))
                    .inked(saved -> outcome(saved).map(RunLooks::tone).orElse(null)),
                Column.text("Details", 20, SavedSchedule::remark)
                    .inked(saved -> lapsed(saved) ? Tone.WARNING : Tone.MUTED)));
    Forms.button(table.tools(), "New Schedule...", Icon.ADD, this::add);
    Forms.button(table.tools(), "Mail Server...", this::setUpMail);
    Forms.button(
        table.tools(),
        "While Closed...",
        () -> new TimerDialog(table.getShell(), sandpiper.folder()).open());
    table.whenEmpty(
        "A schedule repeats a template or a job, and makes up for a run that was missed.",
        new Choice("Create a schedule", this::add));
    table.identifyBy(SavedSchedule::name);
    table.onOpen(this::edit);
    table.offer(this::choices);
    watch =
        new TableWatch<>(
            table,
            "Watching the schedules",
            Duration.ofSeconds(2),
            sandpiper.schedules()::list,
            saved -> false,
            table::setRows);
    changes.watch(table, Changes.Topic.RUNS, watch::refresh);
    watch.refresh();
  }

  @Focus
  void focus() {
    table.setFocus();
  }

  private List<Choice> choices(SavedSchedule saved) {
    List<Choice> choices = new ArrayList<>();
    choices.add(new Choice("Edit...", () -> edit(saved)));
    choices.add(
        new Choice(
            saved.paused() ? "Resume" : "Pause",
            () ->
                UiJobs.change(
                    table,
                    "Changing " + saved.name(),
                    progress -> sandpiper.schedules().setPaused(saved.name(), !saved.paused()),
                    watch::refresh)));
    last(saved)
        .map(Firing::run)
        .ifPresent(
            run ->
                choices.add(new Choice("Open Last Run", () -> events.post(Events.SHOW_RUN, run))));
    choices.add(new Choice("Delete...", () -> delete(saved)));
    return choices;
  }

  private void add() {
    ScheduleDialog.add(
        table.getShell(), sandpiper, null, () -> changes.announce(Changes.Topic.RUNS));
  }

  private void edit(SavedSchedule saved) {
    ScheduleDialog.edit(
        table.getShell(), sandpiper, saved.schedule(), () -> changes.announce(Changes.Topic.RUNS));
  }

  private void delete(SavedSchedule saved) {
    if (Confirm.ask(
        table.getShell(),
        "Delete",
        "Delete the schedule " + saved.name() + "? Its runs stay.",
        "Delete")) {
      UiJobs.change(
          table,
          "Deleting " + saved.name(),
          progress -> sandpiper.schedules().delete(saved.name()),
          watch::refresh);
    }
  }

  private void setUpMail() {
    UiJobs.latest(
        table,
        "Reading the mail settings",
        progress -> sandpiper.mail().server(),
        server -> new MailDialog(table.getShell(), sandpiper.mail(), server).open(),
        failure -> Failures.show(table.getShell(), "Mail Server", failure));
  }

  private static boolean lapsed(SavedSchedule saved) {
    return !saved.lapse().isEmpty();
  }

  private static Optional<Firing> last(SavedSchedule saved) {
    return Optional.ofNullable(saved.last());
  }

  private static Optional<RunStatus> outcome(SavedSchedule saved) {
    return last(saved).map(Firing::outcome);
  }
}
