package dev.sandpiper.cli;

import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import java.io.BufferedReader;
import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * The user's streams, and progress on standard error: a bar on a terminal, otherwise a line a step.
 */
public final class Terminal implements Progress {
  private static final int BAR = 24;
  private static final int ACTIVITY = 28;
  private static final long REDRAW_NANOS = Duration.ofMillis(100).toNanos();

  private final PrintWriter out;
  private final PrintWriter err;
  private final InputStream in;
  private final boolean interactive;
  private final Set<String> announced = new HashSet<>();
  private final CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
  private int drawn;
  private long drawnAt;

  public Terminal(PrintWriter out, PrintWriter err, InputStream in, boolean interactive) {
    this.out = out;
    this.err = err;
    this.in = in;
    this.interactive = interactive;
  }

  /** Records and names may hold escape codes, which a terminal would obey. */
  static String inert(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\\n\\t\\r]]", "\uFFFD");
  }

  @Override
  public synchronized void report(String words, long done, long total) {
    String activity = inert(words);
    boolean fresh = announced.add(activity);
    if (!interactive) {
      if (fresh) {
        err.println(activity);
      }
    } else if (fresh || System.nanoTime() - drawnAt > REDRAW_NANOS) {
      draw(total <= 0 ? activity : bar(activity, done, total));
      drawnAt = System.nanoTime();
    }
  }

  @Override
  public boolean cancelled() {
    return cancelled.isDone();
  }

  public void cancel() {
    cancelled.complete(true);
  }

  void awaitCancel() {
    cancelled.join();
  }

  /** Standard output, with the bar out of the way. */
  PrintWriter out() {
    draw("");
    return out;
  }

  PrintWriter err() {
    draw("");
    return err;
  }

  /** Secrets come by standard input, since arguments are visible to every process. */
  String readSecret(String prompt) {
    Console console = System.console();
    if (interactive && console != null) {
      return String.valueOf(
              Objects.requireNonNullElse(console.readPassword("%s: ", prompt), new char[0]))
          .strip();
    }
    try {
      return Objects.requireNonNullElse(
              new BufferedReader(new InputStreamReader(in, StandardCharsets.UTF_8)).readLine(), "")
          .strip();
    } catch (IOException e) {
      throw new RefusedException("Could not read standard input: " + e.getMessage(), e);
    }
  }

  private static String bar(String activity, long done, long total) {
    int filled = (int) (BAR * Math.min(done, total) / total);
    return String.format(
        Locale.ROOT,
        "%-" + ACTIVITY + "." + ACTIVITY + "s %s%s %,d / %,d",
        activity,
        "█".repeat(filled),
        "░".repeat(BAR - filled),
        done,
        total);
  }

  private synchronized void draw(String line) {
    if (drawn > 0 || !line.isEmpty()) {
      err.print("\r" + " ".repeat(drawn) + "\r" + line);
      err.flush();
      drawn = line.length();
    }
  }
}
