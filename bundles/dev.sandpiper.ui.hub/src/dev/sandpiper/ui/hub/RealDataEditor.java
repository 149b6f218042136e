package dev.sandpiper.ui.hub;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.purge.Holding;
import dev.sandpiper.engine.purge.RealData;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.DatasetInput;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.Confirm;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import jakarta.inject.Inject;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;

/** Lists the real data that the workspace holds, and removes it. */
public final class RealDataEditor {
  private static final String TITLE = "Real Data";

  private final RealData data;
  private final Editors editors;
  private final Changes changes;
  private final Banner outcome;
  private final DataTable<Holding> table;
  private final Button removeAll;
  private List<Holding> holdings = List.of();

  @Inject
  public RealDataEditor(Composite parent, Sandpiper sandpiper, Editors editors, Changes changes) {
    data = sandpiper.realData();
    this.editors = editors;
    this.changes = changes;
    Composite page = Forms.page(parent);
    Forms.title(page, "Real data on this laptop");
    Forms.hint(
        page,
        "All in this workspace that holds unmasked values, or hashes of them. Removing overwrites the files first. Reports and Id maps stay.");
    outcome = new Banner(page);
    table =
        new DataTable<>(
            page,
            "item",
            List.of(
                Column.text("Kind", 16, Holding::kind),
                Column.text("Name", 32, Holding::name),
                Column.<Holding>text("Size", 10, it -> Formats.bytes(it.bytes()))
                    .figure(Holding::bytes),
                Column.<Holding>text("Age", 14, it -> Formats.age(it.since()))
                    .orderedBy(Comparator.comparing(Holding::since).reversed()),
                Column.text("Note", 26, RealDataEditor::note)
                    .inked(it -> it.onlyCopy() ? Tone.DANGER : Tone.MUTED)));
    table.identifyBy(Holding::title);
    table.whenEmpty("This workspace holds no real data.");
    table.offer(holding -> List.of(new Choice("Remove...", () -> remove(table.selections()))));
    Forms.button(table.tools(), "Remove Selected...", () -> remove(table.selections()));
    removeAll = Forms.button(table.tools(), "Remove All...", Icon.REMOVE, () -> remove(holdings));
    Stream.of(Changes.Topic.RUNS, Changes.Topic.SNAPSHOTS)
        .forEach(topic -> changes.watch(page, topic, this::read));
    read();
  }

  static void open(Editors editors) {
    editors.open(RealDataEditor.class, RealDataEditor.class, TITLE, Icon.LOCK);
  }

  @Focus
  void focus() {
    table.setFocus();
  }

  private static String note(Holding holding) {
    if (holding.onlyCopy()) {
      return "The only copy";
    }
    return holding.kind().equals(RealData.LEDGER) ? "Hashes for the leak scan" : "";
  }

  private void read() {
    UiJobs.latest(
        outcome,
        "Listing real data",
        progress -> data.all(),
        all -> {
          holdings = all;
          removeAll.setEnabled(!all.isEmpty());
          table.setRows(all);
        },
        failure -> table.state().showFailure(failure, this::read));
  }

  private void remove(List<Holding> chosen) {
    if (chosen.isEmpty()) {
      outcome.show(Tone.INFO, "Select what to remove first.");
      return;
    }
    String warnings =
        chosen.stream()
            .filter(Holding::onlyCopy)
            .map(it -> "\n\n" + RealData.warning(it.title()))
            .collect(Collectors.joining());
    if (chosen.stream().anyMatch(it -> it.kind().equals(RealData.LEDGER))) {
      warnings +=
          "\n\nWithout its masking ledger, a scan of an org no longer knows the real values, and the next mask takes every row again.";
    }
    String what =
        chosen.size() == 1 ? "the " + chosen.get(0).title() : Formats.count(chosen.size(), "item");
    if (!Confirm.ask(
        outcome.getShell(),
        "Remove Real Data",
        "Overwrite and remove "
            + what
            + "? This cannot be undone, and nothing can be restored from it afterwards."
            + warnings,
        "Remove")) {
      return;
    }
    DatasetInput.closeEditors(
        editors, input -> chosen.stream().map(Holding::name).anyMatch(input::shows));
    UiJobs.start(
        outcome,
        "Removing real data",
        progress -> data.purge(chosen, true, progress),
        purged -> {
          outcome.show(
              purged.kept().isEmpty() ? Tone.GOOD : Tone.DANGER,
              "Removed "
                  + Formats.count(purged.removed().size(), "item")
                  + "."
                  + purged.kept().stream()
                      .map(kept -> " " + kept.message())
                      .collect(Collectors.joining()));
          changes.announce(Changes.Topic.SNAPSHOTS, Changes.Topic.ENVIRONMENTS);
        },
        outcome::showFailure);
  }
}
