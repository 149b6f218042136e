package dev.sandpiper.workspace.ledger;

import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.sql.Pages;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/**
 * A set of fingerprints on disk. They are random, so putting each few in place would rewrite all
 * pages again and again. Instead they queue up, and are sorted in together before the next look.
 */
final class FingerprintSet {
  private static final int SHELF_BITS = 14;
  private static final int MOST_SORTED_AT_ONCE = 2_000_000;

  private final Database database;
  private final int role;

  private record Arrival(long number, long[] fingerprints) {}

  FingerprintSet(Database database, int role) {
    this.database = database;
    this.role = role;
  }

  void add(long[] fingerprints) {
    if (fingerprints.length > 0) {
      database.update(
          "INSERT INTO arrivals (role, fingerprints) VALUES (?, ?)",
          role,
          Columns.bytes(fingerprints));
    }
  }

  long size() {
    shelveArrivals();
    return database.number("SELECT sum(length(fingerprints)) FROM shelves WHERE role = ?", role)
        / Long.BYTES;
  }

  boolean contains(long fingerprint) {
    shelveArrivals();
    return Arrays.binarySearch(shelf(shelfOf(fingerprint)), fingerprint) >= 0;
  }

  void forEach(LongConsumer action) {
    shelveArrivals();
    for (long shelf :
        database.list("SELECT shelf FROM shelves WHERE role = ?", row -> row.getLong(1), role)) {
      LongStream.of(shelf(shelf)).forEach(action);
    }
  }

  private long[] shelf(long shelf) {
    return database
        .first(
            "SELECT fingerprints FROM shelves WHERE role = ? AND shelf = ?",
            row -> Columns.longs(row, 1),
            role,
            shelf)
        .orElse(new long[0]);
  }

  private void shelveArrivals() {
    if (database.number("SELECT EXISTS (SELECT 1 FROM arrivals WHERE role = ?)", role) == 0) {
      return;
    }
    database.transaction(
        () -> {
          database.script("CREATE TEMP TABLE pieces (shelf INTEGER, fingerprints BLOB)");
          cutArrivalsIntoPieces();
          database.script("CREATE INDEX temp.pieces_by_shelf ON pieces (shelf)");
          database
              .list("SELECT DISTINCT shelf FROM pieces", row -> row.getLong(1))
              .forEach(this::restock);
          database.script("DROP TABLE pieces");
          database.update("DELETE FROM arrivals WHERE role = ?", role);
        });
  }

  private void cutArrivalsIntoPieces() {
    Iterator<Arrival> arrivals =
        Pages.of(
                after ->
                    database.list(
                        "SELECT number, fingerprints FROM arrivals WHERE role = ? AND number > ? ORDER BY number LIMIT 10",
                        row -> new Arrival(row.getLong(1), Columns.longs(row, 2)),
                        role,
                        after),
                Arrival::number)
            .iterator();
    while (arrivals.hasNext()) {
      List<long[]> some = new ArrayList<>();
      for (long count = 0; count < MOST_SORTED_AT_ONCE && arrivals.hasNext(); ) {
        long[] next = arrivals.next().fingerprints();
        some.add(next);
        count += next.length;
      }
      long[] sorted = sortedSet(some);
      for (int from = 0, to = 1; from < sorted.length; to++) {
        if (to == sorted.length || shelfOf(sorted[to]) != shelfOf(sorted[from])) {
          database.update(
              "INSERT INTO pieces VALUES (?, ?)",
              shelfOf(sorted[from]),
              Columns.bytes(Arrays.copyOfRange(sorted, from, to)));
          from = to;
        }
      }
    }
  }

  private void restock(long shelf) {
    List<long[]> parts =
        database.list(
            "SELECT fingerprints FROM pieces WHERE shelf = ?", row -> Columns.longs(row, 1), shelf);
    parts.add(shelf(shelf));
    database.update(
        "INSERT OR REPLACE INTO shelves VALUES (?, ?, ?)",
        role,
        shelf,
        Columns.bytes(sortedSet(parts)));
  }

  private static long shelfOf(long fingerprint) {
    return fingerprint >> (Long.SIZE - SHELF_BITS);
  }

  private static long[] sortedSet(List<long[]> parts) {
    var joined = LongBuffer.allocate(parts.stream().mapToInt(part -> part.length).sum());
    parts.forEach(joined::put);
    long[] all = joined.array();
    Arrays.sort(all);
    int kept = 0;
    for (long fingerprint : all) {
      if (kept == 0 || all[kept - 1] != fingerprint) {
        all[kept++] = fingerprint;
      }
    }
    return Arrays.copyOf(all, kept);
  }
}
