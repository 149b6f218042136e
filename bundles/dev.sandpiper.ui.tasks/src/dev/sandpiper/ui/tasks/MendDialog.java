package dev.sandpiper.ui.tasks;

import dev.sandpiper.engine.stage.Stages;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.FormDialog;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.run.Cause;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.TableEditor;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Text;

/** The failed rows of one cause in a grid, whose cells change the run's stage as they are typed. */
final class MendDialog extends FormDialog {
  private static final int TABLE_LINES = 16;

  private final Stages stages;
  private final long run;
  private final Cause cause;
  private final Runnable retry;

  /** The field that a double click or Enter opens. */
  private int field;

  private int unsaved;

  MendDialog(Shell parent, Stages stages, long run, Cause cause, Runnable retry) {
    super(parent, "Mend " + cause.object() + " Rows", "Retry Failed Rows");
    this.stages = stages;
    this.run = run;
    this.cause = cause;
    this.retry = retry;
  }

  @Override
  protected void createForm(Composite form) {
    Forms.paragraph(form, cause.example());
    var table = new DataTable<Stages.FailedRow>(form, "row", List.of());
    ((GridData) table.getLayoutData()).heightHint = convertHeightInCharsToPixels(TABLE_LINES);
    table.identifyBy(Stages.FailedRow::number);
    Forms.hint(
        form,
        "Double-click a cell, or press Enter; Tab moves on. A change goes to this run's stage, not to its source. Up to 1,000 rows are listed: the Stage page changes many at once.");
    load(table);
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, OK, "Retry Failed Rows", false);
    createButton(parent, CANCEL, "Close", false);
  }

  @Override
  protected int widthInCharacters() {
    return 120;
  }

  @Override
  protected boolean complete() {
    return unsaved == 0;
  }

  @Override
  protected void okPressed() {
    super.okPressed();
    retry.run();
  }

  private void load(DataTable<Stages.FailedRow> table) {
    table.state().showLoading("Reading the stage");
    UiJobs.latest(
        table,
        "Reading failed rows",
        progress -> stages.failedRows(run, cause),
        failed -> show(table, failed),
        failure -> table.state().showFailure(failure, () -> load(table)));
  }

  private void show(DataTable<Stages.FailedRow> table, Stages.FailedRows failed) {
    List<Column<Stages.FailedRow>> columns =
        new ArrayList<>(List.of(Column.count("Row", Stages.FailedRow::position)));
    for (Field shown : failed.fields()) {
      int index = columns.size() - 1;
      boolean atFault = cause.fields().stream().anyMatch(shown::named);
      columns.add(
          Column.<Stages.FailedRow>text(shown.name(), 18, row -> row.values().get(index))
              .shaded(row -> atFault ? Tone.WARNING_WASH : null));
    }
    table.setColumns(columns);
    table.setRows(failed.rows());
    table
        .table()
        .addListener(
            SWT.MouseDown, event -> field = Math.max(0, table.columnAt(event).orElse(0) - 1));
    table.onOpen(row -> edit(table, failed, row));
  }

  private void edit(
      DataTable<Stages.FailedRow> table, Stages.FailedRows failed, Stages.FailedRow row) {
    Table grid = table.table();
    int index = field;
    if (grid.getSelectionCount() == 0 || index >= failed.fields().size()) {
      return;
    }
    String before = Objects.toString(row.values().get(index), "");
    Text cell = Forms.named(new Text(grid, SWT.NONE), "Cell");
    cell.setText(before);
    var editor = new TableEditor(grid);
    editor.grabHorizontal = true;
    int place = table.reveal(index + 1);
    editor.setEditor(cell, grid.getSelection()[0], place);
    String shown = cell.getText();
    Consumer<Boolean> end =
        entered -> {
          if (editor.getEditor() != null) {
            String typed = cell.getText();
            editor.dispose();
            cell.dispose();
            // Enter on an empty cell settles for a blank.
            if (!typed.equals(shown) || entered && typed.isEmpty()) {
              save(table, failed, row, index, typed);
            }
          }
        };
    cell.addListener(SWT.FocusOut, event -> end.accept(false));
    cell.addListener(
        SWT.DefaultSelection,
        event -> {
          end.accept(true);
          grid.setFocus();
        });
    cell.addTraverseListener(
        event -> {
          if (event.detail == SWT.TRAVERSE_ESCAPE) {
            event.doit = false;
            cell.setText(shown);
            grid.setFocus();
          } else if (event.detail == SWT.TRAVERSE_TAB_NEXT) {
            event.doit = false;
            end.accept(false);
            field = (index + 1) % failed.fields().size();
            edit(table, failed, row);
          }
        });
    cell.selectAll();
    cell.setFocus();
  }

  private void save(
      DataTable<Stages.FailedRow> table,
      Stages.FailedRows failed,
      Stages.FailedRow row,
      int index,
      String typed) {
    Field changed = failed.fields().get(index);
    unsaved++;
    validate();
    UiJobs.start(
        table,
        "Mending a row",
        progress -> stages.mend(run, cause.object(), row.number(), changed, typed),
        value -> {
          saved();
          row.values().set(index, value.orElse(null));
          table.setRows(failed.rows());
          say(Tone.GOOD, "Changed " + changed.name() + " of row " + row.position() + ".");
        },
        failure -> {
          saved();
          say(Tone.DANGER, Failures.message(failure));
        });
  }

  private void saved() {
    unsaved--;
    validate();
  }
}
