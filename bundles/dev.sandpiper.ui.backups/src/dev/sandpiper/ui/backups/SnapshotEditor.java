package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.browse.SnapshotBrowser;
import dev.sandpiper.engine.snapshot.Snapshot;
import dev.sandpiper.model.Finding;
import dev.sandpiper.ui.DatasetInput;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.FindingsTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.OrgKinds;
import dev.sandpiper.ui.widgets.Pages;
import dev.sandpiper.ui.widgets.StatePane;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.catalogue.DatasetKind;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.catalogue.Provenance;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Composite;

/** One snapshot, offline: its objects and rows, a search across them, and SOQL. */
public final class SnapshotEditor {
  /** Which one. */
  record Input(Entry entry) implements DatasetInput {
    @Override
    public boolean shows(String dataset) {
      return entry.name().equals(dataset);
    }
  }

  private record Content(SnapshotBrowser browser, List<Finding> findings, String org) {}

  private final Entry entry;
  private final StatePane state;
  private final SnapshotActions actions;
  private final Editors editors;

  @Inject
  SnapshotEditor(
      Composite parent, MPart part, Sandpiper sandpiper, SnapshotActions actions, Editors editors) {
    entry = Editors.input(part, Input.class).entry();
    this.actions = actions;
    this.editors = editors;
    state = new StatePane(parent);
    Opened.in(
        state,
        "Opening " + entry.name(),
        progress -> {
          Snapshot snapshot = sandpiper.snapshots().look(entry);
          String org =
              sandpiper.environments().list().stream()
                  .filter(it -> it.identity().orgId().equals(entry.provenance().origin().orgId()))
                  .map(Environment::name)
                  .findFirst()
                  .orElse("an org that is not connected");
          return new Content(new SnapshotBrowser(snapshot), snapshot.findings(), org);
        },
        content -> content.browser().close(),
        this::build);
  }

  static void open(Editors editors, Entry entry) {
    editors.open(SnapshotEditor.class, new Input(entry), entry.name(), Icon.SNAPSHOT);
  }

  /** Adds a bar with margins, for a title and buttons. */
  static Composite header(Composite parent, int columns) {
    Composite bar = Forms.grid(parent, columns);
    GridLayoutFactory.fillDefaults().numColumns(columns).margins(12, 8).spacing(10, 6).applyTo(bar);
    return bar;
  }

  /** Adds a quiet line across a bar, beneath its title. */
  static void subtitle(Composite bar, String text) {
    ((GridData) Forms.hint(bar, text).getLayoutData()).horizontalSpan =
        ((GridLayout) bar.getLayout()).numColumns;
  }

  @Focus
  void focus() {
    state.setFocus();
  }

  private void build(Content content) {
    Provenance from = entry.provenance();
    Composite bar = header(state.content(), 6);
    Forms.title(bar, entry.name());
    OrgKinds.badge(Forms.grid(bar, 1), from.origin());
    Forms.button(bar, "Compare...", Icon.COMPARE, () -> actions.compare(Optional.of(entry)));
    Forms.button(bar, "Restore...", Icon.RESTORE, () -> actions.restore(Optional.of(entry)))
        .setEnabled(entry.kind() != DatasetKind.PACKED_TARGET);
    Forms.button(bar, "Verify", () -> actions.verify(entry));
    Forms.button(bar, "Export...", () -> actions.export(entry));
    subtitle(
        bar,
        String.join(
            " · ",
            from.fromExport()
                ? "Data Export of " + content.org() + " in " + from.exportEncoding()
                : Formats.words(entry.kind()) + " of " + from.source(),
            from.origin().orgId(),
            Formats.moment(from.taken()),
            Formats.count(entry.totalRows(), "row"),
            Formats.bytes(entry.bytes())));

    content.findings().stream()
        .filter(it -> it.severity() != Finding.Severity.NOTE)
        .findFirst()
        .ifPresent(problem -> new Banner(state.content()).show(Tone.WARNING, problem.message()));
    var pages = new Pages(state.content());
    BiConsumer<String, String> follow = (id, name) -> RecordEditor.open(editors, entry, id, name);
    new RowsPage(pages.add("Rows"), entry, content.browser(), follow);
    new SearchPage(pages.add("Search"), content.browser(), follow);
    new QueryPage(pages.add("SOQL"), entry, content.browser(), follow);
    if (!content.findings().isEmpty()) {
      new FindingsTable(pages.add("Findings (" + content.findings().size() + ")"))
          .show(content.findings());
    }
  }
}
