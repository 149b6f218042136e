package dev.sandpiper.cli;

import dev.sandpiper.engine.offline.Drift;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import java.io.PrintWriter;
import java.util.Locale;

/** What a run is about to do, on standard error. */
final class Announcement {
  private Announcement() {}

  /** What there is to confirm. */
  static void preflight(Call call, RunPlan plan) {
    var rows = new Table("object", "rows");
    plan.rows().forEach((object, count) -> rows.add(object, count));
    PrintWriter err = call.terminal().err();
    err.printf(Locale.ROOT, "%n%s%nIt takes about %,d API calls.%n", rows, plan.apiCalls());
    plan.findings().forEach(finding -> err.println(finding.message()));
  }

  static void starting(Call call, RunRequest request, RunPlan plan, long id) {
    Template template = request.template();
    PrintWriter err = call.terminal().err();
    plan.findings().stream()
        .filter(finding -> finding.code().equals(Drift.CODE))
        .forEach(drift -> err.println(drift.message()));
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
