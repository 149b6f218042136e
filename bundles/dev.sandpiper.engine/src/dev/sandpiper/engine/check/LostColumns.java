package dev.sandpiper.engine.check;

import dev.sandpiper.engine.shape.SourceShapes;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.stage.Stage;
import java.util.Optional;

/** Tells of a staged column that an insert cannot set. */
public final class LostColumns {
  static final String NOT_IN_TARGET = "field-not-in-target";
  public static final String NOT_PERMITTED = "field-not-permitted";

  private LostColumns() {}

  /** Empty if the column holds nothing, or only tells what kind of row it is. */
  public static Optional<Finding> of(
      Stage stage, ObjectType object, Field column, ObjectType target) {
    long rows = stage.dataset().countFilled(object, column);
    String subject = object.name() + "." + column.name();
    Field field = target.field(column.name()).orElse(null);
    if (rows == 0 || field != null && SourceShapes.reads(object, column)) {
      return Optional.empty();
    }
    if (field == null) {
      return Optional.of(
          Finding.problem(
              NOT_IN_TARGET,
              subject,
              rows,
              "The target has no field "
                  + subject
                  + ", or this user cannot see it, so its values are not loaded."
                  + Names.suggestion(
                      column.name(), target.fields().stream().map(Field::name).toList())));
    }
    return Optional.of(
        isWithheld(field)
            ? Finding.blocker(
                NOT_PERMITTED,
                subject,
                rows,
                "This user may not edit "
                    + subject
                    + " in the target. Grant that permission, or exclude the field.")
            : Finding.note(
                "field-read-only",
                subject,
                rows,
                subject + " is read-only in the target, so its values are not loaded."));
  }

  /** Nothing but a permission makes an ordinary custom field read-only. */
  private static boolean isWithheld(Field field) {
    return field.is(FieldFlag.CUSTOM)
        && !field.is(FieldFlag.CALCULATED)
        && !field.is(FieldFlag.AUTO_NUMBER)
        && !field.type().isCompound()
        && !field.is(FieldFlag.CREATEABLE);
  }
}
