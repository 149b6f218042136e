package dev.sandpiper.ui.backups;

import dev.sandpiper.model.Progress;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.widgets.StatePane;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** Opens something off the UI thread, and keeps it open for as long as its pane lives. */
final class Opened<T> {
  private final StatePane pane;
  private final Consumer<T> close;
  private @Nullable T value;
  private boolean disposed;

  private Opened(StatePane pane, Consumer<T> close) {
    this.pane = pane;
    this.close = close;
  }

  /**
   * @param build fills the pane's content
   */
  static <T> void in(
      StatePane pane,
      String activity,
      Function<Progress, T> open,
      Consumer<T> close,
      Consumer<T> build) {
    var opened = new Opened<>(pane, close);
    Shell window = pane.getShell();
    pane.addDisposeListener(
        event -> UiJobs.change(window, "Closing", progress -> opened.release(), () -> {}));
    opened.open(activity, open, build);
  }

  private void open(String activity, Function<Progress, T> open, Consumer<T> build) {
    var watch = new Watch(pane, activity);
    UiJobs.latest(
        pane,
        activity,
        progress -> keep(open.apply(watch.beside(progress))),
        opened -> {
          watch.stop();
          build.accept(opened);
          pane.showContent();
          pane.layout(true, true);
        },
        failure -> {
          watch.stop();
          pane.showFailure(failure, () -> open(activity, open, build));
        });
  }

  private synchronized T keep(T opened) {
    value = opened;
    if (disposed) {
      release();
    }
    return opened;
  }

  private synchronized void release() {
    disposed = true;
    if (value != null) {
      close.accept(value);
    }
  }
}
