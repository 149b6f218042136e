package dev.sandpiper.model.data;

import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A source that can evaluate conditions itself: an org or a dataset. */
public interface QueryableSource extends Source {
  void query(Query query, Consumer<Row> rows);

  /**
   * Lets a source that is slow to answer a large query get its rows ready while others are read.
   *
   * @param expected roughly how many there are
   */
  default PendingRows begin(Query query, long expected) {
    return rows -> query(query, rows);
  }

  long count(Query query);

  default List<Row> list(Query query) {
    List<Row> rows = new ArrayList<>();
    query(query, rows::add);
    return rows;
  }

  @Override
  default void read(ObjectType object, List<Field> fields, Consumer<Row> rows) {
    query(Query.of(object, fields), rows);
  }
}
