package dev.sandpiper.mask.trace;

import dev.sandpiper.mask.Fingerprints;
import dev.sandpiper.mask.scrub.Entities;
import dev.sandpiper.mask.text.Texts;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.data.Values;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reduces a value to 64 bits that all its spellings share, the lowest two of which tell its sort. A
 * digest has no key, so it never leaves memory.
 */
public final class Digests {
  static final int MOST_WORDS = 5;
  static final int SHORTEST_NUMBER = 7;
  static final int FEWEST_DIGITS = 5;
  static final int LONGEST_NUMBER = 34;

  private static final int SHORTEST_NAME = 3;
  private static final int FINEST_SCALE = 6;
  private static final Pattern MARKS = Pattern.compile("\\p{M}+");
  static final Pattern TAG = Pattern.compile("</?[a-zA-Z][^<>]{0,2000}+>");
  private static final Pattern EXTENSION = Pattern.compile("(?<=\\d)\\W*(?:x|ext|#).*");
  private static final Pattern CALLING_CODE =
      Pattern.compile("[17]|2[07]|3[0-469]|4[013-9]|5[1-8]|6[0-6]|8[1246]|9[0-58]|\\d{3}");

  /** What people type where they do not know a name. */
  private static final Pattern NO_NAME =
      Pattern.compile(
          "(?:(?:test|unknown|not|no|none|n|a|na|name|first|last|provided|available|given|tbd|x+|new|customer|contact|lead|user|guest|site|admin|system|support|sales|team|info|accounts?|payable)(?:\\W+|$))++");

  private Digests() {}

  /** In lower case and without accents. */
  public static String fold(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > '~') {
        return MARKS
            .matcher(Normalizer.normalize(text, Normalizer.Form.NFKD))
            .replaceAll("")
            .toLowerCase(Locale.ROOT);
      }
    }
    return text.toLowerCase(Locale.ROOT);
  }

  /** The words count in any order, so that "Lee, Ann" is Ann Lee. */
  public static OptionalLong ofName(String name) {
    String folded = fold(name).strip();
    int words = 0;
    int letters = 0;
    long sum = 0;
    for (var tokens = new Tokens(folded); tokens.next(); ) {
      if (!tokens.digits()) {
        sum += words++ < MOST_WORDS ? tokens.hash() : 0;
        letters += tokens.length();
      }
    }
    if (words < 2 || letters < SHORTEST_NAME || NO_NAME.matcher(folded).matches()) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(tagged(sum, Fingerprints.Sort.NAME));
  }

  /** Of the number as it is within its country. */
  public static OptionalLong ofPhone(String phone) {
    String folded = fold(phone);
    boolean extended = folded.indexOf('x') >= 0 || folded.indexOf('#') >= 0;
    String spelt = extended ? EXTENSION.matcher(folded).replaceFirst("") : folded;
    String digits = Texts.digits(spelt);
    boolean international =
        spelt.indexOf('+') >= 0
            || digits.startsWith("00")
            || (digits.length() == 11 && digits.startsWith("1"));
    return ofIdentifier(international ? withoutCallingCode(withoutZeros(digits)) : digits);
  }

  public static OptionalLong ofIdentifier(String identifier) {
    String folded = fold(identifier);
    var plain = new StringBuilder(folded.length());
    int digits = 0;
    int digitsSeen = 0;
    for (int i = 0; i < folded.length(); i++) {
      char c = folded.charAt(i);
      if (c >= '0' && c <= '9') {
        plain.append(c);
        digits++;
        digitsSeen |= 1 << (c - '0');
      } else if (c >= 'a' && c <= 'z') {
        plain.append(c);
      }
    }
    String bare = digits == plain.length() ? withoutZeros(plain.toString()) : plain.toString();
    boolean filler = Integer.bitCount(digitsSeen) < 3 || "01234567890".contains(bare);
    return bare.length() < SHORTEST_NUMBER || digits < FEWEST_DIGITS || filler
        ? OptionalLong.empty()
        : OptionalLong.of(ofNumber(bare));
  }

  /**
   * An org trims text, puts addresses in lower case, tidies markup and rounds numbers and times.
   */
  public static long ofValue(Field field, String value) {
    FieldType type = field.type();
    String stored = value;
    if (type.isNumber()) {
      stored =
          Values.parse(type, value)
              .map(
                  number ->
                      Values.of(
                          new BigDecimal(number)
                              .setScale(
                                  Math.min(field.scale(), FINEST_SCALE), RoundingMode.HALF_UP)))
              .orElse(value);
    } else if (type == FieldType.DATETIME || type == FieldType.TIME) {
      stored = Values.parse(type, value).orElse(value).replaceFirst("\\.\\d+Z$", "");
    } else if (type == FieldType.MULTIPICKLIST) {
      stored = Stream.of(value.split(";")).sorted().collect(Collectors.joining(";"));
    } else if (field.is(FieldFlag.RICH_TEXT)) {
      stored = Entities.decode(TAG.matcher(value).replaceAll(""));
    }
    long hash = Names.fold(field.name()).hashCode();
    for (int i = 0; i < stored.length(); i++) {
      char c = stored.charAt(i);
      if (!Character.isWhitespace(c)) {
        hash =
            step(
                hash,
                type == FieldType.EMAIL || field.named("Username") ? Character.toLowerCase(c) : c);
      }
    }
    return mixed(hash);
  }

  static long ofNumber(String bare) {
    return tagged(hash(bare, 0, bare.length()), Fingerprints.Sort.NUMBER);
  }

  static String withoutZeros(String digits) {
    int first = 0;
    while (first < digits.length() && digits.charAt(first) == '0') {
      first++;
    }
    return digits.substring(first);
  }

  static String withoutCallingCode(String digits) {
    Matcher code = CALLING_CODE.matcher(digits);
    return code.lookingAt() ? withoutZeros(digits.substring(code.end())) : digits;
  }

  static long hash(String text, int from, int to) {
    long hash = 0;
    for (int i = from; i < to; i++) {
      hash = step(hash, text.charAt(i));
    }
    return mixed(hash);
  }

  static long tagged(long hash, Fingerprints.Sort sort) {
    return hash << 2 | sort.ordinal();
  }

  private static long step(long hash, char c) {
    return Long.rotateLeft((hash ^ c) * 0x9E3779B97F4A7C15L, 29);
  }

  private static long mixed(long hash) {
    long spread = (hash ^ hash >>> 32) * 0xD6E8FEB86659FD93L;
    return spread ^ spread >>> 32;
  }
}
