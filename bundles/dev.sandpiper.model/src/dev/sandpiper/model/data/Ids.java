package dev.sandpiper.model.data;

/** Salesforce Ids: 15 case-sensitive characters, or 18 whose last three spell out that case. */
public final class Ids {
  private static final String CASE_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ012345";

  /** The last place of the zero that follows the key prefix and the instance. */
  private static final int RESERVED_ZERO = 6;

  private Ids() {}

  /** Whether the text has an Id's form, with the right suffix if it has one. */
  public static boolean isId(String text) {
    if (text.length() != 15 && text.length() != 18) {
      return false;
    }
    return isBase62(text) && (text.length() == 15 || text.endsWith(suffix(text)));
  }

  /**
   * Whether an org, or somebody who made up test data, could have minted it. A user name or a card
   * number of 15 characters has an Id's form too, but not the zeros that pad one.
   */
  public static boolean looksMinted(String text) {
    if (text.length() != 15 && text.length() != 18 || !isBase62(text)) {
      return false;
    }
    int digits = 0;
    while (digits < 15 && Character.isDigit(text.charAt(digits))) {
      digits++;
    }
    return digits == 15
        ? text.startsWith("00") || text.startsWith("0000", 4)
        : text.lastIndexOf('0', RESERVED_ZERO) >= 0;
  }

  private static boolean isBase62(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > 'z' || !Character.isLetterOrDigit(c)) {
        return false;
      }
    }
    return true;
  }

  /** The 18-character form of a 15-character Id. Any other text comes back as it is. */
  public static String widen(String text) {
    return text.length() == 15 && isId(text) ? text + suffix(text) : text;
  }

  private static String suffix(String id) {
    char[] suffix = new char[3];
    for (int block = 0; block < 3; block++) {
      int capitals = 0;
      for (int i = 0; i < 5; i++) {
        char c = id.charAt(block * 5 + i);
        capitals |= c >= 'A' && c <= 'Z' ? 1 << i : 0;
      }
      suffix[block] = CASE_DIGITS.charAt(capitals);
    }
    return new String(suffix);
  }
}
