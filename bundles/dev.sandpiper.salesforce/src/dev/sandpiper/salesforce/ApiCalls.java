package dev.sandpiper.salesforce;

import dev.sandpiper.model.org.WriteSettings;
import dev.sandpiper.salesforce.read.QueryReader;
import dev.sandpiper.salesforce.write.BatchSizes;
import java.util.Optional;

/** The API calls that work on one object takes, if nothing has to be tried again. */
public final class ApiCalls {
  /** The rows from which an object is read by a Bulk job. */
  public static final int BULK_READ_FROM = QueryReader.BULK_FROM;

  private static final int REST_PAGE = 2_000;
  private static final int BULK_PAGE = 20_000;

  /** To open and close a job, and the polls that it typically takes. */
  private static final int BULK_JOB = 2 + 6;

  /** To add a batch and fetch its results, and the poll that it typically adds. */
  private static final int BULK_BATCH = 2 + 1;

  private ApiCalls() {}

  /** Each file body takes one call more. */
  public static long estimateRead(long rows) {
    if (rows < QueryReader.BULK_FROM) {
      return Math.max(1, BatchSizes.parts(rows, REST_PAGE));
    }
    return 1
        + BatchSizes.parts(rows, QueryReader.ROWS_IN_A_RANGE) * BULK_JOB
        + BatchSizes.parts(rows, BULK_PAGE);
  }

  /** A row with a file body takes a call of its own instead. */
  public static long estimateWrite(long rows, WriteSettings settings) {
    BatchSizes sizes = new BatchSizes(settings, rows);
    return rows > 0 && sizes.prefersBulk()
        ? BULK_JOB + BatchSizes.parts(rows, sizes.bulk(rows, Optional.empty())) * BULK_BATCH
        : BatchSizes.parts(rows, sizes.soap());
  }
}
