package dev.sandpiper.engine.diff;

import dev.sandpiper.files.SpreadsheetCsv;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.Values;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.sql.Pages;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that differ between two sides, in a database that ends when this is closed. */
public final class Diff implements AutoCloseable {
  private static final int PAGE = 2_000;
  private static final String FROM = " FROM rows r LEFT JOIN users u ON u.id = r.user_id WHERE ";
  private static final String SELECT = "SELECT r.*, u.name AS user_name" + FROM;

  private final Database database;
  private final Schema compared;
  private final List<Finding> findings;

  /** What rows can be sorted by. */
  public enum Order {
    NUMBER("r.number"),
    OBJECT("r.object"),
    NAME("r.name COLLATE NOCASE"),
    CHANGE("r.change"),
    USER("u.name"),
    TIME("r.time");

    private final String column;

    Order(String column) {
      this.column = column;
    }
  }

  private record Where(String sql, List<Object> values) {
    Object[] and(Object... more) {
      return Stream.concat(values.stream(), Stream.of(more)).toArray();
    }
  }

  Diff(Database database, Schema compared, List<Finding> findings) {
    this.database = database;
    this.compared = compared;
    this.findings = List.copyOf(findings);
  }

  /** Its tables are in diff.sql. */
  Database database() {
    return database;
  }

  /** What could not be compared. */
  public List<Finding> findings() {
    return findings;
  }

  /** Every object that has rows on either side, by name. */
  public List<ObjectChanges> summary(DiffFilter filter) {
    Where where = where(filter);
    Map<String, Map<Change, Long>> counts = new HashMap<>();
    record Count(String object, Change change, long rows) {}
    database
        .list(
            "SELECT object, change, count(*)" + FROM + where.sql() + " GROUP BY 1, 2",
            row -> new Count(row.getString(1), Change.valueOf(row.getString(2)), row.getLong(3)),
            where.and())
        .forEach(
            count ->
                counts
                    .computeIfAbsent(count.object(), name -> new EnumMap<>(Change.class))
                    .put(count.change(), count.rows()));
    return database
        .list(
            "SELECT name, same FROM objects ORDER BY name",
            row ->
                new ObjectChanges(
                    row.getString(1),
                    counts.getOrDefault(row.getString(1), Map.of()),
                    row.getLong(2)))
        .stream()
        .filter(
            it ->
                filter.objects().isEmpty()
                    || filter.objects().stream().anyMatch(it.object()::equalsIgnoreCase))
        .toList();
  }

  public long count(DiffFilter filter) {
    Where where = where(filter);
    return database.number("SELECT count(*)" + FROM + where.sql(), where.and());
  }

  public List<RowChange> page(DiffFilter filter, long offset, int limit) {
    return page(filter, Order.NUMBER, false, offset, limit);
  }

  public List<RowChange> page(
      DiffFilter filter, Order order, boolean descending, long offset, int limit) {
    Where where = where(filter);
    return database.list(
        SELECT
            + where.sql()
            + " ORDER BY "
            + order.column
            + (descending ? " DESC" : "")
            + ", r.number LIMIT ? OFFSET ?",
        Diff::row,
        where.and(limit, offset));
  }

  public Stream<RowChange> stream(DiffFilter filter) {
    Where where = where(filter);
    return Pages.of(
        after ->
            database.list(
                SELECT + where.sql() + " AND r.number > ? ORDER BY r.number LIMIT ?",
                Diff::row,
                where.and(after, PAGE)),
        RowChange::number);
  }

  /** The values that differ in a changed row, of the fields that the filter lets pass. */
  public List<FieldChange> fields(RowChange change, DiffFilter filter) {
    return database
        .list(
            "SELECT field, old, new FROM cells WHERE row = ?",
            row -> new FieldChange(row.getString(1), row.getString(2), row.getString(3)),
            change.number())
        .stream()
        .filter(
            cell ->
                filter.fields().isEmpty()
                    || filter.fields().stream()
                        .anyMatch(
                            name ->
                                name.equalsIgnoreCase(cell.field())
                                    || name.equalsIgnoreCase(change.object() + "." + cell.field())))
        .toList();
  }

  /** Every field that differs in some row, as {@code Object.Field}. */
  public List<String> changedFields() {
    return database.list(
        "SELECT DISTINCT object || '.' || field FROM cells JOIN rows ON number = row ORDER BY 1",
        row -> row.getString(1));
  }

  /** The names of those who made the changes. */
  public List<String> users() {
    return database.list(
        "SELECT DISTINCT coalesce(name, id) FROM users ORDER BY 1", row -> row.getString(1));
  }

  /** Writes a line for each differing value, and for each other row, as CSV for a spreadsheet. */
  public void export(DiffFilter filter, Path file) {
    try (SpreadsheetCsv csv =
        SpreadsheetCsv.create(
            file,
            List.of(
                "Object",
                "Id",
                "Name",
                "Change",
                "By",
                "When",
                "In recycle bin",
                "Merged into",
                "Restored as",
                "Field",
                "Old",
                "New"))) {
      stream(filter)
          .forEach(
              row -> {
                for (FieldChange cell :
                    row.change() == Change.CHANGED
                        ? fields(row, filter)
                        : List.of(new FieldChange("", null, null))) {
                  csv.write(
                      Arrays.<@Nullable String>asList(
                          row.object(),
                          row.id(),
                          row.name(),
                          row.change().word(),
                          row.by(),
                          Objects.toString(row.time(), ""),
                          row.inRecycleBin() ? "yes" : "",
                          row.mergedInto(),
                          row.restoredAs(),
                          cell.field(),
                          cell.old(),
                          cell.now()));
                }
              });
    }
  }

  @Override
  public void close() {
    database.close();
  }

  private Where where(DiffFilter filter) {
    List<String> terms = new ArrayList<>(List.of("1"));
    List<Object> values = new ArrayList<>();
    BiConsumer<String, Collection<?>> among =
        (term, listed) -> {
          if (!listed.isEmpty()) {
            terms.add(term.formatted("IN (SELECT value FROM json_each(?))"));
            values.add(Columns.json(listed));
          }
        };
    among.accept(
        "r.object %s",
        filter.objects().stream()
            .map(name -> compared.object(name).map(ObjectType::name).orElse(name))
            .toList());
    among.accept("r.change %s", filter.changes());

    among.accept(
        "EXISTS (SELECT 1 FROM cells WHERE row = r.number AND r.object || '.' || field %s)",
        filter.fields().stream().flatMap(this::meaning).toList());
    if (filter.since() != null) {
      terms.add("r.time >= ?");
      values.add(Values.of(filter.since()));
    }
    if (filter.until() != null) {
      terms.add("r.time <= ?");
      values.add(Values.of(filter.until()));
    }
    if (!filter.text().isEmpty()) {
      terms.add("instr(lower(concat_ws(' ', r.id, r.name)), lower(?))");
      values.add(filter.text());
    }
    String by = filter.by();
    if (by != null) {
      record User(String id, @Nullable String name, @Nullable String username) {}
      terms.add("r.user_id IN (SELECT value FROM json_each(?))");
      values.add(
          Columns.json(
              database
                  .list(
                      "SELECT * FROM users",
                      row -> new User(row.getString(1), row.getString(2), row.getString(3)))
                  .stream()
                  .filter(
                      user ->
                          user.id().equals(Ids.widen(by))
                              || by.equalsIgnoreCase(user.name())
                              || by.equalsIgnoreCase(user.username()))
                  .map(User::id)
                  .toList()));
    }
    return new Where(String.join(" AND ", terms), values);
  }

  /** A mistyped field must not look like one that nobody changed. */
  private Stream<String> meaning(String typed) {
    List<String> fields =
        compared.objects().stream()
            .flatMap(
                object ->
                    object.fields().stream()
                        .filter(
                            field ->
                                field.named(typed)
                                    || typed.equalsIgnoreCase(object.name() + "." + field.name()))
                        .map(field -> object.name() + "." + field.name()))
            .toList();
    if (fields.isEmpty()) {
      throw new RefusedException(
          "No field "
              + typed
              + " was compared."
              + Names.suggestion(
                  typed.substring(typed.indexOf('.') + 1),
                  compared.objects().stream()
                      .flatMap(object -> object.fields().stream())
                      .map(Field::name)
                      .distinct()
                      .toList()));
    }
    return fields.stream();
  }

  private static RowChange row(ResultSet row) throws SQLException {
    String time = row.getString("time");
    return new RowChange(
        row.getLong("number"),
        row.getString("object"),
        row.getString("id"),
        Change.valueOf(row.getString("change")),
        Objects.requireNonNullElse(row.getString("name"), ""),
        row.getString("user_id"),
        row.getString("user_name"),
        time == null ? null : Instant.parse(time),
        row.getBoolean("in_bin"),
        row.getString("heir"));
  }
}
