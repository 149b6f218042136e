package dev.sandpiper.acceptance.hostile;

import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.model.RefusedException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Gives each parser mutated input. It is a process of its own, so that its memory can be capped and
 * a loop ended.
 */
final class Fuzzer {
  private static final Duration MOST_PROCESSOR_TIME = Duration.ofSeconds(5);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(2);
  private static final int SHOWN = 1_500;
  private static final Pattern JARGON = Pattern.compile("Exception|java\\.\\w+\\.[A-Z]|SQLITE_");

  private final long seed;
  private final Set<String> faults = new HashSet<>();

  private Fuzzer(long seed) {
    this.seed = seed;
  }

  /** Takes a folder, the seed and the rounds. */
  public static void main(String[] arguments) throws InterruptedException {
    var fuzzer = new Fuzzer(Long.parseLong(arguments[1]));
    var shell = new Shell(Path.of(arguments[0]));
    try (Sandpiper sandpiper = shell.open()) {
      for (Subject subject : new Subjects(shell, sandpiper).all()) {
        fuzzer.feed(subject, Integer.parseInt(arguments[2]));
      }
    }
    System.exit(fuzzer.faults.isEmpty() ? 0 : 1);
  }

  private void feed(Subject subject, int rounds) throws InterruptedException {
    // A sample that is refused would leave all behind that refusal untried.
    subject.samples().forEach(subject.parser());
    var mutator = new Mutator(seed, subject.samples());
    int taken = 0;
    for (int round = 1; round <= rounds; round++) {
      String input = mutator.next();
      String place = "%s, seed %d, round %d".formatted(subject.name(), seed, round);
      taken += takes(subject, input, place) ? 1 : 0;
    }
    System.out.printf("%s: took %d of %d%n", subject.name(), taken, rounds);
  }

  private boolean takes(Subject subject, String input, String place) throws InterruptedException {
    var task = new FutureTask<>(() -> subject.parser().accept(input), true);
    var thread = new Thread(task);
    Instant deadline = Instant.now().plus(LONGEST_WAIT);
    thread.start();
    while (true) {
      try {
        return task.get(200, TimeUnit.MILLISECONDS);
      } catch (ExecutionException e) {
        if (!isClearRefusal(e.getCause())) {
          report(place, input, e.getCause().toString(), e.getCause().getStackTrace());
        }
        return false;
      } catch (TimeoutException e) {
        long used = ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId());
        if (used > MOST_PROCESSOR_TIME.toNanos() || Instant.now().isAfter(deadline)) {
          report(place, input, "It takes too long.", thread.getStackTrace());
          System.exit(1);
        }
      }
    }
  }

  private static boolean isClearRefusal(Throwable failure) {
    return failure instanceof RefusedException
        && !failure.getMessage().isBlank()
        && !JARGON.matcher(failure.getMessage()).find();
  }

  /** Once for each place in the code. */
  private void report(String place, String input, String fault, StackTraceElement[] stack) {
    List<String> frames =
        Stream.of(stack)
            .map(String::valueOf)
            .filter(frame -> frame.contains("dev.sandpiper"))
            .limit(4)
            .toList();
    if (faults.add(frames.toString())) {
      System.out.printf(
          "FAILED: %s%n%s%n  %s%nInput:%n%s%n%n",
          place, shortened(fault), String.join("\n  ", frames), shortened(input));
    }
  }

  private static String shortened(String text) {
    return text.length() <= SHOWN
        ? text
        : "%s[%d more]%s"
            .formatted(
                text.substring(0, SHOWN / 2),
                text.length() - SHOWN,
                text.substring(text.length() - SHOWN / 2));
  }
}
