package dev.sandpiper.ui.widgets;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.ScrollBar;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;

/**
 * Shows any number of rows through a few thousand items, since GTK makes a node for each item, even
 * of a virtual table, and takes seconds over a million. The items slide along the rows, so that the
 * scrollbar stands for the whole table. A row counts from the first of all; an item is the
 * widget's.
 */
final class RowWindow {
  private static final int MOST_ITEMS = 5_000;

  /** At either end an item is a row, so that the wheel and the keys can reach the end. */
  private static final int MARGIN = 500;

  /** How many items the scrollbar may be off before they slide; about a pixel. */
  private static final int DRIFT = 20;

  private static final int REST_MILLIS = 150;

  private final Table table;
  private final Runnable settle = this::settle;
  private final BitSet selectedOutside = new BitSet();
  private int rows;
  private int first;
  private int anchor;
  private int focus;
  private int restingAt;

  RowWindow(Table table) {
    this.table = table;
    table.addListener(SWT.Selection, this::selected);
    table.addListener(SWT.KeyDown, this::keyPressed);
    table.getVerticalBar().addListener(SWT.Selection, this::scrolled);
  }

  void setRows(int count) {
    if (top() >= count) {
      scrollTo(0);
    }
    rows = count;
    int items = Math.min(rows, MOST_ITEMS);
    if (first + items > rows) {
      int top = top();
      slide(rows - items);
      table.setTopIndex(top - first);
    }
    selectedOutside.clear(rows, Math.max(rows, selectedOutside.length()));
    table.setItemCount(items);
    settleSoon();
  }

  int row(int item) {
    return first + item;
  }

  int top() {
    return row(table.getTopIndex());
  }

  /** The selected rows. */
  BitSet selection() {
    BitSet selection = (BitSet) selectedOutside.clone();
    IntStream.of(table.getSelectionIndices()).map(this::row).forEach(selection::set);
    return selection;
  }

  /** Selects these rows alone, without scrolling. The end is not included. */
  void select(int from, int to) {
    var range = new BitSet();
    range.set(from, to);
    select(range);
  }

  private void select(BitSet selection) {
    int items = table.getItemCount();
    BitSet inside = selection.get(first, first + items);
    if (inside.cardinality() == items) {
      table.selectAll();
    } else {
      table.deselectAll();
      table.select(inside.stream().toArray());
    }
    selectedOutside.clear();
    selectedOutside.or(selection);
    selectedOutside.clear(first, first + items);
  }

  /** The widget's own anchor is an item, which may stand for another row by now. */
  private void selected(Event event) {
    if (rows > MOST_ITEMS && event.item instanceof TableItem item) {
      focus = row(table.indexOf(item));
      if ((event.stateMask & SWT.SHIFT) != 0) {
        select(Math.min(anchor, focus), Math.max(anchor, focus) + 1);
      } else {
        anchor = focus;
        if ((event.stateMask & SWT.MOD1) == 0) {
          selectedOutside.clear();
        }
      }
    }
  }

  private void keyPressed(Event key) {
    if (rows > MOST_ITEMS && (key.keyCode == SWT.HOME || key.keyCode == SWT.END)) {
      key.doit = false;
      int row = key.keyCode == SWT.HOME ? 0 : rows - 1;
      scrollTo(row);
      table.setSelection(row - first);
      var event = new Event();
      event.item = table.getItem(row - first);
      event.stateMask = key.stateMask & SWT.SHIFT;
      table.notifyListeners(SWT.Selection, event);
    }
  }

  /** A drag goes to that share of all rows. The wheel and the keys go row by row. */
  private void scrolled(Event event) {
    if (rows > MOST_ITEMS && event.detail == SWT.DRAG) {
      int item = table.getTopIndex();
      slide(scale(item, MOST_ITEMS, rows) - item);
    }
    restingAt = -1;
    settleSoon();
  }

  /** Sliding while the widget still scrolls by itself would make the rows jump. */
  private void settleSoon() {
    if (rows > MOST_ITEMS) {
      table.getDisplay().timerExec(REST_MILLIS, settle);
    }
  }

  private void settle() {
    if (table.isDisposed()) {
      return;
    }
    // A pause alone may only mean that the window was too busy to go on scrolling.
    if (table.getTopIndex() != restingAt) {
      restingAt = table.getTopIndex();
      settleSoon();
    } else if (Math.abs(item(top()) - restingAt) > DRIFT) {
      scrollTo(top());
    }
  }

  private void scrollTo(int row) {
    slide(row - item(row));
    if (rows > MOST_ITEMS && focus >= first && focus < first + MOST_ITEMS) {
      // Nothing else moves the keyboard's place.
      BitSet selection = selection();
      table.setSelection(focus - first);
      select(selection);
    }
    table.setTopIndex(row - first);
    if (rows > MOST_ITEMS && SWT.getPlatform().equals("gtk")) {
      // GTK would glide there, past items that stand for other rows now.
      ScrollBar bar = table.getVerticalBar();
      bar.setSelection((int) ((long) bar.getMaximum() * (row - first) / MOST_ITEMS));
    }
  }

  private void slide(int newFirst) {
    if (newFirst != first) {
      BitSet selection = selection();
      first = newFirst;
      select(selection);
      table.clearAll();
    }
  }

  /** The item that is as far down the scrollbar as this row is down the table. */
  private int item(int row) {
    return rows > MOST_ITEMS ? scale(row, rows, MOST_ITEMS) : row;
  }

  private static int scale(int place, int from, int to) {
    if (place <= MARGIN) {
      return place;
    }
    if (place >= from - MARGIN) {
      return place + to - from;
    }
    return MARGIN + (int) Math.round((place - MARGIN) * (to - 2.0 * MARGIN) / (from - 2 * MARGIN));
  }
}
