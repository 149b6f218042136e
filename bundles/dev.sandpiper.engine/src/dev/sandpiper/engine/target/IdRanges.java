package dev.sandpiper.engine.target;

import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Reads rows of one object by their Ids. An address holds only some hundred Ids, but the rows that
 * a run has inserted lie close together, and so one query for their range gives them all.
 */
public final class IdRanges {
  private static final int WORTH_A_RANGE = 500;

  private final QueryableSource org;
  private final ObjectType object;
  private final List<Field> fields;
  private boolean closeTogether = true;

  public IdRanges(QueryableSource org, ObjectType object, List<Field> fields) {
    this.org = org;
    this.object = object;
    this.fields = fields;
  }

  /**
   * Gives each of these rows that exists, once, and no other. What a range lacks is asked for by
   * name, so nothing depends on how the org sorts Ids.
   */
  public void read(Collection<String> ids, Consumer<Row> rows) {
    Set<String> wanted = new HashSet<>(ids);
    int asked = wanted.size();
    if (closeTogether && asked >= WORTH_A_RANGE && wanted.stream().allMatch(Ids::isId)) {
      for (Row row : range(Collections.min(ids), Collections.max(ids), asked)) {
        if (wanted.remove(row.key())) {
          rows.accept(row);
        }
      }
      closeTogether = wanted.size() < asked / 2;
    }
    if (!wanted.isEmpty()) {
      org.query(Query.of(object, fields).among(object.requireField(Field.ID), wanted), rows);
    }
  }

  private List<Row> range(String first, String last, int most) {
    try {
      return org.list(
          Query.of(object, fields)
              .where("Id >= '%s' AND Id <= '%s'".formatted(first, last))
              .limit(most));
    } catch (RefusedException e) {
      // Some objects, such as ContentDocumentLink, can be filtered only by a list of Ids.
      return List.of();
    }
  }
}
