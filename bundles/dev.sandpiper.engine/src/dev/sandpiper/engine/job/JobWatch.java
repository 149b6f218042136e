package dev.sandpiper.engine.job;

import dev.sandpiper.model.Progress;
import dev.sandpiper.workspace.job.JobStore;
import dev.sandpiper.workspace.job.StepRun;
import dev.sandpiper.workspace.run.Counts;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunRecorder;
import dev.sandpiper.workspace.run.RunStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Keeps a job's record at the sum of its steps, and passes a request to stop on to them. */
final class JobWatch implements Progress, AutoCloseable {
  private final JobStore store;
  private final RunRecorder recorder;
  private final Progress progress;
  private final ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor();
  private volatile String activity = "";
  private volatile boolean cancelled;

  JobWatch(JobStore store, RunRecorder recorder, Progress progress) {
    this.store = store;
    this.recorder = recorder;
    this.progress = progress;
    heart.scheduleWithFixedDelay(this::beat, 0, 1, TimeUnit.SECONDS);
  }

  void begin(StepRun step, int steps) {
    activity = "Step " + step.number() + " of " + steps + ": " + step.order().title();
    progress.report(activity, 0, UNKNOWN);
    beat();
  }

  @Override
  public void report(String what, long done, long total) {
    progress.report(what, done, total);
  }

  @Override
  public boolean cancelled() {
    return cancelled || progress.cancelled();
  }

  @Override
  public synchronized void close() {
    beat();
    heart.shutdown();
  }

  private synchronized void beat() {
    if (heart.isShutdown()) {
      return;
    }
    List<StepRun> steps = store.steps(recorder.id());
    List<Run> runs = steps.stream().flatMap(step -> Stream.ofNullable(step.run())).toList();
    Map<String, Counts> counts = new LinkedHashMap<>();
    runs.forEach(
        run ->
            run.objects()
                .forEach(object -> counts.merge(object.name(), object.counts(), Counts::plus)));
    recorder.counts(counts);
    Counts total = counts.values().stream().reduce(Counts.NONE, Counts::plus);
    long done = steps.stream().filter(step -> step.status() == RunStatus.SUCCEEDED).count();
    cancelled =
        recorder.heartbeat(
            activity,
            (int) (100 * done / steps.size()),
            total.selected(),
            total.settled(),
            runs.stream().mapToLong(Run::apiCalls).sum());
  }
}
