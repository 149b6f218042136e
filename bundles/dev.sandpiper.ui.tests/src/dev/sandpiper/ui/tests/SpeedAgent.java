package dev.sandpiper.ui.tests;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * Joins the packaged desktop as a Java agent, for {@code scripts/benchmarks/desktop}. It runs
 * {@link SpeedTrials} with the window's own classes, and then ends the process.
 */
public final class SpeedAgent {
  private SpeedAgent() {}

  /**
   * @param classes the folder that holds the compiled trials
   */
  public static void premain(String classes, Instrumentation jvm) {
    Thread window = Thread.currentThread();
    Thread trials =
        new Thread(() -> Runtime.getRuntime().exit(run(classes, jvm, window)), "Speed trials");
    trials.setDaemon(true);
    trials.start();
  }

  private static int run(String classes, Instrumentation jvm, Thread window) {
    try (var loader =
        new URLClassLoader(new URL[] {Path.of(classes).toUri().toURL()}, desktop(jvm))) {
      loader
          .loadClass("dev.sandpiper.ui.tests.SpeedTrials")
          .getMethod("run", Thread.class)
          .invoke(null, window);
      return 0;
    } catch (IOException | ReflectiveOperationException e) {
      System.getLogger("Speed").log(System.Logger.Level.ERROR, "The trials failed.", e);
      return 1;
    }
  }

  private static ClassLoader desktop(Instrumentation jvm) {
    while (true) {
      for (Class<?> loaded : jvm.getAllLoadedClasses()) {
        if (loaded.getName().equals("dev.sandpiper.ui.window.Desktop")) {
          return loaded.getClassLoader();
        }
      }
      LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
    }
  }
}
