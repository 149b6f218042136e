package dev.sandpiper.workspace.run;

import dev.sandpiper.model.Finding;
import java.util.List;
import java.util.Locale;

/** Where a run stands, and the exit code that says so. */
public enum RunStatus {
  RUNNING(3),
  /** All done. */
  SUCCEEDED(0),
  /** Finished, with failed rows or findings. */
  PROBLEMS(1),
  /** Ended before changing anything. */
  REFUSED(2),
  /** Stopped part-way, by its user, its circumstances or a crash, and can be resumed. */
  STOPPED(3);

  private final int exitCode;

  RunStatus(int exitCode) {
    this.exitCode = exitCode;
  }

  /** Of a run that has come to its end. */
  public static RunStatus of(List<Finding> findings, boolean problemRows) {
    return problemRows || !findings.stream().allMatch(Finding::onlyNote) ? PROBLEMS : SUCCEEDED;
  }

  /** Whether every row has its outcome. */
  public boolean finished() {
    return this == SUCCEEDED || this == PROBLEMS;
  }

  public int exitCode() {
    return exitCode;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
