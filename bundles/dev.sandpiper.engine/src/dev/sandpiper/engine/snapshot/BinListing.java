package dev.sandpiper.engine.snapshot;

import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * Tells the deleted rows that can be undeleted from those that were emptied from the recycle bin,
 * which a query goes on showing for about a day. Only the former have a DeleteEvent, or went with a
 * row that has one.
 */
public record BinListing(QueryableSource org, Schema schema) {
  /** No cascade is deeper. */
  private static final int MOST_GENERATIONS = 6;

  /** Those of these deleted rows that the bin has let go; none if the org does not say. */
  public Set<String> emptied(ObjectType object, Collection<String> deleted) {
    Optional<ObjectType> events = schema.object("DeleteEvent");
    if (events.isEmpty() || deleted.isEmpty()) {
      return Set.of();
    }
    try {
      Set<String> emptied = new HashSet<>(deleted);
      emptied.removeAll(held(events.get(), object, deleted, MOST_GENERATIONS));
      return emptied;
    } catch (RefusedException e) {
      // The undelete itself will tell.
      return Set.of();
    }
  }

  private Set<String> held(
      ObjectType events, ObjectType object, Collection<String> ids, int generations) {
    Set<String> held = new HashSet<>();
    Field record = events.requireField("Record");
    org.query(
        Query.of(events, List.of(record)).among(record, ids), row -> held.add(row.values().get(0)));

    List<String> unlisted = ids.stream().filter(id -> !held.contains(id)).toList();
    List<Field> lookups = object.lookups().stream().filter(BinListing::cascades).toList();
    if (generations == 0
        || unlisted.isEmpty()
        || lookups.isEmpty()
        || object.field("IsDeleted").isEmpty()) {
      return held;
    }
    List<Row> children =
        org.list(
            Query.of(object, lookups).among(object.requireField(Field.ID), unlisted).deleted());
    Map<String, Set<String>> parents = new TreeMap<>();
    children.stream()
        .flatMap(child -> child.values().stream())
        .filter(Objects::nonNull)
        .forEach(
            id ->
                schema
                    .objectOf(id)
                    .filter(it -> it.is(ObjectFlag.QUERYABLE))
                    .ifPresent(
                        it -> parents.computeIfAbsent(it.name(), name -> new HashSet<>()).add(id)));
    Set<String> heldParents = new HashSet<>();
    parents.forEach(
        (name, some) ->
            heldParents.addAll(held(events, schema.requireObject(name), some, generations - 1)));
    children.stream()
        .filter(child -> child.values().stream().anyMatch(heldParents::contains))
        .forEach(child -> held.add(child.key()));
    return held;
  }

  /** Whether a row goes to the bin with the parent in this lookup. */
  public static boolean cascades(Field lookup) {
    return lookup.is(FieldFlag.CASCADE_DELETE) || lookup.is(FieldFlag.MASTER_DETAIL);
  }
}
