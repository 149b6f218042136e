package dev.sandpiper.practice.store;

import dev.sandpiper.model.StoppedException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One connection with its prepared statements, for one thread at a time. New rows wait to be
 * inserted together, until a statement comes that could see them.
 */
public final class Sqlite {
  private static final int MOST_STATEMENTS = 400;
  private static final int ROWS_AN_INSERT = 50;
  private static final int CELLS_AN_INSERT = 10_000;

  /** Turns the current row into a value. */
  public interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /** Needs the bare connection. */
  public interface Work<T> {
    T run(Connection connection) throws SQLException;
  }

  private final Path file;
  private final Connection connection;
  private final Map<String, PreparedStatement> statements = new LinkedHashMap<>(64, 0.75f, true);
  private final Map<String, List<SObject>> waiting = new HashMap<>();

  Sqlite(Path file, Connection connection) {
    this.file = file;
    this.connection = connection;
  }

  public <T> T call(Work<T> work) {
    insertWaiting();
    try {
      return work.run(connection);
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  public int update(String sql, @Nullable Object... arguments) {
    insertWaiting();
    return execute(sql, arguments);
  }

  public <T> List<T> list(String sql, RowReader<T> reader, @Nullable Object... arguments) {
    insertWaiting();
    return query(sql, reader, arguments);
  }

  public <T> Optional<T> first(String sql, RowReader<T> reader, @Nullable Object... arguments) {
    return head(list(sql, reader, arguments));
  }

  /** Like {@link #first}, for a query that reads no table but this one. */
  <T> Optional<T> firstOf(
      String table, String sql, RowReader<T> reader, @Nullable Object... arguments) {
    insertWaiting(table);
    return head(query(sql, reader, arguments));
  }

  /** Only for use inside a write. The row must not change afterwards. */
  void insert(SObject row) {
    Table table = row.table();
    List<SObject> rows = waiting.computeIfAbsent(table.name(), name -> new ArrayList<>());
    rows.add(row);
    if (rows.size() == ROWS_AN_INSERT || rows.size() * table.fields().size() > CELLS_AN_INSERT) {
      insertWaiting(table.name());
    }
  }

  /** Before a rollback, which would undo them. */
  void dropWaiting() {
    waiting.clear();
  }

  public List<String> texts(String sql, @Nullable Object... arguments) {
    return list(sql, row -> row.getString(1), arguments);
  }

  /** The one number that the query gives, or 0 if it gives none. */
  public long number(String sql, @Nullable Object... arguments) {
    return first(sql, row -> row.getLong(1), arguments).orElse(0L);
  }

  void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(file, e);
    }
  }

  static StoppedException failure(Path file, SQLException e) {
    return new StoppedException(
        "The practice org "
            + file
            + " cannot be read or written: "
            + e.getMessage()
            + ". Check the disk's free space and the file's permissions.",
        e);
  }

  private void insertWaiting() {
    while (!waiting.isEmpty()) {
      insertWaiting(waiting.keySet().iterator().next());
    }
  }

  private void insertWaiting(String table) {
    List<SObject> rows = waiting.remove(table);
    if (rows != null) {
      Insert insert = Insert.of(rows);
      execute(rows.get(0).table().statement(insert), insert.arguments(rows));
    }
  }

  private int execute(String sql, @Nullable Object[] arguments) {
    try {
      PreparedStatement statement = bound(sql, arguments);
      int changed = statement.executeUpdate();
      // Or else each kept statement would keep its last values, and the driver a copy.
      statement.clearParameters();
      return changed;
    } catch (SQLException e) {
      // The driver closes a statement that fails.
      statements.remove(sql);
      throw failure(file, e);
    }
  }

  private <T> List<T> query(String sql, RowReader<T> reader, @Nullable Object[] arguments) {
    try (ResultSet rows = bound(sql, arguments).executeQuery()) {
      List<T> all = new ArrayList<>();
      while (rows.next()) {
        all.add(reader.read(rows));
      }
      return all;
    } catch (SQLException e) {
      statements.remove(sql);
      throw failure(file, e);
    }
  }

  private static <T> Optional<T> head(List<T> all) {
    return all.isEmpty() ? Optional.empty() : Optional.of(all.get(0));
  }

  private PreparedStatement bound(String sql, @Nullable Object[] arguments) throws SQLException {
    PreparedStatement statement = statements.get(sql);
    if (statement == null) {
      if (statements.size() == MOST_STATEMENTS) {
        Iterator<PreparedStatement> leastUsed = statements.values().iterator();
        leastUsed.next().close();
        leastUsed.remove();
      }
      statement = connection.prepareStatement(sql);
      statements.put(sql, statement);
    }
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof String text) {
        statement.setString(i + 1, text);
      } else {
        statement.setObject(i + 1, arguments[i]);
      }
    }
    return statement;
  }
}
