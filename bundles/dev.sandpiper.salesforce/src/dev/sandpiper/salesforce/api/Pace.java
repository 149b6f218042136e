package dev.sandpiper.salesforce.api;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.sandpiper.model.CancelledException;
import dev.sandpiper.model.Progress;
import dev.sandpiper.salesforce.http.OrgUrls;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** How long to wait for an org. One on this computer recovers and works far sooner. */
public record Pace(Duration first, Duration longest, int retries, Duration longestCall) {
  private static final Pace REMOTE =
      new Pace(Duration.ofMillis(500), Duration.ofSeconds(8), 14, Duration.ofMinutes(10));
  private static final Pace LOCAL =
      new Pace(Duration.ofMillis(10), Duration.ofMillis(160), 20, Duration.ofSeconds(4));
  private static final Duration CANCEL_CHECK = Duration.ofMillis(100);

  public static Pace of(URI url) {
    return OrgUrls.isLoopback(url) ? LOCAL : REMOTE;
  }

  /** Repeats an action while it fails for a passing cause, and then lets that failure through. */
  public <T> T retry(Predicate<Throwable> passing, Supplier<T> action) {
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handleIf((Throwable failure) -> passing.test(failure))
            .withBackoff(first, longest)
            .withJitter(0.25)
            .withMaxRetries(retries)
            .build();
    try {
      return Failsafe.with(policy).get(action::get);
    } catch (FailsafeException interrupted) {
      throw new CancelledException();
    }
  }

  /** Waits before a further round of work, twice as long each time. */
  public void backOff(int round, Progress progress) {
    sleep(Collections.min(List.of(first.multipliedBy(1L << round), longest)), progress);
  }

  /** The wait before asking after a job again: a third of the time that it has taken so far. */
  public Duration pollAfter(Duration taken) {
    Duration wait = Collections.max(List.of(taken.dividedBy(3), first.multipliedBy(2)));
    return Collections.min(List.of(wait, longest.multipliedBy(3)));
  }

  public void awaitPoll(long startedNanos, Progress progress) {
    sleep(pollAfter(Duration.ofNanos(System.nanoTime() - startedNanos)), progress);
  }

  public static void sleep(Duration time, Progress progress) {
    long end = System.nanoTime() + time.toNanos();
    try {
      for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
        progress.checkCancelled();
        TimeUnit.NANOSECONDS.sleep(Math.min(left, CANCEL_CHECK.toNanos()));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    }
  }
}
