package dev.sandpiper.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sandpiper.model.StoppedException;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.RowSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.ScrollBar;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(InWindow.class)
class DataTableTest {
  private static final int MILLION = 1_000_000;
  private static final List<Column<Integer>> COLUMNS =
      List.of(Column.text("Name", 20, row -> "=Row " + row), Column.count("Number", row -> row));
  private final Driver window = new Driver();

  @Test
  void aMillionRowsAreReadOnlyWhereTheUserLooksAndNeverOnTheUiThread() {
    AtomicInteger read = new AtomicInteger();
    AtomicBoolean onUiThread = new AtomicBoolean();
    DataTable<Integer> table =
        open(
            (view, progress) ->
                new RowSource.Rows<>(
                    view.filter().isEmpty() ? MILLION : 3,
                    MILLION,
                    (offset, limit) -> {
                      read.addAndGet(limit);
                      onUiThread.compareAndSet(false, Display.getCurrent() != null);
                      return IntStream.range(offset, offset + limit).boxed().toList();
                    }));
    window.see("1,000,000 rows");
    awaitLayout(table.table());
    window.press(table.table(), SWT.END);
    window.see("=Row 999999");
    assertEquals(Optional.of(MILLION - 1), window.ui(table::selection));
    assertTrue(read.get() < 2_000, "read " + read);
    assertFalse(onUiThread.get());

    window.type("Filter rows", "few");
    window.see("3 of 1,000,000 rows");
    window.see("=Row 0");
    assertEquals(3, window.ui(table.table()::getItemCount));
    assertEquals(Optional.empty(), window.ui(table::selection));
  }

  @Test
  void theScrollbarOfALongTableStandsForAllItsRowsAndTheSelectionStaysWithItsRows() {
    DataTable<Integer> table =
        open(RowSource.of(COLUMNS, progress -> IntStream.range(0, 40_000).boxed().toList()));
    Table grid = table.table();
    window.select("=Row 7 |");

    scroll(grid, window.ui(grid::getItemCount) / 2, SWT.DRAG);
    window.see("=Row 20003 |");
    assertEquals(List.of(7), window.ui(table::selections));

    window.later(
        () -> {
          Event click = new Event();
          click.item = grid.getItem(grid.getTopIndex() + 3);
          click.stateMask = SWT.SHIFT;
          grid.notifyListeners(SWT.Selection, click);
          Event copy = new Event();
          copy.stateMask = SWT.MOD1;
          copy.keyCode = 'c';
          grid.notifyListeners(SWT.KeyDown, copy);
        });
    window.settle();
    assertEquals(
        IntStream.rangeClosed(7, 20_003).mapToObj(row -> "'=Row " + row).toList(),
        clipboard().lines().map(line -> line.split("\t")[0]).toList());

    // As the wheel does: the rows follow one by one, and the scrollbar then goes back to its share.
    int middle = window.ui(grid::getTopIndex);
    scroll(grid, middle + 1_000, SWT.NONE);
    window.until("the scrollbar", () -> window.ui(grid::getTopIndex) < middle + 200);
    window.see("=Row 21000 |");
  }

  @Test
  void rowsAreFilteredSortedAndCopiedAsText() {
    DataTable<Integer> table = open(RowSource.of(COLUMNS, progress -> List.of(100, 9, 10, 25)));
    window.type("Filter rows", "ROW 1");
    window.see("2 of 4 rows");
    window.sortBy("Number");
    window.until(
        "the order", () -> window.ui(() -> table.table().getItem(0).getText(1)).equals("10"));
    window.rightClick("=Row 100", "Sort By", "Number");
    window.until(
        "the reverse", () -> window.ui(() -> table.table().getItem(0).getText(1)).equals("100"));
    window.rightClick("=Row 100", "Copy");
    window.settle();
    assertEquals("'=Row 100\t100", clipboard());
    window.type("Filter rows", "nothing");
    window.click("Clear the filter");
    window.see("=Row 25");
  }

  @Test
  void aWideTableShowsItsColumnsInPartsButSortsFiltersAndCopiesThemAll() {
    List<Column<Integer>> wide =
        IntStream.range(0, 100)
            .mapToObj(i -> Column.<Integer>text("C" + i, 8, row -> "r" + row + "c" + i))
            .toList();
    DataTable<Integer> table = open(RowSource.of(COLUMNS, progress -> List.of()));
    window.later(
        () -> {
          table.setColumns(wide);
          table.setRows(List.of(1, 2, 3));
        });
    window.select("r2c0 | r2c1 |");
    window.choose("Columns", "Columns 82–100");
    window.see("r2c0 | r2c81 |");
    assertEquals(Optional.of(2), window.ui(table::selection));

    window.sortBy("C99");
    window.sortBy("C99");
    window.until(
        "the order", () -> window.ui(() -> table.table().getItem(0).getText(1)).equals("r3c81"));
    assertEquals(10, window.ui(() -> table.reveal(50)));
    window.type("Filter rows", "r1c7");
    window.see("1 of 3 rows");
    window.rightClick("r1c0 | r1c41 |", "Copy");
    window.settle();
    assertEquals(100, clipboard().split("\t").length);
  }

  @Test
  void aFailedReadSaysWhyAndCanBeTriedAgain() {
    AtomicBoolean offline = new AtomicBoolean(true);
    open(
        RowSource.of(
            COLUMNS,
            progress -> {
              if (offline.getAndSet(false)) {
                throw new StoppedException("The org cannot be reached.");
              }
              return List.of(7);
            }));
    window.see("The org cannot be reached.");
    window.click("Try again");
    window.see("=Row 7");
  }

  /** Through the scrollbar, as a user does. GTK takes its time over {@code setTopIndex}. */
  private void scroll(Table grid, int item, int how) {
    ScrollBar bar = window.ui(grid::getVerticalBar);
    awaitLayout(grid);
    window.later(
        () -> {
          bar.setSelection(bar.getMaximum() / grid.getItemCount() * item);
          Event event = new Event();
          event.detail = how;
          bar.notifyListeners(SWT.Selection, event);
        });
  }

  private void awaitLayout(Table grid) {
    window.until(
        "the scrollbar's length",
        () -> window.ui(() -> grid.getVerticalBar().getMaximum() >= grid.getItemCount()));
  }

  private String clipboard() {
    return (String)
        window.ui(
            () -> new Clipboard(Display.getCurrent()).getContents(TextTransfer.getInstance()));
  }

  private DataTable<Integer> open(RowSource<Integer> source) {
    return window.ui(
        () -> {
          Shell shell = new Shell(window.window(), SWT.DIALOG_TRIM);
          shell.setLayout(new FillLayout());
          var table = new DataTable<>(shell, "row", COLUMNS);
          table.setSource(source);
          shell.setSize(600, 400);
          shell.open();
          return table;
        });
  }
}
