package dev.sandpiper.engine.restore;

import dev.sandpiper.engine.shape.SourceShapes;
import dev.sandpiper.engine.snapshot.BinListing;
import dev.sandpiper.engine.snapshot.Shares;
import dev.sandpiper.engine.snapshot.Sight;
import dev.sandpiper.engine.target.TargetRow;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Relationship;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides which missing rows come back: the chosen ones, what their delete took, and what they
 * need.
 */
final class Returns {
  private static final int PARENTS = 1;
  private static final int PARENTS_AND_CHILDREN = 2;
  private static final Duration BIN_KEEPS = Duration.ofDays(15);

  private final Sides sides;
  private final Database plan;
  private final Places places;
  private final Incident incident;
  private final Approval approval;
  private final OwnDeletes ownDeletes;
  private final Reentries reentries;
  private final boolean archiveSet;
  private final boolean mayBeHidden;

  Returns(
      Sides sides,
      Places places,
      Incident incident,
      Approval approval,
      OwnDeletes ownDeletes,
      boolean archiveSet) {
    this.sides = sides;
    plan = sides.plan();
    this.places = places;
    this.incident = incident;
    this.approval = approval;
    this.ownDeletes = ownDeletes;
    this.archiveSet = archiveSet;
    reentries = new Reentries(sides, places);
    mayBeHidden = sides.ownOrg() && !archiveSet && !Sight.seesAllRows(sides.org(), sides.target());
  }

  /**
   * @param byIds whether the user has named the rows one by one
   */
  void decide(boolean byIds) {
    List<ObjectType> objects = sides.restorable().objects();
    for (ObjectType object : objects) {
      Places.pages(plan, object.name(), "chosen AND (state <> 'LIVE' OR arrived)", Places.PAGE)
          .forEach(page -> plan.transaction(() -> page.forEach(place -> seed(place, byIds))));
    }
    for (Optional<String> next = due(); next.isPresent(); next = due()) {
      ObjectType object = sides.restorable().requireObject(next.get());
      Places.pages(plan, object.name(), "due > followed", Places.PAGE)
          .forEach(page -> plan.transaction(() -> follow(object, page)));
    }
    objects.forEach(reentries::find);
    holdBackDependants();
    keepErasedRowsInBin();
  }

  /** When the bin lets go of the first row that the plan counts on. */
  Optional<Instant> binDeadline() {
    return plan.first(
        "SELECT time FROM places WHERE action = 'UNDELETE' AND NOT emptied AND time IS NOT NULL ORDER BY time LIMIT 1",
        row -> Instant.parse(row.getString(1)).plus(BIN_KEEPS));
  }

  private Optional<String> due() {
    return plan.first(
        "SELECT object FROM places INDEXED BY places_due WHERE due > followed LIMIT 1",
        row -> row.getString(1));
  }

  private void seed(Place place, boolean byIds) {
    Incident.Timing timing = incident.of(place.userId(), place.time());
    if (!sides.settings().bringsBackRows()) {
      leave(place, Reason.ROWS_NOT_ASKED);
    } else if (place.live()
        || !incident.described()
        || timing == Incident.Timing.WITHIN
        || timing == Incident.Timing.UNKNOWN && (byIds || !sides.ownOrg())) {
      want(place, PARENTS_AND_CHILDREN);
    } else {
      leave(
          place,
          timing == Incident.Timing.UNKNOWN ? Reason.DELETER_UNKNOWN : Reason.OUTSIDE_INCIDENT);
    }
  }

  /** Holds only until something else wants the row. */
  private void leave(Place place, Reason reason) {
    plan.update(
        "UPDATE places SET action = 'LEAVE', reason = ? WHERE id = ? AND action IS NULL AND state <> 'LIVE'",
        place.mergedInto() == null ? reason : Reason.MERGED,
        place.id());
  }

  private void want(Place place, int reach) {
    if (place.live()) {
      plan.update(
          "UPDATE places SET due = max(due, ?) WHERE id = ? AND arrived", reach, place.id());
      return;
    }
    Reason obstacle = obstacle(place);
    Action action =
        obstacle == null
            ? place.state() == Place.State.IN_BIN ? Action.UNDELETE : Action.RECREATE
            : switch (obstacle) {
              case MERGED, NEVER_RESTORE -> Action.LEAVE;
              case AFTER_PLAN -> Action.CONFLICT;
              default -> Action.CANNOT;
            };
    plan.update(
        "UPDATE places SET action = ?, reason = ?, due = max(due, ?) WHERE id = ?",
        action,
        obstacle,
        obstacle == null ? reach : 0,
        place.id());
  }

  private @Nullable Reason obstacle(Place place) {
    if (plan.number("SELECT count(*) FROM never WHERE id = ?", place.id()) > 0) {
      return Reason.NEVER_RESTORE;
    }
    if (place.mergedInto() != null) {
      return Reason.MERGED;
    }
    if (place.state() == Place.State.GONE && place.time() == null && mayBeHidden) {
      return Reason.UNSEEN;
    }
    if ((place.state() == Place.State.GONE || place.emptied()) && lacksBody(place)) {
      return Reason.NO_BODY;
    }
    return approval.coversReturnOf(place.id()) ? null : Reason.AFTER_PLAN;
  }

  private boolean lacksBody(Place place) {
    ObjectType saved = sides.restorable().requireObject(place.object());
    return sides.target().requireObject(place.object()).fields().stream()
        .anyMatch(
            field ->
                field.type() == FieldType.BASE64
                    && field.is(FieldFlag.CREATEABLE)
                    && (field.required() || field.named("VersionData"))
                    && (saved.field(field.name()).isEmpty()
                        || wasNotRead(saved, place.id(), field)));
  }

  private boolean wasNotRead(ObjectType object, String id, Field field) {
    return sides
        .snapshot()
        .list(Query.of(object, List.of()).among(object.requireField(Field.ID), List.of(id)))
        .stream()
        .map(Row::error)
        .anyMatch(error -> error != null && error.fields().stream().anyMatch(field::named));
  }

  private void follow(ObjectType object, List<Place> page) {
    String ids = Columns.json(page.stream().map(Place::id).toList());
    Map<String, Place> parents =
        Places.known(
            plan,
            plan.list(
                "SELECT p.id FROM json_each(?) CROSS JOIN places p ON p.id = value WHERE due = ?",
                row -> row.getString(1),
                ids,
                PARENTS_AND_CHILDREN));
    plan.update(
        "UPDATE places SET followed = due WHERE id IN (SELECT value FROM json_each(?))", ids);
    followParents(object, page);
    if (object.named("PricebookEntry")) {
      followStandardPrices(object, page);
    }
    for (Relationship relationship : sides.restorable().children(object.name())) {
      if (SourceShapes.isPart(relationship)) {
        followChildren(
            relationship, page.stream().collect(Collectors.toMap(Place::id, place -> place)));
      } else if (BinListing.cascades(relationship.lookup()) && !parents.isEmpty()) {
        followChildren(relationship, parents);
      }
    }
  }

  private void followParents(ObjectType object, List<Place> page) {
    List<Field> lookups = object.lookups();
    Collection<TargetRow> rows =
        sides.saved(object.name(), lookups, page.stream().map(Place::id).toList()).values();
    places.locateParents(lookups, rows);
    for (Field lookup : lookups) {
      boolean needed = lookup.required() || BinListing.cascades(lookup);
      for (TargetRow row : rows) {
        Place parent = Places.heir(plan, row.get(lookup)).orElse(null);
        if (parent != null && parent.live() && parent.object().equals("Pricebook2")) {
          // Prices load in an order that depends on their books.
          plan.update("UPDATE places SET anchor = 1 WHERE id = ? AND held", parent.id());
        }
        if (parent == null
            || parent.live()
            || sides.restorable().object(parent.object()).isEmpty()) {
          continue;
        }
        if (lookup.required() || needed && parent.held()) {
          plan.update("INSERT OR IGNORE INTO needs VALUES (?, ?)", row.id(), parent.id());
        }
        // In its own org an optional parent that is missing was deleted on purpose, for all we
        // know.
        if (parent.held() && (needed || archiveSet || !sides.ownOrg())) {
          want(parent, parent.state() == Place.State.IN_BIN ? PARENTS_AND_CHILDREN : PARENTS);
        }
      }
    }
  }

  /** An org takes no price for a product that lacks one in the standard book. */
  private void followStandardPrices(ObjectType prices, List<Place> page) {
    Optional<Field> product = prices.field("Product2Id");
    if (product.isEmpty()
        || prices.field("Pricebook2Id").isEmpty()
        || sides
            .snapshot()
            .schema()
            .object("Pricebook2")
            .flatMap(book -> book.field("IsStandard"))
            .isEmpty()) {
      return;
    }
    List<String> products =
        sides
            .saved(prices.name(), List.of(product.get()), page.stream().map(Place::id).toList())
            .values()
            .stream()
            .map(row -> row.get(product.get()))
            .filter(Objects::nonNull)
            .toList();
    List<Row> standard =
        sides
            .snapshot()
            .list(
                Query.of(prices, List.of())
                    .where("Pricebook2.IsStandard = true")
                    .among(product.get(), products));
    places
        .locate(prices, standard.stream().map(Row::key).toList())
        .values()
        .forEach(price -> want(price, PARENTS));
  }

  private void followChildren(Relationship relationship, Map<String, Place> parents) {
    Map<String, String> parentIds = new HashMap<>();
    sides
        .snapshot()
        .query(
            Shares.granted(
                Query.of(relationship.child(), List.of(relationship.lookup()))
                    .among(relationship.lookup(), parents.keySet()),
                sides.snapshot().schema()),
            row -> parentIds.put(row.key(), row.values().get(0)));
    for (Place child : places.locate(relationship.child(), parentIds.keySet()).values()) {
      Place parent = Objects.requireNonNull(parents.get(parentIds.get(child.id())));
      if (wentBefore(child, parent)) {
        leave(child, Reason.DELETED_EARLIER);
      } else {
        want(child, PARENTS_AND_CHILDREN);
      }
    }
  }

  /** An archive deletes children first. */
  private boolean wentBefore(Place child, Place parent) {
    Instant deleted = child.time();
    if (archiveSet || deleted == null) {
      return false;
    }
    return parent.time() == null
        ? incident.of(child.userId(), deleted) == Incident.Timing.BEFORE
        : deleted.isBefore(parent.time()) && !ownDeletes.cover(deleted, parent.time());
  }

  private void holdBackDependants() {
    long held;
    do {
      held =
          plan.update(
              """
          UPDATE places SET reason = 'PARENT_STAYS', action = coalesce(p.action, 'CANNOT')
          FROM needs n JOIN places p ON p.id = n.parent
          WHERE places.id = n.child AND places.action IN ('UNDELETE', 'RECREATE')
            AND p.state <> 'LIVE' AND coalesce(p.action, '') NOT IN ('UNDELETE', 'RECREATE')""");
    } while (held > 0);
  }

  /**
   * An undelete would bring an erased child back with its parent, so such a parent is re-created.
   */
  private void keepErasedRowsInBin() {
    for (ObjectType object : sides.restorable().objects()) {
      List<Field> lookups = object.lookups().stream().filter(BinListing::cascades).toList();
      Places.pages(
              plan, object.name(), "reason = 'NEVER_RESTORE' AND state = 'IN_BIN'", Places.PAGE)
          .forEach(page -> page.forEach(erased -> recreateAncestors(erased, lookups)));
    }
  }

  private void recreateAncestors(Place child, List<Field> lookups) {
    for (TargetRow row : sides.saved(child.object(), lookups, List.of(child.id())).values()) {
      for (Place parent :
          Places.known(plan, row.values().values().stream().filter(Objects::nonNull).toList())
              .values()) {
        if (parent.action() == Action.UNDELETE && !wentBefore(child, parent)) {
          plan.update("UPDATE places SET action = 'RECREATE' WHERE id = ?", parent.id());
          recreateAncestors(
              parent,
              sides.restorable().requireObject(parent.object()).lookups().stream()
                  .filter(BinListing::cascades)
                  .toList());
        }
      }
    }
  }
}
