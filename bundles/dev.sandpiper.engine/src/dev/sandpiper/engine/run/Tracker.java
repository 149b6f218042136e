package dev.sandpiper.engine.run;

import dev.sandpiper.model.Progress;
import dev.sandpiper.workspace.run.Counts;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunRecorder;
import dev.sandpiper.workspace.stage.Stage;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a run's record up to date while it works, so that any process can watch it, and passes on a
 * request to stop from wherever it comes.
 */
public final class Tracker implements Progress, AutoCloseable {
  private static final Duration HEARTBEAT = Duration.ofMillis(500);

  private final RunRecorder recorder;
  private final Progress progress;
  private final Clock clock;
  private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor();
  private final List<LongSupplier> apiCalls = new CopyOnWriteArrayList<>();
  private final AtomicLong rowsRead = new AtomicLong();
  private Map<String, Tally> tallies = new LinkedHashMap<>();
  private String activity = "";
  private int percent;
  private volatile boolean cancelled;

  /** One object's counts, which change a row at a time. */
  private record Tally(long selected, Map<Outcome, Long> outcomes) {
    Tally(Counts counts) {
      this(counts.selected(), new HashMap<>(counts.outcomes()));
    }

    Counts counts() {
      return new Counts(selected, outcomes);
    }
  }

  /**
   * @param earlier the run as earlier attempts have left it
   */
  Tracker(RunRecorder recorder, Run earlier, Progress progress, Clock clock) {
    this.recorder = recorder;
    this.progress = progress;
    this.clock = clock;
    earlier.objects().forEach(object -> tallies.put(object.name(), new Tally(object.counts())));
    apiCalls.add(earlier::apiCalls);
    heart.scheduleWithFixedDelay(this::beat, 0, HEARTBEAT.toMillis(), TimeUnit.MILLISECONDS);
  }

  public long run() {
    return recorder.id();
  }

  public Instant now() {
    return clock.instant();
  }

  @Override
  public void report(String what, long done, long total) {
    synchronized (this) {
      activity = what;
      percent = total <= 0 ? 0 : (int) (100 * done / total);
    }
    progress.report(what, done, total);
  }

  public void reportLoading(String object) {
    Counts counts = counts(object);
    report("Loading " + object, counts.settled(), counts.selected());
  }

  public void reportOverall(String what) {
    List<Counts> all;
    synchronized (this) {
      all = tallies.values().stream().map(Tally::counts).toList();
    }
    report(
        what,
        all.stream().mapToLong(Counts::settled).sum(),
        all.stream().mapToLong(Counts::selected).sum());
  }

  @Override
  public boolean cancelled() {
    return cancelled || progress.cancelled();
  }

  public void read(int rows) {
    rowsRead.addAndGet(rows);
  }

  public long selected(String object) {
    return counts(object).selected();
  }

  /** Moves one row from one outcome to another; null is none. */
  public synchronized void count(String object, @Nullable Outcome before, @Nullable Outcome after) {
    Map<Outcome, Long> outcomes = Objects.requireNonNull(tallies.get(object)).outcomes();
    if (before != null) {
      outcomes.merge(before, -1L, Long::sum);
    }
    if (after != null) {
      outcomes.merge(after, 1L, Long::sum);
    }
  }

  /** Takes the counts from the stage itself. */
  public void recount(Stage stage) {
    Map<String, Counts> counts = stage.counts();
    synchronized (this) {
      tallies.replaceAll((object, old) -> new Tally(counts.getOrDefault(object, Counts.NONE)));
    }
  }

  public synchronized void recount(String object, Counts counts) {
    tallies.put(object, new Tally(counts));
  }

  public void workedOn(String object, Instant since) {
    recorder.workedOn(object, since);
  }

  /** Lists the run's objects, in this order, with the rows expected of each. */
  public void expect(Map<String, Long> rows) {
    Map<String, Tally> expected = new LinkedHashMap<>();
    rows.forEach((object, count) -> expected.put(object, new Tally(count, new HashMap<>())));
    synchronized (this) {
      tallies = expected;
    }
    beat();
  }

  public void countCalls(LongSupplier calls) {
    apiCalls.add(calls);
  }

  @Override
  public void close() {
    heart.shutdown();
    beat();
  }

  private synchronized Counts counts(String object) {
    return Objects.requireNonNull(tallies.get(object)).counts();
  }

  /** The work must not wait for the disk, so only beats take turns while this writes. */
  private void beat() {
    synchronized (heart) {
      Map<String, Counts> counts = new LinkedHashMap<>();
      String doing;
      int share;
      synchronized (this) {
        tallies.forEach((object, tally) -> counts.put(object, tally.counts()));
        doing = activity;
        share = percent;
      }
      recorder.counts(counts);
      long written = counts.values().stream().mapToLong(Counts::settled).sum();
      long calls = apiCalls.stream().mapToLong(LongSupplier::getAsLong).sum();
      cancelled = recorder.heartbeat(doing, share, rowsRead.get(), written, calls);
    }
  }
}
