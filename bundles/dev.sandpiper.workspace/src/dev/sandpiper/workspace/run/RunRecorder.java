package dev.sandpiper.workspace.run;

import dev.sandpiper.model.Finding;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes down one run's course, for the task monitor and for reports. */
public final class RunRecorder implements AutoCloseable {
  private final Database database;
  private final long id;
  private final Lock lock;
  private final Clock clock;

  RunRecorder(Database database, long id, Lock lock, Clock clock) {
    this.database = database;
    this.id = id;
    this.lock = lock;
    this.clock = clock;
    database.update(
        "UPDATE runs SET status = ?, message = '', finished = NULL, cancelled = 0 WHERE id = ?",
        RunStatus.RUNNING,
        id);
    // The phase in which a process died ended with its last sign of life.
    database.update(
        "UPDATE run_phases SET finished = (SELECT max(time) FROM run_samples WHERE run = ?1) WHERE run = ?1 AND finished IS NULL",
        id);
  }

  public long id() {
    return id;
  }

  /** Ends the phase that was going on, and begins this one. */
  public void phase(String name) {
    database.transaction(
        () -> {
          endPhase();
          database.update(
              "INSERT INTO run_phases VALUES (?, ?, ?, NULL)", id, name, clock.instant());
        });
  }

  /** Returns whether somebody has asked the run to stop. */
  public boolean heartbeat(
      String activity, int percent, long rowsRead, long rowsWritten, long apiCalls) {
    return database.transaction(
        () -> {
          database.update(
              "INSERT INTO run_samples VALUES (?, ?, ?, ?, ?)",
              id,
              clock.instant(),
              rowsRead,
              rowsWritten,
              apiCalls);
          return database.number(
                  "UPDATE runs SET message = ?, percent = ?, api_calls = ? WHERE id = ? RETURNING cancelled",
                  activity,
                  percent,
                  apiCalls,
                  id)
              == 1;
        });
  }

  /** Lists the run's objects in this order, with their counts. */
  public void counts(Map<String, Counts> byObject) {
    database.transaction(
        () -> {
          int position = 0;
          for (var entry : byObject.entrySet()) {
            database.update(
                """
                INSERT INTO run_objects (run, name, position, counts) VALUES (?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET position = excluded.position, counts = excluded.counts""",
                id,
                entry.getKey(),
                position++,
                Columns.json(entry.getValue()));
          }
        });
  }

  /** Extends the time that an object took to cover a piece of work that has just ended. */
  public void workedOn(String object, Instant since) {
    database.update(
        "UPDATE run_objects SET started = coalesce(started, ?), finished = ? WHERE run = ? AND name = ?",
        since,
        clock.instant(),
        id,
        object);
  }

  public void maskedTill(String object, Instant till) {
    database.update(
        "UPDATE run_objects SET masked_till = ? WHERE run = ? AND name = ?", till, id, object);
  }

  /** Adds a section to the run's report, in place of one that has its title. */
  public void section(ReportSection section) {
    database.update(
        "INSERT INTO run_sections VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET section = excluded.section",
        id,
        section.title(),
        Columns.json(section));
  }

  /** Marks this run as the undo of another. */
  public void undoes(long other) {
    database.update("INSERT OR IGNORE INTO undos VALUES (?, ?)", id, other);
  }

  public void findings(List<Finding> all) {
    database.update("UPDATE runs SET findings = ? WHERE id = ?", Columns.json(all), id);
  }

  /** Replaces the run's problem rows, which outlive its stage. */
  public void problems(Stream<ProblemRow> rows) {
    database.transaction(
        () -> {
          database.update("DELETE FROM run_problems WHERE run = ?", id);
          rows.forEach(
              row ->
                  database.update(
                      "INSERT INTO run_problems VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                      id,
                      row.object(),
                      row.outcome(),
                      row.error().code(),
                      Columns.json(row.error().fields()),
                      row.position(),
                      row.key(),
                      row.error().message()));
          database.update(
              """
              UPDATE run_objects SET message = coalesce((
                SELECT code || ': ' || min(p.message) FROM run_problems p WHERE p.run = ?1 AND object = name
                GROUP BY code ORDER BY count(*) DESC LIMIT 1), '')
              WHERE run = ?1""",
              id);
        });
  }

  public void end(RunStatus status, String message) {
    database.transaction(
        () -> {
          endPhase();
          database.update(
              "UPDATE runs SET status = ?, message = ?, finished = ? WHERE id = ?",
              status,
              message,
              clock.instant(),
              id);
        });
  }

  @Override
  public void close() {
    lock.close();
  }

  private void endPhase() {
    database.update(
        "UPDATE run_phases SET finished = ? WHERE run = ? AND finished IS NULL",
        clock.instant(),
        id);
  }
}
