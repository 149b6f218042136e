package dev.sandpiper.engine.diff;

import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.environment.Session;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.snapshot.Snapshot;
import dev.sandpiper.engine.snapshot.Snapshots;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.salesforce.ConnectionSettings;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.idmap.IdMap;
import java.util.Optional;

/** Opens two sides and compares them. */
public final class Diffs {
  private final Workspace workspace;
  private final Snapshots snapshots;
  private final Environments environments;

  public Diffs(Workspace workspace, Environments environments) {
    this.workspace = workspace;
    snapshots = new Snapshots(workspace, environments);
    this.environments = environments;
  }

  public Diff compare(DiffRequest request, Progress progress) {
    if (environments.find(request.from()).isPresent()) {
      throw new RefusedException(
          request.from()
              + " is an environment, but a diff starts from a snapshot or a Data Export. Back it up first, or swap the two sides.");
    }
    if (RunRequest.isPath(request.to())
        || snapshots.catalogue().resolve(request.to()).isPresent()) {
      Optional<Schema> known =
          snapshots
              .catalogue()
              .resolve(request.from())
              .map(
                  entry -> {
                    try (Snapshot from = snapshots.look(entry)) {
                      return from.schema();
                    }
                  });
      try (Snapshot to =
          snapshots.open(request.to(), request.folder(), known, request.files(), progress)) {
        return compare(request, to, to.schema(), progress);
      }
    }
    progress.report("Connecting to " + request.to(), 0, Progress.UNKNOWN);
    try (Session session =
        environments.connect(request.to(), ConnectionSettings.DEFAULT.withProgress(progress))) {
      return compare(request, session.org(), environments.currentSchema(session), progress);
    }
  }

  private Diff compare(DiffRequest request, QueryableSource to, Schema schema, Progress progress) {
    try (Snapshot from =
        snapshots.open(
            request.from(), request.folder(), Optional.of(schema), request.files(), progress)) {
      String own = from.provenance().origin().orgId();
      if (to.origin() instanceof Origin.Org other
          && other.production()
          && !other.orgId().equals(own)
          && !request.otherOrg()) {
        throw new RefusedException(
            request.from()
                + " holds the rows of "
                + own
                + ", but "
                + request.to()
                + " is "
                + other.orgId()
                + ". If you mean to compare them all the same, add --other-org.");
      }
      Diff diff = new Comparison(from, to, schema).run(request.objects(), progress);
      return Planner.closingOnFailure(
          diff::close,
          () -> {
            if (Ids.isId(own)
                && to.origin() instanceof Origin.Org later
                && later.orgId().equals(own)) {
              try (IdMap idMap = IdMap.open(workspace, own)) {
                Missing.pairWithRestored(diff, idMap, own);
              }
            }
            return diff;
          });
    }
  }
}
