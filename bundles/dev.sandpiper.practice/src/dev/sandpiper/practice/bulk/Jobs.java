package dev.sandpiper.practice.bulk;

import dev.sandpiper.model.data.Ids;
import dev.sandpiper.practice.store.Database;
import dev.sandpiper.practice.store.Spool;
import dev.sandpiper.practice.store.Store;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Jobs and batches as the org's file keeps them. */
final class Jobs {
  private static final Duration KEPT = Duration.ofDays(7);
  private static final String JOBS = "SELECT id, state, created, modified, spec FROM _job";
  private static final String BATCHES =
      "SELECT job, id, state, message, created, modified, processed, failed FROM _batch";

  private final Store store;
  private final Database database;

  Jobs(Store store) {
    this.store = store;
    database = store.database();
  }

  Job create(JobSpec spec) {
    String id = newId("750");
    long now = System.currentTimeMillis();
    return database.write(
        sql -> {
          sql.texts("SELECT id FROM _job WHERE created < ?", now - KEPT.toMillis())
              .forEach(this::delete);
          sql.update(
              "INSERT INTO _job VALUES (?, ?, ?, ?, ?)",
              id,
              Job.State.OPEN.name(),
              now,
              now,
              Store.toJson(spec));
          return find(id).orElseThrow();
        });
  }

  Optional<Job> find(String id) {
    return database.read(sql -> sql.first(JOBS + " WHERE id = ?", Jobs::job, Ids.widen(id)));
  }

  List<Job> all() {
    return database.read(sql -> sql.list(JOBS + " ORDER BY rowid", Jobs::job));
  }

  Job setState(Job job, Job.State state) {
    return database.write(
        sql -> {
          sql.update(
              "UPDATE _job SET state = ?, modified = ? WHERE id = ?",
              state.name(),
              System.currentTimeMillis(),
              job.id());
          if (state == Job.State.ABORTED) {
            sql.update(
                "UPDATE _batch SET state = ? WHERE job = ? AND state = ?",
                Batch.State.NOT_PROCESSED.name(),
                job.id(),
                Batch.State.QUEUED.name());
          }
          return find(job.id()).orElseThrow();
        });
  }

  void delete(String id) {
    database.change(
        sql -> {
          sql.update("DELETE FROM _spool WHERE owner = ?", id);
          sql.update("DELETE FROM _batch WHERE job = ?", id);
          sql.update("DELETE FROM _job WHERE id = ?", id);
        });
  }

  String newId(String keyPrefix) {
    return store.identity().series().randomId(keyPrefix);
  }

  Batch addBatch(Job job, String id) {
    long now = System.currentTimeMillis();
    return database.write(
        sql -> {
          sql.update(
              "INSERT INTO _batch VALUES (?, ?, ?, NULL, ?, ?, 0, 0)",
              job.id(),
              id,
              Batch.State.QUEUED.name(),
              now,
              now);
          return batch(job.id(), id).orElseThrow();
        });
  }

  Optional<Batch> batch(String jobId, String id) {
    return database.read(
        sql -> sql.first(BATCHES + " WHERE job = ? AND id = ?", Jobs::batch, jobId, Ids.widen(id)));
  }

  List<Batch> batches(Job job) {
    return database.read(
        sql -> sql.list(BATCHES + " WHERE job = ? ORDER BY rowid", Jobs::batch, job.id()));
  }

  List<Batch> unfinished() {
    return database.read(
        sql ->
            sql.list(
                BATCHES + " WHERE state IN (?, ?) ORDER BY rowid",
                Jobs::batch,
                Batch.State.QUEUED.name(),
                Batch.State.IN_PROGRESS.name()));
  }

  /** Returns false if the batch has ended, as it does when its job is aborted. */
  boolean advance(Batch batch, Batch.State state, @Nullable String message) {
    return database.write(
        sql ->
            sql.update(
                    "UPDATE _batch SET state = ?, message = ?, modified = ? WHERE job = ? AND id = ? AND state IN (?, ?)",
                    state.name(),
                    message,
                    System.currentTimeMillis(),
                    batch.jobId(),
                    batch.id(),
                    Batch.State.QUEUED.name(),
                    Batch.State.IN_PROGRESS.name())
                == 1);
  }

  void count(Batch batch, long processed, long failed) {
    database.join(
        sql ->
            sql.update(
                "UPDATE _batch SET processed = processed + ?, failed = failed + ? WHERE job = ? AND id = ?",
                processed,
                failed,
                batch.jobId(),
                batch.id()));
  }

  Spool spool(Job job, String batchId, Batch.Part part) {
    return new Spool(database, job.id(), batchId + " " + part);
  }

  private static Job job(ResultSet row) throws SQLException {
    return new Job(
        row.getString(1),
        Job.State.valueOf(row.getString(2)),
        moment(row, 3),
        moment(row, 4),
        Store.fromJson(row.getString(5), JobSpec.class));
  }

  private static Batch batch(ResultSet row) throws SQLException {
    return new Batch(
        row.getString(1),
        row.getString(2),
        Batch.State.valueOf(row.getString(3)),
        row.getString(4),
        moment(row, 5),
        moment(row, 6),
        row.getLong(7),
        row.getLong(8));
  }

  private static Instant moment(ResultSet row, int column) throws SQLException {
    return Instant.ofEpochSecond(row.getLong(column) / 1000);
  }
}
