package dev.sandpiper.mask.recognise;

import dev.sandpiper.mask.text.Shapes;
import dev.sandpiper.mask.text.Texts;
import dev.sandpiper.model.data.Ids;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What one column's values have shown. It keeps counts, never a value. */
public final class Sample {
  private static final Pattern NUMBER =
      Pattern.compile("-?(\\d++|\\d{1,3}(?:,\\d{3})++)(?:[.,](\\d++))?");
  private static final Pattern DATE =
      Pattern.compile(
          "(?:(?:1[789]|2\\d)\\d\\d([-/])[01]?\\d\\1[0-3]?\\d|[0-3]?\\d([-/.])[0-3]?\\d\\2(?:1[789]|2\\d)\\d\\d)"
              + "(?:[T ]\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?(?: ?[AP]M|Z|[+-]\\d\\d:?\\d\\d)?)?");
  private static final int DIGITS_OF_AN_IDENTIFIER = 7;

  private final Map<Personal, Integer> seen = new EnumMap<>(Personal.class);
  private final String column;
  private int values;
  private boolean repeatsName;
  private boolean figures = true;
  private boolean capitalised = true;
  private boolean harmless = true;

  Sample(String column) {
    this.column = column;
  }

  void add(String value) {
    values++;
    repeatsName |= value.equalsIgnoreCase(column);
    figures = figures && isFigure(value);
    capitalised &= !Character.isLowerCase(value.charAt(0));
    if (Shapes.holdsEmail(value)) {
      seen.merge(Personal.EMAIL, 1, Integer::sum);
    } else if (Shapes.isPhone(value)) {
      seen.merge(Personal.PHONE, 1, Integer::sum);
    } else if (Shapes.isCard(value)) {
      seen.merge(Personal.CARD, 1, Integer::sum);
    } else if (Shapes.IBAN.matcher(value).matches()) {
      seen.merge(Personal.IBAN, 1, Integer::sum);
    } else if (Shapes.NATIONAL_NUMBER.matcher(value).matches()) {
      seen.merge(Personal.IDENTIFIER, 1, Integer::sum);
    }
  }

  void judge(String value) {
    harmless = harmless && isHarmless(value);
  }

  /** Whether every value of an untyped column is a date, a boolean, an Id or a short number. */
  public boolean harmless() {
    return harmless;
  }

  /** Whether the column's name is also one of its values. */
  boolean repeatsName() {
    return repeatsName;
  }

  /** Whether it has values, and none of them is made of words. */
  boolean holdsOnlyFigures() {
    return values > 0 && figures;
  }

  /** Whether it has values, and none of them starts with a small letter. */
  boolean capitalised() {
    return values > 0 && capitalised;
  }

  /** A number in any spelling, a date, a boolean, an Id or an e-mail address. */
  static boolean isFigure(String value) {
    return value.chars().noneMatch(Character::isLetter)
        || isHarmless(value)
        || Shapes.isEmail(value);
  }

  /** One e-mail address is enough. Codes can look like the other sorts by chance, so half must. */
  public Optional<Recognition> recognition() {
    return seen.entrySet().stream()
        .filter(entry -> entry.getKey() == Personal.EMAIL || entry.getValue() * 2 >= values)
        .findFirst()
        .map(
            entry ->
                new Recognition(
                    Personal.SENSITIVE, "A sampled value holds " + entry.getKey().label()));
  }

  private static boolean isHarmless(String value) {
    Matcher number = NUMBER.matcher(value);
    if (number.matches()) {
      boolean whole = number.group(2) == null || number.group(2).chars().allMatch(c -> c == '0');
      return !whole || Texts.digits(number.group(1)).length() < DIGITS_OF_AN_IDENTIFIER;
    }
    return value.equalsIgnoreCase("true")
        || value.equalsIgnoreCase("false")
        || Ids.looksMinted(value)
        || DATE.matcher(value).matches();
  }
}
