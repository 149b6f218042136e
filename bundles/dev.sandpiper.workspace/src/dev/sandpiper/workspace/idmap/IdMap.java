package dev.sandpiper.workspace.idmap;

import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.stage.Digests;
import dev.sandpiper.workspace.stage.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * What Sandpiper has written to one org: the Id that each source row got there, and the journal of
 * batches. They share a file so that a batch's results and its end are one commit. This, not a
 * stage, is the truth about the org; it is named after the Org Id, so a refreshed sandbox starts
 * with none.
 */
public final class IdMap implements AutoCloseable {
  public static final RowError NO_REPLY =
      new RowError(
          "NO_REPLY",
          "It was sent, no reply came, and the target has new rows that may or may not be this one. It is not sent again.",
          List.of());

  private final Database database;
  private final String orgId;

  /** The entries for one object of one source. */
  public record Section(long id, String object) {}

  /** One source row's counterpart in the target. */
  public record Entry(String key, String targetId, Digests written, Outcome outcome) {}

  /**
   * Where a source row is in the target.
   *
   * @param run the last to write it
   * @param inserted whether that run inserted or undeleted it
   */
  public record Counterpart(String targetId, long run, boolean inserted) {}

  private IdMap(Database database, String orgId) {
    this.orgId = orgId;
    this.database = database;
    database.expectMuch();
  }

  public static IdMap open(Workspace workspace, String targetOrgId) {
    if (!Ids.isId(targetOrgId)) {
      throw new RefusedException("The target gave no valid Org Id, so it is not a Salesforce org.");
    }
    return new IdMap(
        new KnownMaps(workspace)
            .open(Ids.widen(targetOrgId), List.of(Columns.script(IdMap.class, "id-map-1.sql"))),
        Ids.widen(targetOrgId));
  }

  /** Gives a workspace that has no Id map of the org a copy of another's. */
  public static void copy(Workspace from, Workspace to, String targetOrgId) {
    try (IdMap original = open(from, targetOrgId)) {
      original.database.update(
          "VACUUM INTO ?",
          to.dataFile(String.valueOf(original.database.file().getFileName())).toString());
    }
  }

  /**
   * @param source an Org Id, or the path of files
   */
  public Section section(String source, String object) {
    database.update(
        "INSERT OR IGNORE INTO sections (source, object) VALUES (?, ?)", source, object);
    return new Section(
        database.number("SELECT id FROM sections WHERE source = ? AND object = ?", source, object),
        object);
  }

  /** The size of the old values that are kept for undoing a run. */
  public long imageBytes(long run) {
    return database.number(
        "SELECT sum(octet_length(image)) FROM writes WHERE run = ? AND image -> 'values' <> '{}'",
        run);
  }

  /** From then on, an undo reports those fields as ones that it cannot put back. */
  public void forgetImages(long run) {
    database.erase(
        () ->
            database.update(
                """
   UPDATE writes SET image = json_object('values', json_object(), 'withheld', json((
     SELECT json_group_array(name) FROM (
       SELECT key AS name FROM json_each(image, '$.values') UNION SELECT value FROM json_each(image, '$.withheld')))))
   WHERE run = ? AND image IS NOT NULL""",
                run));
  }

  public long count(Section section) {
    return database.number("SELECT count(*) FROM entries WHERE section = ?", section.id());
  }

  public boolean has(Section section, String key) {
    return database.number(
            "SELECT count(*) FROM entries WHERE section = ? AND key = ?", section.id(), key)
        > 0;
  }

  /** How many rows were sent from another version of the files under keys that held only for it. */
  public long outdated(Section section, String fingerprint) {
    if (database.number(
            "SELECT fingerprint <> ? FROM sections WHERE id = ?", fingerprint, section.id())
        == 0) {
      return 0;
    }
    return database.number(
        """
        SELECT (SELECT count(*) FROM entries WHERE section = ?1 AND NOT lasting)
          + (SELECT count(*) FROM batches b, json_each(b.keys)
             WHERE b.section = ?1 AND b.operation = 'INSERT' AND NOT b.lasting)""",
        section.id());
  }

  /** Notes the version of the files, and forgets the keys that held only for another. */
  public void moveTo(Section section, String fingerprint) {
    database.transaction(
        () -> {
          if (outdated(section, fingerprint) > 0) {
            database.update("DELETE FROM entries WHERE section = ? AND NOT lasting", section.id());
            database.update(
                "UPDATE batches SET keys = NULL WHERE section = ? AND NOT lasting", section.id());
          }
          database.update(
              "UPDATE sections SET fingerprint = ? WHERE id = ?", fingerprint, section.id());
        });
  }

  /**
   * Gives each staged row the target Id that it has, and the outcome that this run has brought
   * about. A row whose insert was never answered is in doubt.
   */
  public void applyTo(Stage stage, Section section, long run) {
    if (database.number(
            "SELECT EXISTS (SELECT 1 FROM entries WHERE section = ?1) OR EXISTS (SELECT 1 FROM batches WHERE section = ?1 AND keys IS NOT NULL)",
            section.id())
        == 0) {
      return;
    }
    Database staged = stage.dataset().database();
    staged.update("ATTACH ? AS id_map", database.file().toString());
    try {
      staged.update(
          """
          UPDATE _rows SET target_id = e.target_id, digest = e.digest, fixed_digest = e.fixed_digest,
            outcome = coalesce(_rows.outcome, iif(e.run = ?, e.outcome, NULL))
          FROM id_map.entries e WHERE _rows.object = ? AND e.section = ? AND e.key = _rows.key""",
          run,
          section.object(),
          section.id());
      staged.update(
          """
          UPDATE _rows SET outcome = 'IN_DOUBT', code = ?, fields = '[]', message = ?
          WHERE object = ? AND target_id IS NULL AND key IN (
            SELECT value FROM id_map.batches b, json_each(b.keys) WHERE b.section = ? AND b.operation = 'INSERT')""",
          NO_REPLY.code(),
          NO_REPLY.message(),
          section.object(),
          section.id());
    } finally {
      staged.script("DETACH id_map");
    }
  }

  /** By key, for those of these source rows that have one. */
  public Map<String, Counterpart> counterparts(Section section, List<String> keys) {
    Map<String, Counterpart> found = new HashMap<>();
    database
        .list(
            "SELECT e.key, target_id, run, outcome = 'INSERTED' FROM json_each(?) k CROSS JOIN entries e ON e.section = ? AND e.key = k.value",
            row ->
                Map.entry(
                    row.getString(1),
                    new Counterpart(row.getString(2), row.getLong(3), row.getBoolean(4))),
            Columns.json(keys),
            section.id())
        .forEach(entry -> found.put(entry.getKey(), entry.getValue()));
    return found;
  }

  /** Pairs a source row with one that Sandpiper has not written. */
  public void remember(Section section, String key, String targetId) {
    database.update(
        "INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?, 0, 0, 0, 'UNCHANGED')",
        section.id(),
        key,
        lasts(key),
        targetId);
  }

  /**
   * Notes the counterpart of a source row that the org made by itself, and that no run has written.
   */
  public void adopt(Section section, String key, String targetId) {
    if (lasts(key)) {
      database.update(
          "INSERT OR IGNORE INTO entries (section, key, target_id, digest, fixed_digest, run, outcome, lasting) VALUES (?, ?, ?, 0, 0, 0, ?, 1)",
          section.id(),
          key,
          targetId,
          Outcome.UNCHANGED);
    }
  }

  /** Forgets the counterparts of these source rows. */
  public void forget(Section section, List<String> keys) {
    database.update(
        "DELETE FROM entries WHERE section = ? AND key IN (SELECT value FROM json_each(?))",
        section.id(),
        Columns.json(keys));
  }

  public Batches batches() {
    return new Batches(database);
  }

  public Writes writes() {
    return new Writes(database);
  }

  public UndoList undoList(long run) {
    return new UndoList(database, run);
  }

  public IdMapFile file() {
    return new IdMapFile(database, orgId);
  }

  /** Many changes as one commit. */
  public void together(Runnable changes) {
    database.transaction(changes);
  }

  @Override
  public void close() {
    database.close();
  }

  /** Only a Salesforce Id is sure to mean the same record in another version of a file. */
  static boolean lasts(String key) {
    return key.length() == 18 && Ids.isId(key);
  }
}
