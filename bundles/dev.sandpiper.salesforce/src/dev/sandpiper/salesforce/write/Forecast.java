package dev.sandpiper.salesforce.write;

import dev.sandpiper.model.CancelledException;
import dev.sandpiper.salesforce.api.Pace;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * When a Bulk job is next worth asking after: once the org, at the speed that it has shown, should
 * have finished. Times are those of {@link System#nanoTime}.
 */
final class Forecast {
  /** With more batches than this, more are likely to follow, and must before the org runs dry. */
  private static final int LAST_FEW = 6;

  /** No org saves a row sooner. */
  private static final long QUICKEST_ROW = Duration.ofNanos(10_000).toNanos();

  /** While the sender has work of its own, a poll serves only to show progress. */
  private static final long UNHURRIED = Duration.ofSeconds(3).toNanos();

  private static final long LONGEST = Duration.ofSeconds(24).toNanos();

  private final Pace pace;
  private final Map<String, Batch> waiting = new HashMap<>();
  private long began;
  private long earliestEnd;
  private long lastSeen;
  private double rowsPerNano;
  private boolean stalled = true;
  private boolean awaited;

  private record Batch(int rows, int processed) {}

  Forecast(Pace pace) {
    this.pace = pace;
  }

  synchronized void added(String batch, int rows, long now) {
    if (waiting.isEmpty()) {
      began = now;
      lastSeen = now;
      earliestEnd = now;
    }
    waiting.put(batch, new Batch(rows, 0));
    earliestEnd = now + Math.max(0, earliestEnd - now) + rows * QUICKEST_ROW;
  }

  /**
   * @param processed the rows done so far, by batch
   */
  synchronized void saw(Map<String, Integer> processed, Set<String> ended, long now) {
    long before = left();
    waiting.replaceAll(
        (id, was) -> new Batch(was.rows(), processed.getOrDefault(id, was.processed())));
    waiting.keySet().removeAll(ended);
    // The best speed counts, as the org may have stood idle for part of the time.
    rowsPerNano = Math.max(rowsPerNano, (before - left()) / (double) Math.max(1, now - lastSeen));
    stalled = before == left();
    lastSeen = now;
  }

  /** Says whether the sender can do nothing until a batch has ended. */
  synchronized void awaited(boolean now) {
    awaited = now;
    notifyAll();
  }

  synchronized long nextPoll() {
    long wanted = waiting.size() > LAST_FEW ? left() / 2 : left();
    long taken = lastSeen - began;
    long wait = pace.pollAfter(Duration.ofNanos(stalled ? taken : taken / 20)).toNanos();
    if (rowsPerNano > 0) {
      // A job's first moments say little of its speed.
      wait = Math.max(wait, Math.min(Math.min(LONGEST, 2 * taken), (long) (wanted / rowsPerNano)));
    }
    wait = Math.max(wait, earliestEnd - (left() - wanted) * QUICKEST_ROW - lastSeen);
    return lastSeen + (awaited ? wait : Math.max(wait, UNHURRIED));
  }

  synchronized void sleepUntilPoll() {
    try {
      for (long time = nextPoll() - System.nanoTime();
          time > 0;
          time = nextPoll() - System.nanoTime()) {
        TimeUnit.NANOSECONDS.timedWait(this, time);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    }
  }

  private long left() {
    return waiting.values().stream().mapToLong(batch -> batch.rows() - batch.processed()).sum();
  }
}
