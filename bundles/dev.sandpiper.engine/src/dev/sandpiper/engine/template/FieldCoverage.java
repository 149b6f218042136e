package dev.sandpiper.engine.template;

import dev.sandpiper.mask.Decision;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.template.FieldPattern;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of one field of the source.
 *
 * @param decision null for a field that the run does not take
 */
public record FieldCoverage(String object, Field field, @Nullable Decision decision) {
  /** How much of the original reaches the target. */
  public enum Fate {
    MASKED,
    PARTLY_KEPT,
    KEPT,
    EXCLUDED
  }

  public FieldPattern pattern() {
    return new FieldPattern(object, field.name());
  }

  public Fate fate() {
    if (decision == null) {
      return Fate.EXCLUDED;
    }
    return switch (decision.outcome()) {
      case MASKED -> Fate.MASKED;
      case PARTLY_KEPT, CHOICES_KEPT -> Fate.PARTLY_KEPT;
      case KEPT -> Fate.KEPT;
    };
  }

  /** The rule that decided, or why the field is not taken. */
  public String why() {
    if (decision != null) {
      return decision.rule();
    }
    if (field.type().isCompound()) {
      return "Its parts are taken one by one";
    }
    return field.formula() != null ? "The target calculates it" : "It cannot be written";
  }

  /** Why it is recognised as personal, or empty. */
  public String personal() {
    return decision == null ? "" : Objects.requireNonNullElse(decision.personal(), "");
  }

  public boolean isLocked() {
    return decision != null && decision.locked();
  }

  /** Whether a recognised personal value reaches the target, wholly or in part. */
  public boolean exposesPerson() {
    return !personal().isEmpty() && fate() != Fate.MASKED;
  }

  /** Whether anything that people typed, or anything personal, reaches the target. */
  public boolean exposesText() {
    return exposesPerson()
        || field.type().isFreeText() && fate() != Fate.MASKED && decision != null;
  }
}
