package dev.sandpiper.engine.target;

import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A row as an org holds it now. It may be real data, so it stays in memory.
 *
 * @param values by field name
 */
public record TargetRow(String id, Map<String, @Nullable String> values) {
  public static TargetRow of(List<Field> fields, Row row) {
    Map<String, @Nullable String> values = new HashMap<>(2 * fields.size());
    for (int i = 0; i < fields.size(); i++) {
      values.put(fields.get(i).name(), row.values().get(i));
    }
    return new TargetRow(Objects.requireNonNull(row.key()), values);
  }

  /** Those of these rows that exist, by Id. */
  public static Map<String, TargetRow> read(
      QueryableSource org, ObjectType object, List<Field> fields, Collection<String> ids) {
    Map<String, TargetRow> rows = new HashMap<>();
    if (!ids.isEmpty()) {
      org.query(
          Query.of(object, fields).among(object.requireField(Field.ID), ids),
          row -> rows.put(row.key(), of(fields, row)));
    }
    return rows;
  }

  public @Nullable String get(Field field) {
    return values.get(field.name());
  }

  @Override
  public String toString() {
    return id;
  }
}
