package dev.sandpiper.cli;

import dev.sandpiper.model.Wording;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Text in columns, with numbers to the right. */
final class Table {
  private static final int WIDEST_VALUE = 48;
  private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]+");

  private final List<List<String>> rows = new ArrayList<>();
  private final BitSet numeric = new BitSet();

  Table(List<String> header) {
    rows.add(header);
  }

  Table(String... header) {
    this(List.of(header));
  }

  void add(Object... cells) {
    add(List.of(cells));
  }

  void add(List<?> cells) {
    List<String> row = new ArrayList<>();
    for (Object cell : cells) {
      if (cell instanceof Number number) {
        numeric.set(row.size());
        row.add(Wording.count(number.longValue()));
      } else {
        // A record's text must not break a line or steer the terminal.
        row.add(CONTROLS.matcher(cell.toString()).replaceAll(" "));
      }
    }
    rows.add(row);
  }

  /** As much of a value as fits in a cell. */
  static String clipped(String value) {
    return value.codePointCount(0, value.length()) <= WIDEST_VALUE
        ? value
        : value.substring(0, value.offsetByCodePoints(0, WIDEST_VALUE - 1)) + "…";
  }

  @Override
  public String toString() {
    int[] widths =
        IntStream.range(0, rows.get(0).size())
            .map(column -> rows.stream().mapToInt(row -> width(row.get(column))).max().orElse(0))
            .toArray();
    var text = new StringBuilder();
    for (List<String> row : rows) {
      var line = new StringJoiner("  ");
      for (int column = 0; column < widths.length; column++) {
        String padding = " ".repeat(widths[column] - width(row.get(column)));
        line.add(numeric.get(column) ? padding + row.get(column) : row.get(column) + padding);
      }
      text.append(line.toString().stripTrailing()).append('\n');
    }
    return text.toString();
  }

  /** Terminals give East Asian scripts and emoji two cells. */
  private static int width(String text) {
    return text.codePoints().map(c -> c >= 0x2E80 ? 2 : 1).sum();
  }
}
