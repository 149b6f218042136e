package dev.sandpiper.acceptance.hostile;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Spoils sound samples, mostly word by word, so that much of the result gets past the first check.
 */
final class Mutator {
  private static final int LONGEST = 1_500_000;
  private static final Pattern TOKEN = Pattern.compile("[\\w.-]++|\\s++|.", Pattern.DOTALL);
  private static final List<String> AWKWARD =
      List.of(
          "",
          " ",
          "0",
          "-1",
          "2147483647",
          "2147483648",
          "-9223372036854775808",
          "99999999999999999999",
          "0.0000001",
          "1e999999999",
          "NaN",
          "null",
          "true",
          "~",
          "''",
          "\"\"",
          "[]",
          "{}",
          "[[]]",
          "[null]",
          "{\"\":[]}",
          "'",
          "\"",
          "\\",
          "\\u",
          "\\u12",
          "(",
          ")",
          "[",
          "]",
          "{",
          "}",
          ",",
          ":",
          ";",
          ".",
          "..",
          "*",
          "*.*",
          "&a ",
          "*a",
          "!!binary ",
          "<<",
          "#",
          "%",
          "%s",
          "$",
          "$9",
          "${x}",
          "$$p",
          "|",
          "=",
          "/*",
          "\n",
          "\r",
          "\t",
          "\0",
          "\"\\0\"",
          "\"\\ud800\"",
          "\u00a0",
          "\u2028",
          "\ufeff",
          "İß",
          "😀",
          "٣",
          "0000-00-00",
          "9999-12-31",
          "+999999999-12-31",
          "2024-02-30T25:61:61Z",
          "(a*)*b",
          "a{1000}{1000}",
          "__c",
          "__r",
          "Id",
          "_rows");
  private static final List<String> BRACKETS = List.of("()", "[]", "{}");

  private final Random random;
  private final List<String> samples;
  private final List<String> words;

  Mutator(long seed, List<String> samples) {
    random = new Random(seed);
    this.samples = samples;
    words =
        samples.stream()
            .flatMap(sample -> tokens(sample).stream())
            .filter(token -> !token.isBlank())
            .distinct()
            .toList();
  }

  String next() {
    String text = any(samples);
    do {
      text = mutate(tokens(text));
    } while (text.length() < 10_000 && random.nextInt(5) < 2);
    return text;
  }

  private String mutate(List<String> tokens) {
    if (tokens.isEmpty()) {
      return any(AWKWARD);
    }
    int from = random.nextInt(tokens.size());
    int change = random.nextInt(16);
    int to = Math.min(tokens.size(), from + 1 + (change < 9 ? 0 : random.nextInt(12)));
    if (change < 8) {
      from = nextValue(tokens, from);
      to = from + 1;
    }
    String part = String.join("", tokens.subList(from, to));
    String changed =
        switch (change) {
          case 0, 1, 2, 3 -> any(AWKWARD);
          case 4, 5, 6 -> any(words);
          case 7, 9 -> part.repeat(times(part));
          case 8 -> any(AWKWARD) + part;
          case 10 -> nested(part);
          case 11 -> part + part;
          case 12 -> part + any(any(samples).lines().toList()) + "\n";
          case 13 -> part.toUpperCase(Locale.ROOT);
          default -> "";
        };
    boolean cutShort = change == 15;
    return String.join("", tokens.subList(0, from))
        + changed
        + (cutShort ? "" : String.join("", tokens.subList(to, tokens.size())));
  }

  /** The next word that is no key. */
  private static int nextValue(List<String> tokens, int from) {
    return IntStream.range(from, tokens.size())
        .filter(i -> Character.isLetterOrDigit(tokens.get(i).charAt(0)))
        .filter(i -> !tokens.subList(i, Math.min(tokens.size(), i + 3)).contains(":"))
        .findFirst()
        .orElse(from);
  }

  private String nested(String part) {
    String pair = any(BRACKETS);
    int depth = times(pair);
    return pair.substring(0, 1).repeat(depth) + part + pair.substring(1).repeat(depth);
  }

  /** As likely to be in the tens as in the thousands. */
  private int times(String part) {
    return (int) Math.pow(LONGEST / part.length(), random.nextDouble());
  }

  private String any(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static List<String> tokens(String text) {
    return TOKEN.matcher(text).results().map(MatchResult::group).toList();
  }
}
