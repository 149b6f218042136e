package dev.sandpiper.workspace.sql;

import java.nio.charset.StandardCharsets;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Several columns read as one. A call into SQLite for each value would cost three times as much.
 * They are parted by bytes that no UTF-8 text holds.
 */
public final class JoinedColumns {
  private static final byte BETWEEN = (byte) 0xFF;
  private static final byte NULL = (byte) 0xFE;

  /** A function takes fewer than a hundred. */
  private static final int MOST_ARGUMENTS = 90;

  private JoinedColumns() {}

  /** The SQL that joins the values of some expressions, of which there is at least one. */
  public static String of(List<String> expressions) {
    return joined(expressions.stream().map(value -> "ifnull(" + value + ", x'FE')").toList());
  }

  private static String joined(List<String> parts) {
    List<String> groups =
        Pages.chunks(parts.stream(), MOST_ARGUMENTS)
            .map(group -> "concat_ws(x'FF', " + String.join(", ", group) + ")")
            .toList();
    return groups.size() == 1 ? groups.get(0) : joined(groups);
  }

  public static List<@Nullable String> texts(ResultSet row, int column, int count)
      throws SQLException {
    byte[] bytes = row.getBytes(column);
    var values = new String[count];
    int found = 0;
    for (int from = 0, to = 0; to <= bytes.length; to++) {
      if (to == bytes.length || bytes[to] == BETWEEN) {
        if (found < count && (to != from + 1 || bytes[from] != NULL)) {
          values[found] = new String(bytes, from, to - from, StandardCharsets.UTF_8);
        }
        found++;
        from = to + 1;
      }
    }
    if (found != count) {
      throw new SQLException("a value is binary, where only text can be. Store it with hex()");
    }
    return Arrays.asList(values);
  }
}
