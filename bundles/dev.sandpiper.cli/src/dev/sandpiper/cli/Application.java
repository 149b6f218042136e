package dev.sandpiper.cli;

import dev.sandpiper.keychain.LazyKeychain;
import dev.sandpiper.workspace.run.RunStatus;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Joins the command line to the process: its streams, its keychain and Ctrl-C. */
public final class Application {
  /** Time for the batches in flight to be answered, so that no row is left in doubt. */
  private static final Duration GRACE = Duration.ofSeconds(30);

  private Application() {}

  /**
   * What the boot bundle calls. Returns the exit code.
   *
   * @param equinox as {@link LazyKeychain} takes it
   */
  public static int run(String[] arguments, Supplier<?> equinox) {
    var terminal =
        new Terminal(
            new PrintWriter(System.out, true, StandardCharsets.UTF_8),
            new PrintWriter(System.err, true, StandardCharsets.UTF_8),
            System.in,
            System.console() != null);
    var exitCode = new CompletableFuture<Integer>();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> interrupt(terminal, exitCode)));
    try {
      exitCode.complete(Cli.execute(terminal, new LazyKeychain(equinox), Path.of(""), arguments));
    } catch (Error e) {
      // Left alone it would end the process with 1, which says that a run has finished.
      e.printStackTrace(terminal.err());
      exitCode.complete(RunStatus.STOPPED.exitCode());
    }
    return exitCode.join();
  }

  private static void interrupt(Terminal terminal, CompletableFuture<Integer> exitCode) {
    if (!exitCode.isDone()) {
      terminal.cancel();
      int stopped = RunStatus.STOPPED.exitCode();
      Runtime.getRuntime()
          .halt(exitCode.completeOnTimeout(stopped, GRACE.toSeconds(), TimeUnit.SECONDS).join());
    }
  }
}
