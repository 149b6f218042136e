package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.diff.Change;
import dev.sandpiper.engine.diff.DiffRequest;
import dev.sandpiper.engine.metadata.ComponentChange;
import dev.sandpiper.engine.metadata.MetadataRestore;
import dev.sandpiper.engine.metadata.TextDiff;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.RowSource;
import dev.sandpiper.ui.widgets.StatePane;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import jakarta.inject.Inject;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** The components that differ between two sides, as text, and the way to put some back. */
public final class MetadataEditor {
  /** Which two sides. */
  record Input(String from, String to) {}

  private record Compared(List<ComponentChange> changes, List<Environment> environments) {}

  private final Input input;
  private final Sandpiper sandpiper;
  private final Changes changes;
  private final IEventBroker events;
  private final Banner outcome;
  private final DataTable<ComponentChange> components;
  private final DataTable<TextDiff.Line> lines;
  private List<Environment> environments = List.of();

  @Inject
  MetadataEditor(
      Composite parent, MPart part, Sandpiper sandpiper, Changes changes, IEventBroker events) {
    this.changes = changes;
    this.events = events;
    input = Editors.input(part, Input.class);
    this.sandpiper = sandpiper;
    var frame = new StatePane(parent);
    Composite bar = SnapshotEditor.header(frame.content(), 4);
    Forms.title(bar, input.from() + " → " + input.to());
    Forms.hint(bar, "Metadata");
    Forms.button(bar, "Compare Again", Icon.REFRESH, this::compare);
    Forms.button(bar, "Restore Selected...", this::restore);
    outcome = new Banner(frame.content());
    SashForm sash = Forms.sash(frame.content());
    components =
        new DataTable<>(
            sash,
            "component",
            List.of(
                Column.text("Component", 24, ComponentChange::name),
                Column.text("Type", 14, ComponentChange::type),
                Column.<ComponentChange>text("Change", 8, it -> Formats.words(it.change()))
                    .inked(it -> DiffChart.tone(it.change()))));
    lines =
        new DataTable<>(
            sash,
            "line",
            List.of(
                Column.<TextDiff.Line>text(
                        "− " + input.from() + "   + " + input.to(),
                        60,
                        line -> line.mark() + " " + line.text())
                    .shaded(
                        line ->
                            line.mark() == '-'
                                ? Tone.DANGER_WASH
                                : line.mark() == '+' ? Tone.GOOD_WASH : null)));
    lines.table().setFont(Fonts.CODE.font());
    lines.whenEmpty("Select a component to see its text.");
    sash.setWeights(44, 56);
    components.whenEmpty("No component differs.");
    components.selectFirst();
    components.onSelect(
        change ->
            lines.setSource(
                RowSource.of(
                    List.of(Column.text("", 0, TextDiff.Line::text)), progress -> change.lines())));
    frame.showContent();
    compare();
  }

  static void open(Editors editors, DiffRequest request) {
    editors.open(
        MetadataEditor.class,
        new Input(request.from(), request.to()),
        "Metadata " + request.from() + " → " + request.to(),
        Icon.COMPARE);
  }

  @Focus
  void focus() {
    components.setFocus();
  }

  private void compare() {
    components.state().showLoading("Comparing");
    lines.setRows(List.of());
    UiJobs.latest(
        outcome,
        "Comparing metadata",
        progress ->
            new Compared(
                sandpiper.metadata().compare(input.from(), input.to(), progress),
                sandpiper.environments().list()),
        compared -> {
          environments = compared.environments();
          components.setRows(compared.changes());
        },
        failure -> components.state().showFailure(failure, this::compare));
  }

  private void restore() {
    List<String> keys =
        components.selections().stream()
            .filter(it -> it.change() != Change.ADDED)
            .map(ComponentChange::key)
            .toList();
    if (keys.isEmpty()) {
      outcome.show(
          Tone.INFO,
          "Select changed or deleted components. One that was added since is never removed.");
      return;
    }
    new MetadataDialog(
            outcome.getShell(),
            sandpiper,
            environments,
            new MetadataRestore(input.from(), input.to(), keys, false),
            this::showOutcome)
        .open();
  }

  private void showOutcome(Run run) {
    changes.announce(Changes.Topic.RUNS);
    outcome.show(
        run.status() == RunStatus.SUCCEEDED ? Tone.GOOD : Tone.WARNING,
        (run.status().finished()
                ? "Run "
                    + run.id()
                    + " has deployed "
                    + Formats.count(run.total().selected(), "component")
                    + "."
                : run.message())
            + run.findings().stream().map(it -> " " + it.message()).collect(Collectors.joining()),
        new Choice("Report or Undo", () -> events.post(Events.SHOW_RUN, run.id())));
    compare();
  }
}
