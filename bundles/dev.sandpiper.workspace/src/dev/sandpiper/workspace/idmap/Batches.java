package dev.sandpiper.workspace.idmap;

import dev.sandpiper.model.org.LostBatch;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The journal: each batch is on disk before it leaves, and stays open until its fate is known. */
public final class Batches {
  private final Database database;

  /**
   * A batch of inserts that may or may not have been written.
   *
   * @param keys of its rows, in the order sent
   * @param sent by the org's clock
   */
  public record Unanswered(
      long id, long run, List<String> keys, Instant sent, @Nullable LostBatch bulk) {}

  /**
   * A batch that is about to leave. Times are by the org's clock.
   *
   * @param quiet when it can no longer be running, should no answer come
   * @param images for each row that it changes, by target Id
   */
  public record Leaving(
      long run,
      IdMap.Section section,
      Write.Operation operation,
      List<String> keys,
      @Nullable String bulkJob,
      Instant sent,
      Instant quiet,
      Map<String, UndoImage> images) {}

  Batches(Database database) {
    this.database = database;
  }

  /** Journals a batch, and returns its number once that is on disk. */
  public long sending(Leaving batch) {
    return database.transaction(
        () -> {
          long id =
              database.number(
                  "INSERT INTO batches (run, section, operation, keys, lasting, bulk_job, sent, quiet) VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                  batch.run(),
                  batch.section().id(),
                  batch.operation(),
                  Columns.json(batch.keys()),
                  batch.keys().stream().allMatch(IdMap::lasts),
                  batch.bulkJob(),
                  batch.sent(),
                  batch.quiet());
          batch
              .images()
              .forEach(
                  (targetId, image) ->
                      database.update(
                          """
          INSERT INTO writes (target_id, run, batch, confirmed, image) VALUES (?, ?, ?, 0, ?)
          ON CONFLICT DO UPDATE SET image = excluded.image, seen = NULL""",
                          targetId,
                          batch.run(),
                          id,
                          Columns.json(image)));
          return id;
        });
  }

  public void queued(long batch, String bulkBatchId) {
    database.update("UPDATE batches SET bulk_batch = ? WHERE id = ?", bulkBatchId, batch);
  }

  /**
   * Records the rows of a batch that were written.
   *
   * @param doubtful the keys whose fate is still unknown, for which the batch stays open
   */
  public void settled(long batch, Instant now, List<IdMap.Entry> written, List<String> doubtful) {
    database.transaction(
        () -> {
          long section = database.number("SELECT section FROM batches WHERE id = ?", batch);
          long run = database.number("SELECT run FROM batches WHERE id = ?", batch);
          database.insert(
              "INSERT OR REPLACE INTO entries (section, run, key, lasting, target_id, digest, fixed_digest, outcome) SELECT ?, ?, * FROM (VALUES *)",
              6,
              written.size(),
              i -> {
                IdMap.Entry entry = written.get(i);
                return new Object[] {
                  entry.key(),
                  IdMap.lasts(entry.key()),
                  entry.targetId(),
                  entry.written().changeable(),
                  entry.written().fixed(),
                  entry.outcome().name()
                };
              },
              section,
              run);
          database.insert(
              "INSERT INTO writes (run, batch, confirmed, target_id) SELECT ?, ?, 1, * FROM (VALUES *) WHERE true ON CONFLICT DO UPDATE SET confirmed = 1",
              1,
              written.size(),
              i -> new Object[] {written.get(i).targetId()},
              run,
              batch);
          database.update("DELETE FROM writes WHERE batch = ? AND NOT confirmed", batch);
          // Bulk results pair with keys by position, which a shorter list no longer has.
          database.update(
              "UPDATE batches SET keys = nullif(?, '[]'), quiet = ?, bulk_job = iif(?, bulk_job, NULL) WHERE id = ?",
              Columns.json(doubtful),
              now,
              doubtful.isEmpty(),
              batch);
        });
  }

  public List<Unanswered> unanswered(IdMap.Section section) {
    return database.list(
        """
        SELECT b.*, (SELECT json_group_array(bulk_batch) FROM batches
          WHERE bulk_job = b.bulk_job AND bulk_batch IS NOT NULL) AS others
        FROM batches b WHERE section = ? AND keys IS NOT NULL AND operation = 'INSERT' ORDER BY id""",
        row -> {
          List<String> keys = List.of(Columns.json(row, "keys", String[].class));
          String job = row.getString("bulk_job");
          Set<String> others = Set.copyOf(List.of(Columns.json(row, "others", String[].class)));
          return new Unanswered(
              row.getLong("id"),
              row.getLong("run"),
              keys,
              Columns.time(row, "sent"),
              job == null
                  ? null
                  : new LostBatch(job, row.getString("bulk_batch"), others, keys.size()));
        },
        section.id());
  }

  /** How many rows a run has sent as inserts without learning their fate. */
  public long inDoubt(long run) {
    return database.number(
        "SELECT sum(json_array_length(keys)) FROM batches WHERE run = ? AND operation = 'INSERT'",
        run);
  }

  /** The org's time after which nothing that a run sent can have changed a row. */
  public Instant quietSince(long run) {
    return Instant.ofEpochMilli(
        database.number("SELECT max(quiet) FROM batches WHERE run = ?", run));
  }
}
