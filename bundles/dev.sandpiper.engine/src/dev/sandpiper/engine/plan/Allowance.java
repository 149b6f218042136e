package dev.sandpiper.engine.plan;

import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.automation.AutomationSettings;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.salesforce.ApiCalls;
import dev.sandpiper.workspace.stage.StagedRows;
import java.util.Optional;
import java.util.function.Consumer;

/** Sets what a run will cost in API calls against what its orgs have left today. */
final class Allowance {
  /** The target's clock, storage and price book. */
  private static final int CHECKS = 3;

  private Allowance() {}

  /** Returns the calls for both ends, and reports an org at which the run is likely to pause. */
  static long estimate(
      Template template,
      Reading from,
      Destination to,
      Scope scope,
      boolean staged,
      Consumer<Finding> findings) {
    // A run's count includes its planning: signing in, describing, counting and selecting.
    long calls = to.apiCalls();
    if (staged && from.source() instanceof Org) {
      // Only the samples that choose the masks are read again.
      calls += scope.rows().size();
    } else if (from.source() instanceof Org source) {
      calls += template.kind().readsItsTarget() ? 0 : from.apiCalls();
      long reads = scope.rows().values().stream().mapToLong(ApiCalls::estimateRead).sum();
      check(source, template.from(), reads, template.apiLimitPercent()).ifPresent(findings);
      calls += reads;
    }
    if (to instanceof Destination.ToOrg target) {
      long writes =
          scope.rows().entrySet().stream()
              .mapToLong(
                  rows ->
                      ApiCalls.estimateWrite(rows.getValue(), template.writesFor(rows.getKey()))
                          + readsBack(template) * StagedRows.chunks(rows.getValue()))
              .sum();
      // A mask in place counts and scans every object, and looks into its recycle bin.
      writes += template.kind() == Kind.MASK ? 2L * target.schema().objects().size() : 0;
      writes += around(template, target, scope.rows().size());
      check(target.session().org(), template.target(), writes, template.apiLimitPercent())
          .ifPresent(findings);
      calls += writes;
    }
    return calls;
  }

  /** What does not grow with the rows. Switching off takes more where the org has automation. */
  private static long around(Template template, Destination.ToOrg target, int objects) {
    AutomationSettings automation = template.automation();
    boolean switches =
        automation.scopeIn(target.session().environment().production())
            != AutomationSettings.Scope.NONE;
    return CHECKS + objects + (switches ? automation.kindsToRead().size() : 0);
  }

  /**
   * How often the written rows are read again: to verify them or in a closing pass, and to scan
   * them.
   */
  private static int readsBack(Template template) {
    return (template.loading().verify() || template.kind() == Kind.MASK ? 1 : 0)
        + (template.scan() && template.kind().masksEverything() ? 1 : 0);
  }

  private static Optional<Finding> check(Org org, String name, long calls, int percent) {
    return org.apiUsage()
        .filter(usage -> usage.used() + calls > usage.max() * percent / 100)
        .map(
            usage ->
                Finding.note(
                    "api-allowance",
                    "",
                    0,
                    "About %d API calls are needed, and %s has used %d of %d. The run pauses at %d%% and can be resumed later, so it spreads over about %d days."
                        .formatted(
                            calls,
                            name,
                            usage.used(),
                            usage.max(),
                            percent,
                            1
                                + (usage.used() + calls)
                                    / Math.max(1, usage.max() * percent / 100))));
  }
}
