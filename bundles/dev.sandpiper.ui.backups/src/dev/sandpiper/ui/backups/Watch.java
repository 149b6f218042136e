package dev.sandpiper.ui.backups;

import dev.sandpiper.model.Progress;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.StatePane;

/** Shows in a loading pane how far its work has come. */
final class Watch {
  private static final int MILLIS_BETWEEN_LOOKS = 500;

  private final StatePane pane;
  private final String title;
  private volatile String step = "";
  private boolean stopped;

  Watch(StatePane pane, String title) {
    this.pane = pane;
    this.title = title;
    look();
  }

  /** A progress that tells both this and the job's own. */
  Progress beside(Progress job) {
    return new Progress() {
      @Override
      public void report(String activity, long done, long total) {
        job.report(activity, done, total);
        step =
            activity
                + (done <= 0 ? "" : ": " + Formats.count(done))
                + (done > 0 && total >= done ? " of " + Formats.count(total) : "");
      }

      @Override
      public boolean cancelled() {
        return job.cancelled();
      }
    };
  }

  void stop() {
    stopped = true;
  }

  private void look() {
    if (!stopped && !pane.isDisposed()) {
      pane.showLoading(step.isEmpty() ? title : title + "\n" + step);
      pane.getDisplay().timerExec(MILLIS_BETWEEN_LOOKS, this::look);
    }
  }
}
