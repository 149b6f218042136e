package dev.sandpiper.practice.store;

import java.util.HashMap;
import java.util.Map;

/**
 * Named numbers that commit and roll back with the rows, yet are written once a transaction and not
 * once a row.
 */
public final class Counters {
  private final Sqlite sql;
  private final Map<String, long[]> held = new HashMap<>();

  Counters(Sqlite sql) {
    this.sql = sql;
  }

  /** The last committed value. */
  public static long read(Sqlite sql, String name) {
    return sql.firstOf(
            "_counter", "SELECT value FROM _counter WHERE name = ?", row -> row.getLong(1), name)
        .orElse(0L);
  }

  /** Returns the new value. */
  public long add(String name, long amount) {
    long[] value = held.get(name);
    if (value == null) {
      value = new long[] {read(sql, name)};
      held.put(name, value);
    }
    value[0] += amount;
    return value[0];
  }

  void flush() {
    held.forEach(
        (name, value) -> sql.update("REPLACE INTO _counter VALUES (?, ?)", name, value[0]));
    held.clear();
  }

  void discard() {
    held.clear();
  }
}
