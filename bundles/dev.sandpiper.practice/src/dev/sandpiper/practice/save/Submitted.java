package dev.sandpiper.practice.save;

import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.schema.Field;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A record as a client sent it.
 *
 * @param object empty where the Id tells
 * @param values by the names sent; null clears a field, and {@code [Type:]Relationship.Field} names
 *     a parent by its external Id
 * @param refusal set where the row has failed before it reaches the save
 */
public record Submitted(
    String object, Map<String, @Nullable String> values, @Nullable RowError refusal) {
  public Submitted(String object, Map<String, @Nullable String> values) {
    this(object, values, null);
  }

  public static Submitted ofId(String object, String id) {
    return new Submitted(object, Collections.singletonMap(Field.ID, id));
  }

  public @Nullable String value(String field) {
    for (Map.Entry<String, @Nullable String> entry : values.entrySet()) {
      if (entry.getKey().equalsIgnoreCase(field)) {
        return entry.getValue();
      }
    }
    return null;
  }

  /** Whether it gives a lookup by a key of the parent. */
  boolean namesAParent() {
    for (String name : values.keySet()) {
      if (name.indexOf('.') > 0) {
        return true;
      }
    }
    return false;
  }

  public Submitted with(String field, String value) {
    Map<String, @Nullable String> more = new LinkedHashMap<>(values);
    more.put(field, value);
    return new Submitted(object, more, refusal);
  }

  public Submitted refused(String code, String message) {
    return new Submitted(object, values, new RowError(code, message, List.of()));
  }
}
