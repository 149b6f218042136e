package dev.sandpiper.cli;

import dev.sandpiper.engine.automation.Forecast;
import dev.sandpiper.engine.inplace.MaskPlanner;
import dev.sandpiper.engine.offline.Drift;
import dev.sandpiper.engine.plan.LaterChanges;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What a run is about to do, on standard error. */
final class Announcement {
  private Announcement() {}

  /** What there is to confirm. */
  static void preflight(Call call, RunRequest request, RunPlan plan) {
    Optional<Forecast> automation =
        call.sandpiper().automation().forecast(request, plan, call.terminal());
    Map<String, Long> due = plan.rows();
    var rows = new Table("object", "rows to do", "treatment");
    plan.inventory()
        .forEach((object, treatment) -> rows.add(object, due.getOrDefault(object, 0L), treatment));
    PrintWriter err = call.terminal().err();
    err.printf(Locale.ROOT, "%n%s%nIt takes about %,d API calls.%n", rows, plan.apiCalls());
    automation.stream()
        .flatMap(forecast -> forecast.going().stream())
        .forEach(item -> err.println("  goes off: " + item.title()));
    automation.stream()
        .flatMap(forecast -> forecast.staying().stream())
        .forEach(item -> err.println("  stays on: " + item.title()));
    plan.findings().stream()
        .filter(finding -> !finding.code().equals(MaskPlanner.ROWS_DELETED))
        .forEach(finding -> err.println(finding.message()));
  }

  static void starting(Call call, RunRequest request, RunPlan plan, long id) {
    Template template = request.template();
    PrintWriter err = call.terminal().err();
    plan.findings().stream()
        .filter(finding -> finding.code().equals(Drift.CODE) || LaterChanges.isOne(finding))
        .forEach(change -> err.println(change.message()));
    err.printf(
        Locale.ROOT,
        "Run %d: %,d rows, %s, about %,d API calls%n  from %s%n  to   %s%n",
        id,
        plan.scope().total(),
        plan.masked() ? "masked" : "not masked",
        plan.apiCalls(),
        plan.from().description(),
        template.kind() == Kind.ARCHIVE
            ? "the archive set " + template.to()
            : plan.to().description());
    template.automation().before().forEach(step -> err.println("  before: " + step.description()));
    template.automation().after().forEach(step -> err.println("  after: " + step.description()));
    if (plan.demands().confirm() != null) {
      call.sandpiper().automation().forecast(request, plan, call.terminal()).stream()
          .flatMap(forecast -> forecast.staying().stream())
          .forEach(item -> call.terminal().err().println("  stays on: " + item.title()));
    }
  }
}
