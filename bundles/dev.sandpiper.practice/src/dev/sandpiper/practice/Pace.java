package dev.sandpiper.practice;

import dev.sandpiper.model.RefusedException;
import java.time.Duration;
import java.util.stream.Stream;

/**
 * How slow a server is.
 *
 * @param latency added to every request
 * @param rowCost what writing a row takes, while its locks are held
 * @param lockWait how long a write waits for a locked row before that row fails
 * @param batchWorkers the Bulk batches that run at once, and the chunks of 200 rows that are saved
 *     at once by any API
 */
public record Pace(Duration latency, Duration rowCost, Duration lockWait, int batchWorkers) {
  private static final int MOST_WORKERS = 64;
  private static final Duration LONGEST = Duration.ofHours(1);

  public Pace {
    if (latency.isNegative() || rowCost.isNegative() || lockWait.isNegative()) {
      throw new RefusedException("A latency or other delay cannot be negative. Give 0 or more.");
    }
    if (Stream.of(latency, rowCost, lockWait).anyMatch(delay -> delay.compareTo(LONGEST) > 0)) {
      throw new RefusedException("A latency or other delay can be an hour at most.");
    }
    if (batchWorkers < 1 || batchWorkers > MOST_WORKERS) {
      throw new RefusedException(
          "The number of batch workers must be from 1 to " + MOST_WORKERS + ".");
    }
  }
}
