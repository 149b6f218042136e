package dev.sandpiper.practice.save;

import dev.sandpiper.practice.store.SObject;
import dev.sandpiper.practice.store.Table;
import java.util.Set;

/**
 * What Salesforce does for some objects beyond what their describe says. A rule refuses a row by
 * throwing {@link RowFailure}.
 */
public interface ObjectRule {
  Set<String> objects();

  default boolean governs(Table table) {
    return objects().contains(table.name());
  }

  /**
   * Runs after the defaults are in and before required fields are checked. May set fields of the
   * row, and must write nothing.
   */
  default void beforeSave(Change change, Transaction transaction) {}

  /** May write other rows, and must not refuse, as the row is written. */
  default void afterSave(Change change, Transaction transaction) {}

  /** Runs for each row that a delete takes, a cascade's too. May refuse, and must write nothing. */
  default void beforeDelete(SObject row, Transaction transaction) {}

  /** Runs for a row that a client deletes, not for those that go with it. May write or refuse. */
  default void afterDelete(SObject row, Transaction transaction) {}
}
