package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.snapshot.Snapshots;
import dev.sandpiper.model.template.FileSettings;
import dev.sandpiper.ui.widgets.FormDialog;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.catalogue.Entry;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Keeps one of Salesforce's Data Exports as a snapshot. */
final class ExportDialog extends FormDialog {
  /** The encodings that Salesforce offers for an export. */
  private static final List<String> ENCODINGS =
      List.of(
          "ISO-8859-1",
          "UTF-8",
          "UTF-16",
          "Shift_JIS",
          "windows-31j",
          "GB18030",
          "GB2312",
          "Big5",
          "Big5-HKSCS",
          "EUC-KR");

  private final Snapshots snapshots;
  private final Consumer<Entry> added;
  private String path = "";
  private String name = "";
  private @Nullable Charset encoding;

  ExportDialog(Shell window, Snapshots snapshots, Consumer<Entry> added) {
    super(window, "Open a Data Export", "Open");
    this.snapshots = snapshots;
    this.added = added;
  }

  @Override
  protected void createForm(Composite form) {
    Composite grid = Forms.grid(form, 2);
    Text place = Forms.text(grid, "Export", "One of its zips, or their folder");
    place.addModifyListener(
        event -> {
          path = place.getText().strip();
          validate();
        });
    Forms.label(grid, "");
    Composite browse = Forms.grid(grid, 2);
    Forms.button(
        browse,
        "Zip...",
        () -> new FileDialog(getShell(), SWT.OPEN).openDialog().ifPresent(place::setText));
    Forms.button(
        browse,
        "Folder...",
        () -> new DirectoryDialog(getShell()).openDialog().ifPresent(place::setText));
    Text named = Forms.text(grid, "Name", "Such as Last week");
    named.addModifyListener(
        event -> {
          name = named.getText().strip();
          validate();
        });
    Combo encodings =
        Forms.combo(
            grid,
            "Encoding",
            Stream.concat(Stream.of("Detect: Western or Unicode"), ENCODINGS.stream()).toList());
    encodings.addListener(
        SWT.Selection,
        event ->
            encoding =
                encodings.getSelectionIndex() == 0 ? null : Charset.forName(encodings.getText()));
    Forms.hint(
        form,
        "All parts beside it are read and checked, and kept as one snapshot. The files are left as they are.");
  }

  @Override
  protected boolean complete() {
    return !path.isEmpty() && !name.isEmpty();
  }

  @Override
  protected void okPressed() {
    String typed = path;
    String chosen = name;
    var settings = new FileSettings(encoding, null, null, FileSettings.DEFAULT.zone());
    finish(
        "Reading the export",
        progress -> snapshots.addExport(Path.of(typed), chosen, settings, progress),
        added);
  }
}
