package dev.sandpiper.practice;

import dev.sandpiper.model.RefusedException;
import dev.sandpiper.practice.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Serves a practice org over HTTP on loopback. An org has one server at a time, across processes.
 */
public final class PracticeServer implements PracticeHandle {
  /** This process's servers by the real path of their org. It guards all starting and stopping. */
  private static final Map<Path, PracticeServer> RUNNING = new HashMap<>();

  private final Path file;
  private final Store store;
  private final ServerLock lock;
  private final Listener listener;

  /** The handles that keep it running, or 0 if it runs until it is closed. */
  private int borrowers;

  private PracticeServer(Path file, Store store, ServerLock lock, ServerSettings settings)
      throws IOException {
    this.file = file;
    this.store = store;
    this.lock = lock;
    listener = new Listener(store, settings);
    lock.announce(url());
    RUNNING.put(file, this);
  }

  /** Closing the server leaves the org open. */
  public static PracticeServer start(PracticeOrg org, ServerSettings settings) {
    synchronized (RUNNING) {
      PracticeHandle server = find(org.store(), settings);
      if (server instanceof PracticeServer started) {
        return started;
      }
      try (server) {
        throw new RefusedException(
            "The practice org "
                + org.settings().name()
                + " is being served at "
                + server.url()
                + " already. Use that server, or stop it first.");
      }
    }
  }

  /**
   * The server that runs already, in this process or another, or else a new one, which stops when
   * the last handle to it is closed.
   */
  public static PracticeHandle reach(Path file) {
    PracticeHandle handle = reach(file, 0);
    return isForeign(handle) ? new Standby(file, handle) : handle;
  }

  /** Whether another process still serves the org at that address. It does not open the org. */
  static boolean isServedElsewhere(Path file, URI url) {
    synchronized (RUNNING) {
      try {
        Path real = file.toRealPath();
        if (RUNNING.containsKey(real)) {
          return false;
        }
        ServerLock lock = new ServerLock(real);
        try {
          return lock.takeOrFindHolder().equals(Optional.of(url));
        } finally {
          lock.release();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  static boolean isForeign(PracticeHandle handle) {
    return handle instanceof Loan loan && loan.foreign();
  }

  /**
   * @param port for a server that has to be started
   */
  static PracticeHandle reach(Path file, int port) {
    synchronized (RUNNING) {
      Store store = Store.open(file);
      boolean served = false;
      try {
        PracticeHandle server = find(store, ServerSettings.DEFAULT.withPort(port));
        if (server instanceof PracticeServer started) {
          served = true;
          return started.lend(true);
        }
        return server;
      } finally {
        if (!served) {
          store.close();
        }
      }
    }
  }

  @Override
  public URI url() {
    return listener.services().url();
  }

  @Override
  public String token() {
    return store.identity().token();
  }

  /** The last thousand requests, oldest first. */
  public List<ReceivedRequest> requests() {
    return listener.gateway().received();
  }

  /** Ends every OAuth session, and has the org's own token refused once. */
  public void expireSessions() {
    listener.services().sessions().expireAll();
  }

  @Override
  public void close() {
    synchronized (RUNNING) {
      if (RUNNING.remove(file, this)) {
        listener.stop();
        lock.release();
      }
    }
  }

  /** A server that it has just started, or a handle to one that was running. */
  private static PracticeHandle find(Store store, ServerSettings settings) {
    try {
      Path file = store.file().toRealPath();
      PracticeServer running = RUNNING.get(file);
      if (running != null) {
        return running.lend(running.borrowers > 0);
      }
      ServerLock lock = new ServerLock(file);
      try {
        Optional<URI> holder = lock.takeOrFindHolder();
        return holder.isPresent()
            ? new Loan(holder.get(), store.identity().token(), true, () -> {})
            : new PracticeServer(file, store, lock, settings);
      } finally {
        if (!RUNNING.containsKey(file)) {
          lock.release();
        }
      }
    } catch (IOException e) {
      throw new RefusedException(
          "The practice org "
              + store.file()
              + " cannot be served. Check that its folder can be written to.",
          e);
    }
  }

  private PracticeHandle lend(boolean counted) {
    AtomicBoolean open = new AtomicBoolean(counted);
    borrowers += counted ? 1 : 0;
    return new Loan(
        url(),
        token(),
        false,
        () -> {
          synchronized (RUNNING) {
            if (open.getAndSet(false) && --borrowers == 0) {
              close();
              store.close();
            }
          }
        });
  }

  private record Loan(URI url, String token, boolean foreign, Runnable giveBack)
      implements PracticeHandle {
    @Override
    public void close() {
      giveBack.run();
    }

    @Override
    public String toString() {
      return url.toString();
    }
  }
}
