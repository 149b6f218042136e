package dev.sandpiper.workspace.stage;

import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.soql.Sql;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.dataset.PageGauge;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.sql.JoinedColumns;
import dev.sandpiper.workspace.sql.Pages;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams the staged rows of one object, each with its parents. */
public final class StagedRows {
  private static final List<String> STATE =
      List.of(
          "r.number",
          "r.position",
          "r.key",
          "r.target_id",
          "r.digest",
          "r.fixed_digest",
          "r.outcome",
          "r.code",
          "r.message",
          "r.fields");
  private static final List<String> PARENT =
      List.of("l.child", "l.field", "p.object", "p.position", "p.target_id", "l.deferred");
  private static final List<String> KNOWN_PARENT =
      List.of("k.child", "k.field", "''", "0", "k.target_id", "0");
  private static final String PARENTS =
      """
      SELECT %s FROM json_each(?1) CROSS JOIN _links l ON l.child = value CROSS JOIN _rows p ON p.number = l.parent
      UNION ALL
      SELECT %s FROM json_each(?1) CROSS JOIN _known_parents k ON k.child = value"""
          .formatted(JoinedColumns.of(PARENT), JoinedColumns.of(KNOWN_PARENT));
  private static final String AIM = "(SELECT operation FROM _aims WHERE number = r.number)";
  private static final String WRITTEN = "r.outcome IN ('INSERTED', 'UPDATED', 'DELETED')";
  private static final int CHUNK_ROWS = 2_000;
  private static final long CHUNK_BYTES = 20_000_000;
  private static final long BYTES_AHEAD = 2_000_000;
  private static final int BYTES_A_ROW = 200;

  private final Database database;
  private final ObjectType object;
  private final String table;
  private final String queue;

  StagedRows(Database database, ObjectType object) {
    this.database = database;
    this.object = object;
    table = Sql.quote(object.name());
    queue = Sql.quote("_queue of " + object.name());
  }

  /** The queries that it takes to read so many rows of the target by their Ids. */
  public static long chunks(long rows) {
    return (rows + CHUNK_ROWS - 1) / CHUNK_ROWS;
  }

  public Stream<StagedRow> all() {
    return inSourceOrder("1");
  }

  /** The key and some values of each row that has no problem, which is quick to read. */
  public Stream<Row> sound(List<Field> fields) {
    String sql =
        "SELECT %1$s FROM %2$s t CROSS JOIN _rows r ON r.number = t.%3$s WHERE r.code IS NULL AND t.%3$s > ? ORDER BY t.%3$s LIMIT ?"
            .formatted(joined(List.of("r.number", "r.key"), fields), table, Dataset.NUMBER);
    int pageRows = Dataset.pageRows(object);
    return ahead(
        Pages.of(
            after ->
                database.list(
                    sql, row -> JoinedColumns.texts(row, 1, 2 + fields.size()), after, pageRows),
            cells -> number(cells, 0)),
        cells -> cells,
        cells -> new Row(cells.get(1), cells.subList(2, cells.size())));
  }

  public Stream<StagedRow> problems() {
    return inSourceOrder("r.code IS NOT NULL");
  }

  /** Those that have a counterpart from the Id map or from matching. */
  public Stream<StagedRow> mapped() {
    return inSourceOrder("r.target_id IS NOT NULL AND NOT r.settled AND " + AIM + " IS NULL");
  }

  public Stream<StagedRow> unmapped() {
    return inSourceOrder("r.target_id IS NULL AND r.code IS NULL");
  }

  /** Those that this run has inserted, updated or deleted. */
  public Stream<StagedRow> written() {
    return inSourceOrder(WRITTEN);
  }

  /** Those that are in the target and have a lookup that waited for the second pass. */
  public Stream<StagedRow> deferred() {
    return database.number("SELECT EXISTS (SELECT 1 FROM _links WHERE deferred)") == 0
        ? Stream.empty()
        : inSourceOrder(
            "r.target_id IS NOT NULL AND r.code IS NULL AND NOT r.settled AND "
                + AIM
                + " IS NOT 'DELETE' AND EXISTS (SELECT 1 FROM _links WHERE child = r.number AND deferred)");
  }

  /** Removes all rows but those with a problem, to make room for the next range. */
  public void dropAllButProblems() {
    drop("code IS NULL");
  }

  void dropAll() {
    drop("1");
  }

  public long lastPosition() {
    return database.number("SELECT max(position) FROM _rows WHERE object = ?", object.name());
  }

  public void drop(List<String> keys) {
    drop("key IN (SELECT value FROM json_each(?2))", Columns.json(keys));
  }

  /** Those that are to come out of the recycle bin, and are not known to have. */
  public Stream<StagedRow> notUndeleted() {
    return inSourceOrder("r.outcome IS NOT 'INSERTED' AND " + AIM + " = 'UNDELETE'");
  }

  /** Those that the target had as they are, under another Id. */
  public Stream<StagedRow> unchanged() {
    return inSourceOrder(
        "r.outcome = 'UNCHANGED' AND r.target_id <> r.key AND " + AIM + " IS NULL");
  }

  /**
   * The rows without a problem whose value another has too, one that is in the target or comes
   * earlier.
   */
  public Stream<List<StagedRow>> repeating(Field field, boolean caseSensitive) {
    String value = "trim(t." + Sql.quote(field.name()) + ")";
    List<String> keys =
        database.list(
"""
SELECT key FROM (
  SELECT r.key, row_number() OVER (PARTITION BY %s ORDER BY r.target_id IS NULL, r.number) AS place
  FROM %s t CROSS JOIN _rows r ON r.number = t.%s WHERE r.code IS NULL AND %s <> '')
WHERE place > 1"""
                .formatted(caseSensitive ? value : Sql.folded(value), table, Dataset.NUMBER, value),
            row -> row.getString(1));
    return Pages.chunks(keys.stream(), Dataset.pageRows(object)).map(this::withKeys);
  }

  public List<StagedRow> withKeys(List<String> keys) {
    return read(
        "json_each(?) k CROSS JOIN _rows r ON r.key = k.value CROSS JOIN %s t ON t.%s = r.number WHERE +r.object = ?"
            .formatted(table, Dataset.NUMBER),
        Columns.json(keys),
        object.name());
  }

  /**
   * The rows of one level of the load order that may need an operation. An object has one such
   * stream at a time.
   *
   * @param sortBy the column whose equal values are to travel together
   */
  public Stream<StagedRow> due(Write.Operation operation, int level, Optional<Field> sortBy) {
    String condition =
        switch (operation) {
          case INSERT -> "r.target_id IS NULL";
          case UPDATE ->
              "r.target_id IS NOT NULL AND NOT r.settled AND " + AIM + " IS NOT 'DELETE'";
          case DELETE, UNDELETE -> "r.outcome IS NULL AND " + AIM + " = '" + operation + "'";
        };
    String order =
        sortBy
            .map(
                field ->
                    (field.type().isNumber() ? "0 + t." : "t.") + Sql.quote(field.name()) + ", ")
            .orElse("");
    return queued(enqueue("r.level = " + level + " AND r.code IS NULL AND " + condition, order));
  }

  /** Like {@link #written}, and one of an object's streams like those of {@link #due}. */
  public Stream<StagedRow> writtenByTargetId() {
    return queued(enqueue(WRITTEN, "r.target_id, "));
  }

  /** Their Ids alone, in the same way. */
  public Stream<String> writtenTargetIds() {
    enqueue(WRITTEN, "r.target_id, ");
    String sql =
        "SELECT q.rowid, r.target_id FROM %s q CROSS JOIN _rows r ON r.number = q.number WHERE q.rowid > ? ORDER BY q.rowid LIMIT ?"
            .formatted(queue);
    return Pages.of(
            after ->
                database.list(
                    sql, row -> Map.entry(row.getLong(1), row.getString(2)), after, CHUNK_ROWS),
            Map.Entry::getKey)
        .map(Map.Entry::getValue);
  }

  /** Returns how many rows there are. The queue's rowid numbers them in order. */
  private long enqueue(String condition, String order) {
    database.script(
        "CREATE TEMP TABLE IF NOT EXISTS %1$s (number INTEGER); DELETE FROM %1$s".formatted(queue));
    return database.update(
        """
        INSERT INTO %s SELECT r.number
        FROM _rows r INDEXED BY _rows_by_level CROSS JOIN %s t ON t.%s = r.number
        WHERE r.object = ? AND %s ORDER BY %sr.number"""
            .formatted(queue, table, Dataset.NUMBER, condition, order),
        object.name());
  }

  private Stream<StagedRow> queued(long rows) {
    int page = Dataset.pageRows(object);
    String from =
        "%s q CROSS JOIN _rows r ON r.number = q.number CROSS JOIN %s t ON t.%s = r.number WHERE q.rowid > ? ORDER BY q.rowid LIMIT ?"
            .formatted(queue, table, Dataset.NUMBER);
    return Stream.iterate(0L, done -> done < rows, done -> done + page)
        .flatMap(done -> read(from, done, page).stream());
  }

  /** How many rows the latest stream of {@link #due} has. */
  public long dueCount() {
    return database.number("SELECT max(rowid) FROM " + queue);
  }

  /** What some work makes of each row. Another thread reads and works some thousand rows ahead. */
  public static <T> Stream<T> ahead(Stream<StagedRow> rows, Function<StagedRow, T> work) {
    return ahead(rows, StagedRow::values, work);
  }

  private static <R, T> Stream<T> ahead(
      Stream<R> rows, Function<R, List<@Nullable String>> values, Function<R, T> work) {
    return Pages.ahead(
            Pages.chunks(
                    rows,
                    row -> BYTES_A_ROW + PageGauge.bytesInMemory(values.apply(row)),
                    BYTES_AHEAD)
                .map(chunk -> chunk.stream().map(work).toList()))
        .flatMap(List::stream);
  }

  /** As many at a time as one query for their Ids takes, unless they are long or hold files. */
  public Stream<List<StagedRow>> inChunks(Stream<StagedRow> rows) {
    if (object.holdsFiles()) {
      return Pages.chunks(rows, 1);
    }
    long least = CHUNK_BYTES / CHUNK_ROWS;
    return Pages.chunks(
        rows, row -> Math.max(least, PageGauge.bytesInMemory(row.values())), CHUNK_BYTES);
  }

  Stream<StagedRow> inSourceOrder(String condition) {
    String from =
        "%1$s t CROSS JOIN _rows r ON r.number = t.%2$s WHERE %3$s AND t.%2$s > ? ORDER BY t.%2$s LIMIT ?"
            .formatted(table, Dataset.NUMBER, condition);
    return Pages.of(after -> read(from, after, Dataset.pageRows(object)), StagedRow::number);
  }

  private void drop(String condition, Object... more) {
    Object[] parameters = Stream.concat(Stream.of(object.name()), Stream.of(more)).toArray();
    String chosen = " IN (SELECT number FROM _rows WHERE object = ?1 AND " + condition + ")";
    database.transaction(
        () -> {
          database.update("DELETE FROM " + table + " WHERE " + Dataset.NUMBER + chosen, parameters);
          database.update("DELETE FROM _aims WHERE number" + chosen, parameters);
          database.update("DELETE FROM _rows WHERE number" + chosen, parameters);
        });
  }

  private List<StagedRow> read(String from, Object... parameters) {
    List<StagedRow> page =
        database.list(
            "SELECT " + joined(STATE, object.fields()) + " FROM " + from, this::staged, parameters);
    Map<Long, Map<String, StagedRow.Parent>> parents = new HashMap<>();
    page.forEach(row -> parents.put(row.number(), row.parents()));
    for (List<@Nullable String> link :
        database.list(
            PARENTS,
            row -> JoinedColumns.texts(row, 1, PARENT.size()),
            Columns.json(parents.keySet()))) {
      Objects.requireNonNull(parents.get(number(link, 0)))
          .put(
              text(link, 1),
              new StagedRow.Parent(
                  text(link, 2), number(link, 3), link.get(4), number(link, 5) != 0));
    }
    return page;
  }

  private StagedRow staged(ResultSet row) throws SQLException {
    List<@Nullable String> cells =
        JoinedColumns.texts(row, 1, STATE.size() + object.fields().size());
    return new StagedRow(
        number(cells, 0),
        number(cells, 1),
        text(cells, 2),
        cells.get(3),
        cells.get(4) == null ? null : new Digests(number(cells, 4), number(cells, 5)),
        cells.get(6) == null ? null : Outcome.valueOf(text(cells, 6)),
        cells.get(7) == null
            ? null
            : new RowError(
                text(cells, 7),
                text(cells, 8),
                List.of(Columns.fromJson(text(cells, 9), String[].class))),
        cells.subList(STATE.size(), cells.size()),
        new HashMap<>());
  }

  private static String joined(List<String> first, List<Field> fields) {
    return JoinedColumns.of(
        Stream.concat(first.stream(), fields.stream().map(field -> "t." + Sql.quote(field.name())))
            .toList());
  }

  private static String text(List<@Nullable String> cells, int index) {
    return Objects.requireNonNull(cells.get(index));
  }

  private static long number(List<@Nullable String> cells, int index) {
    return Long.parseLong(text(cells, index));
  }
}
