package dev.sandpiper.engine.run;

import dev.sandpiper.model.Progress;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunOrder;
import dev.sandpiper.workspace.run.RunRecorder;
import java.time.Clock;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;

/**
 * The way into an {@link Attempt}. Connections are opened before a run has a record, so they report
 * to the launch, which passes on to the run's tracker once there is one.
 */
public final class Launch implements Progress {
  private final Workspace workspace;
  private final Clock clock;
  private final UnaryOperator<RunOrder> recorded;
  private volatile Progress current;

  /**
   * @param recorded changes what the run's record says it was asked to do
   */
  Launch(Workspace workspace, Clock clock, UnaryOperator<RunOrder> recorded, Progress progress) {
    this.workspace = workspace;
    this.clock = clock;
    this.recorded = recorded;
    current = progress;
  }

  /**
   * @param started told the new run's number before the work begins
   */
  public Run start(RunOrder order, LongConsumer started, Consumer<Attempt> work) {
    try (RunRecorder recorder = workspace.runs().start(recorded.apply(order))) {
      started.accept(recorder.id());
      return attempt(recorder, work);
    }
  }

  public Run resume(Run run, Consumer<Attempt> work) {
    try (RunRecorder recorder = workspace.runs().reopen(run.id())) {
      return attempt(recorder, work);
    }
  }

  @Override
  public void report(String activity, long done, long total) {
    current.report(activity, done, total);
  }

  @Override
  public boolean cancelled() {
    return current.cancelled();
  }

  private Run attempt(RunRecorder recorder, Consumer<Attempt> work) {
    var tracker = new Tracker(recorder, workspace.runs().get(recorder.id()), current, clock);
    current = tracker;
    new Attempt(workspace, recorder, tracker).perform(work);
    return workspace.runs().get(recorder.id());
  }
}
