package dev.sandpiper.workspace.stage;

import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Orders the rows of objects that point at each other or themselves. Each round peels off the rows
 * whose parents are all placed, so a hierarchy loads level by level. What is left lies on or
 * beneath a cycle; peeling that from below leaves the cycles, and only their lookups wait for a
 * second pass.
 */
public final class Levels {
  private final Database database;
  private int level;

  /** A lookup that closes a cycle for some of an object's rows. */
  public record CyclicLookup(String object, String field, long rows) {}

  /** The rows of one object at one level. */
  public record Wave(String object, int level) {}

  private Levels(Database database) {
    this.database = database;
  }

  /**
   * Sets the level of each row of these objects. Rows on a cycle that nothing can break fail.
   *
   * @param breaker picks the lookup to defer, if any may be left blank at first
   */
  public static void assign(
      Stage stage,
      Collection<String> objects,
      Function<List<CyclicLookup>, Optional<CyclicLookup>> breaker) {
    Database database = stage.dataset().database();
    String names = Columns.json(objects);
    database.transaction(() -> new Levels(database).assign(names, breaker));
  }

  /** The levels that these objects have rows at, in the order of loading. */
  public static List<Wave> waves(Stage stage, Collection<String> objects) {
    return stage
        .dataset()
        .database()
        .list(
            "SELECT DISTINCT object, level FROM _rows WHERE object IN (SELECT value FROM json_each(?)) ORDER BY level, object",
            row -> new Wave(row.getString(1), row.getInt(2)),
            Columns.json(objects));
  }

  private void assign(
      String objects, Function<List<CyclicLookup>, Optional<CyclicLookup>> breaker) {
    database.script("DELETE FROM _waiting");
    database.update(
        """
        INSERT INTO _waiting SELECT l.child, l.field, l.parent
        FROM _rows c CROSS JOIN _links l ON l.child = c.number CROSS JOIN _rows p ON p.number = l.parent
        WHERE c.object IN (SELECT value FROM json_each(?1)) AND +p.object IN (SELECT value FROM json_each(?1))""",
        objects);
    while (true) {
      peel("_waiting", "parent", "child", this::place);
      if (database.number("SELECT EXISTS (SELECT 1 FROM _waiting)") == 0) {
        return;
      }
      breakCycles(breaker);
    }
  }

  private void place() {
    database.update("UPDATE _rows SET level = ? WHERE number IN _ready", ++level);
  }

  /**
   * Removes links round by round from one end of the graph, and reports the rows that each round
   * frees.
   */
  private void peel(String links, String from, String to, Runnable freed) {
    database.script(
        "DELETE FROM _ready; INSERT INTO _ready SELECT DISTINCT %2$s FROM %1$s WHERE %2$s NOT IN (SELECT %3$s FROM %1$s)"
            .formatted(links, from, to));
    while (true) {
      database.update("DELETE FROM _reached");
      database.update(
          "INSERT OR IGNORE INTO _reached SELECT %s FROM %s WHERE %s IN _ready"
              .formatted(to, links, from));
      database.update("DELETE FROM %s WHERE %s IN _ready".formatted(links, from));
      if (takeReached(links, to) == 0) {
        return;
      }
      freed.run();
    }
  }

  private long takeReached(String links, String end) {
    database.update("DELETE FROM _ready");
    return database.update(
        "INSERT INTO _ready SELECT number FROM _reached WHERE NOT EXISTS (SELECT 1 FROM %s WHERE %s = number)"
            .formatted(links, end));
  }

  private void breakCycles(Function<List<CyclicLookup>, Optional<CyclicLookup>> breaker) {
    database.script("DELETE FROM _cyclic; INSERT INTO _cyclic SELECT * FROM _waiting");
    peel("_cyclic", "child", "parent", () -> {});
    List<CyclicLookup> lookups =
        database.list(
            "SELECT object, field, count(*) FROM _cyclic CROSS JOIN _rows ON number = child GROUP BY 1, 2",
            row -> new CyclicLookup(row.getString(1), row.getString(2), row.getLong(3)));
    breaker.apply(lookups).ifPresentOrElse(this::defer, () -> failCycles(lookups));
    database.script(
        """
        DELETE FROM _reached;
        INSERT OR IGNORE INTO _reached SELECT child FROM _cyclic;
        DELETE FROM _waiting WHERE (child, field) IN (SELECT child, field FROM _cyclic);""");
    takeReached("_waiting", "child");
    place();
  }

  private void defer(CyclicLookup lookup) {
    database.update(
        "DELETE FROM _cyclic WHERE field <> ? OR (SELECT object FROM _rows WHERE number = child) <> ?",
        lookup.field(),
        lookup.object());
    database.update(
        "UPDATE _links SET deferred = 1 WHERE (child, field) IN (SELECT child, field FROM _cyclic)");
  }

  private void failCycles(List<CyclicLookup> lookups) {
    String names =
        lookups.stream()
            .map(lookup -> lookup.object() + "." + lookup.field())
            .collect(Collectors.joining(", "));
    database.update(
        """
        UPDATE _rows SET outcome = 'FAILED', code = 'UNBREAKABLE_CYCLE', fields = '[]', message = ?
        WHERE code IS NULL AND number IN (SELECT child FROM _cyclic)""",
        "It is part of a cycle of lookups that must all be set in the insert ("
            + names
            + "). Make one of them optional.");
  }
}
