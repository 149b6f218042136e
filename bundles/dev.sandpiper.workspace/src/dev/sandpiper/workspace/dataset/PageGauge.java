package dev.sandpiper.workspace.dataset;

import dev.sandpiper.model.data.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells when a page of incoming rows is full. It goes by what they hold, since a few long text
 * fields, nearly always empty, would otherwise leave a page a dozen rows.
 */
public final class PageGauge {
  private static final int MOST_ROWS = 2_000;
  private static final long MOST_BYTES = 1_000_000;
  private static final int BYTES_A_VALUE = 64;

  private int rows;
  private long bytes;

  /** Counts a row in. If that fills the page, the next row begins another. */
  public boolean filledBy(Row row) {
    bytes += bytesInMemory(row.values());
    if (++rows < MOST_ROWS && bytes < MOST_BYTES) {
      return false;
    }
    rows = 0;
    bytes = 0;
    return true;
  }

  /** Roughly. */
  public static long bytesInMemory(List<@Nullable String> values) {
    long sum = 0;
    for (String value : values) {
      sum += value == null ? Integer.BYTES : BYTES_A_VALUE + value.length();
    }
    return sum;
  }
}
