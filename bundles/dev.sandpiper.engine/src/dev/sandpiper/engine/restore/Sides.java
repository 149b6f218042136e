package dev.sandpiper.engine.restore;

import dev.sandpiper.engine.snapshot.Snapshot;
import dev.sandpiper.engine.target.TargetRow;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.RestoreSettings;
import dev.sandpiper.workspace.sql.Database;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the parts of one restore's planning share.
 *
 * @param restorable the snapshot's objects that can be written to the target, with the fields that
 *     are staged
 * @param masked whether the rows go through masks, so that the plan may hold no real value
 * @param plan has the tables of plan.sql
 */
record Sides(
    Snapshot snapshot,
    Schema restorable,
    Org org,
    Schema target,
    RestoreSettings settings,
    boolean masked,
    Database plan,
    Progress progress) {
  /** Whether the target is the very org that the rows were read from. */
  boolean ownOrg() {
    return snapshot.provenance().origin().orgId().equals(org.identity().orgId());
  }

  /** The object that a lookup's value belongs to, if the target can be asked for it. */
  Optional<ObjectType> parentObject(Field lookup, String id) {
    Optional<String> name =
        lookup.referenceTo().size() == 1
            ? Optional.of(lookup.referenceTo().get(0))
            : snapshot.schema().objectOf(id).or(() -> target.objectOf(id)).map(ObjectType::name);
    return name.flatMap(target::object).filter(object -> object.is(ObjectFlag.QUERYABLE));
  }

  /** The snapshot's rows with these Ids, by Id. */
  Map<String, TargetRow> saved(String object, List<Field> fields, Collection<String> ids) {
    return snapshot
        .schema()
        .object(object)
        .map(it -> TargetRow.read(snapshot, it, fields, ids))
        .orElse(Map.of());
  }
}
