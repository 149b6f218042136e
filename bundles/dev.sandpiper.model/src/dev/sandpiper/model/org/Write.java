package dev.sandpiper.model.org;

import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import java.util.List;

/**
 * One operation on rows of one object.
 *
 * @param fields the target's own, without Id
 * @param objectRows the rows that the run writes to this object in all, which decides the API
 * @param rows the most that this write may have, which decides the size of its batches
 */
public record Write(
    ObjectType object,
    Operation operation,
    List<Field> fields,
    long objectRows,
    long rows,
    WriteSettings settings) {

  /** For a write that may have all of the object's rows. */
  public Write(
      ObjectType object,
      Operation operation,
      List<Field> fields,
      long rows,
      WriteSettings settings) {
    this(object, operation, fields, rows, rows, settings);
  }

  /** What is done to the rows. */
  public enum Operation {
    INSERT,
    UPDATE,
    DELETE,
    UNDELETE
  }
}
