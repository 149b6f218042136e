package dev.sandpiper.engine.diff;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a diff are meant. What is empty or null lets all pass.
 *
 * @param fields as {@code Field} or {@code Object.Field}; only changed rows have any
 * @param by a user's Id, name or username
 * @param text a part of the row's name or Id
 */
public record DiffFilter(
    List<String> objects,
    Set<Change> changes,
    List<String> fields,
    @Nullable Instant since,
    @Nullable Instant until,
    @Nullable String by,
    String text) {
  public static final DiffFilter ALL =
      new DiffFilter(List.of(), Set.of(), List.of(), null, null, null, "");

  public DiffFilter ofObjects(List<String> other) {
    return new DiffFilter(other, changes, fields, since, until, by, text);
  }

  public DiffFilter ofChanges(Set<Change> other) {
    return new DiffFilter(objects, other, fields, since, until, by, text);
  }

  public DiffFilter ofFields(List<String> other) {
    return new DiffFilter(objects, changes, other, since, until, by, text);
  }

  /** Both times count as within. */
  public DiffFilter between(@Nullable Instant first, @Nullable Instant last) {
    return new DiffFilter(objects, changes, fields, first, last, by, text);
  }

  public DiffFilter byUser(@Nullable String user) {
    return new DiffFilter(objects, changes, fields, since, until, user, text);
  }

  public DiffFilter holding(String other) {
    return new DiffFilter(objects, changes, fields, since, until, by, other);
  }
}
