package dev.sandpiper.engine.restore;

/** Why a row or a value stays as it is. */
public enum Reason {
  MERGED("Merged into another row."),
  NEVER_RESTORE("On the never-restore list."),
  OUTSIDE_INCIDENT("Deleted at another time, or by another user."),
  DELETER_UNKNOWN(
      "The org no longer says who deleted it, or when.",
      "Name it by its Id, or leave out the time and user."),
  DELETED_EARLIER("Deleted before its parent was."),
  ROWS_NOT_ASKED(
      "Missing, but only fields were asked for.",
      "Ask for missing rows too (--missing) to bring it back."),
  PARENT_STAYS("A row that it belongs to does not come back."),
  KEPT("Kept, as decided."),
  MATCHED("Matched with the row that was entered again."),
  OTHER_PARENT("It has been given another parent since."),
  UNSEEN("It may only be hidden, as this user lacks View All Data."),
  NO_BODY("The snapshot does not hold its file."),
  FIXED_FIELD("The field cannot be given that value any more."),
  REENTERED(
      "Somebody has entered a row of this name since.",
      "Use the new row, or restore beside it (--reentered match or create)."),
  NO_EVIDENCE(
      "Nothing tells the damage from a later edit.",
      "Give the incident's time and user (--since, --by) or the bad load's file (--ids), or keep or overwrite the values (--conflicts, --overwrite)."),
  LATER_EDIT(
      "It no longer holds the bad value, or was edited after the incident.",
      "Keep or overwrite such values (--conflicts, --overwrite)."),
  AFTER_PLAN("It has changed since the plan was made. Look at the plan again.");

  private final String text;

  private final String advice;

  Reason(String text) {
    this(text, "");
  }

  Reason(String text, String advice) {
    this.advice = advice;
    this.text = text;
  }

  /** With the options that decide it. */
  String advised() {
    return (text + " " + advice).strip();
  }

  public String text() {
    return text;
  }
}
