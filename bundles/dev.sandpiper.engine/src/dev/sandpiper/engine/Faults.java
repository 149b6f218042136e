package dev.sandpiper.engine;

import dev.sandpiper.model.SandpiperException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.stream.Stream;

/** Puts any failure into words for the user. */
public final class Faults {
  private static final int LONGEST = 6_000;

  private Faults() {}

  /**
   * A fault of Sandpiper's own is logged in the workspace, without its messages, which may quote
   * data.
   */
  public static String describe(Throwable failure, Path workspace) {
    if (failure instanceof SandpiperException) {
      return shortened(String.valueOf(failure.getMessage()));
    }
    if (failure instanceof InvalidPathException path) {
      return shortened(path.getInput() + " cannot be a path: " + path.getReason() + ".");
    }
    if (failure instanceof OutOfMemoryError) {
      return "Sandpiper ran out of memory. Give it more, for example with SANDPIPER_OPTS=-Xmx2g.";
    }
    var trace = new StringBuilder(Instant.now() + "\n");
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      trace.append(cause.getClass().getName()).append('\n');
      Stream.of(cause.getStackTrace())
          .forEach(frame -> trace.append("  ").append(frame).append('\n'));
    }
    Path log = workspace.resolve("logs").resolve("faults.log");
    String words = "Sandpiper hit a fault of its own (" + failure.getClass().getSimpleName() + ").";
    try {
      Files.writeString(log, trace, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
      return words + " Please report it, with " + log + ".";
    } catch (IOException e) {
      return words + " Please report it.";
    }
  }

  /** A message may quote input of any length. Its ends say where the fault is, and what to do. */
  private static String shortened(String message) {
    return message.length() <= LONGEST
        ? message
        : message.substring(0, LONGEST / 6)
            + " … "
            + message.substring(message.length() - LONGEST / 6);
  }
}
