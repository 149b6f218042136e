package dev.sandpiper.model;

import java.util.Locale;

/** Figures and constants as messages, reports and screens spell them. */
public final class Wording {
  private Wording() {}

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as "1 row" or "1,200 rows". */
  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** A constant such as {@code IN_DOUBT} as "in doubt". */
  public static String of(Enum<?> constant) {
    return Names.fold(constant.name()).replace('_', ' ');
  }

  public static String capitalised(String text) {
    return text.isEmpty() ? text : Character.toUpperCase(text.charAt(0)) + text.substring(1);
  }
}
