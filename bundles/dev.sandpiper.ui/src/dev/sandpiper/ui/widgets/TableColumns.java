package dev.sandpiper.ui.widgets;

import dev.sandpiper.ui.theme.Icon;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.jspecify.annotations.Nullable;

/**
 * A table's headers, and the order that they choose. GTK's work grows with the square of the
 * columns, so a wide table shows its first column and one part of the others, picked from a list.
 */
final class TableColumns<R> {
  private static final int PART = 40;

  private final Table table;
  private final Combo parts;
  private final Runnable sorted;
  private final Map<Integer, Icon> icons = new HashMap<>();
  private List<Column<R>> all = List.of();
  private List<Integer> shown = List.of();
  private int sortColumn = -1;
  private boolean descending;
  private int fittedWidth;

  /**
   * @param parts is hidden while all columns fit in one part
   */
  TableColumns(Table table, Combo parts, Runnable sorted) {
    this.table = table;
    this.parts = parts;
    this.sorted = sorted;
    parts.addListener(SWT.Selection, event -> showPart(parts.getSelectionIndex()));
    table.addListener(SWT.Resize, event -> fit());
  }

  void set(List<Column<R>> columns) {
    all = List.copyOf(columns);
    icons.clear();
    sortColumn = -1;
    descending = false;
    parts.setItems(
        IntStream.iterate(1, from -> from < all.size(), from -> from + PART)
            .mapToObj(from -> "Columns " + (from + 1) + "–" + Math.min(from + PART, all.size()))
            .toArray(String[]::new));
    Forms.reveal(parts, parts.getItemCount() > 1);
    showPart(0);
  }

  List<Column<R>> all() {
    return all;
  }

  /** Those that the widget has, in its order. */
  List<Column<R>> shown() {
    return shown.stream().map(all::get).toList();
  }

  RowSource.View view(String filter) {
    return new RowSource.View(filter, sortColumn, descending);
  }

  /** Brings a column into sight, and returns its place in the widget. */
  int reveal(int column) {
    if (!shown.contains(column)) {
      showPart((column - 1) / PART);
    }
    if (table.getItemCount() > 0) {
      table.showColumn(table.getColumn(shown.indexOf(column)));
    }
    return shown.indexOf(column);
  }

  OptionalInt at(Point point) {
    TableItem item = table.getItem(point);
    return IntStream.range(0, shown.size())
        .filter(place -> item != null && item.getBounds(place).contains(point))
        .map(shown::get)
        .findFirst();
  }

  void mark(int column, @Nullable Icon icon) {
    Icon before = icon == null ? icons.remove(column) : icons.put(column, icon);
    if (before != icon && shown.contains(column)) {
      table.getColumn(shown.indexOf(column)).setImage(icon == null ? null : icon.image());
    }
  }

  /** Adds to a menu what a click on a header does, which no key can reach. */
  void offerSorting(Menu menu) {
    MenuItem sortBy = new MenuItem(menu, SWT.CASCADE);
    sortBy.setText("&Sort By");
    sortBy.setMenu(new Menu(menu));
    for (int column : shown) {
      if (!all.get(column).title().isEmpty()) {
        MenuItem item = new MenuItem(sortBy.getMenu(), SWT.CHECK);
        item.setText(Forms.literal(all.get(column).title()));
        item.setSelection(column == sortColumn);
        item.addListener(SWT.Selection, event -> sort(column));
      }
    }
  }

  private void showPart(int part) {
    parts.select(part);
    shown =
        IntStream.range(0, all.size())
            .filter(column -> column == 0 || (column - 1) / PART == part)
            .boxed()
            .toList();
    table.setRedraw(false);
    // Each new column would have GTK copy every item.
    int items = table.getItemCount();
    int top = table.getTopIndex();
    int[] selected = table.getSelectionIndices();
    table.removeAll();
    table.setSortColumn(null);
    Stream.of(table.getColumns()).forEach(TableColumn::dispose);
    for (int index : shown) {
      Column<R> column = all.get(index);
      TableColumn header = new TableColumn(table, column.numeric() ? SWT.RIGHT : SWT.LEFT);
      header.setText(Forms.literal(column.title()));
      Optional.ofNullable(icons.get(index)).map(Icon::image).ifPresent(header::setImage);
      header.addListener(SWT.Selection, event -> sort(index));
    }
    showOrder();
    fittedWidth = -1;
    fit();
    if (items > 0) {
      table.setItemCount(items);
      table.select(selected);
      table.setTopIndex(top);
    }
    table.setRedraw(true);
  }

  private void sort(int column) {
    descending = column == sortColumn && !descending;
    sortColumn = column;
    showOrder();
    sorted.run();
  }

  private void showOrder() {
    if (shown.contains(sortColumn)) {
      table.setSortColumn(table.getColumn(shown.indexOf(sortColumn)));
      table.setSortDirection(descending ? SWT.DOWN : SWT.UP);
    }
  }

  /** Shares out the table's width, once for each width, so that a dragged column stays. */
  private void fit() {
    int width = table.getSize().x;
    if (width == fittedWidth || table.getColumnCount() != shown.size()) {
      return;
    }
    fittedWidth = width;
    List<Column<R>> columns = shown();
    GC gc = new GC(table);
    int digit = gc.textExtent("0").x;
    gc.dispose();
    int padding = 3 * digit;
    int spare =
        width
            - 2 * digit
            - columns.stream().mapToInt(column -> column.width() * digit + padding).sum();
    int shares = columns.stream().filter(column -> !column.numeric()).mapToInt(Column::width).sum();
    for (int i = 0; i < columns.size(); i++) {
      Column<R> column = columns.get(i);
      // Text gives up a fifth of its room before the table scrolls sideways.
      int extra =
          column.numeric() || spare < -shares * digit / 5 ? 0 : spare * column.width() / shares;
      table.getColumn(i).setWidth(column.width() * digit + padding + extra);
    }
  }
}
