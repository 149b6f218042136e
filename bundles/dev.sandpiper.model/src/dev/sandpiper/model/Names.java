package dev.sandpiper.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Names of objects, fields and settings, which match in any letter case. */
public final class Names {
  /** Longer than any name. What lies beyond it would only cost time to compare. */
  private static final int COMPARED = 300;

  private Names() {}

  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** An empty map whose keys match in any letter case. */
  public static <V> Map<String, V> map() {
    return new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  }

  /** The known name that takes the fewest edits to reach. */
  public static Optional<String> nearest(String typed, Collection<String> known) {
    return known.stream().min(Comparator.comparingInt(name -> edits(fold(typed), fold(name))));
  }

  /** A sentence to end an error with, or nothing where no known name is close. */
  public static String suggestion(String typed, Collection<String> known) {
    return nearest(typed, known)
        .filter(name -> edits(fold(typed), fold(name)) <= Math.max(2, typed.length() / 2))
        .map(name -> " Did you mean " + name + "?")
        .orElse("");
  }

  /** Whether the names are so alike that one is probably a slip for the other. */
  public static boolean isSlip(String typed, String known) {
    return edits(fold(typed), fold(known)) <= 2;
  }

  private static int edits(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= Math.min(from.length(), COMPARED); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()] + Math.max(0, from.length() - COMPARED);
  }
}
