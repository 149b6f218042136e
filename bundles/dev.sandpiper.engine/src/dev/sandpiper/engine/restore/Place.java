package dev.sandpiper.engine.restore;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where one of the snapshot's rows is in the target.
 *
 * @param targetId null for a row that has gone
 * @param emptied whether the bin seems to have let it go. Its undelete is tried all the same, so
 *     that a wrong guess makes no duplicate
 * @param held whether the snapshot has the row; known only for one that is not live
 * @param time when it was deleted, where known
 * @param arrived whether it is back already, though its children and links may not be
 * @param action null until it is decided on
 */
record Place(
    long number,
    String id,
    String object,
    @Nullable String targetId,
    State state,
    boolean emptied,
    boolean held,
    @Nullable String userId,
    @Nullable Instant time,
    @Nullable String mergedInto,
    boolean arrived,
    boolean chosen,
    @Nullable Action action,
    @Nullable Reason reason) {
  enum State {
    LIVE,
    IN_BIN,
    GONE
  }

  static Place read(ResultSet row) throws SQLException {
    String time = row.getString("time");
    String action = row.getString("action");
    String reason = row.getString("reason");
    return new Place(
        row.getLong("number"),
        row.getString("id"),
        row.getString("object"),
        row.getString("target_id"),
        State.valueOf(row.getString("state")),
        row.getBoolean("emptied"),
        row.getBoolean("held"),
        row.getString("user_id"),
        time == null ? null : Instant.parse(time),
        row.getString("merged_into"),
        row.getBoolean("arrived"),
        row.getBoolean("chosen"),
        action == null ? null : Action.valueOf(action),
        reason == null ? null : Reason.valueOf(reason));
  }

  boolean live() {
    return state == State.LIVE;
  }

  boolean returns() {
    return action != null && action.writes();
  }
}
