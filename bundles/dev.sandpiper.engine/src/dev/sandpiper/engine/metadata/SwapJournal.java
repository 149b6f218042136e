package dev.sandpiper.engine.metadata;

import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.sql.Database;
import java.util.List;

/** What one metadata restore replaces. It is on disk before the deploy, and is the way back. */
final class SwapJournal implements AutoCloseable {
  private static final String TABLE =
      "CREATE TABLE swaps (type TEXT, name TEXT, former TEXT NOT NULL, sent TEXT NOT NULL, arrived TEXT, PRIMARY KEY (type, name))";

  private final Database database;

  SwapJournal(Workspace workspace, long run) {
    database = Database.open(workspace.dataFile("metadata-" + run + ".db"), List.of(TABLE));
  }

  void add(List<Swap> swaps) {
    database.transaction(
        () ->
            swaps.forEach(
                it ->
                    database.update(
                        "INSERT INTO swaps VALUES (?, ?, ?, ?, NULL)",
                        it.type(),
                        it.name(),
                        it.expected(),
                        it.wanted())));
  }

  /** An org may respell what it is sent, which an undo must not take for a later edit. */
  void arrived(Swap swap, String text) {
    database.update(
        "UPDATE swaps SET arrived = ? WHERE type = ? AND name = ?", text, swap.type(), swap.name());
  }

  List<Swap> forth() {
    return swaps("former, sent");
  }

  List<Swap> back() {
    return swaps("coalesce(arrived, sent), former");
  }

  @Override
  public void close() {
    database.close();
  }

  private List<Swap> swaps(String texts) {
    return database.list(
        "SELECT type, name, " + texts + " FROM swaps ORDER BY 1, 2",
        row -> new Swap(row.getString(1), row.getString(2), row.getString(3), row.getString(4)));
  }
}
