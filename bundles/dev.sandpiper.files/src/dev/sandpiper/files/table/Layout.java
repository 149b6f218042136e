package dev.sandpiper.files.table;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Where the table lies in a file or worksheet, as judged from its first records.
 *
 * @param recognised how many of the header's cells name a field
 * @param fitting how many sampled rows are as wide as the header
 * @param rowWidth the cells of a row, which exceed the header's if every row ends in a separator
 */
public record Layout(TableRow header, long recognised, long fitting, int rowWidth) {
  /** How many records are enough to judge from. */
  public static final int SAMPLE = 100;

  private static final int MOST_TITLE_ROWS = 30;

  /** An e-mail address or an international phone number, which never belong in a header. */
  private static final Pattern PERSONAL =
      Pattern.compile("[^@\\s]@[^@\\s.]+\\.\\p{L}|^\\+\\d[\\d ()./-]{8,}$");

  /** A date, a phone number or an Id, which head a column only beside known ones. */
  private static final Pattern VALUE =
      Pattern.compile("[+(]?\\d[\\d ()./-]{6,}|(?=.*000)\\p{Alnum}{15}(\\p{Alnum}{3})?");

  public static final int LONGEST_NAME = 1000;

  /**
   * @param rows at least one, and none of them empty
   */
  public static Layout of(List<TableRow> rows, Predicate<String> isField) {
    int at = headerIndex(rows, isField);
    TableRow header = rows.get(at);
    int width = header.cells().size();
    List<TableRow> body = rows.subList(at + 1, rows.size());
    List<Integer> widths =
        body.stream().map(row -> row.cells().size()).filter(size -> size > 1).toList();
    // One row with a cell too many has more likely been shifted by a stray separator.
    boolean padded = widths.size() > 1 && widths.stream().allMatch(size -> size == width + 1);
    int rowWidth = padded ? width + 1 : width;
    long fitting = body.stream().filter(row -> row.cells().size() == rowWidth).count();
    return new Layout(header, fieldsNamed(header, isField), fitting, rowWidth);
  }

  /** Column names are never masked, so a row of data must not pass for them. */
  public void checkHeader(String table) {
    for (String name : header.texts()) {
      if (name.length() > LONGEST_NAME
          || PERSONAL.matcher(name).find()
          || recognised == 0 && VALUE.matcher(name).matches()) {
        throw Table.refusal(
            table,
            header.line(),
            "this looks like data, not like a header. Add a first row that names the columns.");
      }
    }
  }

  /** The first row, unless a later one shows that what stands above it is a title. */
  private static int headerIndex(List<TableRow> rows, Predicate<String> isField) {
    int header = 0;
    int fullest = rows.get(0).filled();
    for (int i = 1; i < Math.min(rows.size(), MOST_TITLE_ROWS + 1); i++) {
      TableRow row = rows.get(i);
      long known = fieldsNamed(rows.get(header), isField);
      long knownHere = fieldsNamed(row, isField);
      boolean fuller = row.filled() > fullest;
      boolean onlyFields = knownHere == row.filled() && (knownHere > 1 || fullest == 1);
      boolean namesFields = knownHere > known && (fuller || known == 0 && onlyFields);
      boolean setApart = fullest == 1 || row.line() > rows.get(i - 1).line() + 1;
      boolean startsTable =
          i + 1 < rows.size() && rows.get(i + 1).cells().size() >= row.cells().size();
      if (namesFields || known == 0 && fuller && setApart && startsTable) {
        header = i;
      }
      fullest = Math.max(fullest, row.filled());
    }
    return header;
  }

  private static long fieldsNamed(TableRow row, Predicate<String> isField) {
    return row.texts().stream().filter(cell -> !cell.isEmpty()).distinct().filter(isField).count();
  }
}
