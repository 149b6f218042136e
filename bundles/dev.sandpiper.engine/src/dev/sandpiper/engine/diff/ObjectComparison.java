package dev.sandpiper.engine.diff;

import dev.sandpiper.engine.snapshot.Picked;
import dev.sandpiper.engine.snapshot.Snapshot;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Compares one object: the later side streams by, and each page is looked up in the earlier one.
 */
final class ObjectComparison {

  private static final int IDS_IN_A_PAGE = 5_000;

  private final Database database;
  private final Snapshot from;
  private final ObjectType earlier;
  private final ObjectType later;
  private final Sameness sameness;
  private final List<Field> compared;
  private final String earlierName;
  private final String laterName;
  private final Picked old;
  private final Picked now;
  private long same;
  private long found;
  private long read;

  ObjectComparison(
      Database database, Snapshot from, ObjectType earlier, ObjectType later, Sameness sameness) {
    this.database = database;
    this.from = from;
    this.earlier = earlier;
    this.later = later;
    this.sameness = sameness;
    compared =
        later.fields().stream()
            .filter(field -> Sameness.isData(field) && earlier.field(field.name()).isPresent())
            .toList();
    earlierName = Picked.nameField(earlier);
    laterName = Picked.nameField(later);
    List<String> names = compared.stream().map(Field::name).toList();
    old = new Picked(earlier, names);
    now =
        new Picked(
            later,
            Stream.of(names, Sameness.STAMPS, List.of(laterName))
                .flatMap(Collection::stream)
                .toList());
  }

  ObjectType compared() {
    return earlier.withFields(compared);
  }

  /**
   * Records the rows that differ.
   *
   * @param earlierRows as counted before; {@code laterRows} likewise
   * @param missing what a row is that the later side lacks, for all that is known yet
   * @return whether any is missing
   */
  boolean run(
      QueryableSource to, long earlierRows, long laterRows, Change missing, Progress progress) {
    database.script("DELETE FROM seen");
    if (laterRows > 0) {
      inPages(
          rows -> to.read(later, now.list(), rows),
          Dataset.pageRows(later.withFields(now.list())),
          page -> {
            compare(page);
            read += page.size();
            progress.report("Comparing " + later.name(), read, laterRows);
            progress.checkCancelled();
          });
    }
    database.update("INSERT INTO objects VALUES (?, ?)", earlier.name(), same);
    if (found == earlierRows) {
      return false;
    }
    var name = new Picked(earlier, List.of(earlierName));
    inPages(
        rows -> from.read(earlier, name.list(), rows),
        IDS_IN_A_PAGE,
        page -> {
          progress.checkCancelled();
          Set<String> unseen =
              Set.copyOf(
                  database.list(
                      "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM seen WHERE id = value)",
                      row -> row.getString(1),
                      Columns.json(page.stream().map(Row::key).toList())));
          page.stream()
              .filter(row -> unseen.contains(row.key()))
              .forEach(
                  row ->
                      database.update(
                          "INSERT INTO rows (object, id, change, name) VALUES (?, ?, ?, ?)",
                          earlier.name(),
                          row.key(),
                          missing.name(),
                          name.of(row, earlierName)));
        });
    return true;
  }

  private void inPages(Consumer<Consumer<Row>> source, int size, Consumer<List<Row>> work) {
    List<Row> page = new ArrayList<>();
    Runnable flush =
        () -> {
          database.transaction(() -> work.accept(page));
          page.clear();
        };
    source.accept(
        row -> {
          if (row.key() != null && page.add(row) && page.size() == size) {
            flush.run();
          }
        });
    flush.run();
  }

  private void compare(List<Row> page) {
    Map<String, Row> before = new HashMap<>();
    from.query(
        Query.of(earlier, old.list())
            .among(earlier.requireField(Field.ID), page.stream().map(Row::key).toList()),
        row -> before.put(row.key(), row));
    found +=
        database.update(
            "INSERT OR IGNORE INTO seen SELECT value FROM json_each(?)",
            Columns.json(before.keySet()));
    for (Row row : page) {
      Row was = before.get(row.key());
      if (was != null) {
        compare(was, row);
      } else if (from.provenance().holdsAllOf(earlier.name()) || isNewer(row)) {
        record(row, Change.ADDED, "Created");
      }
    }
  }

  /** An older row that a partial snapshot lacks was only not selected. */
  private boolean isNewer(Row row) {
    String created = now.of(row, "CreatedDate");
    return created != null
        && Instant.parse(created).getEpochSecond() >= from.provenance().taken().getEpochSecond();
  }

  private void compare(Row was, Row row) {
    long number = 0;
    // Both sides' rows begin with the compared fields, in one order.
    for (int i = 0; i < compared.size(); i++) {
      Field field = compared.get(i);
      String one = was.values().get(i);
      String other = row.values().get(i);
      if (!sameness.same(field.type(), one, other) && isRead(was, field) && isRead(row, field)) {
        number = number == 0 ? record(row, Change.CHANGED, "LastModified") : number;
        database.update("INSERT INTO cells VALUES (?, ?, ?, ?)", number, field.name(), one, other);
      }
    }
    same += number == 0 ? 1 : 0;
  }

  /** A value that could not be read is not a blank. */
  private static boolean isRead(Row row, Field field) {
    RowError error = row.error();
    return error == null || error.fields().stream().noneMatch(field::named);
  }

  private long record(Row row, Change change, String stamp) {
    return database.number(
        "INSERT INTO rows (object, id, change, name, user_id, time) VALUES (?, ?, ?, ?, ?, ?) RETURNING number",
        earlier.name(),
        row.key(),
        change.name(),
        now.of(row, laterName),
        now.of(row, stamp + "ById"),
        now.of(row, stamp + "Date"));
  }
}
