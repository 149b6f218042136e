package dev.sandpiper.workspace.sql;

import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.SandpiperException;
import dev.sandpiper.model.StoppedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** One connection to a versioned SQLite file. Calls from several threads take turns. */
public final class Database implements AutoCloseable {
  private static final int WAIT_FOR_WRITER_MILLIS = 60_000;
  private static final int MOST_PREPARED = 256;
  private static final int VALUES_A_STATEMENT = 400;

  private final Path file;
  private final Connection connection;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();
  private boolean inTransaction;

  /** Turns the current row of a result into a value. */
  @FunctionalInterface
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Uses the JDBC connection itself. */
  @FunctionalInterface
  public interface Work<T> {
    T with(Connection connection) throws SQLException;
  }

  /** Sets the parameters of one of a batch's statements. */
  @FunctionalInterface
  public interface Binder {
    void bind(PreparedStatement statement, int index) throws SQLException;
  }

  private Database(Path file, Connection connection) {
    this.file = file;
    this.connection = connection;
  }

  /**
   * Opens or creates a file, and brings it to the latest version. A commit is on disk when it
   * returns.
   *
   * @param migrations the script that leads to each version, from 1; a released one never changes
   */
  public static Database open(Path file, List<String> migrations) {
    return open(file, file.toUri().toString(), new SQLiteConfig(), migrations);
  }

  /**
   * Opens a file that must stay as it is, byte for byte. One of an older version is read from a
   * migrated copy, which has no name and ends with it.
   */
  public static Database readOnly(Path file, List<String> migrations) {
    var config = new SQLiteConfig();
    config.setReadOnly(true);
    config.setTempStore(SQLiteConfig.TempStore.MEMORY);
    try (var probe = new Database(file, config.createConnection("jdbc:sqlite:" + file.toUri()))) {
      if (probe.number("PRAGMA user_version") < migrations.size()) {
        return migratedCopy(file, migrations);
      }
    } catch (SQLException e) {
      throw failure(file, e);
    }
    return open(file, file.toUri().toString(), config, migrations);
  }

  private static Database migratedCopy(Path file, List<String> migrations) {
    Database copy = open(file, "", new SQLiteConfig(), List.of());
    try {
      if (copy.call(
              c ->
                  c.unwrap(SQLiteConnection.class)
                      .getDatabase()
                      .restore("main", file.toString(), null))
          != 0) {
        throw new StoppedException(
            "Could not copy "
                + file
                + " to bring it up to date. Free some space for temporary files.");
      }
      copy.migrate(migrations);
    } catch (RuntimeException e) {
      copy.close();
      throw e;
    }
    return copy;
  }

  /** A database of which nothing ever reaches the disk, not even while it sorts. */
  public static Database inMemory(List<String> migrations) {
    var config = new SQLiteConfig();
    config.setTempStore(SQLiteConfig.TempStore.MEMORY);
    return open(Path.of("memory"), ":memory:", config, migrations);
  }

  /** A database that spills into a nameless file, which ends with it or with its process. */
  public static Database temporary(List<String> migrations) {
    return open(Path.of("a temporary file"), "", new SQLiteConfig(), migrations);
  }

  private static Database open(
      Path file, String address, SQLiteConfig config, List<String> migrations) {
    config.setBusyTimeout(WAIT_FOR_WRITER_MILLIS);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.enforceForeignKeys(true);
    config.setGetGeneratedKeys(false);
    // Calls take turns here, so SQLite need not lock for each value too.
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    Database database;
    try {
      Connection connection = config.createConnection("jdbc:sqlite:" + address);
      // Transactions are begun by statement. The driver would try to begin one after every row.
      connection.unwrap(SQLiteConnection.class).getConnectionConfig().setAutoCommit(false);
      database = new Database(file, connection);
    } catch (SQLException e) {
      throw failure(file, e);
    }
    try {
      database.migrate(migrations);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
    return database;
  }

  /** Removes a file that is not open, with the journals and the lock beside it. */
  public static void delete(Path file) {
    try {
      for (Path part : files(file)) {
        Files.deleteIfExists(part);
      }
    } catch (IOException e) {
      throw new StoppedException("Could not remove " + file + ": " + e.getMessage(), e);
    }
  }

  /** The journals and the lock that may lie beside a file, and then the file. */
  public static List<Path> files(Path file) {
    return Stream.of("-wal", "-shm", "-journal", ".lock", "")
        .map(suffix -> file.resolveSibling(file.getFileName() + suffix))
        .toList();
  }

  /**
   * Makes a change that must leave nothing of the old values in the file, its free pages included.
   */
  public synchronized void erase(Runnable change) {
    list("PRAGMA secure_delete = ON", row -> row.getString(1));
    transaction(change);
    script("VACUUM");
    if (number("PRAGMA wal_checkpoint(TRUNCATE)") != 0) {
      throw new StoppedException(
          "Could not clear the journal of "
              + file
              + ". Close other Sandpiper windows, and try again.");
    }
  }

  public Path file() {
    return file;
  }

  /** Runs statements that have no parameters. */
  public void script(String sql) {
    call(
        c -> {
          try (Statement statement = c.createStatement()) {
            return statement.executeUpdate(sql);
          }
        });
  }

  /** Returns the number of rows changed. */
  public long update(String sql, @Nullable Object... parameters) {
    return call(c -> bind(cached(sql), parameters).executeLargeUpdate());
  }

  /** Runs one statement many times. */
  public void batch(String sql, int times, Binder binder) {
    call(
        c -> {
          PreparedStatement statement = cached(sql);
          for (int i = 0; i < times; i++) {
            binder.bind(statement, i);
            statement.addBatch();
          }
          return statement.executeLargeBatch();
        });
  }

  /**
   * Inserts many rows, several to a statement, which saves much of SQLite's work for each.
   *
   * @param sql has {@code VALUES *} where the rows go
   * @param values gives the values of the row at an index, of which there are {@code width}
   * @param shared for the parameters that come before the rows, and so are bound only once
   */
  public void insert(
      String sql, int width, int rows, IntFunction<@Nullable Object[]> values, Object... shared) {
    int several = Math.max(1, VALUES_A_STATEMENT / width);
    insertBy(several, sql, width, rows / several, values, shared);
    insertBy(1, sql, width, rows % several, i -> values.apply(rows - rows % several + i), shared);
  }

  private void insertBy(
      int rows,
      String sql,
      int width,
      int times,
      IntFunction<@Nullable Object[]> values,
      Object[] shared) {
    if (times == 0) {
      return;
    }
    String row = "(?" + ", ?".repeat(width - 1) + ")";
    String whole = sql.replace("VALUES *", "VALUES " + row + (", " + row).repeat(rows - 1));
    call(
        c -> {
          PreparedStatement statement = bind(cached(whole), shared);
          for (int i = 0; i < times * rows; i++) {
            int place = shared.length + i % rows * width;
            for (Object value : values.apply(i)) {
              bind(statement, ++place, value);
            }
            if (i % rows == rows - 1) {
              statement.executeLargeUpdate();
            }
          }
          return true;
        });
  }

  /**
   * For a file that takes rows by the million. Its commits touch the same pages again and again, so
   * rare checkpoints copy far less.
   */
  public void expectMuch() {
    script("PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 8000");
  }

  public <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... parameters) {
    return call(
        c -> {
          List<T> rows = new ArrayList<>();
          try (ResultSet result = bind(cached(sql), parameters).executeQuery()) {
            while (result.next()) {
              rows.add(reader.read(result));
            }
          }
          return rows;
        });
  }

  public <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... parameters) {
    return list(sql, reader, parameters).stream().findFirst();
  }

  /** The first column of the first row, or 0 if there is none. */
  public long number(String sql, @Nullable Object... parameters) {
    return first(sql, row -> row.getLong(1), parameters).orElse(0L);
  }

  /** All or nothing. One that is begun inside another is a part of it. */
  public synchronized <T> T transaction(Supplier<T> work) {
    if (inTransaction) {
      return work.get();
    }
    script("BEGIN IMMEDIATE");
    inTransaction = true;
    try {
      T result = work.get();
      script("COMMIT");
      return result;
    } catch (RuntimeException | Error e) {
      rollBack(e);
      throw e;
    } finally {
      inTransaction = false;
    }
  }

  public void transaction(Runnable work) {
    transaction(
        () -> {
          work.run();
          return true;
        });
  }

  public synchronized <T> T call(Work<T> work) {
    try {
      return work.with(connection);
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  @Override
  public void close() {
    call(
        c -> {
          c.close();
          return true;
        });
  }

  private void migrate(List<String> migrations) {
    long version = number("PRAGMA user_version");
    if (version > migrations.size()) {
      throw new RefusedException(
          file + " was saved by a newer Sandpiper. Update Sandpiper to open it; it is unchanged.");
    }
    if (version < migrations.size()) {
      list("PRAGMA journal_mode = WAL", row -> row.getString(1));
      transaction(
          () -> {
            // Read again, as another process may have migrated meanwhile.
            migrations.stream().skip(number("PRAGMA user_version")).forEach(this::script);
            script("PRAGMA user_version = " + migrations.size());
          });
    }
  }

  private void rollBack(Throwable cause) {
    try {
      script("ROLLBACK");
    } catch (RuntimeException e) {
      // SQLite has rolled back by itself, as it does on a full disk.
      cause.addSuppressed(e);
    }
  }

  private PreparedStatement cached(String sql) throws SQLException {
    PreparedStatement statement = prepared.get(sql);
    if (statement == null || statement.isClosed()) {
      if (prepared.size() >= MOST_PREPARED) {
        forgetPrepared();
      }
      statement = connection.prepareStatement(sql);
      prepared.put(sql, statement);
    }
    return statement;
  }

  private void forgetPrepared() throws SQLException {
    for (PreparedStatement statement : prepared.values()) {
      statement.close();
    }
    prepared.clear();
  }

  private static PreparedStatement bind(PreparedStatement statement, @Nullable Object[] parameters)
      throws SQLException {
    for (int i = 0; i < parameters.length; i++) {
      bind(statement, i + 1, parameters[i]);
    }
    return statement;
  }

  private static void bind(PreparedStatement statement, int place, @Nullable Object value)
      throws SQLException {
    if (value instanceof String text) {
      statement.setString(place, text);
    } else {
      statement.setObject(
          place, value instanceof Instant time ? (Object) time.toEpochMilli() : value);
    }
  }

  private static SandpiperException failure(Path file, SQLException e) {
    return switch (SQLiteErrorCode.getErrorCode(e.getErrorCode())) {
      case SQLITE_CORRUPT, SQLITE_NOTADB -> new RefusedException(Damage.describe(file), e);
      case SQLITE_FULL ->
          new StoppedException("The disk that holds " + file + " is full. Free some space.", e);
      default -> new StoppedException("Could not use " + file + ": " + e.getMessage(), e);
    };
  }
}
