package dev.sandpiper.mask.recognise;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import java.util.List;
import java.util.Map;

/** Reads an object's first rows with one query, and all rows of columns that have no type. */
public final class Sampler {
  private static final int ROWS = 200;

  private final List<Field> fields;
  private final List<Sample> samples;
  private long rows;

  /** Ends the reading of a file early. */
  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private Sampler(List<Field> fields) {
    this.fields = fields;
    this.samples = fields.stream().map(field -> new Sample(field.name())).toList();
  }

  /** The samples by field name. */
  public static Map<String, Sample> sample(Source source, ObjectType object, List<Field> fields) {
    Sampler sampler = new Sampler(fields);
    if (!fields.isEmpty()) {
      sampler.read(source, object);
    }
    Map<String, Sample> byField = Names.map();
    for (int i = 0; i < fields.size(); i++) {
      byField.put(fields.get(i).name(), sampler.samples.get(i));
    }
    return byField;
  }

  private void read(Source source, ObjectType object) {
    if (source instanceof QueryableSource queryable && !undecided()) {
      // The order makes a preview and its run see the same rows.
      String order =
          object
              .field(Field.ID)
              .filter(id -> id.is(FieldFlag.SORTABLE))
              .map(Field::name)
              .orElse(null);
      queryable.query(Query.of(object, fields).orderBy(order).limit(ROWS), this::add);
      return;
    }
    try {
      source.read(
          object,
          fields,
          row -> {
            if (rows >= ROWS && !undecided()) {
              throw new Enough();
            }
            add(row);
          });
    } catch (Enough e) {
      // The rest of the rows could change no decision.
    }
  }

  private boolean undecided() {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).is(FieldFlag.UNTYPED) && samples.get(i).harmless()) {
        return true;
      }
    }
    return false;
  }

  private void add(Row row) {
    for (int i = 0; i < fields.size(); i++) {
      String value = row.values().get(i);
      if (value != null && !value.isBlank()) {
        if (rows < ROWS) {
          samples.get(i).add(value.strip());
        }
        if (fields.get(i).is(FieldFlag.UNTYPED)) {
          samples.get(i).judge(value.strip());
        }
      }
    }
    rows++;
  }
}
