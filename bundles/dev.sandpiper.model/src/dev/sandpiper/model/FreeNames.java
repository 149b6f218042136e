package dev.sandpiper.model;

import java.util.function.Predicate;

/** Finds a name that is not taken. */
public final class FreeNames {
  private FreeNames() {}

  /** The wish itself, or else the wish, the separator and the lowest number from 2. */
  public static String first(String wish, String separator, Predicate<String> taken) {
    String name = wish;
    for (int number = 2; taken.test(name); number++) {
      name = wish + separator + number;
    }
    return name;
  }
}
