package dev.sandpiper.workspace.run;

import dev.sandpiper.model.Finding;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;

/** Reads the workspace's runs, whichever process started them. */
public final class RunStore {
  private static final String PURGED = "The text has been purged.";

  private static final String PROBLEMS =
      """
      FROM run_problems WHERE run = ? AND object = ? AND outcome = ? AND code = ? AND fields = ?
        AND instr(lower(concat_ws(' ', position, key, message)), lower(?))""";

  private static final String NO_STEP = "FROM runs WHERE id NOT IN (SELECT run FROM step_runs)";

  private final Database database;
  private final Workspace workspace;
  private final Clock clock;

  public RunStore(Database database, Workspace workspace, Clock clock) {
    this.database = database;
    this.workspace = workspace;
    this.clock = clock;
  }

  /**
   * Records a new run, which counts as running until the recorder is closed or its process ends.
   */
  public RunRecorder start(RunOrder order) {
    // In one transaction, so that nobody sees the run before its lock.
    return database.transaction(
        () ->
            reopen(
                database.number(
                    "INSERT INTO runs (run_order, status, started) VALUES (?, ?, ?) RETURNING id",
                    Columns.json(order),
                    RunStatus.RUNNING,
                    clock.instant())));
  }

  /** Carries on recording a run that had ended. */
  public RunRecorder reopen(long id) {
    Lock lock =
        workspace
            .tryLock(lockName(id))
            .orElseThrow(() -> new RefusedException("Run " + id + " is still running."));
    return new RunRecorder(database, id, lock, clock);
  }

  /** Newest first. */
  public List<Run> list() {
    return database.list("SELECT id FROM runs ORDER BY id DESC", row -> row.getLong(1)).stream()
        .map(this::get)
        .toList();
  }

  /** Newest first, with each job as one run. */
  public List<Run> withoutSteps() {
    return database
        .list("SELECT id " + NO_STEP + " ORDER BY id DESC", row -> row.getLong(1))
        .stream()
        .map(this::get)
        .toList();
  }

  /**
   * @param name a run's number, or {@code last}
   */
  public Run named(String name) {
    long id =
        name.equalsIgnoreCase("last")
            ? database.number("SELECT max(id) " + NO_STEP)
            : database.number("SELECT id FROM runs WHERE id = ?", name);
    if (id == 0) {
      throw new RefusedException("There is no run " + name + ". `sandpiper runs` lists them.");
    }
    return get(id);
  }

  public Run get(long id) {
    if (database.number("SELECT 1 FROM runs WHERE id = ? AND status = ?", id, RunStatus.RUNNING)
        == 1) {
      database.transaction(() -> noticeCrash(id));
    }
    List<Run.Phase> phases =
        database.list("SELECT * FROM run_phases WHERE run = ? ORDER BY rowid", RunStore::phase, id);
    List<ObjectResult> objects =
        database.list(
            "SELECT * FROM run_objects WHERE run = ? ORDER BY position", RunStore::object, id);
    return database
        .first(
            "SELECT * FROM runs WHERE id = ?",
            row ->
                new Run(
                    id,
                    Columns.json(row, "run_order", RunOrder.class),
                    RunStatus.valueOf(row.getString("status")),
                    row.getString("message"),
                    row.getInt("percent"),
                    Columns.time(row, "started"),
                    Columns.timeOrNull(row, "finished"),
                    row.getLong("api_calls"),
                    phases,
                    objects,
                    List.of(Columns.json(row, "findings", Finding[].class))),
            id)
        .orElseThrow();
  }

  /** Asks a run to stop, in whichever process it is. */
  public void cancel(long id) {
    database.update("UPDATE runs SET cancelled = 1 WHERE id = ?", id);
  }

  /** The size of the texts that say why a run's rows failed, which may quote their values. */
  public long errorTextBytes(long id) {
    return database.number(
        "SELECT sum(octet_length(message)) FROM run_problems WHERE run = ? AND message <> ?",
        id,
        PURGED);
  }

  public void forgetErrorTexts(long id) {
    database.erase(
        () -> {
          database.update("UPDATE run_problems SET message = ? WHERE run = ?", PURGED, id);
          database.update(
              "UPDATE run_objects SET message = ? WHERE run = ? AND message <> ''", PURGED, id);
        });
  }

  public List<ReportSection> sections(long id) {
    return database.list(
        "SELECT section FROM run_sections WHERE run = ? ORDER BY rowid",
        row -> Columns.json(row, "section", ReportSection.class),
        id);
  }

  /** The run that this one takes back, if it is an undo. */
  public Optional<Long> undoneBy(long id) {
    return database.first("SELECT undone FROM undos WHERE run = ?", row -> row.getLong(1), id);
  }

  /** The latest undo of this run. */
  public Optional<Long> undoOf(long id) {
    return database.first(
        "SELECT run FROM undos WHERE undone = ? ORDER BY run DESC", row -> row.getLong(1), id);
  }

  public List<Sample> samples(long id) {
    return database.list(
        "SELECT * FROM run_samples WHERE run = ? ORDER BY time",
        row ->
            new Sample(
                Columns.time(row, "time"),
                row.getLong("rows_read"),
                row.getLong("rows_written"),
                row.getLong("api_calls")),
        id);
  }

  /** The most frequent first, but failures before the rows that were skipped for them. */
  public List<Cause> causes(long id) {
    return database.list(
        """
        SELECT object, outcome, code, fields, count(*) AS rows, min(message) AS example
        FROM run_problems WHERE run = ? GROUP BY object, outcome, code, fields
        ORDER BY outcome = 'SKIPPED', rows DESC, object""",
        row ->
            new Cause(
                row.getString("object"),
                Outcome.valueOf(row.getString("outcome")),
                row.getString("code"),
                fields(row),
                row.getLong("rows"),
                row.getString("example")),
        id);
  }

  /** What became of each cause from one run to another, those with new rows first. */
  public List<CauseChange> changes(long first, long second) {
    return database.list(
        """
        SELECT object, code, fields, sum(a > b) AS mended, sum(a AND b) AS remaining, sum(a < b) AS added, min(message) AS example
        FROM (
          SELECT object, code, fields, max(run = ?1) AS a, max(run = ?2) AS b, min(message) AS message
          FROM run_problems WHERE run IN (?1, ?2) GROUP BY object, code, fields, coalesce(key, position))
        GROUP BY object, code, fields ORDER BY added DESC, remaining DESC, mended DESC, object""",
        row ->
            new CauseChange(
                row.getString("object"),
                row.getString("code"),
                fields(row),
                row.getLong("mended"),
                row.getLong("remaining"),
                row.getLong("added"),
                row.getString("example")),
        first,
        second);
  }

  public long countProblems(long id, Cause cause, ProblemFilter filter) {
    return database.number(
        "SELECT count(*) " + PROBLEMS,
        id,
        cause.object(),
        cause.outcome(),
        cause.code(),
        Columns.json(cause.fields()),
        filter.text());
  }

  public List<ProblemRow> problems(long id, Cause cause, long offset, int limit) {
    return problems(id, cause, ProblemFilter.NONE, offset, limit);
  }

  public List<ProblemRow> problems(
      long id, Cause cause, ProblemFilter filter, long offset, int limit) {
    return database.list(
        "SELECT * "
            + PROBLEMS
            + " ORDER BY "
            + filter.order()
            + (filter.descending() ? " DESC" : "")
            + " LIMIT ? OFFSET ?",
        row ->
            new ProblemRow(
                cause.object(),
                row.getLong("position"),
                row.getString("key"),
                cause.outcome(),
                new RowError(cause.code(), row.getString("message"), cause.fields())),
        id,
        cause.object(),
        cause.outcome(),
        cause.code(),
        Columns.json(cause.fields()),
        filter.text(),
        limit,
        offset);
  }

  private void noticeCrash(long id) {
    if (!workspace.isLocked(lockName(id))) {
      database.update(
          """
          UPDATE runs SET status = ?, message = 'Its process ended before it had finished.',
            finished = coalesce((SELECT max(time) FROM run_samples WHERE run = id), started)
          WHERE id = ? AND status = ?""",
          RunStatus.STOPPED,
          id,
          RunStatus.RUNNING);
    }
  }

  private static String lockName(long id) {
    return "run-" + id;
  }

  private static List<String> fields(ResultSet row) throws SQLException {
    return List.of(Columns.json(row, "fields", String[].class));
  }

  private static Run.Phase phase(ResultSet row) throws SQLException {
    return new Run.Phase(
        row.getString("name"), Columns.time(row, "started"), Columns.timeOrNull(row, "finished"));
  }

  private static ObjectResult object(ResultSet row) throws SQLException {
    return new ObjectResult(
        row.getString("name"),
        Columns.json(row, "counts", Counts.class),
        Columns.timeOrNull(row, "started"),
        Columns.timeOrNull(row, "finished"),
        Columns.timeOrNull(row, "masked_till"),
        row.getString("message"));
  }
}
