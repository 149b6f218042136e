package dev.sandpiper.salesforce.write;

import dev.sandpiper.model.org.WriteSettings;
import java.time.Duration;
import java.util.Optional;

/** What a template's settings come to for an object with so many rows. */
public record BatchSizes(WriteSettings settings, long objectRows) {
  private static final int MOST_BY_SOAP = 200;
  private static final int MOST_BY_BULK = 10_000;

  /** Each Bulk batch costs two calls and one of the day's allowance. */
  private static final Duration WORTH_A_BATCH = Duration.ofSeconds(1);

  private static final int FEWEST_UNTIMED = 2_000;

  /** So many batches can be counted on to run side by side. */
  private static final int SPREAD = 5;

  public boolean prefersBulk() {
    return switch (settings.bulk()) {
      case ON -> true;
      case OFF -> false;
      case AUTOMATIC -> objectRows >= settings.bulkThreshold();
    };
  }

  public int soap() {
    return chosen(MOST_BY_SOAP);
  }

  /**
   * Equal batches, and enough of them to keep the org's workers busy where the rows are worth it.
   *
   * @param rows those to be written now
   * @param aRow what one has taken the org before, if that is known
   */
  public int bulk(long rows, Optional<Duration> aRow) {
    if (!(settings.batchSize() instanceof WriteSettings.BatchSize.Automatic) || settings.serial()) {
      return chosen(MOST_BY_BULK);
    }
    long worthwhile =
        aRow.map(time -> time.multipliedBy(rows).dividedBy(WORTH_A_BATCH))
            .orElse(rows / FEWEST_UNTIMED);
    long batches =
        Math.max(
            parts(rows, MOST_BY_BULK), Math.min(SPREAD, Math.min(worthwhile, rows / MOST_BY_SOAP)));
    return (int) (batches <= 1 ? MOST_BY_BULK : parts(rows, batches));
  }

  public static long parts(long rows, long size) {
    return (rows + size - 1) / size;
  }

  private int chosen(int most) {
    return settings.batchSize() instanceof WriteSettings.BatchSize.Rows rows
        ? Math.max(1, Math.min(most, rows.count()))
        : most;
  }
}
