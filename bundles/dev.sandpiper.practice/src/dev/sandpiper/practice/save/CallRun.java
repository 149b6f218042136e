package dev.sandpiper.practice.save;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.Values;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.practice.store.ApiException;
import dev.sandpiper.practice.store.Database;
import dev.sandpiper.practice.store.SObject;
import dev.sandpiper.practice.store.Table;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Takes each row of one call to the save or the recycle bin. */
final class CallRun {
  private static final int MOST_UPDATES_OF_ONE_ROW = 12;

  private final Transaction transaction;
  private final Database database;
  private final WriteCall call;
  private final RowSaves saves;
  private final Map<String, Integer> keyUses = new HashMap<>();

  CallRun(Transaction transaction, Database database, WriteCall call) {
    this.transaction = transaction;
    this.database = database;
    this.call = call;
    saves = new RowSaves(transaction, call.options());
  }

  List<SaveResult> run() {
    // Parents are looked up first, so a row cannot name one that the same call inserts.
    List<Submitted> rows = call.rows().stream().map(this::withParentIds).toList();
    if (call.operation() == Operation.UPSERT || call.operation() == Operation.UPDATE) {
      rows.forEach(row -> keyUses.merge(comparableKey(row), 1, Integer::sum));
    }
    return rows.stream().map(this::outcome).toList();
  }

  private SaveResult outcome(Submitted row) {
    try {
      if (row.refusal() != null) {
        throw new RowFailure(row.refusal());
      }
      return switch (call.operation()) {
        case INSERT -> saves.insert(table(row), row);
        case UPDATE -> update(row);
        case UPSERT -> upsert(row);
        case DELETE, HARD_DELETE ->
            inBin(
                row, (bin, found) -> bin.delete(found, call.operation() == Operation.HARD_DELETE));
        case UNDELETE -> inBin(row, RecycleBin::undelete);
        case EMPTY_RECYCLE_BIN -> inBin(row, RecycleBin::purge);
      };
    } catch (RowFailure failure) {
      return new SaveResult(null, false, failure.error());
    }
  }

  private SaveResult update(Submitted row) {
    SObject before = existing(row);
    if (keyUses.getOrDefault(comparableKey(row), 0) > MOST_UPDATES_OF_ONE_ROW) {
      throw new RowFailure(
          "DUPLICATE_VALUE",
          "Maximum number of duplicate updates in one batch (12 allowed). Attempt to update Id more than once in this Api call: "
              + before.id());
    }
    return saves.update(before, row);
  }

  private SaveResult upsert(Submitted row) {
    Table table = table(row);
    Field key = keyField(table);
    String value = row.value(key.name());
    if (key.named(Field.ID)) {
      return value == null ? saves.insert(table, row) : update(row);
    }
    if (value == null) {
      throw new RowFailure("MISSING_ARGUMENT", key.name() + " not specified");
    }
    if (keyUses.getOrDefault(comparableKey(row), 0) > 1) {
      throw new RowFailure(
          "DUPLICATE_VALUE",
          "Duplicate external id specified: " + transaction.echo(value),
          key.name());
    }
    String stored = Values.parse(key.type(), value.trim()).orElse(value);
    boolean anyCase = key.is(FieldFlag.UNIQUE) || key.type() == FieldType.EMAIL;
    List<String> matches =
        transaction.idsWhere(table, key.name(), stored, 100).stream()
            .filter(
                id ->
                    anyCase || transaction.value(id, key.name()).filter(stored::equals).isPresent())
            .toList();
    if (matches.size() > 1) {
      throw new RowFailure(
          "DUPLICATE_EXTERNAL_ID",
          key.label() + ": more than one record found for external id field: " + matches,
          key.name());
    }
    if (matches.isEmpty()) {
      return saves.insert(table, row);
    }
    Map<String, @Nullable String> others = new LinkedHashMap<>(row.values());
    others.keySet().removeIf(key::named);
    return saves.update(
        transaction.find(matches.get(0)).orElseThrow(), new Submitted(row.object(), others));
  }

  private SaveResult inBin(Submitted row, BiConsumer<RecycleBin, SObject> action) {
    SObject found = existing(row);
    database.change(sql -> action.accept(new RecycleBin(transaction), found));
    return new SaveResult(found.id(), false, null);
  }

  private SObject existing(Submitted row) {
    String id = row.value(Field.ID);
    if (id == null) {
      throw new RowFailure(
          "MISSING_ARGUMENT",
          "Id not specified in "
              + (call.operation() == Operation.UPDATE ? "an update" : "this")
              + " call");
    }
    Table table =
        transaction
            .catalog()
            .tableOf(id)
            .filter(
                found ->
                    Ids.isId(id) && (row.object().isEmpty() || found.type().named(row.object())))
            .orElseThrow(
                () ->
                    new RowFailure(
                        "MALFORMED_ID",
                        "Record ID: id value of incorrect type: " + transaction.echo(id),
                        Field.ID));
    return table
        .find(transaction.sql(), Ids.widen(id))
        .orElseThrow(
            () -> new RowFailure("INVALID_CROSS_REFERENCE_KEY", "invalid cross reference id"));
  }

  private String comparableKey(Submitted row) {
    String value = Objects.requireNonNullElse(row.value(call.key()), "");
    if (call.key().equalsIgnoreCase(Field.ID)) {
      return Ids.widen(value);
    }
    Field key = keyField(table(row));
    return key.is(FieldFlag.UNIQUE) && !key.is(FieldFlag.CASE_SENSITIVE)
        ? Names.fold(value)
        : value;
  }

  private Submitted withParentIds(Submitted row) {
    if (!row.namesAParent()) {
      return row;
    }
    Table table = table(row);
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    try {
      row.values()
          .forEach(
              (name, value) ->
                  ParentKey.parse(transaction.catalog(), table, name)
                      .ifPresentOrElse(
                          key ->
                              values.put(
                                  key.lookup().name(),
                                  value == null ? null : key.resolve(value, transaction)),
                          () -> values.put(name, value)));
      return new Submitted(row.object(), values, row.refusal());
    } catch (RowFailure failure) {
      return new Submitted(row.object(), row.values(), failure.error());
    }
  }

  private Field keyField(Table table) {
    return ParentKey.keyField(transaction.catalog(), table, call.key())
        .orElseThrow(
            () ->
                new ApiException(
                    "INVALID_FIELD",
                    "Field name provided, "
                        + call.key()
                        + " does not match an External ID, Salesforce Id, or indexed field for "
                        + table.name()));
  }

  private Table table(Submitted row) {
    return transaction.catalog().requireTable(row.object());
  }
}
