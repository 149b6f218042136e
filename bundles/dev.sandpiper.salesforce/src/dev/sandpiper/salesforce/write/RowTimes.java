package dev.sandpiper.salesforce.write;

import dev.sandpiper.model.org.Write;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;

/** What a row has taken in the quickest of an object's Bulk batches, in one org. */
public final class RowTimes {
  /** The time of a smaller batch is mostly waiting. */
  private static final int FEWEST_TIMED = 2_000;

  private final Map<String, Duration> quickest = new ConcurrentHashMap<>();

  void note(Write write, int rows, Duration taken) {
    if (rows >= FEWEST_TIMED) {
      quickest.merge(
          write.object().name(),
          taken.dividedBy(rows),
          BinaryOperator.minBy(Comparator.naturalOrder()));
    }
  }

  Optional<Duration> of(Write write) {
    return Optional.ofNullable(quickest.get(write.object().name()));
  }
}
