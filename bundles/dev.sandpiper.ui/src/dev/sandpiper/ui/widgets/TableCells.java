package dev.sandpiper.ui.widgets;

import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.eclipse.swt.widgets.TableItem;
import org.jspecify.annotations.Nullable;

/** Turns a row into its cells, in the widget or for the clipboard. */
final class TableCells {
  private static final int MOST_CHARACTERS = 300;
  private static final Pattern LINE_BREAK = Pattern.compile("\\R");
  private static final Pattern FORMULA = Pattern.compile("(?![+-]?[\\d.,]+$)\\s*[=+@-]");

  private record Cell(String text, @Nullable Tone ink, @Nullable Tone paper, @Nullable Icon icon) {
    static final Cell BLANK = new Cell("", null, null, null);

    static <R> Cell of(Column<R> column, R row) {
      String text = column.textOf(row);
      String cut =
          text.length() > MOST_CHARACTERS ? text.substring(0, MOST_CHARACTERS) + "…" : text;
      return new Cell(
          LINE_BREAK.matcher(cut).replaceAll(" ↵ "),
          column.ink().apply(row),
          column.paper().apply(row),
          column.icon().apply(row));
    }
  }

  private TableCells() {}

  /** For an item that the widget has cleared. */
  static void forget(TableItem item) {
    item.setData(null);
  }

  /** Sets only what differs from the item's last row, which on GTK is far quicker than clearing. */
  static <R> void fill(TableItem item, List<Column<R>> columns, R row) {
    Cell[] cells = columns.stream().map(column -> Cell.of(column, row)).toArray(Cell[]::new);
    for (int i = 0; i < cells.length; i++) {
      Cell before = item.getData() instanceof Cell[] last ? last[i] : Cell.BLANK;
      Cell cell = cells[i];
      if (!cell.text().equals(before.text())) {
        item.setText(i, cell.text());
      }
      if (cell.ink() != before.ink()) {
        item.setForeground(i, cell.ink() == null ? null : cell.ink().color());
      }
      if (cell.paper() != before.paper()) {
        item.setBackground(i, cell.paper() == null ? null : cell.paper().color());
      }
      if (cell.icon() != before.icon()) {
        item.setImage(i, cell.icon() == null ? null : cell.icon().image());
      }
    }
    item.setData(cells);
  }

  /** A row as a spreadsheet pastes it, with nothing that it would take for a formula. */
  static <R> String line(List<Column<R>> columns, R row) {
    return columns.stream()
        .map(column -> column.textOf(row))
        .map(text -> FORMULA.matcher(text).lookingAt() ? "'" + text : text)
        .map(
            text ->
                text.matches("(?s).*[\\t\\r\\n\"].*")
                    ? '"' + text.replace("\"", "\"\"") + '"'
                    : text)
        .collect(Collectors.joining("\t"));
  }
}
