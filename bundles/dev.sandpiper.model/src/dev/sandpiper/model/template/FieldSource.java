package dev.sandpiper.model.template;

import dev.sandpiper.model.Wording;
import java.util.Map;

/**
 * Where a mapped field gets its value.
 *
 * @param text the column's name, the constant or the formula
 * @param values what takes the place of some values; an empty text stands for a blank
 * @param pattern a regular expression that rewrites the other values, or empty
 */
public record FieldSource(
    From from, String text, Map<String, String> values, String pattern, String substitution) {
  /** The kinds of source. */
  public enum From {
    COLUMN,
    CONSTANT,
    FORMULA
  }

  public static FieldSource of(From from, String text) {
    return new FieldSource(from, text, Map.of(), "", "");
  }

  public static FieldSource column(String name) {
    return of(From.COLUMN, name);
  }

  public boolean rewrites() {
    return !values.isEmpty() || !pattern.isEmpty();
  }

  /** In a line, such as {@code Sector, 3 values mapped}. */
  public String description() {
    String source =
        switch (from) {
          case COLUMN -> text;
          case CONSTANT -> '"' + text + '"';
          case FORMULA -> "= " + text;
        };
    return source
        + (values.isEmpty() ? "" : ", " + Wording.count(values.size(), "value") + " mapped")
        + (pattern.isEmpty() ? "" : ", rewritten");
  }
}
