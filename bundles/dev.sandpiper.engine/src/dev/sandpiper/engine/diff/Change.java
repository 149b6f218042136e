package dev.sandpiper.engine.diff;

import java.util.Locale;

/** How a row differs between an earlier side and a later one. */
public enum Change {
  DELETED,
  /** Removed by a merge into another row. */
  MERGED,
  /** Deleted, and then brought back under a new Id by a restore from this workspace. */
  RESTORED,
  CHANGED,
  ADDED,
  /** Not found, by a user or a backup that does not see all rows; so it may still be there. */
  UNSEEN;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
