package dev.sandpiper.practice.save;

import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.Histories;
import dev.sandpiper.practice.store.SObject;
import dev.sandpiper.practice.store.Table;
import java.util.List;
import java.util.Set;

/** Records a tracked field's old and new value in its object's history and in the row's feed. */
final class Tracking {
  /** A longer field is logged as changed, without its values. */
  private static final int LONGEST_LOGGED = 255;

  private final List<Field> inHistory;
  private final List<Field> inFeed;

  Tracking(Table table) {
    inHistory = table.fields().stream().filter(field -> field.is(FieldFlag.TRACK_HISTORY)).toList();
    inFeed =
        table.fields().stream().filter(field -> field.is(FieldFlag.TRACK_FEED_HISTORY)).toList();
  }

  void record(Change change, Transaction transaction, Set<SaveOption> options) {
    if (change.isNew() || inHistory.isEmpty() && inFeed.isEmpty()) {
      return;
    }
    changed(inHistory, change).forEach(field -> logInHistory(field, change, transaction));
    List<Field> posted = changed(inFeed, change);
    if (!posted.isEmpty() && !options.contains(SaveOption.NO_FEED_TRACKING)) {
      post(posted, change, transaction);
    }
  }

  private static void logInHistory(Field field, Change change, Transaction transaction) {
    transaction.catalog().schema().children(change.row().table().name()).stream()
        .filter(Histories::tracksParent)
        .forEach(
            history -> {
              SObject entry = entry(transaction.catalog().table(history.child()), field, change);
              entry.set(history.lookup().name(), change.row().id());
              entry.set("Field", field.name());
              transaction.add(entry);
            });
  }

  private static void post(List<Field> fields, Change change, Transaction transaction) {
    SObject item = transaction.catalog().requireTable("FeedItem").blank();
    item.set("ParentId", change.row().id());
    item.set("Type", "TrackedChange");
    transaction.add(item);
    for (Field field : fields) {
      SObject entry = entry(transaction.catalog().requireTable("FeedTrackedChange"), field, change);
      entry.set("FeedItemId", item.id());
      entry.set("FieldName", change.row().table().name() + "." + field.name());
      transaction.add(entry);
    }
  }

  private static SObject entry(Table table, Field field, Change change) {
    SObject entry = table.blank();
    if (field.length() <= LONGEST_LOGGED) {
      entry.set("OldValue", change.prior(field.name()));
      entry.set("NewValue", change.row().get(field.name()));
    }
    return entry;
  }

  private static List<Field> changed(List<Field> fields, Change change) {
    return fields.stream().filter(field -> change.changed(field.name())).toList();
  }
}
