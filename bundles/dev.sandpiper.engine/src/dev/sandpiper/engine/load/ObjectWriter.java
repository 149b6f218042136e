package dev.sandpiper.engine.load;

import dev.sandpiper.engine.shape.Fitting;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.template.MatchKey;
import dev.sandpiper.workspace.idmap.UndoImage;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.stage.Digests;
import dev.sandpiper.workspace.stage.StagedRow;
import dev.sandpiper.workspace.stage.StagedRows;
import java.time.Instant;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings the target's rows of one object into line with the stage. */
final class ObjectWriter {
  private static final int MOST_RESENDS = 20;

  private final Load load;
  private final ObjectLoad object;
  private final Outcomes outcomes;
  private final Updates updates;
  private final Runnable checkGoing;
  private final Optional<Field> sortBy;

  /**
   * @param checkGoing throws if the load is to stop
   */
  ObjectWriter(Load load, ObjectLoad object, Runnable checkGoing) {
    this.load = load;
    this.object = object;
    this.checkGoing = checkGoing;
    outcomes = new Outcomes(load, object);
    updates = new Updates(load, object, outcomes);
    sortBy = chosenOrder().or(() -> LockingParent.of(object.target(), object.mapping().staged()));
  }

  void writeLevel(int level) {
    Instant start = load.tracker().now();
    // Now too, so that the monitor sees the object begin.
    load.tracker().workedOn(object.name(), start);
    object.mapping().fitting().adoption().ifPresent(adoption -> adopt(adoption, level));
    if (object
        .matcher()
        .match(
            () -> object.rows().due(Write.Operation.INSERT, level, Optional.empty()),
            object::values)) {
      recount();
    }
    holdBack(level);
    update(
        object.rows().due(Write.Operation.UPDATE, level, sortBy),
        (row, field) -> !object.mapping().fitting().spares(row, field));
    for (int resends = 0; insert(level); resends++) {
      if (resends == MOST_RESENDS) {
        throw new StoppedException(
            "Calls keep failing to reach the org. Check the connection, then resume.");
      }
    }
    load.tracker().workedOn(object.name(), start);
  }

  /** The second pass: sets the lookups that close a cycle, now that both ends exist. */
  void writeDeferred() {
    update(
        object.rows().deferred().filter(row -> !lacksParent(row, true)),
        (row, field) ->
            row.parents().entrySet().stream()
                .anyMatch(
                    link -> link.getValue().deferred() && link.getKey().equalsIgnoreCase(field)));
  }

  /** The last pass: sets what had to wait for all other rows, such as an order's activation. */
  void finishLevel(int level) {
    Set<String> fields = object.mapping().fitting().lastFields();
    if (!fields.isEmpty()) {
      update(
          object.rows().due(Write.Operation.UPDATE, level, sortBy),
          (row, field) -> fields.contains(field));
    }
  }

  void deleteLevel(int level) {
    writeBare(Write.Operation.DELETE, level);
  }

  /** Returns whether rows are left that a lost call is proved not to have written. */
  private boolean insert(int level) {
    Stream<Outcomes.Planned> rows =
        StagedRows.ahead(
            object.rows().due(Write.Operation.INSERT, level, sortBy),
            row -> {
              Map<String, @Nullable String> values = object.values(row);
              Digests written = object.digests(values);
              values.values().removeIf(Objects::isNull);
              return new Outcomes.Planned(row, values, written, null);
            });
    if (write(Write.Operation.INSERT, rows.filter(planned -> !lacksParent(planned.row(), false)))) {
      return false;
    }
    boolean reopened = new LostInserts(load, object).settle();
    recount();
    return reopened;
  }

  /**
   * Settles the rows that the source's own configuration, such as SFDMU's, would not have written.
   */
  private void holdBack(int level) {
    MatchKey.Writes writes =
        load.notes().keys().stream()
            .filter(key -> key.object().equalsIgnoreCase(object.name()))
            .filter(key -> load.template().loading().key(object.name()).isEmpty())
            .map(MatchKey::writes)
            .min(Comparator.naturalOrder())
            .orElse(MatchKey.Writes.INSERTS_AND_UPDATES);
    if (writes == MatchKey.Writes.INSERTS_AND_UPDATES) {
      return;
    }
    if (writes == MatchKey.Writes.NOTHING) {
      object
          .rows()
          .due(Write.Operation.UPDATE, level, Optional.empty())
          .forEach(
              row -> load.stage().standFor(row.number(), Objects.requireNonNull(row.targetId())));
    }
    var absent =
        new RowError(
            "NOT_IN_TARGET",
            "It matches no row of the target, and the source's own configuration allows no insert.",
            List.of());
    object
        .rows()
        .due(Write.Operation.INSERT, level, Optional.empty())
        .forEach(row -> outcomes.fail(row, Outcome.SKIPPED, absent));
    outcomes.finish();
    recount();
  }

  private void adopt(Fitting.Adoption adoption, int level) {
    Optional<Field> parent =
        adoption.naturalKey().stream().findFirst().map(object.mapping().staged()::requireField);
    object
        .rows()
        .inChunks(object.rows().due(Write.Operation.INSERT, level, parent))
        .forEach(
            rows -> {
              checkGoing.run();
              adoption.adopt(rows, object::values);
              List<StagedRow> adopted =
                  object.rows().withKeys(rows.stream().map(StagedRow::key).toList());
              load.idMap()
                  .together(
                      () ->
                          adopted.forEach(
                              row ->
                                  Optional.ofNullable(row.targetId())
                                      .ifPresent(
                                          id ->
                                              load.idMap()
                                                  .adopt(object.section(), row.key(), id))));
            });
    recount();
  }

  private void update(Stream<StagedRow> rows, BiPredicate<StagedRow, String> fields) {
    write(
        Write.Operation.UPDATE,
        object
            .rows()
            .inChunks(rows.filter(row -> !lacksParent(row, false)))
            .flatMap(chunk -> updates.plan(chunk, fields)));
  }

  /** For the operations that take nothing but an Id. */
  void writeBare(Write.Operation operation, int level) {
    if (load.stage().aims().has(operation)) {
      write(
          operation,
          object
              .rows()
              .due(operation, level, sortBy)
              .map(row -> new Outcomes.Planned(row, Map.of(), Digests.UNKNOWN, UndoImage.EMPTY)));
    }
  }

  /** Returns whether every row was answered. */
  private boolean write(Write.Operation operation, Stream<Outcomes.Planned> rows) {
    Iterator<WriteRow> sent =
        rows.map(
                row -> {
                  checkGoing.run();
                  return outcomes.expect(row);
                })
            .iterator();
    if (sent.hasNext()) {
      long all = load.tracker().selected(object.name());
      var write =
          new Write(
              object.target(),
              operation,
              object.mapping().fields(),
              all,
              operation == Write.Operation.INSERT ? object.rows().dueCount() : all,
              load.template().writesFor(object.name()));
      load.org().write(write, sent, outcomes.journal(operation));
    }
    return outcomes.finish();
  }

  /** Gives the row its outcome if a parent that it needs in this pass is not in the target. */
  private boolean lacksParent(StagedRow row, boolean secondPass) {
    for (var link : row.parents().entrySet()) {
      StagedRow.Parent parent = link.getValue();
      if (parent.targetId() == null && parent.deferred() == secondPass) {
        String cause =
            parent.object()
                + " row "
                + parent.position()
                + " ("
                + link.getKey()
                + ") was not loaded";
        outcomes.fail(
            row,
            secondPass ? Outcome.FAILED : Outcome.SKIPPED,
            new RowError(
                "PARENT_NOT_LOADED",
                cause + (secondPass ? ", so the row is in the target without that link." : "."),
                List.of(link.getKey())));
        return true;
      }
    }
    return false;
  }

  private void recount() {
    load.tracker().recount(object.name(), load.stage().counts(object.name()));
  }

  private Optional<Field> chosenOrder() {
    return load.template().loading().sortBy().entrySet().stream()
        .filter(choice -> choice.getKey().equalsIgnoreCase(object.name()))
        .map(choice -> object.mapping().staged().requireField(choice.getValue()))
        .findFirst();
  }
}
