package dev.sandpiper.engine.check;

import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Wording;
import dev.sandpiper.workspace.run.Counts;
import dev.sandpiper.workspace.run.RunStatus;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * What a run would meet before its first write.
 *
 * @param objects their rows, with those that would fail or be skipped
 * @param problems the gravest first
 */
public record CheckReport(Map<String, Counts> objects, List<CheckProblem> problems) {
  /** How the run would end, as far as a check can tell. */
  public RunStatus status() {
    Finding.Severity worst =
        problems.isEmpty() ? Finding.Severity.NOTE : problems.get(0).finding().severity();
    return switch (worst) {
      case NOTE -> RunStatus.SUCCEEDED;
      case PROBLEM -> RunStatus.PROBLEMS;
      case BLOCKER -> RunStatus.REFUSED;
    };
  }

  public String verdict() {
    Counts all = objects.values().stream().reduce(Counts.NONE, Counts::plus);
    return switch (status()) {
      case REFUSED -> "A run would be refused.";
      case SUCCEEDED -> "No problem in " + Wording.count(all.selected(), "row") + ".";
      default ->
          all.problems() == 0
              ? "Every row would load, but not with all its values."
              : String.format(
                  Locale.ROOT, "%,d of %,d rows would not load.", all.problems(), all.selected());
    };
  }
}
