package dev.sandpiper.engine.restore;

import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.Prepared;
import dev.sandpiper.engine.plan.Reading;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.snapshot.Snapshot;
import dev.sandpiper.engine.snapshot.Snapshots;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Plans restores. They run as any template does. */
public final class Restores {
  /** The code of the note that counts what a plan writes. */
  public static final String PLAN_IN_BRIEF = "restore-plan";

  /** The code of the note that the recycle bin is about to let rows go. */
  public static final String BIN_EXPIRING = "bin-expiring";

  private final Workspace workspace;
  private final Planner planner;

  /** A restore's plan, and the run that would carry it out. */
  public record Planned(RunPlan run, RestorePlan steps) implements AutoCloseable {
    @Override
    public void close() {
      steps.close();
    }
  }

  public Restores(Workspace workspace, Planner planner) {
    this.workspace = workspace;
    this.planner = planner;
  }

  /**
   * Changes nothing in the org. The request's next run takes whatever changes from now on for a
   * conflict.
   */
  public Planned plan(RunRequest request, Progress progress) {
    if (request.template().kind() != Kind.RESTORE) {
      throw new RefusedException(
          "Only a restore has a plan of this kind. `sandpiper estimate` tells what other templates would do.");
    }
    try (Destination to = planner.ends().openTarget(request, progress)) {
      Path approval = Approval.file(workspace, request, to.orgId().orElseThrow());
      Database.delete(approval);
      Prepared prepared = planner.prepare(request, to, progress);
      prepared.from().close();
      RestorePlan steps = ((RestoreFiller) prepared.filler()).plan();
      return Planner.closingOnFailure(
          steps::close,
          () -> {
            Approval.save(steps.database(), approval);
            return new Planned(prepared.plan(), steps);
          });
    }
  }

  public NeverRestore neverRestore() {
    return new NeverRestore(workspace.folder());
  }

  /** For the planner. */
  public Prepared prepare(RunRequest request, Destination.ToOrg to, Progress progress) {
    Template template = request.template();
    Environment target = to.session().environment();
    if (planner.environments().find(template.from()).isPresent()) {
      throw new RefusedException(
          template.from()
              + " is an environment, but a restore reads a snapshot, an archive set or a Data Export. `sandpiper snapshots` lists them.");
    }
    var snapshots = new Snapshots(workspace, planner.environments());
    Optional<Path> export = request.path(template.from());
    // Rows that may have to be masked must not spill to disk.
    Snapshot snapshot =
        export
            .map(
                path ->
                    snapshots.openExport(
                        path,
                        Optional.of(to.schema()),
                        template.files(),
                        target.production() ? Dataset::temporary : Dataset::inMemory,
                        progress))
            .orElseGet(
                () -> snapshots.open(entry(template.from()), Optional.of(to.schema()), progress));
    End end =
        export
            .<End>map(path -> new End.InExport(path, snapshot.provenance().origin()))
            .orElseGet(() -> new End.InDataset(entry(template.from())));
    var from = new Reading(end, snapshot, snapshot.schema(), snapshot::close);
    return Planner.closingOnFailure(
        from::close,
        () -> {
          planner.checkRoute(request, from, to);
          Database plan = Database.temporary(List.of(Columns.script(Restores.class, "plan.sql")));
          return Planner.closingOnFailure(
              plan::close,
              () ->
                  new Restoration(workspace, planner, request, from, to, plan, progress).prepare());
        });
  }

  /** A backup's name stands for its latest snapshot. */
  private Entry entry(String name) {
    return workspace.catalogue().resolve(name).orElseGet(() -> workspace.catalogue().get(name));
  }
}
