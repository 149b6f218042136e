package dev.sandpiper.model;

import java.util.List;

/**
 * Something that the user should know about a run or a template. It quotes no record's value.
 *
 * @param code names the cause for scripts and for grouping, such as {@code lookup-left-blank}
 * @param subject the object or {@code Object.Field} concerned, or empty for the whole run
 * @param rows how many rows it concerns, or 0 where it is not about rows
 */
public record Finding(Severity severity, String code, String subject, long rows, String message) {
  /** What a finding means for its run. */
  public enum Severity {
    /** Expected, and only listed. */
    NOTE,
    /** The result falls short of what was asked: the run ends with exit code 1. */
    PROBLEM,
    /** The run is refused before it writes. */
    BLOCKER
  }

  public static Finding note(String code, String subject, long rows, String message) {
    return new Finding(Severity.NOTE, code, subject, rows, message);
  }

  public static Finding problem(String code, String subject, long rows, String message) {
    return new Finding(Severity.PROBLEM, code, subject, rows, message);
  }

  public boolean onlyNote() {
    return severity == Severity.NOTE;
  }

  /** Refuses with the first blocker's message, if there is one. */
  public static void refuseOnBlocker(List<Finding> findings) {
    for (Finding finding : findings) {
      if (finding.severity == Severity.BLOCKER) {
        throw new RefusedException(finding.message);
      }
    }
  }

  public static Finding blocker(String code, String subject, long rows, String message) {
    return new Finding(Severity.BLOCKER, code, subject, rows, message);
  }
}
