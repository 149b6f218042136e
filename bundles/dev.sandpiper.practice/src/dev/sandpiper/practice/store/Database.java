package dev.sandpiper.practice.store;

import dev.sandpiper.model.StoppedException;
import dev.sandpiper.soql.Sql;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteOpenMode;

/**
 * An org's file, with one writer at a time and readers beside it. Other processes may have it open
 * too.
 */
public final class Database {
  private static final int WRITER_CACHE_KILOBYTES = 32_768;
  private static final int READER_CACHE_KILOBYTES = 4_096;

  /** Every commit rewrites the same index pages, so rare checkpoints copy far less. */
  private static final int PAGES_A_CHECKPOINT = 8_000;

  /** For a new file. Each page costs the log two system calls. */
  private static final int PAGE_BYTES = 8192;

  /** What the log shrinks to after a long query has kept it from being reused. */
  private static final int LOG_BYTES = 128 << 20;

  private final Path file;
  private final Sqlite writer;
  private final Counters counters;
  private final ReentrantLock writing = new ReentrantLock(true);
  private final Deque<Sqlite> idleReaders = new ArrayDeque<>();
  private volatile boolean closed;

  /** Opens a file that exists. */
  Database(Path file) throws SQLException {
    this.file = file;
    writer = new Sqlite(file, connect(WRITER_CACHE_KILOBYTES));
    counters = new Counters(writer);
  }

  /** Runs the work whole or not at all. Inside another write, it can fail alone. */
  public <T> T write(Function<Sqlite, T> work) {
    writing.lock();
    try {
      requireOpen();
      boolean outermost = writing.getHoldCount() == 1;
      counters.flush();
      writer.update(outermost ? "BEGIN IMMEDIATE" : "SAVEPOINT nested");
      try {
        T result = work.apply(writer);
        counters.flush();
        writer.update(outermost ? "COMMIT" : "RELEASE nested");
        return result;
      } catch (RuntimeException | Error e) {
        rollBack(outermost, e);
        throw e;
      }
    } finally {
      writing.unlock();
    }
  }

  /**
   * Like {@link #write}, but inside another write it fails only with that one. Failing alone costs
   * a copy of each page that it touches.
   */
  public <T> T join(Function<Sqlite, T> work) {
    return inWrite() ? work.apply(writer) : write(work);
  }

  public void change(Consumer<Sqlite> work) {
    write(
        sql -> {
          work.accept(sql);
          return true;
        });
  }

  /** Like {@link #write}, but undoes the work if its result is not one to keep. */
  public <T> T attempt(Supplier<T> work, Predicate<T> keep) {
    return write(
        sql -> {
          sql.update("SAVEPOINT attempt");
          T result = work.get();
          if (!keep.test(result)) {
            counters.discard();
            sql.update("ROLLBACK TO attempt");
          }
          sql.update("RELEASE attempt");
          return result;
        });
  }

  /** Sees what is committed, and inside a write also what that has done so far. */
  public <T> T read(Function<Sqlite, T> work) {
    if (inWrite()) {
      return work.apply(writer);
    }
    Sqlite reader = borrow();
    try {
      return work.apply(reader);
    } finally {
      giveBack(reader);
    }
  }

  public boolean inWrite() {
    return writing.isHeldByCurrentThread();
  }

  /** Only for use inside a write. */
  public Counters counters() {
    return counters;
  }

  void close() {
    writing.lock();
    try {
      synchronized (idleReaders) {
        closed = true;
        idleReaders.forEach(Sqlite::close);
        idleReaders.clear();
      }
      writer.close();
    } finally {
      writing.unlock();
    }
  }

  private void rollBack(boolean outermost, Throwable cause) {
    counters.discard();
    writer.dropWaiting();
    try {
      writer.update(outermost ? "ROLLBACK" : "ROLLBACK TO nested");
      if (!outermost) {
        writer.update("RELEASE nested");
      }
    } catch (StoppedException e) {
      // After a full disk, SQLite has rolled back by itself.
      cause.addSuppressed(e);
    }
  }

  private Sqlite borrow() {
    synchronized (idleReaders) {
      requireOpen();
      if (!idleReaders.isEmpty()) {
        return idleReaders.pop();
      }
    }
    try {
      return new Sqlite(file, connect(READER_CACHE_KILOBYTES));
    } catch (SQLException e) {
      throw Sqlite.failure(file, e);
    }
  }

  private void giveBack(Sqlite reader) {
    synchronized (idleReaders) {
      if (closed) {
        reader.close();
      } else {
        idleReaders.push(reader);
      }
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new StoppedException("The practice org " + file + " has been closed.");
    }
  }

  private Connection connect(int cacheKilobytes) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.resetOpenMode(SQLiteOpenMode.CREATE);
    config.setSynchronous(SQLiteConfig.SynchronousMode.NORMAL);
    config.setBusyTimeout(60_000);
    config.setCacheSize(-cacheKilobytes);
    config.setPageSize(PAGE_BYTES);
    config.setJournalSizeLimit(LOG_BYTES);
    // A connection is with one thread at a time.
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    config.setGetGeneratedKeys(false);
    Connection connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    // Transactions are begun by statement; this only stops the driver trying to commit each row.
    ((SQLiteConnection) connection).getConnectionConfig().setAutoCommit(false);
    try (Statement statement = connection.createStatement()) {
      statement.execute("PRAGMA wal_autocheckpoint = " + PAGES_A_CHECKPOINT);
      Sql.register(connection);
    } catch (SQLException e) {
      connection.close();
      throw e;
    }
    return connection;
  }
}
