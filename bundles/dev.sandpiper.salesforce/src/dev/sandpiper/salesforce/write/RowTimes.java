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
  private final Map<String, Duration> quickest = new ConcurrentHashMap<>();

  void note(Write write, Duration aRow) {
    quickest.merge(write.object().name(), aRow, BinaryOperator.minBy(Comparator.naturalOrder()));
  }

  Optional<Duration> of(Write write) {
    return Optional.ofNullable(quickest.get(write.object().name()));
  }
}
