package dev.sandpiper.engine.diff;

import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.snapshot.BinListing;
import dev.sandpiper.engine.snapshot.Deletion;
import dev.sandpiper.engine.snapshot.Picked;
import dev.sandpiper.engine.snapshot.Sight;
import dev.sandpiper.engine.snapshot.Snapshot;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.workspace.catalogue.Provenance;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Finds what differs between a snapshot and an org or another snapshot. It writes to neither. */
public final class Comparison {
  private final Snapshot from;
  private final QueryableSource to;
  private final Schema laterSchema;
  private final List<Finding> findings = new ArrayList<>();

  /**
   * @param to an org or a {@link Snapshot}
   */
  public Comparison(Snapshot from, QueryableSource to, Schema laterSchema) {
    this.from = from;
    this.to = to instanceof Snapshot ? to : Sight.widest(to, laterSchema);
    this.laterSchema = laterSchema;
    from.findings().stream()
        .filter(it -> it.severity() != Finding.Severity.NOTE)
        .forEach(
            it -> findings.add(Finding.note(it.code(), it.subject(), it.rows(), it.message())));
  }

  /**
   * @param objects none for all that the snapshot holds
   */
  public Diff run(List<String> objects, Progress progress) {
    List<ObjectType> asked =
        objects.isEmpty()
            ? from.schema().objects()
            : objects.stream().map(from.schema()::requireObject).distinct().toList();
    Database database = Database.temporary(List.of(Columns.script(Comparison.class, "diff.sql")));
    // Ids arrive in no order, and each goes into an index.
    database.script("PRAGMA cache_size = -32000");
    return Planner.closingOnFailure(
        database::close,
        () -> {
          Schema compared = compare(database, asked, progress);
          nameUsers(database);
          return new Diff(database, compared, findings);
        });
  }

  private Schema compare(Database database, List<ObjectType> asked, Progress progress) {
    progress.report("Counting rows", 0, Progress.UNKNOWN);
    Map<String, Long> earlierRows = from.count(asked);
    List<ObjectType> shared =
        asked.stream()
            .filter(object -> isShared(object, earlierRows.getOrDefault(object.name(), 0L)))
            .toList();
    Map<String, Long> laterRows =
        to.count(shared.stream().map(object -> laterSchema.requireObject(object.name())).toList());
    Provenance later = to instanceof Snapshot snapshot ? snapshot.provenance() : null;
    Predicate<ObjectType> whole =
        later == null ? Sight.wholly(to, laterSchema) : object -> later.holdsAllOf(object.name());
    var sameness =
        new Sameness(
            from.provenance().exportEncoding(), later == null ? null : later.exportEncoding());
    List<ObjectType> compared = new ArrayList<>();
    for (ObjectType object : shared) {
      if (Sight.isBlindTo(to, object)) {
        noteNotCompared(object, earlierRows.getOrDefault(object.name(), 0L));
        continue;
      }
      ObjectType counterpart = laterSchema.requireObject(object.name());
      var comparison = new ObjectComparison(database, from, object, counterpart, sameness);
      compared.add(comparison.compared());
      long rows = laterRows.getOrDefault(object.name(), 0L);
      if (rows > 0 || earlierRows.containsKey(object.name())) {
        noteLostFields(object, counterpart);

        if (comparison.run(
            to,
            earlierRows.getOrDefault(object.name(), 0L),
            rows,
            whole.test(object) ? Change.DELETED : Change.UNSEEN,
            progress)) {
          database.transaction(() -> explainMissing(database, object.name(), counterpart));
        }
      }
    }
    long unseen = database.number("SELECT count(*) FROM rows WHERE change = 'UNSEEN'");
    if (unseen > 0) {
      findings.add(
          Finding.note(
              "rows-unseen",
              "",
              unseen,
              later == null
                  ? "Some rows are neither in the org nor in its recycle bin, but this user lacks View All Data or Query All Files, so they do not count as deleted."
                  : "Some rows are not in the later snapshot, but it does not hold all rows, so they do not count as deleted."));
    }
    return new Schema(compared);
  }

  private boolean isShared(ObjectType object, long rows) {
    boolean shared =
        object.field(Field.ID).isPresent()
            && laterSchema
                .object(object.name())
                .filter(it -> it.is(ObjectFlag.QUERYABLE) && it.field(Field.ID).isPresent())
                .isPresent();
    if (!shared) {
      noteNotCompared(object, rows);
    }
    return shared;
  }

  private void noteNotCompared(ObjectType object, long rows) {
    if (rows > 0) {
      findings.add(
          Finding.note(
              "object-not-compared",
              object.name(),
              rows,
              object.name()
                  + " is not compared: the later side does not show it, or it has no Ids."));
    }
  }

  private void noteLostFields(ObjectType earlier, ObjectType later) {
    List<String> lost =
        earlier.fields().stream()
            .filter(field -> Sameness.isData(field) && later.field(field.name()).isEmpty())
            .map(Field::name)
            .toList();
    if (!lost.isEmpty()) {
      findings.add(
          Finding.note(
              "fields-not-compared",
              earlier.name(),
              0,
              "The later side lacks or hides these fields of "
                  + earlier.name()
                  + ", which are not compared: "
                  + String.join(", ", lost)
                  + "."));
    }
  }

  private void explainMissing(Database database, String object, ObjectType later) {
    Consumer<Deletion> explain =
        deletion ->
            database.update(
                "UPDATE rows SET change = ?, user_id = ?, time = ?, in_bin = ?, heir = ? WHERE id = ? AND object = ? AND change IN ('DELETED', 'UNSEEN')",
                (deletion.mergedInto() == null ? Change.DELETED : Change.MERGED).name(),
                deletion.userId(),
                deletion.time(),
                !(to instanceof Snapshot),
                deletion.mergedInto(),
                deletion.id(),
                object);
    if (to instanceof Snapshot snapshot) {
      snapshot.deletions(later, explain);
    } else {
      Deletion.read(to, later, explain);
      var bin = new BinListing(to, laterSchema);
      Missing.pages(database, object, "in_bin")
          .forEach(
              ids ->
                  database.update(
                      "UPDATE rows SET in_bin = 0 WHERE id IN (SELECT value FROM json_each(?))",
                      Columns.json(bin.emptied(later, ids))));
    }
  }

  private void nameUsers(Database database) {
    database.script(
        "INSERT INTO users (id) SELECT DISTINCT user_id FROM rows WHERE user_id IS NOT NULL");
    List<String> ids = database.list("SELECT id FROM users", row -> row.getString(1));
    laterSchema
        .object("User")
        .filter(users -> !ids.isEmpty() && users.field(Field.ID).isPresent())
        .ifPresent(
            users -> {
              var names = new Picked(users, List.of("FirstName", "LastName", "Username"));
              to.query(
                  Query.of(users, names.list()).among(users.requireField(Field.ID), ids),
                  row ->
                      database.update(
                          "UPDATE users SET name = nullif(concat_ws(' ', ?, ?), ''), username = ? WHERE id = ?",
                          names.of(row, "FirstName"),
                          names.of(row, "LastName"),
                          names.of(row, "Username"),
                          row.key()));
            });
  }
}
