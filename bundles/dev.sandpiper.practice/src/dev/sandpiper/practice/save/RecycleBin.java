package dev.sandpiper.practice.save;

import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.Histories;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.Relationship;
import dev.sandpiper.practice.store.SObject;
import dev.sandpiper.practice.store.Sqlite;
import dev.sandpiper.practice.store.Storage;
import dev.sandpiper.practice.store.Table;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Deletes rows with all that cascades from them, and brings them back. */
final class RecycleBin {
  private static final Duration KEPT = Duration.ofDays(15);
  private static final Set<String> RESTORED_STANDARD_LOOKUPS = Set.of("ParentId", "ReportsToId");

  private static final String MERGED_INTO = "MasterRecordId";
  private static final String EVENT = "DeleteEvent";

  private record Link(String id, String field, String parent) {}

  private final Transaction transaction;
  private final Sqlite sql;

  RecycleBin(Transaction transaction) {
    this.transaction = transaction;
    sql = transaction.sql();
  }

  void delete(SObject root, boolean hard) {
    if (root.deleted()) {
      throw RowFailure.deleted();
    }
    if (!root.table().type().is(ObjectFlag.DELETABLE)
        || (Histories.isFieldHistory(root.table().type())
            && !transaction.permitted("DeleteFieldHistory"))) {
      throw new RowFailure(
          "INSUFFICIENT_ACCESS_OR_READONLY", "insufficient access rights on object id");
    }
    boolean restorable =
        !hard
            && root.table().has(Table.IS_DELETED)
            && root.table().type().is(ObjectFlag.UNDELETABLE);
    Set<String> cascade = cascade(root.id());
    for (String id : cascade) {
      SObject row = transaction.find(id).orElseThrow();
      transaction.plan(row.table()).rules().forEach(rule -> rule.beforeDelete(row, transaction));
      remove(row);
      if (restorable) {
        sql.update(
            "REPLACE INTO _bin VALUES (?, ?, ?)", root.id(), id, transaction.now().toEpochMilli());
      }
    }
    for (String id : cascade) {
      unlinkChildren(id, restorable ? root.id() : null);
    }
    if (restorable && transaction.catalog().table(EVENT).isPresent()) {
      list(root);
    }
    transaction.plan(root.table()).rules().forEach(rule -> rule.afterDelete(root, transaction));
  }

  void discard(SObject root) {
    cascade(root.id()).forEach(id -> remove(transaction.find(id).orElseThrow()));
  }

  void undelete(SObject root) {
    List<String> ids = contents(root);
    if (ids.isEmpty()) {
      throw new RowFailure("UNDELETE_FAILED", "Entity is not in the recycle bin");
    }
    ids.forEach(
        id ->
            transaction
                .find(id)
                .ifPresent(
                    row -> {
                      transaction
                          .plan(row.table())
                          .constraints()
                          .checkUnique(new Change(null, row, new BitSet()), transaction);
                      transaction.edit(
                          row,
                          restored -> {
                            restored.set(Table.IS_DELETED, false);
                            if (restored.table().has(MERGED_INTO)) {
                              restored.set(MERGED_INTO, null);
                            }
                          });
                    }));
    ids.forEach(id -> transaction.find(id).ifPresent(this::dropDeletedParents));
    for (Link link :
        sql.list(
            "SELECT id, field, parent FROM _unlinked WHERE root = ?",
            row -> new Link(row.getString(1), row.getString(2), row.getString(3)),
            root.id())) {
      transaction
          .find(link.id())
          .filter(child -> child.get(link.field()) == null)
          .ifPresent(
              child -> transaction.edit(child, edited -> edited.set(link.field(), link.parent())));
    }
    forget(root);
  }

  void purge(SObject root) {
    if (contents(root).isEmpty()) {
      throw new RowFailure("INVALID_ID_FIELD", "invalid record id; no recycle bin entry found");
    }
    forget(root);
  }

  /** The loser's children go to the winner, and no undelete brings them back. */
  void merge(SObject winner, SObject loser) {
    if (winner.table() != loser.table()
        || !loser.table().has(MERGED_INTO)
        || winner.id().equals(loser.id())) {
      throw new RowFailure(
          "INVALID_FIELD_FOR_INSERT_UPDATE",
          "Only two accounts, contacts, leads or cases can be merged");
    }
    for (Relationship relationship : relationships(loser.id())) {
      for (String child : children(relationship, loser.id())) {
        transaction.edit(
            transaction.find(child).orElseThrow(),
            edited ->
                edited.set(
                    relationship.lookup().name(), child.equals(winner.id()) ? null : winner.id()));
      }
    }
    transaction.edit(loser, edited -> edited.set(MERGED_INTO, winner.id()));
    delete(transaction.find(loser.id()).orElseThrow(), false);
  }

  /** As time does: the rows leave the bin, and then even {@code queryAll}. */
  void expire(SObject root) {
    List<String> ids = contents(root);
    purge(root);
    ids.forEach(id -> transaction.find(id).ifPresent(row -> row.table().remove(sql, id)));
  }

  private List<String> contents(SObject root) {
    return sql.texts(
        "SELECT id FROM _bin WHERE root = ? AND deleted > ?",
        root.id(),
        transaction.now().minus(KEPT).toEpochMilli());
  }

  /** The bin lists the row that was deleted, and none of its cascade. */
  private void list(SObject root) {
    SObject event = transaction.blank(EVENT);
    event.set("Record", root.id());
    event.set("SobjectName", root.table().name());
    event.set("DeletedById", transaction.identity().userId());
    event.set("DeletedDate", transaction.nowText());
    transaction.add(event);
  }

  private void forget(SObject root) {
    transaction
        .idsWhere(EVENT, "Record", root.id(), 1)
        .forEach(id -> remove(transaction.find(id).orElseThrow()));
    sql.update("DELETE FROM _bin WHERE root = ?", root.id());
    sql.update("DELETE FROM _unlinked WHERE root = ?", root.id());
  }

  private Set<String> cascade(String rootId) {
    Set<String> found = new LinkedHashSet<>(List.of(rootId));
    Deque<String> waiting = new ArrayDeque<>(found);
    while (!waiting.isEmpty()) {
      String id = waiting.pop();
      for (Relationship relationship : relationships(id)) {
        if (cascades(relationship.lookup())) {
          children(relationship, id).stream().filter(found::add).forEach(waiting::add);
        }
      }
    }
    return found;
  }

  private void remove(SObject row) {
    if (row.table().has(Table.IS_DELETED)) {
      transaction.edit(row, deleted -> deleted.set(Table.IS_DELETED, true));
    } else {
      row.table().remove(sql, row.id());
      Storage.count(transaction.counters(), row, -1);
    }
  }

  /** Deals with the children that are still there once the cascade has gone. */
  private void unlinkChildren(String id, @Nullable String binRoot) {
    for (Relationship relationship : relationships(id)) {
      Field lookup = relationship.lookup();
      for (String child : cascades(lookup) ? List.<String>of() : children(relationship, id)) {
        if (lookup.is(FieldFlag.RESTRICTED_DELETE) || lookup.required()) {
          throw new RowFailure(
              "DELETE_FAILED",
              "Your attempt to delete this record could not be completed because it is associated with the following "
                  + relationship.child().labelPlural()
                  + ": "
                  + child);
        }
        transaction.edit(
            transaction.find(child).orElseThrow(), edited -> edited.set(lookup.name(), null));
        if (binRoot != null
            && (lookup.is(FieldFlag.CUSTOM) || RESTORED_STANDARD_LOOKUPS.contains(lookup.name()))) {
          sql.update(
              "REPLACE INTO _unlinked VALUES (?, ?, ?, ?)", binRoot, child, lookup.name(), id);
        }
      }
    }
  }

  /** A parent may have been deleted while the row was in the bin. */
  private void dropDeletedParents(SObject row) {
    for (Field lookup : row.table().type().lookups()) {
      String parent = row.get(lookup.name());
      if (parent != null
          && transaction.catalog().tableOf(parent).isPresent()
          && transaction.find(parent).map(SObject::deleted).orElse(true)) {
        if (lookup.required()) {
          throw RowFailure.deleted();
        }
        transaction.edit(row, edited -> edited.set(lookup.name(), null));
      }
    }
  }

  private List<Relationship> relationships(String id) {
    return transaction
        .catalog()
        .schema()
        .children(transaction.catalog().tableOf(id).orElseThrow().name());
  }

  private List<String> children(Relationship relationship, String parentId) {
    return transaction.idsWhere(
        relationship.child().name(), relationship.lookup().name(), parentId, Integer.MAX_VALUE);
  }

  private static boolean cascades(Field lookup) {
    return lookup.is(FieldFlag.CASCADE_DELETE) || lookup.is(FieldFlag.MASTER_DETAIL);
  }
}
