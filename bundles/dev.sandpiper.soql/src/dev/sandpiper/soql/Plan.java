package dev.sandpiper.soql;

import dev.sandpiper.model.schema.ObjectType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * A compiled query. It holds no connection, so it can be kept and run on any to the same tables.
 */
public abstract sealed class Plan {
  private final ObjectType object;
  final Fragment query;

  private Plan(ObjectType object, Fragment query) {
    this.object = object;
    this.query = query;
  }

  public ObjectType object() {
    return object;
  }

  /** {@code SELECT COUNT()}. */
  public static final class Count extends Plan {
    Count(ObjectType object, Fragment query) {
      super(object, query);
    }

    public long count(Connection connection) throws SQLException {
      try (Statements statements = new Statements(connection)) {
        return statements.read(query, row -> row.getLong(1)).get(0);
      }
    }
  }

  /** A query with aggregates or GROUP BY. */
  public static final class Groups extends Plan {
    private final Map<String, Expression> columns;

    Groups(ObjectType object, Fragment query, Map<String, Expression> columns) {
      super(object, query);
      this.columns = columns;
    }

    public List<Result> fetch(Connection connection) throws SQLException {
      try (Statements statements = new Statements(connection)) {
        return statements.read(query, this::group);
      }
    }

    private Result group(ResultSet row) throws SQLException {
      List<Cell> cells = new ArrayList<>();
      for (Map.Entry<String, Expression> column : columns.entrySet()) {
        cells.add(
            new Cell.Value(
                column.getKey(), column.getValue().type(), row.getString(cells.size() + 1)));
      }
      return new Result("AggregateResult", null, cells);
    }
  }

  /**
   * A query for records. Like Salesforce's cursor, it fixes the rows first and reads them later.
   */
  public static final class Rows extends Plan {
    private final Projection projection;

    private final String byRowids;
    private final List<String> columns;
    private final boolean flat;

    Rows(Scope scope, Fragment clauses, Projection projection, List<String> columns, boolean flat) {
      super(
          scope.object(),
          Fragment.format(
              "SELECT %s FROM %s WHERE %s",
              Fragment.of(scope.rowid()), Fragment.of(scope.from()), clauses));
      this.projection = projection;

      this.byRowids = projection.byRowids();
      this.columns = columns;
      this.flat = flat;
    }

    /** The selected fields, such as {@code Account.Name}, without sub-queries. */
    public List<String> columns() {
      return columns;
    }

    /** Whether it has no compound field and no sub-query, so that a table can hold its results. */
    public boolean flat() {
      return flat;
    }

    /** The rows that match now, in the query's order. */
    public long[] rowids(Connection connection) throws SQLException {
      LongStream.Builder rowids = LongStream.builder();
      rowids(connection, rowids);
      return rowids.build().toArray();
    }

    /** The same, one by one, for more rows than memory should hold. */
    public void rowids(Connection connection, LongConsumer each) throws SQLException {
      try (Statements statements = new Statements(connection);
          ResultSet rows = statements.open(query)) {
        while (rows.next()) {
          each.accept(rows.getLong(1));
        }
      }
    }

    /** Those rows as they are now, leaving out any that the table no longer has. */
    public List<Result> fetch(Connection connection, long[] rowids) throws SQLException {
      try (Statements statements = new Statements(connection)) {
        return fetch(statements, rowids);
      }
    }

    /**
     * Streams the records that match now. Only their row numbers are sorted, so that no value
     * spills into a temporary file.
     */
    public void forEach(Connection connection, int rowsAFetch, Consumer<Result> each)
        throws SQLException {
      try (Statements statements = new Statements(connection);
          ResultSet rows = statements.open(query)) {
        long[] slice = new long[rowsAFetch];
        int filled;
        do {
          for (filled = 0; filled < rowsAFetch && rows.next(); filled++) {
            slice[filled] = rows.getLong(1);
          }
          fetch(statements, Arrays.copyOf(slice, filled)).forEach(each);
        } while (filled == rowsAFetch);
      }
    }

    private List<Result> fetch(Statements statements, long[] rowids) throws SQLException {
      return projection.read(statements, Fragment.of(byRowids, Arrays.toString(rowids)));
    }
  }
}
