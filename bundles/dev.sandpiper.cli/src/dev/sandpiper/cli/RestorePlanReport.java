package dev.sandpiper.cli;

import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.restore.Action;
import dev.sandpiper.engine.restore.RestorePlan;
import dev.sandpiper.engine.restore.Restores;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Wording;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A restore's plan, as the command line shows it. */
final class RestorePlanReport {
  private static final int CONFLICTS_SHOWN = 20;

  private RestorePlanReport() {}

  static int print(Call call, Restores.Planned planned) {
    RunPlan run = planned.run();
    RestorePlan plan = planned.steps();
    Map<String, @Nullable Object> json =
        Output.object(
            "status",
            "planned",
            "masked",
            run.masked(),
            "actions",
            plan.groups().stream()
                .map(
                    it ->
                        Output.object(
                            "action",
                            Names.fold(it.action().name()),
                            "object",
                            it.object(),
                            "rows",
                            it.rows(),
                            "values",
                            it.values(),
                            "reason",
                            it.reason() == null ? null : it.reason().name()))
                .toList(),
            "missing",
            plan.deletions().stream()
                .map(
                    it ->
                        Output.object(
                            "object",
                            it.object(),
                            "rows",
                            it.rows(),
                            "by",
                            it.by(),
                            "from",
                            Objects.toString(it.first(), null)))
                .toList(),
            "command",
            run.command());
    return call.output().print(Findings.addTo(json, run.findings()), text(run, plan));
  }

  private static String text(RunPlan run, RestorePlan plan) {
    var text =
        new StringBuilder(
            "from %s\nto   %s, %s\n\n"
                .formatted(
                    run.from().description(),
                    run.to().description(),
                    run.masked() ? "masked" : "not masked"));
    if (!plan.groups().isEmpty()) {
      var actions = new Table("action", "object", "rows", "values", "why");
      plan.groups()
          .forEach(
              it ->
                  actions.add(
                      it.action().words(),
                      it.object(),
                      it.rows(),
                      it.values(),
                      it.reason() == null ? "" : Wording.of(it.reason())));
      text.append(actions).append('\n');
    }
    if (!plan.deletions().isEmpty()) {
      var missing = new Table("deleted by", "from", "object", "rows");
      plan.deletions()
          .forEach(
              it ->
                  missing.add(
                      it.by().isEmpty() ? "unknown" : it.by(),
                      Objects.toString(it.first(), "unknown"),
                      it.object(),
                      it.rows()));
      text.append(missing).append('\n');
    }
    long conflicts = plan.count(Action.CONFLICT);
    if (conflicts > 0) {
      var rows = new Table("conflict", "name", "field", "in the snapshot", "now", "by");
      plan.first(Action.CONFLICT, CONFLICTS_SHOWN)
          .forEach(
              it ->
                  rows.add(
                      it.id(),
                      it.name(),
                      it.field(),
                      Table.clipped(it.old()),
                      Table.clipped(it.now()),
                      it.by()));
      text.append(rows)
          .append(
              conflicts > CONFLICTS_SHOWN
                  ? "…and more. --plan-out FILE lists them all.\n\n"
                  : "\n");
    }
    run.findings().stream()
        .filter(it -> !it.code().equals(Restores.PLAN_IN_BRIEF))
        .forEach(it -> text.append(Findings.line(it)).append('\n'));
    return text.append("\nNothing was written. To carry out this plan:\n  ")
        .append(run.command())
        .toString();
  }
}
