package dev.sandpiper.model.template;

import dev.sandpiper.model.Wording;
import java.util.List;
import java.util.Optional;

/**
 * Which rows of an object, and in what order. The condition and every filter must hold.
 *
 * @param where SOQL as typed, which may hold parameters
 */
public record Criteria(
    Optional<String> where, List<Filter> filters, Optional<String> order, Place place) {

  public static final Criteria ALL =
      new Criteria(Optional.empty(), List.of(), Optional.empty(), Place.NOWHERE);

  /** A test of one field that needs no knowledge of SOQL. */
  public record Filter(String field, Test operator, List<String> values) {}

  /** What a filter can ask of a field. */
  public enum Test {
    EQUALS,
    NOT_EQUALS,
    LESS_THAN,
    AT_MOST,
    GREATER_THAN,
    AT_LEAST,
    CONTAINS,
    STARTS_WITH,
    ENDS_WITH,
    IN,
    NOT_IN,
    INCLUDES,
    EXCLUDES,
    IS_BLANK,
    IS_NOT_BLANK;

    public boolean takesValue() {
      return this != IS_BLANK && this != IS_NOT_BLANK;
    }

    public boolean takesList() {
      return this == IN || this == NOT_IN || this == INCLUDES || this == EXCLUDES;
    }

    public String label() {
      return Wording.of(this);
    }
  }

  public boolean takesAll() {
    return where.isEmpty() && filters.isEmpty();
  }

  public static Criteria where(String condition) {
    return new Criteria(Optional.of(condition), List.of(), Optional.empty(), Place.NOWHERE);
  }
}
