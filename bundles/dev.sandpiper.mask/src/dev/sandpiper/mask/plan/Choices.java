package dev.sandpiper.mask.plan;

import dev.sandpiper.mask.Decision;
import dev.sandpiper.mask.MaskRequest;
import dev.sandpiper.mask.MemberStatus;
import dev.sandpiper.mask.keyed.DiceKey;
import dev.sandpiper.mask.spi.Cells;
import dev.sandpiper.mask.spi.Mask;
import dev.sandpiper.mask.spi.Site;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.PicklistValue;
import dev.sandpiper.model.template.FieldPattern;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Keeps the values that a picklist offers, and gives any other an alias, since someone typed it.
 * Only active values count: an org adds whatever is written to the field as an inactive one.
 */
final class Choices implements Mask {
  private static final String PREFIX = "Masked ";
  private static final String LETTERS = "bcdfghjkmnpqrstvwxz";
  private static final int BODY = 9;
  private static final int SEAL = 5;

  /** Every campaign begins with these. */
  private static final List<String> FIRST_STATUSES = List.of("Sent", "Responded");

  private final Set<String> offered;
  private final boolean multiple;
  private final DiceKey bodies;
  private final DiceKey seals;

  private Choices(Site site, Stream<String> values) {
    offered =
        values.flatMap(value -> Stream.of(value, Names.fold(value))).collect(Collectors.toSet());
    multiple = site.source().type() == FieldType.MULTIPICKLIST;
    bodies = site.dice("choice");
    seals = site.dice("choice-seal");
  }

  static Choices ofPicklist(Site site) {
    return new Choices(site, Stream.of(site.source(), site.field()).flatMap(Choices::offeredBy));
  }

  /** One mask for a status's label and for the members that have it. */
  static Choices ofMemberStatus(Site site, MaskRequest request) {
    FieldPattern status = MemberStatus.OF_MEMBER;
    return new Choices(
        site,
        Stream.concat(
            FIRST_STATUSES.stream(),
            Stream.of(request.sourceSchema(), request.targetSchema())
                .filter(Objects::nonNull)
                .flatMap(schema -> schema.object(status.object()).stream())
                .flatMap(object -> object.field(status.field()).stream())
                .flatMap(Choices::offeredBy)));
  }

  private static Stream<String> offeredBy(Field field) {
    return field.picklist().stream()
        .filter(PicklistValue::active)
        .flatMap(choice -> Stream.of(choice.value(), choice.label()));
  }

  @Override
  public Decision.Outcome outcome() {
    return Decision.Outcome.CHOICES_KEPT;
  }

  @Override
  public String apply(String value, Cells row) {
    if (offered.contains(value)) {
      return value;
    }
    return multiple
        ? Stream.of(value.split(";", -1)).map(this::masked).collect(Collectors.joining(";"))
        : masked(value);
  }

  private String masked(String value) {
    String choice = Names.fold(value.strip());
    return choice.isEmpty() || offered.contains(choice) || isAlias(value)
        ? value
        : alias(bodies.roll(choice).text(LETTERS, BODY));
  }

  /** An alias is known by its seal and stays, as an org may pass a new label on to its members. */
  private boolean isAlias(String value) {
    return value.length() == PREFIX.length() + BODY + SEAL
        && value.equals(alias(value.substring(PREFIX.length(), PREFIX.length() + BODY)));
  }

  private String alias(String body) {
    return PREFIX + body + seals.roll(body).text(LETTERS, SEAL);
  }
}
