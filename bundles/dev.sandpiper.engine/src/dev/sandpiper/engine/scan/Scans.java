package dev.sandpiper.engine.scan;

import dev.sandpiper.engine.environment.Session;
import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.report.Sections;
import dev.sandpiper.engine.run.Attempt;
import dev.sandpiper.engine.run.Launch;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.salesforce.ConnectionSettings;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.ledger.Ledger;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunOrder;
import java.util.function.LongConsumer;

/** A leak scan by itself, which is a run so that it has a record and a report. */
public record Scans(Planner planner) {
  public Run start(String environment, LongConsumer started, Launch launch) {
    try (Session session = connect(environment, launch)) {
      Environment org = session.environment();
      var order =
          new RunOrder(
              Runs.SCAN,
              "Scan " + org.name(),
              org.name(),
              org.name(),
              "",
              null,
              "",
              org.identity().orgId(),
              false);
      return launch.start(order, started, attempt -> scan(session, attempt));
    }
  }

  public Run resume(Run run, Launch launch) {
    try (Session session = connect(run.order().to(), launch)) {
      return launch.resume(run, attempt -> scan(session, attempt));
    }
  }

  private Session connect(String environment, Progress progress) {
    return planner
        .environments()
        .connect(environment, ConnectionSettings.DEFAULT.withProgress(progress));
  }

  private void scan(Session session, Attempt attempt) {
    Org org = session.org();
    attempt.recorder().section(Sections.target(new End.InOrg(session.environment())));
    attempt.tracker().countCalls(org::apiCalls);
    attempt.found(Permissions.toRead(org, Finding.Severity.PROBLEM));
    try (Ledger ledger = Ledger.consult(planner.workspace(), org.identity().orgId())) {
      var scan =
          new LeakScan(planner.workspace(), planner.keys(), attempt.recorder(), attempt.tracker());
      attempt.found(scan.ofOrg(org, planner.environments().currentSchema(session), ledger, true));
    }
  }
}
