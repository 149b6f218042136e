package dev.sandpiper.workspace.stage;

import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.soql.Sql;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.util.List;

/** Which staged row each lookup points at: the graph that the load order comes from. */
public final class Links {
  /** Stands for the parent where rows of several objects have the key. */
  private static final long SEVERAL = -1;

  private final Database database;

  Links(Database database) {
    this.database = database;
  }

  /** Starts afresh. The indexes are built only now, as that is quicker than keeping them up. */
  public void clear() {
    database.script(
        """
        DELETE FROM _links;
        UPDATE _rows SET level = 0 WHERE level <> 0;
        CREATE INDEX IF NOT EXISTS _rows_by_key ON _rows (key, object);
        CREATE INDEX IF NOT EXISTS _rows_by_level ON _rows (object, level);""");
  }

  /**
   * Links the rows of an object to their parents among these objects, and fails those that have
   * several. Returns how many point at no row of the stage.
   */
  public long link(ObjectType object, Field lookup, List<String> parentObjects) {
    String table = Sql.quote(object.name());
    String column = Sql.quote(lookup.name());
    long filled =
        database.number("SELECT count(*) FROM %s WHERE %s <> ''".formatted(table, column));
    if (filled == 0) {
      return 0;
    }
    long linked =
        database.update(
            """
        INSERT INTO _links (child, field, parent)
        SELECT c.%s, ?, p.number FROM %s c CROSS JOIN _rows p INDEXED BY _rows_by_key ON p.key = c.%s
        WHERE +p.object IN (SELECT value FROM json_each(?))
        ON CONFLICT DO UPDATE SET parent = %d"""
                .formatted(Dataset.NUMBER, table, column, SEVERAL),
            lookup.name(),
            Columns.json(parentObjects));
    database.update(
        """
        UPDATE _rows SET outcome = 'FAILED', code = 'AMBIGUOUS_PARENT', fields = json_array(?1), message = ?2
        WHERE code IS NULL AND +object = ?3 AND number IN (SELECT child FROM _links WHERE parent = %d AND field = ?1)"""
            .formatted(SEVERAL),
        lookup.name(),
        "More than one row has the key in "
            + lookup.name()
            + ". Give each parent a key of its own.",
        object.name());
    if (linked == filled
        && database.number("SELECT EXISTS (SELECT 1 FROM _links WHERE parent = ?)", SEVERAL) == 0) {
      return 0;
    }
    return database.number(
        """
        SELECT count(*) FROM %s c WHERE c.%s <> ''
          AND NOT EXISTS (SELECT 1 FROM _links WHERE child = c.%s AND field = ?1)
          AND NOT EXISTS (SELECT 1 FROM _known_parents WHERE child = c.%3$s AND field = ?1)
          AND NOT EXISTS (SELECT 1 FROM _found_parents WHERE child = c.%3$s AND field = ?1)"""
            .formatted(table, column, Dataset.NUMBER),
        lookup.name());
  }

  /** Skips the rows that hang from one that has failed, as a load would when it came to them. */
  public void skipOrphans() {
    database.script(
"""
CREATE INDEX IF NOT EXISTS _links_by_parent ON _links (parent);
WITH RECURSIVE lost (number) AS (
  SELECT number FROM _rows WHERE code IS NOT NULL AND target_id IS NULL
  UNION SELECT child FROM lost JOIN _links ON parent = lost.number)
UPDATE _rows SET outcome = 'SKIPPED', code = 'PARENT_NOT_LOADED', fields = '[]', message = 'A row that it points at would not load.'
WHERE code IS NULL AND number IN lost""");
  }

  /**
   * Makes rows wait for others that they have no lookup to.
   *
   * @param reason stands where a lookup's name would
   * @param pairs a query that gives the numbers of a row and of the one that it waits for
   */
  public void order(String reason, String pairs) {
    database.update(
        "INSERT OR IGNORE INTO _links (field, child, parent) SELECT ?, * FROM (" + pairs + ")",
        reason);
  }

  /**
   * Gives a row's lookup a parent that the target is known to have, whether or not it is staged.
   */
  public void know(long child, String field, String targetId) {
    database.update(
        "INSERT OR REPLACE INTO _known_parents VALUES (?, ?, ?)", child, field, targetId);
  }

  /**
   * Makes the parents of some rows wait for them instead.
   *
   * @param children a query that gives the rows' numbers
   */
  public void reverse(String lookup, String reason, String children) {
    database.update(
        "INSERT OR IGNORE INTO _links (field, child, parent) SELECT ?, parent, child FROM _links WHERE field = ? AND child IN ("
            + children
            + ")",
        reason,
        lookup);
    database.update("DELETE FROM _links WHERE field = ? AND child IN (" + children + ")", lookup);
  }

  /** Lets no row wait for one of this object. */
  public void cutParents(String object) {
    database.update(
        "DELETE FROM _links WHERE parent IN (SELECT number FROM _rows WHERE object = ?)", object);
  }

  /** The objects that some row of this one waits for. */
  public List<String> parents(String object) {
    return database.list(
        "SELECT DISTINCT p.object FROM _rows c CROSS JOIN _links l ON l.child = c.number CROSS JOIN _rows p ON p.number = l.parent WHERE c.object = ?",
        row -> row.getString(1),
        object);
  }
}
