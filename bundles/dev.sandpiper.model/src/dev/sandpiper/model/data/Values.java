package dev.sandpiper.model.data;

import dev.sandpiper.model.schema.FieldType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The one spelling that every value has between a source and a target. Values are text, so that no
 * digit passes through a {@code double} and no date through a time zone; no value is {@code null}.
 *
 * <ul>
 *   <li>numbers: plain, with no exponent and no trailing zeros, {@code 10.5}
 *   <li>booleans: {@code true}, {@code false}
 *   <li>dates {@code 2024-03-10}, datetimes {@code 2024-03-30T17:30:00.250Z}, times {@code
 *       17:30:00.250Z}
 *   <li>Ids: 18 characters
 * </ul>
 */
public final class Values {
  /** Far beyond Salesforce's 18 digits, and short of what an exponent could use to fill memory. */
  private static final int MOST_DIGITS = 400;

  private static final DateTimeFormatter DATETIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("HH:mm:ss.SSS'Z'", Locale.ROOT);
  private static final Pattern OFFSET_WITHOUT_COLON = Pattern.compile("([+-]\\d\\d)(\\d\\d)$");

  /** How every API gives a datetime. */
  private static final Pattern IN_UTC =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d\\.\\d{3}(?:Z|\\+0000)");

  private Values() {}

  /**
   * Respells a value as an API writes it. Looser spellings are the business of file readers.
   *
   * @return empty if it is no value of that type
   */
  public static Optional<String> parse(FieldType type, String text) {
    try {
      return Optional.ofNullable(
          switch (type) {
            case INT, LONG, DOUBLE, CURRENCY, PERCENT -> number(text);
            case BOOLEAN ->
                text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
                    ? text.toLowerCase(Locale.ROOT)
                    : null;
            case DATE -> LocalDate.parse(text).toString();
            case DATETIME -> IN_UTC.matcher(text).matches() ? checkedUtc(text) : of(instant(text));
            case TIME -> TIME.format(LocalTime.parse(text.replace("Z", "")));
            case ID, REFERENCE -> Ids.widen(text);
            default -> text;
          });
    } catch (NumberFormatException | DateTimeException e) {
      return Optional.empty();
    }
  }

  public static String of(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  public static String of(Instant instant) {
    return DATETIME.format(instant);
  }

  /** Parsing and formatting it again would be the dearest part of reading a row. */
  private static String checkedUtc(String text) {
    LocalDate.of(Integer.parseInt(text, 0, 4, 10), twoDigits(text, 5), twoDigits(text, 8))
        .atTime(twoDigits(text, 11), twoDigits(text, 14), twoDigits(text, 17));
    return text.endsWith("Z") ? text : text.replace("+0000", "Z");
  }

  private static int twoDigits(String text, int start) {
    return Integer.parseInt(text, start, start + 2, 10);
  }

  private static Instant instant(String text) {
    return OffsetDateTime.parse(OFFSET_WITHOUT_COLON.matcher(text).replaceFirst("$1:$2"))
        .toInstant();
  }

  private static @Nullable String number(String text) {
    if (text.length() > MOST_DIGITS) {
      return null;
    }
    BigDecimal number = new BigDecimal(text);
    return Math.abs((long) number.scale()) > MOST_DIGITS ? null : of(number);
  }
}
