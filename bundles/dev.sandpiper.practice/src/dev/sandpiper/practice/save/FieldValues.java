package dev.sandpiper.practice.save;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.Values;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.PicklistValue;
import dev.sandpiper.practice.Unverified;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks a value against its field and gives it the form in which it is stored. */
final class FieldValues {
  private static final int DATE_LENGTH = "2024-03-10".length();

  private final Transaction transaction;
  private final Set<SaveOption> options;

  FieldValues(Transaction transaction, Set<SaveOption> options) {
    this.transaction = transaction;
    this.options = options;
  }

  @Nullable String stored(Field field, @Nullable String sent) {
    String text = sent == null ? "" : sent.trim();
    if (sent == null || text.isEmpty()) {
      return field.type() == FieldType.BOOLEAN ? "false" : null;
    }
    return switch (field.type()) {
      case ID, REFERENCE -> id(field, text);
      case BOOLEAN -> parsed(field, text.equals("1") ? "true" : text.equals("0") ? "false" : text);
      case INT, LONG, DOUBLE, CURRENCY, PERCENT -> number(field, text);
      case DATE, DATETIME -> moment(field, text);
      case TIME -> parsed(field, text);
      case BASE64 -> base64(field, text);
      case EMAIL -> email(field, fitted(field, text));
      case PICKLIST -> fitted(field, choice(field, text));
      case MULTIPICKLIST -> fitted(field, choices(field, text));
      default -> fitted(field, options.contains(SaveOption.KEEP_SPACE) ? sent : text);
    };
  }

  private String id(Field field, String text) {
    if (!Ids.isId(text)) {
      throw failure("MALFORMED_ID", field, "id value of incorrect type", text);
    }
    return Ids.widen(text);
  }

  private String parsed(Field field, String text) {
    return Values.parse(field.type(), text).orElseThrow(() -> wrongType(field, text));
  }

  private String number(Field field, String text) {
    String plain = parsed(field, text);
    BigDecimal number = new BigDecimal(plain);
    boolean whole = field.type() == FieldType.INT || field.type() == FieldType.LONG;
    if (whole
        && (number.scale() > 0
            || number.toBigInteger().bitLength() > (field.type() == FieldType.INT ? 31 : 63))) {
      throw wrongType(field, text);
    }
    if (field.precision() > 0
        && number.signum() != 0
        && number.precision() - number.scale() > field.precision() - field.scale()) {
      throw failure(
          "NUMBER_OUTSIDE_VALID_RANGE",
          field,
          "value outside of valid range on numeric field",
          text);
    }
    return plain;
  }

  /** Dates and datetimes stand in for each other, and a datetime with no offset is UTC. */
  private String moment(Field field, String text) {
    String value;
    if (text.length() == DATE_LENGTH) {
      value =
          Values.parse(FieldType.DATE, text).orElseThrow(() -> wrongType(field, text))
              + "T00:00:00";
    } else {
      value =
          Values.parse(FieldType.DATETIME, text)
              .or(() -> Values.parse(FieldType.DATETIME, text + "Z"))
              .orElseThrow(() -> wrongType(field, text));
    }
    if (value.compareTo("1700") < 0 || value.compareTo("4001") > 0) {
      throw failure("FIELD_INTEGRITY_EXCEPTION", field, "invalid date", text);
    }
    return field.type() == FieldType.DATE
        ? value.substring(0, DATE_LENGTH)
        : value.substring(0, "2024-03-10T17:30:00".length()) + ".000Z";
  }

  private String base64(Field field, String text) {
    try {
      return Base64.getEncoder()
          .encodeToString(Base64.getDecoder().decode(text.replace("\r", "").replace("\n", "")));
    } catch (IllegalArgumentException e) {
      throw wrongType(field, "(binary)");
    }
  }

  private String email(Field field, String text) {
    if (!EmailForm.matches(text)) {
      throw failure("INVALID_EMAIL_ADDRESS", field, "invalid email address", text);
    }
    return transaction.switched(Unverified.NORMALISE) ? text : Names.fold(text);
  }

  private String choice(Field field, String text) {
    boolean restricted = field.is(FieldFlag.RESTRICTED_PICKLIST);
    for (PicklistValue known : field.picklist()) {
      if (known.value().equalsIgnoreCase(text) && (known.active() || !restricted)) {
        return known.value();
      }
    }
    if (restricted) {
      throw badChoice(field, text, transaction);
    }
    return text;
  }

  private String choices(Field field, String text) {
    Stream<String> chosen =
        Stream.of(text.split(";"))
            .map(String::trim)
            .filter(each -> !each.isEmpty())
            .map(each -> choice(field, each))
            .distinct();
    if (!transaction.switched(Unverified.NORMALISE)) {
      List<String> order = field.picklist().stream().map(PicklistValue::value).toList();
      chosen =
          chosen.sorted(
              Comparator.comparingInt(
                  each -> order.contains(each) ? order.indexOf(each) : order.size()));
    }
    return chosen.collect(Collectors.joining(";"));
  }

  private String fitted(Field field, String text) {
    if (field.length() == 0 || text.length() <= field.length()) {
      return text;
    }
    if (!options.contains(SaveOption.TRUNCATE)) {
      throw new RowFailure(
          "STRING_TOO_LONG",
          field.label()
              + ": data value too large: "
              + transaction.echo(text)
              + " (max length="
              + field.length()
              + ")",
          field.name());
    }
    return text.substring(
        0, field.length() - (Character.isLowSurrogate(text.charAt(field.length())) ? 1 : 0));
  }

  static RowFailure badChoice(Field field, String text, Transaction transaction) {
    return new RowFailure(
        "INVALID_OR_NULL_FOR_RESTRICTED_PICKLIST",
        field.label() + ": bad value for restricted picklist field: " + transaction.echo(text),
        field.name());
  }

  private RowFailure wrongType(Field field, String text) {
    return failure("INVALID_TYPE_ON_FIELD_IN_RECORD", field, "value not of required type", text);
  }

  private RowFailure failure(String code, Field field, String problem, String text) {
    return new RowFailure(
        code, field.label() + ": " + problem + ": " + transaction.echo(text), field.name());
  }
}
