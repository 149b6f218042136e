package dev.sandpiper.engine.restore;

import dev.sandpiper.engine.snapshot.BinListing;
import dev.sandpiper.engine.snapshot.Deletion;
import dev.sandpiper.engine.snapshot.Picked;
import dev.sandpiper.engine.target.TargetRow;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.Values;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.sql.Pages;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the snapshot's rows in the target: under their own Ids, or those that they were re-created
 * with.
 */
final class Places {
  static final int PAGE = 2_000;

  /** A row can be re-created, archived and re-created again; no chain is longer than this. */
  private static final int MOST_REBIRTHS = 50;

  private final Sides sides;
  private final Database plan;
  private final IdMap idMap;
  private final Set<Long> unfinishedRuns;

  Places(Sides sides, IdMap idMap, Set<Long> unfinishedRuns) {
    this.sides = sides;
    plan = sides.plan();
    this.idMap = idMap;
    this.unfinishedRuns = unfinishedRuns;
  }

  /** Asks the target about those that it has not been asked about. */
  Map<String, Place> locate(ObjectType object, Collection<String> ids) {
    Map<String, Place> known = known(plan, ids);
    List<String> fresh = ids.stream().filter(id -> !known.containsKey(id)).distinct().toList();
    if (fresh.isEmpty()) {
      return known;
    }
    sides
        .progress()
        .report(
            "Looking for " + object.name() + " rows",
            plan.number("SELECT max(number) FROM places"),
            Progress.UNKNOWN);
    sides.progress().checkCancelled();
    Pages.chunks(fresh.stream(), PAGE)
        .forEach(
            page -> plan.transaction(() -> ask(sides.target().requireObject(object.name()), page)));
    return known(plan, ids);
  }

  /**
   * The places of the parents that these rows point at, and of the rows that those were merged
   * into.
   */
  Map<String, Place> locateParents(List<Field> lookups, Collection<TargetRow> rows) {
    Map<String, Set<String>> byObject = new TreeMap<>();
    for (Field lookup : lookups) {
      rows.stream()
          .map(row -> row.get(lookup))
          .filter(Objects::nonNull)
          .distinct()
          .forEach(
              id ->
                  sides
                      .parentObject(lookup, id)
                      .ifPresent(
                          parent ->
                              byObject
                                  .computeIfAbsent(parent.name(), name -> new HashSet<>())
                                  .add(id)));
    }
    Map<String, Place> found = new HashMap<>();
    byObject.forEach(
        (name, ids) -> {
          for (Collection<String> next = ids; !next.isEmpty(); ) {
            Map<String, Place> places = locate(sides.target().requireObject(name), next);
            found.putAll(places);
            next =
                places.values().stream()
                    .map(Place::mergedInto)
                    .filter(id -> id != null && !found.containsKey(id))
                    .toList();
          }
        });
    return found;
  }

  /** The row that a lookup should point at: its parent, or the one that this was merged into. */
  static Optional<Place> heir(Database plan, @Nullable String id) {
    Optional<Place> place = plan.first("SELECT * FROM places WHERE id = ?", Place::read, id);
    for (int merges = 0;
        merges < MOST_REBIRTHS && place.map(Place::mergedInto).isPresent();
        merges++) {
      place =
          plan.first("SELECT * FROM places WHERE id = ?", Place::read, place.get().mergedInto());
    }
    return place;
  }

  static Map<String, Place> known(Database plan, Collection<String> ids) {
    Map<String, Place> places = new HashMap<>();
    plan.list(
            "SELECT p.* FROM json_each(?) CROSS JOIN places p ON p.id = value",
            Place::read,
            Columns.json(ids))
        .forEach(place -> places.put(place.id(), place));
    return places;
  }

  /** The places of one object that meet an SQL condition, so many at a time. */
  static Stream<List<Place>> pages(Database plan, String object, String condition, int size) {
    return Pages.chunks(
        Pages.of(
            after ->
                plan.list(
                    "SELECT * FROM places p WHERE object = ? AND number > ? AND ("
                        + condition
                        + ") ORDER BY number LIMIT "
                        + PAGE,
                    Place::read,
                    object,
                    after),
            Place::number),
        size);
  }

  /** The rows whose insert an earlier run has sent without learning their fate. */
  Set<String> inDoubt(ObjectType object) {
    return idMap.batches().unanswered(section(object)).stream()
        .flatMap(batch -> batch.keys().stream())
        .collect(Collectors.toSet());
  }

  Set<String> writtenBySandpiper(Collection<String> targetIds) {
    return idMap.writes().latest(targetIds).keySet();
  }

  private IdMap.Section section(ObjectType object) {
    return idMap.section(sides.snapshot().provenance().origin().orgId(), object.name());
  }

  private void ask(ObjectType object, List<String> ids) {
    Map<String, IdMap.Counterpart> mapped = mapped(object, ids);
    Function<String, List<String>> candidates =
        id ->
            Stream.concat(
                    Stream.ofNullable(mapped.get(id)).map(IdMap.Counterpart::targetId),
                    Stream.of(id))
                .filter(
                    it ->
                        Ids.isId(it)
                            && it.startsWith(Objects.requireNonNullElse(object.keyPrefix(), "")))
                .distinct()
                .toList();
    Set<String> live =
        live(object, ids.stream().flatMap(id -> candidates.apply(id).stream()).toList());
    List<String> missing = new ArrayList<>();
    for (String id : ids) {
      Optional<String> there = candidates.apply(id).stream().filter(live::contains).findFirst();
      IdMap.Counterpart written = mapped.get(id);
      if (there.isPresent()) {
        plan.update(
            "INSERT INTO places (id, object, target_id, state, held, arrived) VALUES (?, ?, ?, 'LIVE', 1, ?)",
            id,
            object.name(),
            there.get(),
            written != null && written.inserted() && unfinishedRuns.contains(written.run()));
      } else {
        missing.add(id);
      }
    }
    Map<String, Deletion> bin = new HashMap<>();
    Deletion.read(
        sides.org(),
        object,
        missing.stream().flatMap(id -> candidates.apply(id).stream()).toList(),
        deletion -> bin.put(deletion.id(), deletion));
    Set<String> emptied = new BinListing(sides.org(), sides.target()).emptied(object, bin.keySet());
    List<Field> name =
        sides
            .snapshot()
            .schema()
            .object(object.name())
            .filter(it -> !sides.masked())
            .flatMap(it -> it.field(Picked.nameField(it)))
            .stream()
            .toList();
    Map<String, TargetRow> saved = sides.saved(object.name(), name, missing);
    for (String id : missing) {
      Optional<Deletion> deletion =
          candidates.apply(id).stream().map(bin::get).filter(Objects::nonNull).findFirst();
      TargetRow row = saved.get(id);
      plan.update(
          "INSERT INTO places (id, object, target_id, state, emptied, held, name, user_id, time, merged_into) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
          id,
          object.name(),
          deletion.map(Deletion::id).orElse(null),
          deletion.isPresent() ? Place.State.IN_BIN : Place.State.GONE,
          deletion.map(Deletion::id).filter(emptied::contains).isPresent(),
          row != null,
          row == null || name.isEmpty() ? null : row.get(name.get(0)),
          deletion.map(Deletion::userId).orElse(null),
          deletion.map(Deletion::time).orElse(null),
          deletion.map(Deletion::mergedInto).orElse(null));
    }
    // What the bin has forgotten, a later snapshot may have seen there.
    plan.update(
        """
        UPDATE places SET user_id = d.user_id, time = d.time, merged_into = d.merged_into
        FROM json_each(?) CROSS JOIN deletions d ON d.id = value WHERE places.id = d.id AND state = 'GONE'""",
        Columns.json(missing));
    // A row that was alive when the snapshot was taken has an older stamp only if its delete left
    // none.
    plan.update(
        "UPDATE places SET user_id = NULL, time = NULL WHERE id IN (SELECT value FROM json_each(?)) AND time < ?",
        Columns.json(missing),
        Values.of(sides.snapshot().provenance().taken().minus(Duration.ofMinutes(5))));
    mapped.forEach(
        (id, it) ->
            plan.update(
                "INSERT OR IGNORE INTO never SELECT ? FROM never WHERE id = ?", id, it.targetId()));
  }

  private Map<String, IdMap.Counterpart> mapped(ObjectType object, List<String> ids) {
    Map<String, IdMap.Counterpart> mapped = idMap.counterparts(section(object), ids);
    IdMap.Section reborn = idMap.section(sides.org().identity().orgId(), object.name());
    for (int round = 0; round < MOST_REBIRTHS; round++) {
      Map<String, IdMap.Counterpart> later =
          idMap.counterparts(
              reborn, mapped.values().stream().map(IdMap.Counterpart::targetId).toList());
      later.entrySet().removeIf(it -> it.getKey().equals(it.getValue().targetId()));
      if (later.isEmpty()) {
        break;
      }
      mapped.replaceAll((id, known) -> later.getOrDefault(known.targetId(), known));
    }
    return mapped;
  }

  private Set<String> live(ObjectType object, List<String> ids) {
    return TargetRow.read(sides.org(), object, List.of(), ids).keySet();
  }
}
