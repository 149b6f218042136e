package dev.sandpiper.model.data;

import java.util.function.Consumer;

/** The rows of a query that has begun. They are taken once, or given up. */
@FunctionalInterface
public interface PendingRows {
  void take(Consumer<Row> rows);

  default void abandon() {}
}
