package dev.sandpiper.engine.restore;

import dev.sandpiper.engine.target.TargetRow;
import dev.sandpiper.files.SpreadsheetCsv;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.sql.Pages;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a restore would do, row by row, in a database that ends when this is closed. */
public final class RestorePlan implements AutoCloseable {
  private static final String WHERE =
      " FROM steps WHERE action = ?1 AND object = ?2 AND reason IS ?3 AND instr(lower(concat_ws(' ', id, name, field, old, now, user)), lower(?4))";

  private final Database database;

  /** So many of one object's rows have one action for one reason, in so many values. */
  public record Group(
      Action action, String object, @Nullable Reason reason, long rows, long values) {
    public String why() {
      return reason == null ? "" : reason.text();
    }
  }

  /**
   * The missing rows that one user deleted in one hour.
   *
   * @param by empty where it is not known; {@code first} is null then
   */
  public record Deletions(String by, @Nullable Instant first, String object, long rows) {}

  /** What steps can be sorted by. */
  public enum Order {
    NUMBER,
    ID,
    NAME,
    FIELD,
    OLD,
    NOW,
    USER,
    TIME
  }

  private RestorePlan(Database database) {
    this.database = database;
  }

  /** Lists what has been decided. */
  static RestorePlan of(Sides sides) {
    Database plan = sides.plan();
    List<String> users =
        plan.list(
            "SELECT DISTINCT user_id FROM places WHERE user_id IS NOT NULL",
            row -> row.getString(1));
    sides
        .target()
        .object("User")
        .filter(it -> !sides.masked())
        .ifPresent(
            user -> {
              Field name = user.requireField("Name");
              TargetRow.read(sides.org(), user, List.of(name), users)
                  .forEach(
                      (id, row) ->
                          plan.update("INSERT INTO users VALUES (?, ?)", id, row.get(name)));
            });
    plan.script(
        """
        INSERT INTO steps (action, object, id, name, field, old, now, reason, user, time)
        SELECT iif(action = 'UNDELETE' AND emptied, 'RECREATE', action), object, p.id, p.name, NULL, NULL, iif(reason IN ('REENTERED', 'MATCHED'), target_id, merged_into), reason, coalesce(u.name, user_id), time
          FROM places p LEFT JOIN users u ON u.id = user_id WHERE action IS NOT NULL
        UNION ALL
        SELECT c.action, object, p.id, p.name, field, old, now, c.reason, coalesce(u.name, user_id), time
          FROM cells c JOIN places p USING (id) LEFT JOIN users u ON u.id = user_id WHERE c.action <> 'UNDELETE'""");
    return new RestorePlan(plan);
  }

  Database database() {
    return database;
  }

  /** In the order of the actions. */
  public List<Group> groups() {
    return database
        .list(
            "SELECT action, object, reason, count(DISTINCT id), count(field) FROM steps GROUP BY 1, 2, 3",
            row ->
                new Group(
                    Action.valueOf(row.getString(1)),
                    row.getString(2),
                    reason(row),
                    row.getLong(4),
                    row.getLong(5)))
        .stream()
        .sorted(Comparator.comparing(Group::action))
        .toList();
  }

  /** The latest first. */
  public List<Deletions> deletions() {
    return database.list(
        "SELECT coalesce(user, ''), min(time) AS time, object, count(*) FROM steps WHERE field IS NULL GROUP BY user, substr(time, 1, 13), object ORDER BY substr(min(time), 1, 13) DESC, 1, 3",
        row -> new Deletions(row.getString(1), time(row), row.getString(3), row.getLong(4)));
  }

  /** The steps that have an action. */
  public long count(Action action) {
    return database.number("SELECT count(*) FROM steps WHERE action = ?", action);
  }

  /** The steps of a group that hold a text. */
  public long count(Group group, String text) {
    return database.number(
        "SELECT count(*)" + WHERE, group.action(), group.object(), group.reason(), text);
  }

  public List<Step> page(
      Group group, String text, Order order, boolean descending, long offset, int limit) {
    return database.list(
        "SELECT *"
            + WHERE
            + " ORDER BY "
            + order
            + (descending ? " DESC" : "")
            + ", number LIMIT ?5 OFFSET ?6",
        RestorePlan::step,
        group.action(),
        group.object(),
        group.reason(),
        text,
        limit,
        offset);
  }

  public List<Step> first(Action action, int limit) {
    return database.list(
        "SELECT * FROM steps WHERE action = ? ORDER BY number LIMIT ?",
        RestorePlan::step,
        action,
        limit);
  }

  /** Writes every step as CSV for a spreadsheet. */
  public void export(Path file) {
    try (SpreadsheetCsv csv =
        SpreadsheetCsv.create(
            file,
            List.of(
                "Action",
                "Object",
                "Id",
                "Name",
                "Field",
                "In the snapshot",
                "Now",
                "By",
                "When",
                "Why"))) {
      Pages.of(
              after ->
                  database.list(
                      "SELECT * FROM steps WHERE number > ? ORDER BY number LIMIT 2000",
                      RestorePlan::step,
                      after),
              Step::number)
          .forEach(
              step ->
                  csv.write(
                      List.of(
                          step.action().words(),
                          step.object(),
                          step.id(),
                          step.name(),
                          step.field(),
                          step.old(),
                          step.now(),
                          step.by(),
                          Objects.toString(step.time(), ""),
                          step.why())));
    }
  }

  @Override
  public void close() {
    database.close();
  }

  private static Step step(ResultSet row) throws SQLException {
    return new Step(
        row.getLong("number"),
        Action.valueOf(row.getString("action")),
        row.getString("object"),
        row.getString("id"),
        text(row, "name"),
        text(row, "field"),
        text(row, "old"),
        text(row, "now"),
        reason(row),
        text(row, "user"),
        time(row));
  }

  private static String text(ResultSet row, String column) throws SQLException {
    return Objects.requireNonNullElse(row.getString(column), "");
  }

  private static @Nullable Reason reason(ResultSet row) throws SQLException {
    return row.getString("reason") == null ? null : Reason.valueOf(row.getString("reason"));
  }

  private static @Nullable Instant time(ResultSet row) throws SQLException {
    return row.getString("time") == null ? null : Instant.parse(row.getString("time"));
  }
}
