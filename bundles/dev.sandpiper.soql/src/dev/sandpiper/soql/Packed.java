package dev.sandpiper.soql;

import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Reads many columns as one. The driver makes two native calls for each column of a query, which
 * cost more than SQLite's own work.
 */
public final class Packed {
  /** UTF-8 never has these two bytes. */
  private static final byte END = (byte) 0xFF;

  private static final byte NULL = (byte) 0xFE;

  /** Keeps a call within SQLite's limit on arguments. */
  private static final int COLUMNS_A_CALL = 50;

  private Packed() {}

  /** One expression that holds the texts of all these. */
  public static String of(List<String> columns) {
    StringJoiner calls = new StringJoiner(" || ");
    for (int i = 0; i < columns.size(); i += COLUMNS_A_CALL) {
      calls.add(
          columns.stream()
              .skip(i)
              .limit(COLUMNS_A_CALL)
              .map(column -> "ifnull(" + column + ", x'FE'), x'FF'")
              .collect(Collectors.joining(", ", "concat(", ")")));
    }
    return calls.toString();
  }

  /** The texts in a row whose first column was made by {@link #of} from so many. */
  public static @Nullable String[] read(ResultSet row, int count) throws SQLException {
    byte[] bytes = row.getBytes(1);
    @Nullable String[] texts = new String[count];
    int start = 0;
    for (int i = 0; i < count; i++) {
      int end = start;
      while (bytes[end] != END) {
        end++;
      }
      if (bytes[start] != NULL) {
        texts[i] = new String(bytes, start, end - start, StandardCharsets.UTF_8);
      }
      start = end + 1;
    }
    return texts;
  }
}
