package dev.sandpiper.workspace.ledger;

import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ledger's record of one object's rows. */
public final class Entries {
  private static final String OWED = "(outcome IS NULL OR outcome = 'FAILED')";

  private final Database database;
  private final String object;

  /**
   * One row.
   *
   * @param marks one for each value that Sandpiper wrote there, or was about to
   * @param run the last to take the row
   * @param outcome null while its values are staged
   */
  public record Entry(String id, long[] marks, long run, @Nullable Outcome outcome) {
    /** Whether a write is outstanding or was refused. */
    public boolean owed() {
      return outcome == null || outcome == Outcome.FAILED;
    }
  }

  Entries(Database database, String object) {
    this.database = database;
    this.object = object;
  }

  /** By Id. */
  public Map<String, Entry> among(List<String> ids) {
    return database
        .list(
            "SELECT e.id, marks, run, outcome FROM json_each(?) k CROSS JOIN entries e ON e.object = ? AND e.id = k.value",
            Entries::entry,
            Columns.json(ids),
            object)
        .stream()
        .collect(Collectors.toMap(Entry::id, entry -> entry, (one, same) -> one));
  }

  public void put(List<Entry> entries) {
    database.transaction(
        () ->
            database.insert(
                "INSERT OR REPLACE INTO entries VALUES *",
                5,
                entries.size(),
                i -> {
                  Entry entry = entries.get(i);
                  return new Object[] {
                    object, entry.id(), Columns.bytes(entry.marks()), entry.run(), entry.outcome()
                  };
                }));
  }

  public void settle(List<String> ids, long run, Outcome outcome) {
    database.update(
        "INSERT INTO entries SELECT ?, value, x'', ?, ? FROM json_each(?) WHERE 1 ON CONFLICT DO UPDATE SET run = excluded.run, outcome = excluded.outcome",
        object,
        run,
        outcome,
        Columns.json(ids));
  }

  /** The Ids of the next rows that some run has left unmasked. */
  public List<String> owedAfter(String id, int most) {
    return database.list(
        "SELECT id FROM entries INDEXED BY entries_owed WHERE object = ? AND id > ? AND "
            + OWED
            + " ORDER BY id LIMIT ?",
        row -> row.getString(1),
        object,
        id,
        most);
  }

  /** Takes rows out of every run's account, as those that are gone must be. Their marks stay. */
  public void writeOff(List<String> ids) {
    database.update(
        "UPDATE entries SET run = 0, outcome = ? WHERE object = ? AND id IN (SELECT value FROM json_each(?))",
        Outcome.UNCHANGED,
        object,
        Columns.json(ids));
  }

  /** How many rows that run has brought to each outcome. */
  public Map<Outcome, Long> outcomes(long run) {
    return database
        .list(
            "SELECT outcome, count(*) FROM entries WHERE object = ? AND run = ? AND outcome IS NOT NULL GROUP BY outcome",
            row -> Map.entry(Outcome.valueOf(row.getString(1)), row.getLong(2)),
            object,
            run)
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private static Entry entry(ResultSet row) throws SQLException {
    String outcome = row.getString(4);
    return new Entry(
        row.getString(1),
        Columns.longs(row, 2),
        row.getLong(3),
        outcome == null ? null : Outcome.valueOf(outcome));
  }
}
