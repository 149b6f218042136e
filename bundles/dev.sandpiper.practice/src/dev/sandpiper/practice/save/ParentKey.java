package dev.sandpiper.practice.save;

import dev.sandpiper.model.data.Values;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.practice.store.Catalog;
import dev.sandpiper.practice.store.Table;
import java.util.List;
import java.util.Optional;

/** A lookup that is given as a key of its parent: {@code [Type:]Relationship.Field}. */
public record ParentKey(Field lookup, Table parent, Field key) {
  public static Optional<ParentKey> parse(Catalog catalog, Table child, String name) {
    int colon = name.indexOf(':');
    int dot = name.indexOf('.');
    if (dot <= colon) {
      return Optional.empty();
    }
    String type = name.substring(0, Math.max(colon, 0));
    for (Field lookup : child.fields()) {
      if (name.substring(colon + 1, dot).equalsIgnoreCase(lookup.relationshipName())
          && catalog.visibleColumn(child, lookup.name()) >= 0) {
        List<String> parents =
            lookup.referenceTo().stream()
                .filter(each -> type.isEmpty() || each.equalsIgnoreCase(type))
                .toList();
        return parents.size() != 1
            ? Optional.empty()
            : catalog
                .table(parents.get(0))
                .flatMap(
                    parent ->
                        keyField(catalog, parent, name.substring(dot + 1))
                            .map(key -> new ParentKey(lookup, parent, key)));
      }
    }
    return Optional.empty();
  }

  /** The field of that name, if it is one that can identify a row. */
  public static Optional<Field> keyField(Catalog catalog, Table table, String name) {
    int column = catalog.visibleColumn(table, name);
    return column < 0
        ? Optional.empty()
        : Optional.of(table.fields().get(column))
            .filter(
                field ->
                    field.named(Field.ID)
                        || field.is(FieldFlag.EXTERNAL_ID)
                        || field.is(FieldFlag.ID_LOOKUP));
  }

  String resolve(String value, Transaction transaction) {
    List<String> found =
        transaction.idsWhere(parent, key.name(), Values.parse(key.type(), value).orElse(value), 2);
    if (found.size() != 1) {
      throw new RowFailure(
          "INVALID_FIELD",
          found.isEmpty()
              ? "Foreign key external ID: "
                  + transaction.echo(value)
                  + " not found for field "
                  + key.name()
                  + " in entity "
                  + parent.name()
              : "More than 1 record found for "
                  + key.name()
                  + " = "
                  + transaction.echo(value)
                  + ". "
                  + found
                  + " in entity "
                  + parent.name());
    }
    return found.get(0);
  }
}
