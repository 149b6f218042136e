package dev.sandpiper.ui.tests;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.Widget;

/** Times what a user waits for, and prints each figure as its name, a tab and milliseconds. */
final class Stopwatch {
  private static final long BETWEEN_LOOKS_MILLIS = 4;
  private static final long MOST_MILLIS = 120_000;

  private final Display display;

  Stopwatch(Display display) {
    this.display = display;
  }

  static void print(String figure, long millis) {
    System.out.println(figure + "\t" + millis);
  }

  /** From the start of an action until the table of this name has painted a row with the text. */
  long untilRow(Runnable action, String table, String text) {
    return untilPainted(
        action,
        () ->
            tables(Widgets.front(display))
                .filter(each -> table.equals(each.getData("name")) && startsWith(each, text))
                .findFirst());
  }

  /** From the start of an action until a control, which is sought on the UI thread, is painted. */
  long untilPainted(Runnable action, Supplier<Optional<? extends Control>> sought) {
    long start = System.nanoTime();
    action.run();
    var painted = new CompletableFuture<Long>();
    while (!display.syncCall(
        () -> sought.get().map(control -> awaitPaint(control, painted)).isPresent())) {
      if (millis(System.nanoTime() - start) > MOST_MILLIS) {
        throw new AssertionError(
            "Waited in vain, at " + display.syncCall(() -> visible().map(Widgets::text).toList()));
      }
      Patience.pause(BETWEEN_LOOKS_MILLIS);
    }
    return millis(painted.orTimeout(MOST_MILLIS, TimeUnit.MILLISECONDS).join() - start);
  }

  /** Prints the longest that the UI thread kept a caller waiting, and the most CPU it spent so. */
  void longestHold(String during, BooleanSupplier going) {
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    long window = display.getThread().getId();
    long longest = 0;
    long busiest = 0;
    while (going.getAsBoolean()) {
      long start = System.nanoTime();
      long used = threads.getThreadCpuTime(window);
      // A pause of the collector may fall anywhere, so the rest between two calls is timed too.
      Patience.pause(BETWEEN_LOOKS_MILLIS);
      display.syncExec(() -> {});
      longest = Math.max(longest, System.nanoTime() - start);
      busiest = Math.max(busiest, threads.getThreadCpuTime(window) - used);
    }
    print(during + ": UI thread held at most", millis(longest));
    print(during + ": UI thread busy at most", millis(busiest));
  }

  /** For the UI thread. */
  Stream<Widget> visible() {
    return Product.window(display).isEmpty()
        ? Stream.empty()
        : Widgets.within(Widgets.front(display));
  }

  private Control awaitPaint(Control control, CompletableFuture<Long> painted) {
    control.addListener(
        SWT.Paint,
        event -> {
          if (!painted.isDone()) {
            display.asyncExec(() -> painted.complete(System.nanoTime()));
          }
        });
    control.redraw();
    return control;
  }

  /** Without touching their rows, which would take from the time that is measured. */
  private static Stream<Table> tables(Control control) {
    if (!(control instanceof Composite parent) || !control.getVisible()) {
      return Stream.empty();
    }
    return control instanceof Table table
        ? Stream.of(table)
        : Stream.of(parent.getChildren()).flatMap(Stopwatch::tables);
  }

  private static boolean startsWith(Table table, String text) {
    int top = table.getTopIndex();
    return IntStream.range(top, Math.min(table.getItemCount(), top + 2))
        .anyMatch(row -> Widgets.text(table.getItem(row)).contains(text));
  }

  private static long millis(long nanos) {
    return TimeUnit.NANOSECONDS.toMillis(nanos);
  }
}
