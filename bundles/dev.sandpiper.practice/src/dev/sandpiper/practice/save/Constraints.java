package dev.sandpiper.practice.save;

import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.practice.PracticeLimits;
import dev.sandpiper.practice.Unverified;
import dev.sandpiper.practice.store.SObject;
import dev.sandpiper.practice.store.Storage;
import dev.sandpiper.practice.store.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The checks on a whole row that follow from its object's describe. */
final class Constraints {
  private final int[] notNillable;
  private final List<Field> unique;
  private final List<Field> boundPicklists;

  Constraints(Table table) {
    notNillable =
        IntStream.range(0, table.fields().size())
            .filter(column -> !table.fields().get(column).is(FieldFlag.NILLABLE))
            .toArray();
    unique = table.fields().stream().filter(field -> field.is(FieldFlag.UNIQUE)).toList();
    boundPicklists =
        table.fields().stream()
            .filter(
                field ->
                    field.type().isPicklist()
                        && (field.controllerName() != null
                            || !table.type().recordTypes().isEmpty()))
            .toList();
  }

  void checkRequired(Change change) {
    List<String> missing = new ArrayList<>();
    for (int column : notNillable) {
      Field field = change.row().table().fields().get(column);
      if (change.row().get(column) == null
          && (field.required() || change.sentColumns().get(column))) {
        missing.add(field.name());
      }
    }
    if (missing.contains("OwnerId")) {
      throw new RowFailure(
          "INVALID_CROSS_REFERENCE_KEY", "Owner ID: owner cannot be blank", "OwnerId");
    }
    if (!missing.isEmpty()) {
      throw RowFailure.missing(missing.toArray(String[]::new));
    }
  }

  void checkPicklists(Change change, Transaction transaction) {
    for (Field field : boundPicklists) {
      String value = change.row().get(field.name());
      String controller = field.controllerName();
      boolean enforced =
          field.is(FieldFlag.RESTRICTED_PICKLIST)
              || transaction.switched(Unverified.PICKLIST_DEPENDENCY);
      boolean touched =
          change.given(field.name()) && change.changed(field.name())
              || controller != null && change.changed(controller);
      if (value != null && enforced && touched) {
        for (String choice :
            field.type() == FieldType.MULTIPICKLIST ? List.of(value.split(";")) : List.of(value)) {
          if (!fitsRecordType(change.row(), field, choice)
              || controller != null
                  && !fitsController(field, choice, change.row().get(controller))) {
            throw FieldValues.badChoice(field, choice, transaction);
          }
        }
      }
    }
  }

  void checkUnique(Change change, Transaction transaction) {
    SObject row = change.row();
    for (Field field : unique) {
      String value = row.get(field.name());
      if (value != null && change.changed(field.name())) {
        for (String other : transaction.idsWhere(row.table(), field.name(), value, 2)) {
          if (!other.equals(row.id())) {
            throw new RowFailure(
                "DUPLICATE_VALUE",
                "duplicate value found: "
                    + field.name()
                    + " duplicates value on record with id: "
                    + other.substring(0, 15));
          }
        }
      }
    }
  }

  static void checkStorage(SObject row, Transaction transaction) {
    PracticeLimits limits = transaction.identity().settings().limits();
    if (exceeds(Storage.DATA_BYTES, Storage.dataBytes(row), limits.dataBytes(), transaction)
        || exceeds(Storage.FILE_BYTES, Storage.fileBytes(row), limits.fileBytes(), transaction)) {
      throw new RowFailure("STORAGE_LIMIT_EXCEEDED", "storage limit exceeded");
    }
  }

  private static boolean exceeds(String counter, long added, long limit, Transaction transaction) {
    long tolerated = transaction.switched(Unverified.STORAGE_LAG) ? 0 : limit / 20;
    return added > 0 && transaction.counters().add(counter, 0) + added - tolerated > limit;
  }

  private static boolean fitsRecordType(SObject row, Field field, String choice) {
    String typeId = row.get("RecordTypeId");
    return row.table().type().recordTypes().stream()
        .filter(type -> typeId != null && typeId.equals(type.id()))
        .allMatch(
            type -> type.picklists().getOrDefault(field.name(), List.of(choice)).contains(choice));
  }

  private static boolean fitsController(Field field, String choice, @Nullable String controlling) {
    return controlling != null
        && field.picklist().stream()
            .anyMatch(
                known ->
                    known.value().equals(choice)
                        && known.validFor().stream().anyMatch(controlling::equalsIgnoreCase));
  }
}
