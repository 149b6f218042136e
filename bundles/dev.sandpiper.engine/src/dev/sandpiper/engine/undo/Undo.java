package dev.sandpiper.engine.undo;

import dev.sandpiper.engine.load.OrgTexts;
import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.run.Tracker;
import dev.sandpiper.engine.shape.Removals;
import dev.sandpiper.engine.target.Edits;
import dev.sandpiper.engine.target.Stored;
import dev.sandpiper.engine.target.TargetRow;
import dev.sandpiper.mask.MaskKey;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.org.Journal;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteResult;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.idmap.RowWrite;
import dev.sandpiper.workspace.idmap.UndoList;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.ProblemRow;
import dev.sandpiper.workspace.run.Run;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes back what one run wrote, as far as that destroys nobody's later work. */
public final class Undo {
  private final Org org;
  private final Schema schema;
  private final IdMap idMap;
  private final MaskKey key;
  private final Template template;
  private final Tracker tracker;
  private final UndoList list;
  private final Removals removals;
  private final long run;
  private final boolean masked;

  public Undo(
      Destination.ToOrg target,
      IdMap idMap,
      MaskKey key,
      Run undone,
      Template template,
      Tracker tracker) {
    org = target.session().org();
    schema = target.schema();
    this.idMap = idMap;
    this.key = key;
    run = undone.id();
    masked = undone.order().masked();
    this.template = template;
    this.tracker = tracker;
    list = idMap.undoList(run);
    removals = new Removals(org, schema);
  }

  /** The rows that are still to be taken back, by object. */
  public Map<String, Long> rows() {
    return list.rows();
  }

  /** The rows that stay as the run left them, and why. */
  public Stream<ProblemRow> left() {
    return list.left();
  }

  /** Values go back before rows are deleted, so that no surviving row still points at those. */
  public void perform() {
    List<UndoList.Step> steps = list.steps();
    List<UndoList.Step> additions = doing(steps, Write.Operation.INSERT, Write.Operation.UNDELETE);
    List<UndoList.Step> deletions = doing(steps, Write.Operation.DELETE);
    try {
      steps.stream().filter(step -> !deletions.contains(step)).forEach(this::inspect);
      deletions.forEach(step -> write(step, Write.Operation.UNDELETE, Outcome.INSERTED));
      doing(steps, Write.Operation.UPDATE)
          .forEach(step -> write(step, Write.Operation.UPDATE, Outcome.UPDATED));
      new GainedChildren(org, schema, list, tracker).spareParents(additions);
      additions.forEach(this::unlock);
      additions.forEach(this::remove);
      // In a cycle some parent comes before a child that forbids its deletion.
      additions.stream().filter(list::retryFailed).forEach(this::remove);
    } finally {
      list.unmap();
    }
  }

  /** Looks at every row before any is changed, as the undo's own work would pass for an edit. */
  private void inspect(UndoList.Step step) {
    tracker.report("Looking for edits to " + step.object(), 0, Progress.UNKNOWN);
    var edits = new Edits(org, schema.requireObject(step.object()), idMap, key);
    list.pages(step)
        .forEach(
            writes -> {
              tracker.checkCancelled();
              Map<String, TargetRow> current =
                  edits.read(writes.stream().map(RowWrite::targetId).toList());
              Map<String, RowWrite> latest = idMap.writes().latest(current.keySet());
              idMap.together(
                  () ->
                      writes.forEach(
                          write -> {
                            TargetRow row = current.get(write.targetId());
                            if (row == null
                                ? write.operation() != Write.Operation.UPDATE
                                : isBack(write, row, step)) {
                              list.undone(write.number());
                              tracker.count(step.object(), null, Outcome.UNCHANGED);
                            } else {
                              obstacle(
                                      write,
                                      row,
                                      latest.getOrDefault(write.targetId(), write),
                                      edits)
                                  .or(
                                      () ->
                                          Removals.obstacle(step.object())
                                              .filter(
                                                  any ->
                                                      write.operation() == Write.Operation.INSERT))
                                  .ifPresent(
                                      why -> list.leave(write.number(), Outcome.SKIPPED, why));
                            }
                          }));
            });
  }

  private boolean isBack(RowWrite write, TargetRow row, UndoList.Step step) {
    ObjectType object = schema.requireObject(step.object());
    return write.operation() == Write.Operation.UPDATE
        && write.image().withheld().isEmpty()
        && write.image().values().entrySet().stream()
            .allMatch(
                old ->
                    object
                        .field(old.getKey())
                        .map(field -> Stored.same(field, old.getValue(), row.get(field)))
                        .orElse(true));
  }

  private Optional<RowError> obstacle(
      RowWrite write, @Nullable TargetRow row, RowWrite latest, Edits edits) {
    if (row == null) {
      return Optional.of(
          new RowError(
              "ENTITY_IS_DELETED", "It has been deleted since the run updated it.", List.of()));
    }
    if (latest.run() != run) {
      return Optional.of(
          new RowError(
              "WRITTEN_SINCE", "Run " + latest.run() + " has written to it since.", List.of()));
    }
    if (edits.since(write, row)) {
      return Optional.of(
          new RowError("EDITED_SINCE", "It has been edited since the run wrote it.", List.of()));
    }
    return write.operation() == Write.Operation.UPDATE && !write.image().withheld().isEmpty()
        ? Optional.of(
            new RowError(
                "OLD_VALUE_NOT_KEPT",
                "The run could not keep its old values.",
                write.image().withheld().stream().sorted().toList()))
        : Optional.empty();
  }

  private void write(UndoList.Step step, Write.Operation operation, Outcome outcome) {
    send(
        step,
        schema.requireObject(step.object()),
        operation,
        list.pages(step)
            .flatMap(List::stream)
            .map(write -> new WriteRow(write.number(), write.targetId(), write.image().values())),
        result -> settle(step, result.number(), result, outcome));
  }

  /** Should the org refuse this, it refuses the delete too, and says why then. */
  private void unlock(UndoList.Step step) {
    ObjectType object = schema.requireObject(step.object());
    Map<String, @Nullable String> values = removals.unlocking(object);
    if (!values.isEmpty()) {
      send(
          step,
          object,
          Write.Operation.UPDATE,
          list.pages(step)
              .flatMap(List::stream)
              .map(write -> new WriteRow(write.number(), write.targetId(), values)),
          result -> {});
    }
  }

  private void remove(UndoList.Step step) {
    ObjectType object = schema.requireObject(step.object());
    if (!Removals.isPart(object)) {
      write(step, Write.Operation.DELETE, Outcome.DELETED);
      return;
    }
    Map<String, Long> numbers =
        list.pages(step)
            .flatMap(List::stream)
            .collect(Collectors.toMap(RowWrite::targetId, RowWrite::number));
    List<Map.Entry<String, List<String>>> wholes =
        List.copyOf(
            removals
                .wholes(
                    object,
                    numbers.keySet(),
                    (id, why) ->
                        list.leave(Objects.requireNonNull(numbers.get(id)), Outcome.SKIPPED, why))
                .entrySet());
    send(
        step,
        removals.whole(),
        Write.Operation.DELETE,
        IntStream.range(0, wholes.size())
            .mapToObj(i -> new WriteRow(i, wholes.get(i).getKey(), Map.of())),
        result ->
            wholes
                .get((int) result.number())
                .getValue()
                .forEach(
                    id ->
                        settle(
                            step,
                            Objects.requireNonNull(numbers.get(id)),
                            result,
                            Outcome.DELETED)));
  }

  private void send(
      UndoList.Step step,
      ObjectType object,
      Write.Operation operation,
      Stream<WriteRow> sent,
      Consumer<WriteResult> answered) {
    Instant start = tracker.now();
    Iterator<WriteRow> rows = sent.iterator();
    if (rows.hasNext()) {
      org.write(
          new Write(
              object,
              operation,
              List.of(),
              tracker.selected(step.object()),
              template.writesFor(step.object())),
          rows,
          Journal.ofAnswers(
              results -> {
                idMap.together(() -> results.forEach(answered));
                tracker.report("Undoing " + step.object(), 0, Progress.UNKNOWN);
              }));
      tracker.workedOn(step.object(), start);
    }
  }

  /** A row that the org would not delete by itself may since have gone with its parent. */
  private void settle(UndoList.Step step, long number, WriteResult result, Outcome outcome) {
    if (result instanceof WriteResult.Rejected rejected
        && !(outcome == Outcome.DELETED && rejected.error().code().equals("ENTITY_IS_DELETED"))) {
      list.leave(
          number,
          Outcome.FAILED,
          Removals.cause(step.object(), rejected.error())
              .orElse(
                  masked
                      ? OrgTexts.safe(rejected.error(), schema.requireObject(step.object()))
                      : rejected.error()));
    } else {
      list.undone(number);
      tracker.count(step.object(), null, outcome);
    }
  }

  private static List<UndoList.Step> doing(
      List<UndoList.Step> steps, Write.Operation... operations) {
    return steps.stream().filter(step -> List.of(operations).contains(step.operation())).toList();
  }
}
