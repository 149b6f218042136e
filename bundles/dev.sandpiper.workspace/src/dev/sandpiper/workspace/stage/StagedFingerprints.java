package dev.sandpiper.workspace.stage;

import dev.sandpiper.workspace.ledger.Baseline;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.sql.Pages;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The fingerprints that were taken while a stage was filled, on their way to a ledger. */
public final class StagedFingerprints {
  private static final int PAGES_AT_ONCE = 50;

  private final Database database;

  private record Page(long number, long[] originals, long[] fakes) {}

  public StagedFingerprints(Stage stage) {
    database = stage.dataset().database();
  }

  public void add(long[] originals, long[] fakes) {
    database.update(
        "INSERT INTO _fingerprints (originals, fakes) VALUES (?, ?)",
        Columns.bytes(originals),
        Columns.bytes(fakes));
  }

  public void copyTo(Baseline baseline) {
    Stream<Page> pages =
        Pages.of(
            after ->
                database.list(
                    "SELECT * FROM _fingerprints WHERE number > ? ORDER BY number LIMIT ?",
                    row -> new Page(row.getLong(1), Columns.longs(row, 2), Columns.longs(row, 3)),
                    after,
                    PAGES_AT_ONCE),
            Page::number);
    pages.forEach(
        page -> baseline.add(LongStream.of(page.originals()), LongStream.of(page.fakes())));
  }
}
