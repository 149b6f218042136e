package dev.sandpiper.salesforce.read;

import dev.sandpiper.model.CancelledException;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.salesforce.api.Workers;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Fetches rows on another thread, one page ahead of the thread that takes them. */
final class Prefetch {
  private static final long CHECK_MILLIS = 100;
  private static final long SECONDS_TO_TIDY_UP = 5;

  private final BlockingQueue<Optional<List<Row>>> pages = new ArrayBlockingQueue<>(1);
  private volatile boolean abandoned;

  Future<?> start(Runnable fetcher) {
    return Workers.POOL.submit(
        () -> {
          try {
            fetcher.run();
          } finally {
            hand(Optional.empty());
          }
        });
  }

  void give(List<Row> page) {
    hand(Optional.of(page));
  }

  void take(Future<?> fetching, Consumer<Row> rows) {
    try {
      for (Optional<List<Row>> page = pages.take(); page.isPresent(); page = pages.take()) {
        page.get().forEach(rows);
      }
      Workers.result(fetching);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    } finally {
      // Not an interrupt, which could strike between a token's rotation and its storing.
      abandoned = true;
    }
  }

  /** Gives the fetcher a moment to take its job out of the org. */
  void abandon(Future<?> fetching) {
    abandoned = true;
    try {
      fetching.get(SECONDS_TO_TIDY_UP, TimeUnit.SECONDS);
    } catch (ExecutionException | TimeoutException e) {
      // Nobody wants its rows, so how it ends is of no account.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  boolean abandoned() {
    return abandoned;
  }

  private void hand(Optional<List<Row>> page) {
    try {
      while (!abandoned) {
        if (pages.offer(page, CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
          return;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new CancelledException();
  }
}
