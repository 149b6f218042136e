package dev.sandpiper.engine.load;

import dev.sandpiper.engine.stage.MaskedFields;
import dev.sandpiper.engine.target.Sightings;
import dev.sandpiper.engine.target.Stored;
import dev.sandpiper.engine.target.TargetRow;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.template.LoadSettings;
import dev.sandpiper.workspace.idmap.RowWrite;
import dev.sandpiper.workspace.idmap.UndoImage;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.stage.Digests;
import dev.sandpiper.workspace.stage.Sighting;
import dev.sandpiper.workspace.stage.StagedRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what to send for rows that the target has, by reading them first. */
final class Updates {
  private static final RowError EDITED =
      new RowError(
          "EDITED_IN_TARGET",
          "It was edited in the target after Sandpiper last wrote it, so it is left as it is.",
          List.of());
  private static final RowError MOVED_ON =
      new RowError(
          "AFTER_PLAN",
          "It was edited after the plan was made, so it is left as it is.",
          List.of());
  private static final RowError GONE =
      new RowError("ENTITY_IS_DELETED", "The target no longer has the row.", List.of());

  private final Load load;
  private final ObjectLoad object;
  private final Outcomes outcomes;

  private final MaskedFields maskedFields;
  private final Sightings sightings;
  private final Map<Long, Set<String>> maskedByRun = new HashMap<>();

  Updates(Load load, ObjectLoad object, Outcomes outcomes) {
    this.load = load;
    this.object = object;
    this.outcomes = outcomes;
    sightings = new Sightings(object.target(), load.hashKey());
    maskedFields = MaskedFields.of(load.stage());
  }

  /**
   * @param fields which of a row's fields this pass may set
   */
  Stream<Outcomes.Planned> plan(List<StagedRow> rows, BiPredicate<StagedRow, String> fields) {
    // What this run has written is not read again, unless there is more to say.
    List<StagedRow> open =
        rows.stream()
            .filter(
                row ->
                    row.outcome() == null
                        || !object.digests(object.values(row)).equals(row.written()))
            .toList();
    Map<String, TargetRow> current = object.counterparts(open);
    Map<String, RowWrite> latest = load.idMap().writes().latest(current.keySet());
    Map<Long, Predicate<String>> aims = load.stage().aims().among(open);
    List<Outcomes.Planned> planned = new ArrayList<>();
    for (StagedRow row : open) {
      TargetRow there = current.get(row.targetId());
      Predicate<String> aim = aims.get(row.number());
      if (there == null) {
        outcomes.fail(row, Outcome.FAILED, GONE);
      } else {
        new Comparison(row, there, latest.get(there.id()), aim != null)
            .plan(name -> fields.test(row, name) && (aim == null || aim.test(name)))
            .ifPresent(planned::add);
      }
    }
    return planned.stream();
  }

  /** One staged row beside its counterpart. */
  private final class Comparison {
    private final StagedRow row;
    private final TargetRow there;
    private final @Nullable RowWrite last;
    private final boolean aimed;
    private final Map<String, @Nullable String> values;
    private final Digests now;
    private final Digests before;

    Comparison(StagedRow row, TargetRow there, @Nullable RowWrite last, boolean aimed) {
      this.row = row;
      this.there = there;
      this.last = last;
      this.aimed = aimed;
      values = object.values(row);
      now = object.digests(values);
      before = Objects.requireNonNullElse(row.written(), Digests.UNKNOWN);
    }

    Optional<Outcomes.Planned> plan(Predicate<String> chosen) {
      List<String> fixed = aimed ? List.of() : changedFixedFields();
      if (!fixed.isEmpty()) {
        outcomes.fail(
            row,
            Outcome.FAILED,
            new RowError(
                "FIXED_FIELD_CHANGED",
                "A field that only an insert can set differs from the target's, so the target's row is left as it is.",
                fixed));
        return Optional.empty();
      }
      values
          .entrySet()
          .removeIf(
              value ->
                  !chosen.test(value.getKey())
                      || !object.settable(object.field(value.getKey()), value.getValue()));
      Map<String, @Nullable String> changes = new LinkedHashMap<>(values);
      changes
          .entrySet()
          .removeIf(value -> !differs(object.field(value.getKey()), value.getValue()));
      Sighting seen =
          aimed && row.outcome() != Outcome.UPDATED
              ? load.stage().aims().expected(row.number()).orElse(null)
              : null;
      if (seen != null
          && !changes.isEmpty()
          && sightings.changedSince(seen, there, changes.keySet())) {
        outcomes.fail(row, Outcome.SKIPPED, MOVED_ON);
        return Optional.empty();
      }
      Set<String> relinked =
          seen == null || row.outcome() != null ? Set.of() : relinkedByOrg(seen, changes.keySet());
      relinked.forEach(name -> changes.put(name, values.get(name)));
      boolean edited = last != null && !aimed && !ours() && object.edits().since(last, there);
      if (changes.isEmpty() && last != null && ours() && !last.confirmed() && !values.isEmpty()) {
        // It arrived unanswered. Saying it again gets the answer that the counts need.
        return Optional.of(new Outcomes.Planned(row, values, now, last.image()));
      }
      // Where neither side has changed, a difference is the work of the org's own automation.
      if (changes.isEmpty() || (!edited && now.equals(before))) {
        outcomes.unchanged(row, now);
        return Optional.empty();
      }
      if (edited && load.template().loading().editedRows() == LoadSettings.EditedRows.KEEP) {
        outcomes.fail(row, Outcome.SKIPPED, EDITED);
        return Optional.empty();
      }
      return Optional.of(
          new Outcomes.Planned(row, changes, now, image(changes.keySet(), relinked, edited)));
    }

    /**
     * An undelete sets some lookups again by itself. They are written all the same, so that an undo
     * knows of them.
     */
    private Set<String> relinkedByOrg(Sighting seen, Set<String> changes) {
      return values.keySet().stream()
          .filter(
              name ->
                  "".equals(seen.links().get(name))
                      && values.get(name) != null
                      && !changes.contains(name))
          .collect(Collectors.toSet());
    }

    private boolean ours() {
      return last != null && last.run() == load.tracker().run();
    }

    private List<String> changedFixedFields() {
      boolean changed = before.fixed() != 0 && before.fixed() != now.fixed();
      return values.keySet().stream()
          .map(object::field)
          .filter(field -> !field.is(FieldFlag.UPDATEABLE))
          .filter(field -> values.get(field.name()) != null)
          .filter(
              field ->
                  Stored.readable(field)
                      ? (changed
                              || (before.fixed() == 0 && field.lookup() && !Mapping.isUser(field)))
                          && !Stored.same(field, values.get(field.name()), there.get(field))
                      : changed)
          .map(Field::name)
          .toList();
    }

    private boolean differs(Field field, @Nullable String value) {
      return Stored.readable(field)
          ? !Stored.same(field, value, there.get(field))
          : !now.equals(before);
    }

    private UndoImage image(Set<String> changed, Set<String> wereEmpty, boolean edited) {
      UndoImage earlier = last != null && ours() ? last.image() : UndoImage.EMPTY;
      Map<String, @Nullable String> old = new TreeMap<>(earlier.values());
      Set<String> withheld = new TreeSet<>(earlier.withheld());
      for (String name : changed) {
        Field field = object.field(name);
        if (old.containsKey(name) || withheld.contains(name)) {
          continue;
        }
        if (Stored.readable(field) && mayKeep(field, edited)) {
          old.put(name, wereEmpty.contains(name) ? null : there.get(field));
        } else {
          withheld.add(name);
        }
      }
      return new UndoImage(old, withheld);
    }

    /**
     * A masked run keeps no old value but a kept field's, or a fake that Sandpiper is known to have
     * left.
     */
    private boolean mayKeep(Field field, boolean edited) {
      String old = there.get(field);
      if (!load.masked()
          || old == null
          || field.lookup()
          || maskedFields.keeps(object.name(), field, old)) {
        return true;
      }
      return last != null
          && last.seen() != null
          && !aimed
          && !ours()
          && !edited
          && maskedByRun
              .computeIfAbsent(last.run(), run -> load.idMap().writes().masked(run, object.name()))
              .contains(field.name());
    }
  }
}
