package dev.sandpiper.workspace.ledger;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.workspace.Shredder;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What Sandpiper knows of the values in one org without holding any: which it wrote itself, and
 * which originals it replaced. The file is named after the Org Id, so a refreshed sandbox has none.
 */
public final class Ledger implements AutoCloseable {
  /** Its one group is the Org Id. */
  public static final Pattern FILE = Pattern.compile("ledger-(\\w{18})\\.db");

  private final Database database;

  private Ledger(Database database) {
    this.database = database;
    database.script("PRAGMA cache_size = -32000");
  }

  public static Ledger open(Workspace workspace, String orgId) {
    return new Ledger(Database.open(file(workspace, orgId), scripts()));
  }

  /** One that ends with its use, for a target that is no org or an org that has none. */
  public static Ledger temporary() {
    return new Ledger(Database.temporary(scripts()));
  }

  /** Reads the org's ledger, and leaves no file behind if it has none. */
  public static Ledger consult(Workspace workspace, String orgId) {
    return Files.exists(file(workspace, orgId)) ? open(workspace, orgId) : temporary();
  }

  /**
   * Shreds every hash of an org's ledger. What tells nothing of a value stays, so that a later scan
   * still knows the rows that left the recycle bin, the kept fields and one property.
   */
  public static void shredHashes(Workspace workspace, String orgId, String keptProperty) {
    Path file = file(workspace, orgId);
    Path rest = file.resolveSibling(file.getFileName() + ".rest");
    Shredder.remove(rest);
    try (Database database = Database.open(rest, scripts())) {
      database.update("ATTACH ? AS old", file.toString());
      database.update("INSERT INTO purged SELECT * FROM old.purged");
      database.update("INSERT INTO standings SELECT * FROM old.standings");
      database.update(
          "INSERT INTO properties SELECT * FROM old.properties WHERE name = ?", keptProperty);
    }
    Shredder.remove(file);
    try {
      Files.move(rest, file);
    } catch (IOException e) {
      throw new StoppedException("Could not write " + file + ": " + e.getMessage(), e);
    }
  }

  public boolean holdsHashes() {
    return Stream.of("entries", "arrivals", "shelves", "name_words")
        .anyMatch(table -> database.number("SELECT EXISTS (SELECT 1 FROM " + table + ")") == 1);
  }

  private static Path file(Workspace workspace, String orgId) {
    if (!Ids.isId(orgId)) {
      throw new RefusedException("The org gave no valid Org Id, so it is not a Salesforce org.");
    }
    return workspace.dataFile("ledger-" + Ids.widen(orgId) + ".db");
  }

  public Entries entries(String object) {
    return new Entries(database, object);
  }

  public Baseline baseline() {
    return new Baseline(database);
  }

  public <T> Optional<T> property(String name, Class<T> type) {
    return database.first(
        "SELECT value FROM properties WHERE name = ?",
        row -> Columns.json(row, "value", type),
        name);
  }

  public void setProperty(String name, Object value) {
    database.update("INSERT OR REPLACE INTO properties VALUES (?, ?)", name, Columns.json(value));
  }

  /** By field, for those that have one. */
  public Map<String, Standing> standings(String object) {
    Map<String, Standing> standings = Names.map();
    database
        .list(
            "SELECT field, standing FROM standings WHERE object = ?",
            row -> Map.entry(row.getString(1), Standing.valueOf(row.getString(2))),
            object)
        .forEach(entry -> standings.put(entry.getKey(), entry.getValue()));
    return standings;
  }

  public void setStandings(String object, Map<String, Standing> byField) {
    together(
        () -> {
          database.update("DELETE FROM standings WHERE object = ?", object);
          byField.forEach(
              (field, standing) ->
                  database.update(
                      "INSERT INTO standings VALUES (?, ?, ?)", object, field, standing));
        });
  }

  public void clearStandings() {
    database.update("DELETE FROM standings");
  }

  /** The words of people's names, which the org itself no longer shows once it is masked. */
  public long[] nameWords() {
    return database.list("SELECT word FROM name_words", row -> row.getLong(1)).stream()
        .mapToLong(Long::longValue)
        .toArray();
  }

  public void addNameWords(long[] words) {
    together(
        () ->
            database.batch(
                "INSERT OR IGNORE INTO name_words VALUES (?)",
                words.length,
                (statement, i) -> statement.setLong(1, words[i])));
  }

  /** Whether Sandpiper has taken the deleted row out of the recycle bin. */
  public boolean isPurged(String id) {
    return database.number("SELECT 1 FROM purged WHERE id = ?", id) == 1;
  }

  public void notePurged(List<String> ids) {
    database.update(
        "INSERT OR IGNORE INTO purged SELECT value FROM json_each(?)", Columns.json(ids));
  }

  /** Many changes as one commit. */
  public void together(Runnable changes) {
    database.transaction(changes);
  }

  @Override
  public void close() {
    database.close();
  }

  private static List<String> scripts() {
    return List.of(
        Columns.script(Ledger.class, "ledger-1.sql"), Columns.script(Ledger.class, "ledger-2.sql"));
  }
}
