package dev.sandpiper.engine.diff;

import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One row that differs. Who and when are those of its last change, where the later side knows them.
 *
 * @param number orders the rows of one diff
 * @param inRecycleBin whether the org still has it there; never so between two snapshots
 * @param heir the row that it was merged into or restored as
 */
public record RowChange(
    long number,
    String object,
    String id,
    Change change,
    String name,
    @Nullable String userId,
    @Nullable String userName,
    @Nullable Instant time,
    boolean inRecycleBin,
    @Nullable String heir) {
  /** Such as "deleted, in the recycle bin". */
  public String words() {
    return change.word()
        + switch (change) {
          case MERGED -> " into " + heir;
          case RESTORED -> " as " + heir;
          default -> inRecycleBin ? ", in the recycle bin" : "";
        };
  }

  public @Nullable String mergedInto() {
    return change == Change.MERGED ? heir : null;
  }

  public @Nullable String restoredAs() {
    return change == Change.RESTORED ? heir : null;
  }

  /** The user's name, or else the Id, or else nothing. */
  public String by() {
    return userName != null ? userName : Objects.requireNonNullElse(userId, "");
  }
}
