package dev.sandpiper.engine.stage;

import dev.sandpiper.engine.scan.Standings;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.mask.MemberStatus;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.workspace.ledger.Standing;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.stage.Stage;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Which of a stage's columns hold masked values.
 *
 * @param byObject the names of those that a mask changes
 * @param keptByObject the names of those that are kept, picklists among them
 * @param standings what the leak scan must know of the rules
 */
public record MaskedFields(
    Map<String, Set<String>> byObject,
    Map<String, Set<String>> keptByObject,
    Map<String, Map<String, Standing>> standings) {
  private static final String PROPERTY = "masked-fields";

  public static void save(Stage stage, MaskPlan masks) {
    var fields =
        new MaskedFields(
            names(
                masks, EnumSet.of(Decision.Outcome.MASKED, Decision.Outcome.PARTLY_KEPT)::contains),
            names(
                masks, EnumSet.of(Decision.Outcome.KEPT, Decision.Outcome.CHOICES_KEPT)::contains),
            Standings.of(masks));
    stage.dataset().setProperty(PROPERTY, Columns.json(fields));
  }

  public static MaskedFields of(Stage stage) {
    return stage
        .dataset()
        .property(PROPERTY, MaskedFields.class)
        .orElse(new MaskedFields(Map.of(), Map.of(), Map.of()));
  }

  public Set<String> masked(String object) {
    return byObject.getOrDefault(object, Set.of());
  }

  /** Whether the rules would have let this value of the field through. */
  public boolean keeps(String object, Field field, String value) {
    boolean typedChoice =
        (field.type().isPicklist() || MemberStatus.LABEL.matches(object, field.name()))
            && !field.is(FieldFlag.RESTRICTED_PICKLIST)
            && !field.offers(value);
    return keptByObject.getOrDefault(object, Set.of()).contains(field.name())
        && (!typedChoice
            || standings.getOrDefault(object, Map.of()).get(field.name()) == Standing.KEPT);
  }

  private static Map<String, Set<String>> names(
      MaskPlan masks, Predicate<Decision.Outcome> outcome) {
    return masks.decisions().stream()
        .filter(decision -> outcome.test(decision.outcome()))
        .collect(
            Collectors.groupingBy(
                Decision::object,
                Collectors.mapping(decision -> decision.field().name(), Collectors.toSet())));
  }
}
