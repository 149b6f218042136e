package dev.sandpiper.engine.plan;

import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.model.Finding;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run would do, found without changing anything.
 *
 * @param staged when an estimate staged the rows that the run would load, if one did
 * @param masked whether the rows go through masks
 * @param unmaskedPersonal the fields recognised as personal that a masked run leaves as they are
 * @param apiCalls an estimate, for both ends together
 * @param command the command line that does the same
 * @param inventory what a mask in place does with each object that has rows; empty for other kinds
 */
public record RunPlan(
    End from,
    End to,
    Scope scope,
    Storage storage,
    @Nullable Instant staged,
    boolean masked,
    List<Decision> unmaskedPersonal,
    List<Finding> findings,
    long apiCalls,
    Demands demands,
    String command,
    Map<String, String> inventory) {

  public RunPlan withInventory(Map<String, String> treatments) {
    return new RunPlan(
        from,
        to,
        scope,
        storage,
        staged,
        masked,
        unmaskedPersonal,
        findings,
        apiCalls,
        demands,
        command,
        treatments);
  }

  /** By object. */
  public Map<String, Long> rows() {
    return scope.rows();
  }

  /** Whether a finding would refuse the run. */
  public boolean blocked() {
    return findings.stream().anyMatch(finding -> finding.severity() == Finding.Severity.BLOCKER);
  }
}
