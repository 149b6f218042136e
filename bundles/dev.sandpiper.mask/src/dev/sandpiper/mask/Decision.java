package dev.sandpiper.mask;

import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.template.MaskSpec;
import dev.sandpiper.model.template.Place;
import org.jspecify.annotations.Nullable;

/**
 * What happens to one field, and why.
 *
 * @param rule the rule that decided, in a few words
 * @param personal why the field is recognised as personal, or null if it is not
 */
public record Decision(
    String object,
    Field field,
    MaskSpec mask,
    Outcome outcome,
    Decider decidedBy,
    String rule,
    Place place,
    @Nullable String personal) {

  /** How much of the original is left. */
  public enum Outcome {
    MASKED,
    PARTLY_KEPT,
    /** The values that its picklist offers are kept, and any other is masked. */
    CHOICES_KEPT,
    KEPT
  }

  /** Where the deciding rule comes from. */
  public enum Decider {
    WORKSPACE_ENFORCED,
    PROJECT_ENFORCED,
    TEMPLATE,
    RULESET,
    TYPE_DEFAULT,
    /** The object's scope, or the kind of run, leaves the field out. */
    SCOPE,
    BUILT_IN
  }

  /** Whether the template cannot change it. */
  public boolean locked() {
    return decidedBy == Decider.WORKSPACE_ENFORCED || decidedBy == Decider.PROJECT_ENFORCED;
  }

  public String subject() {
    return object + "." + field.name();
  }
}
