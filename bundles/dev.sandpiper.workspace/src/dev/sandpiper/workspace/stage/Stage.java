package dev.sandpiper.workspace.stage;

import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.soql.Sql;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.run.Cause;
import dev.sandpiper.workspace.run.Counts;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.ProblemRow;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.sql.Pages;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A run's dataset. Rows keep their source keys, in lookups too; beside them the table {@code _rows}
 * holds each one's target Id, place in the load order and outcome.
 */
public final class Stage implements AutoCloseable {
  private static final String FORGET =
      """
      UPDATE _rows SET target_id = NULL, digest = NULL, fixed_digest = NULL, settled = 0,
        outcome = NULL, code = NULL, message = NULL, fields = NULL
      WHERE NOT unusable AND\s""";

  private static final String OUTCOME_COUNTS =
      Stream.of(Outcome.values())
          .map(outcome -> "count(*) FILTER (WHERE outcome = '" + outcome.name() + "')")
          .collect(Collectors.joining(", "));

  private final Dataset dataset;
  private final Database database;

  private Stage(Dataset dataset) {
    this.dataset = dataset;
    database = dataset.database();
  }

  /** Creates an empty stage if there is none. */
  public static Stage open(Path file) {
    return new Stage(Dataset.open(file));
  }

  public Dataset dataset() {
    return dataset;
  }

  public Schema schema() {
    return dataset.schema();
  }

  /** Gives the object an empty table, in place of any that it has. */
  public void replace(ObjectType object) {
    database.transaction(
        () -> {
          schema()
              .object(object.name())
              .ifPresent(
                  earlier -> {
                    rows(earlier).dropAll();
                    database.script("DROP TABLE " + Sql.quote(earlier.name()));
                  });
          dataset.add(List.of(object));
        });
  }

  public Aims aims() {
    return new Aims(database);
  }

  public Matches matches() {
    return new Matches(database);
  }

  public StagedRows rows(ObjectType object) {
    return new StagedRows(database, object);
  }

  public StageSql sql() {
    return new StageSql(this);
  }

  public Mends mends() {
    return new Mends(this);
  }

  public StageLog log() {
    return new StageLog(database);
  }

  public Bodies bodies() {
    return new Bodies(database);
  }

  public Links links() {
    return new Links(database);
  }

  /**
   * Adds rows to an object. A row with an error has failed for good; one without a key is given
   * one.
   *
   * @param positions of each row among those of its file or object, from 1
   */
  public void append(ObjectType object, List<Long> positions, List<Row> rows) {

    database.transaction(
        () -> {
          // SQLite numbers the new rows of _rows in the same way.
          long first = database.number("SELECT max(number) FROM _rows") + 1;
          dataset.insert(object, first, rows);
          database.insert(
              "INSERT OR FAIL INTO _rows (object, position, key) SELECT ?, * FROM (VALUES *)",
              2,
              rows.size(),
              i -> {
                String key = rows.get(i).key();
                long position = positions.get(i);
                return new Object[] {position, key == null ? "#" + position : key};
              },
              object.name());
          for (int i = 0; i < rows.size(); i++) {
            RowError error = rows.get(i).error();
            if (error != null) {
              rule(first + i, Outcome.FAILED, error);
            }
          }
        });
  }

  /** The rows of an object that have no outcome yet, in source order. */
  public Stream<StagedRow> pending(ObjectType object) {
    return rows(object).inSourceOrder("r.outcome IS NULL");
  }

  /** Records that the target holds the row under this Id, with these values. */
  public void succeed(long number, Outcome outcome, String targetId, Digests written) {
    database.update(
        "UPDATE _rows SET outcome = ?, target_id = ?, digest = ?, fixed_digest = ? WHERE number = ?",
        outcome,
        targetId,
        written.changeable(),
        written.fixed(),
        number);
  }

  /** Pairs the row with one that the target has of its own, and that is never written to. */
  public void standFor(long number, String targetId) {
    database.update(
        "UPDATE _rows SET outcome = ?, target_id = ?, settled = 1 WHERE number = ?",
        Outcome.UNCHANGED,
        targetId,
        number);
  }

  public void fail(long number, Outcome outcome, RowError error) {
    database.update(
        "UPDATE _rows SET outcome = ?, code = ?, message = ?, fields = ? WHERE number = ?",
        outcome,
        error.code(),
        error.message(),
        Columns.json(error.fields()),
        number);
  }

  /** Gives a row an outcome that no attempt to load changes. */
  public void rule(long number, Outcome outcome, RowError error) {
    fail(number, outcome, error);
    database.update("UPDATE _rows SET unusable = 1 WHERE number = ?", number);
  }

  /**
   * Whether a row of any object has this key. It needs the index that {@link Links#clear} builds.
   */
  public boolean has(String key) {
    return database.number("SELECT EXISTS (SELECT 1 FROM _rows WHERE key = ?)", key) == 1;
  }

  /**
   * Fails those of some rows that have no outcome yet.
   *
   * @param numbers a query, whose parameters count from 4
   */
  public void failWaiting(RowError error, String numbers, Object... parameters) {
    database.update(
        "UPDATE _rows SET outcome = 'FAILED', code = ?1, message = ?2, fields = ?3 WHERE outcome IS NULL AND number IN ("
            + numbers
            + ")",
        Stream.concat(
                Stream.of(error.code(), error.message(), Columns.json(error.fields())),
                Stream.of(parameters))
            .toArray());
  }

  /** Makes a row one that the target lacks and that nothing has been tried with. */
  public void reopen(long number) {
    database.update(FORGET + "number = ?", number);
  }

  /** Gives every row that has no outcome this one. */
  public void settleRest(Outcome outcome) {
    database.update("UPDATE _rows SET outcome = ? WHERE outcome IS NULL", outcome);
  }

  /** Forgets all that an attempt to load had found, which the next finds again from the Id map. */
  public void rewind() {
    database.update(FORGET + "(outcome IS NOT NULL OR target_id IS NOT NULL)");
  }

  /** How many rows each object has, of those that have any. This is far quicker than counts. */
  public Map<String, Long> selected() {
    Map<String, Long> selected = new HashMap<>();
    schema().objects().forEach(object -> selected.put(object.name(), selected(object.name())));
    selected.values().removeIf(rows -> rows == 0);
    return selected;
  }

  public long selected(String object) {
    return schema()
        .object(object)
        .map(found -> database.number("SELECT count(*) FROM " + Sql.quote(found.name())))
        .orElse(0L);
  }

  public Map<String, Counts> counts() {
    Map<String, Counts> counts = new HashMap<>();
    selected().keySet().forEach(object -> counts.put(object, counts(object)));
    return counts;
  }

  /** One pass over the range of the object's numbers. To group the rows would sort them all. */
  public Counts counts(String object) {
    ObjectType staged = schema().object(object).orElse(null);
    if (staged == null) {
      return Counts.NONE;
    }
    String sql =
        """
        SELECT (SELECT count(*) FROM %3$s), %1$s FROM _rows WHERE outcome IS NOT NULL AND +object = ?
          AND number BETWEEN (SELECT min(%2$s) FROM %3$s) AND (SELECT max(%2$s) FROM %3$s)"""
            .formatted(OUTCOME_COUNTS, Dataset.NUMBER, Sql.quote(staged.name()));
    return database.first(sql, Stage::counts, staged.name()).orElseThrow();
  }

  private static Counts counts(ResultSet row) throws SQLException {
    Map<Outcome, Long> outcomes = new EnumMap<>(Outcome.class);
    for (Outcome outcome : Outcome.values()) {
      long rows = row.getLong(2 + outcome.ordinal());
      if (rows > 0) {
        outcomes.put(outcome, rows);
      }
    }
    return new Counts(row.getLong(1), outcomes);
  }

  /**
   * The problem rows by cause, the most frequent first. An error that names no field is known by
   * its message.
   */
  public List<Cause> causes() {
    return database.list(
"""
SELECT object, outcome, code, fields, count(*), message, min(number) FROM _rows WHERE code IS NOT NULL
GROUP BY object, code, fields, iif(fields = '[]', message, '') ORDER BY outcome, count(*) DESC""",
        row ->
            new Cause(
                row.getString(1),
                Outcome.valueOf(row.getString(2)),
                row.getString(3),
                List.of(Columns.json(row, "fields", String[].class)),
                row.getLong(5),
                row.getString(6)));
  }

  public Stream<ProblemRow> problems() {
    record Numbered(long number, ProblemRow row) {}
    return Pages.of(
            after ->
                database.list(
                    "SELECT * FROM _rows WHERE number > ? AND code IS NOT NULL ORDER BY number LIMIT 2000",
                    row -> new Numbered(row.getLong("number"), problem(row)),
                    after),
            Numbered::number)
        .map(Numbered::row);
  }

  @Override
  public void close() {
    dataset.close();
  }

  private static ProblemRow problem(ResultSet row) throws SQLException {
    String key = row.getString("key");
    return new ProblemRow(
        row.getString("object"),
        row.getLong("position"),
        key.equals("#" + row.getLong("position")) ? null : key,
        Outcome.valueOf(row.getString("outcome")),
        new RowError(
            row.getString("code"),
            row.getString("message"),
            List.of(Columns.json(row, "fields", String[].class))));
  }
}
