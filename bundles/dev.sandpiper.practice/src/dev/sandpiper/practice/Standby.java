package dev.sandpiper.practice;

import java.net.URI;
import java.nio.file.Path;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Uses another process's server, and takes over on the same port if that process ends first. To a
 * client, that is a short outage.
 */
final class Standby implements PracticeHandle {
  private static final long MILLISECONDS_BETWEEN_LOOKS = 500;

  private final Path file;
  private final ScheduledExecutorService watch =
      Executors.newSingleThreadScheduledExecutor(Listener.DAEMONS);
  private PracticeHandle current;

  Standby(Path file, PracticeHandle foreign) {
    this.file = file;
    current = foreign;
    watch.scheduleWithFixedDelay(
        this::look, MILLISECONDS_BETWEEN_LOOKS, MILLISECONDS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS);
  }

  @Override
  public synchronized URI url() {
    return current.url();
  }

  @Override
  public synchronized String token() {
    return current.token();
  }

  @Override
  public synchronized void close() {
    watch.shutdown();
    current.close();
  }

  /**
   * If it cannot take over, the watch ends and the client reports that the org cannot be reached.
   */
  private synchronized void look() {
    if (!watch.isShutdown() && !PracticeServer.isServedElsewhere(file, current.url())) {
      current = PracticeServer.reach(file, current.url().getPort());
      if (!PracticeServer.isForeign(current)) {
        watch.shutdown();
      }
    }
  }
}
