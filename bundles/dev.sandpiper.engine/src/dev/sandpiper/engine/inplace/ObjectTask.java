package dev.sandpiper.engine.inplace;

import dev.sandpiper.engine.load.LockingParent;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.InPlaceSettings;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a run is to do to the rows of one object. Times are the org's, in milliseconds; 0 is the
 * beginning.
 *
 * @param whole as the org describes it
 * @param read with the fields that its masks are given
 * @param columns those that are masked and written
 * @param where the rows that are masked at all
 * @param start the template's start date
 * @param maskedTill up to when earlier runs have done all that this one would
 * @param coveredFrom from when rows will have been masked once this run is done
 */
record ObjectTask(
    ObjectType whole,
    ObjectType read,
    List<Column> columns,
    @Nullable String where,
    String signature,
    long start,
    long maskedTill,
    long coveredFrom,
    InPlaceSettings.Rows settings) {

  /**
   * @param index among the fields that are read
   * @param rule tells this field's rule from another in a mark
   * @param mayFill whether a blank can get a value
   */
  record Column(int index, Decision decision, int rule, boolean mayFill) {
    Field field() {
      return decision.field();
    }
  }

  String name() {
    return whole.name();
  }

  long since() {
    return Math.max(start, maskedTill);
  }

  List<String> fieldNames() {
    return columns.stream().map(column -> column.field().name()).toList();
  }

  /** The masked fields, and after them the lookup that batches are grouped by, if there is one. */
  ObjectType staged() {
    return read.withFields(
        Stream.concat(columns.stream().map(Column::field), lockingParent().stream()).toList());
  }

  Optional<Field> lockingParent() {
    return LockingParent.of(whole, read).filter(lookup -> !fieldNames().contains(lookup.name()));
  }
}
