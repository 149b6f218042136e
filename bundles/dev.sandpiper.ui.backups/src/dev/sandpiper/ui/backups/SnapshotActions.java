package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.browse.SnapshotBrowser;
import dev.sandpiper.engine.diff.DiffRequest;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.purge.RealData;
import dev.sandpiper.engine.snapshot.Snapshots;
import dev.sandpiper.model.Progress;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.DatasetInput;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.launch.RunLauncher;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Confirm;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.catalogue.DatasetKind;
import dev.sandpiper.workspace.catalogue.Entry;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.eclipse.e4.core.di.annotations.Creatable;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;

/** What can be done with named datasets, the same from every screen. */
@Creatable
final class SnapshotActions {
  private final Sandpiper sandpiper;
  private final Snapshots snapshots;
  private final RunLauncher launcher;
  private final Editors editors;
  private final Changes changes;
  private final Shell window;

  @Inject
  SnapshotActions(
      Sandpiper sandpiper, RunLauncher launcher, Editors editors, Changes changes, MWindow window) {
    this.sandpiper = sandpiper;
    snapshots = sandpiper.snapshots();
    this.launcher = launcher;
    this.editors = editors;
    this.changes = changes;
    this.window = (Shell) window.getWidget();
  }

  List<Choice> of(Entry entry) {
    var remove = new Choice("Remove...", () -> remove(entry));
    if (entry.whole() && entry.kind() == DatasetKind.PACKED_TARGET) {
      return List.of(new Choice("Open", () -> open(entry)), remove);
    }
    return entry.whole()
        ? List.of(
            new Choice("Open", () -> open(entry)),
            new Choice("Compare...", () -> compare(Optional.of(entry))),
            new Choice("Restore...", () -> restore(Optional.of(entry))),
            new Choice("Verify", () -> verify(entry)),
            new Choice("Export as CSV...", () -> export(entry)),
            remove)
        : List.of(remove);
  }

  void open(Entry entry) {
    SnapshotEditor.open(editors, entry);
  }

  void backUp() {
    UiJobs.latest(
        window,
        "Listing environments",
        progress -> sandpiper.environments().list(),
        known ->
            new BackupDialog(window, known, request -> launcher.launch(window, progress -> request))
                .open(),
        failure -> Failures.show(window, "Back Up", failure));
  }

  void addExport() {
    new ExportDialog(
            window,
            snapshots,
            entry -> {
              changes.announce(Changes.Topic.SNAPSHOTS);
              open(entry);
            })
        .open();
  }

  void compare(Optional<Entry> from) {
    UiJobs.latest(
        window,
        "Listing snapshots",
        progress -> sides(),
        sides -> new CompareDialog(window, sides, from, this::compare).open(),
        failure -> Failures.show(window, "Compare", failure));
  }

  void restore(Optional<Entry> from) {
    askRestore(
        sides -> RestoreDialog.fresh(from.orElse(sides.snapshots().get(0)), sides.environments()));
  }

  /** Asks again, starting from the answers that led to a plan. */
  void change(RunRequest restore) {
    askRestore(sides -> restore);
  }

  private void askRestore(Function<CompareDialog.Sides, RunRequest> start) {
    UiJobs.latest(
        window,
        "Listing snapshots",
        progress -> sides(),
        sides -> {
          if (sides.snapshots().isEmpty() || sides.environments().isEmpty()) {
            MessageDialog.openInformation(
                window,
                "Restore",
                "Add an environment, and back it up or open a Data Export, first.");
          } else {
            new RestoreDialog(
                    window,
                    sides,
                    start.apply(sides),
                    request -> RestoreEditor.open(editors, request))
                .open();
          }
        },
        failure -> Failures.show(window, "Restore", failure));
  }

  void archive() {
    UiJobs.latest(
        window,
        "Listing environments",
        progress -> sandpiper.environments().list(),
        known ->
            new ArchiveDialog(
                    window, known, request -> launcher.launch(window, progress -> request))
                .open(),
        failure -> Failures.show(window, "Archive", failure));
  }

  void verify(Entry entry) {
    UiJobs.change(
        window,
        "Verifying " + entry.name(),
        progress -> snapshots.catalogue().verify(entry, progress),
        () ->
            MessageDialog.openInformation(
                window, "Verify", "The " + entry.title() + " is intact: it matches its checksum."));
  }

  void export(Entry entry) {
    var dialog = new DirectoryDialog(window);
    dialog.setText("Export, Unmasked, into Which Folder?");
    dialog
        .openDialog()
        .map(folder -> Path.of(folder, entry.name()))
        .ifPresent(
            folder ->
                UiJobs.change(
                    window,
                    "Exporting " + entry.name(),
                    progress -> {
                      try (var browser =
                          new SnapshotBrowser(snapshots.open(entry, Optional.empty(), progress))) {
                        snapshots.export(browser, folder, progress);
                      }
                    },
                    () ->
                        MessageDialog.openInformation(
                            window,
                            "Export as CSV",
                            Forms.literal(
                                "Wrote "
                                    + folder
                                    + ". It lies outside the workspace, so purging will not remove it."))));
  }

  /** Asks for a CSV file, and has it written off the UI thread. */
  static void saveCsv(Control owner, String name, BiConsumer<Path, Progress> write) {
    var dialog = new FileDialog(owner.getShell(), SWT.SAVE);
    dialog.setText("Export as CSV");
    dialog.setFileName(name + ".csv");
    dialog.setOverwrite(true);
    dialog
        .openDialog()
        .map(Path::of)
        .ifPresent(
            file ->
                UiJobs.change(
                    owner,
                    "Exporting " + name,
                    progress -> write.accept(file, progress),
                    () -> {}));
  }

  private void compare(DiffRequest sides, boolean metadata) {
    if (metadata) {
      MetadataEditor.open(editors, sides);
    } else {
      DiffEditor.open(editors, sides);
    }
  }

  private CompareDialog.Sides sides() {
    return new CompareDialog.Sides(
        snapshots.catalogue().all().stream().filter(Entry::whole).toList(),
        sandpiper.environments().list());
  }

  private void remove(Entry entry) {
    String loss =
        entry.kind() == DatasetKind.ARCHIVE_SET
            ? RealData.warning(entry.title())
            : "No other snapshot depends on it.";
    if (Confirm.ask(
        window,
        "Remove " + entry.name(),
        "Overwrite and remove the " + entry.title() + "? " + loss,
        "Remove")) {
      DatasetInput.closeEditors(editors, input -> input.shows(entry.name()));
      UiJobs.change(
          window,
          "Removing " + entry.name(),
          progress -> snapshots.remove(entry.name(), true),
          () -> changes.announce(Changes.Topic.SNAPSHOTS));
    }
  }
}
