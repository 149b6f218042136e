package dev.sandpiper.engine.backup;

import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.metadata.MetadataBackups;
import dev.sandpiper.engine.plan.Commands;
import dev.sandpiper.engine.plan.Demands;
import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.Reading;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.purge.RealData;
import dev.sandpiper.engine.report.Sections;
import dev.sandpiper.engine.run.Attempt;
import dev.sandpiper.engine.run.Tracker;
import dev.sandpiper.engine.select.Footprint;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.engine.snapshot.Snapshot;
import dev.sandpiper.engine.snapshot.Snapshots;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.SandpiperException;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.salesforce.ApiCalls;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.catalogue.Catalogue;
import dev.sandpiper.workspace.catalogue.DatasetKind;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.catalogue.Provenance;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.run.RunRecorder;
import java.time.Clock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A backup with its org open: what it would take, and one attempt at taking it. */
public final class Backup implements AutoCloseable {
  private static final String SNAPSHOT_OF_RUN = "snapshot-of-run ";

  /** Leaves room in a name for the day and a number. */
  private static final int LONGEST_DEFINITION = 48;

  private final Workspace workspace;
  private final Snapshots snapshots;
  private final Catalogue catalogue;
  private final RunRequest request;
  private final Reading from;
  private final Org org;
  private final Series series;
  private final BackupScope scope;
  private final Clock clock;

  private Backup(Planner planner, RunRequest request, Reading from, Progress progress) {
    workspace = planner.workspace();
    this.request = request;
    this.from = from;
    clock = planner.clock();
    snapshots = new Snapshots(workspace, planner.environments());
    catalogue = workspace.catalogue();
    org = (Org) from.source();
    series = new Series(catalogue, definition(request), org.identity().orgId());
    scope = new BackupScope(org, from.schema(), request, progress);
    scope.noteWhatIsHidden(org, from.schema());
  }

  static Backup open(Planner planner, RunRequest request, Progress progress) {
    String source = request.template().from();
    if (RunRequest.isPath(source)
        || planner.environments().find(source).isEmpty()
            && planner.workspace().catalogue().find(source).isPresent()) {
      throw new RefusedException(
          "A backup reads an org, but "
              + source
              + " is no environment. `sandpiper snapshots add` keeps a Data Export.");
    }
    Workspace.checkName(definition(request), "a backup");
    Reading from = planner.ends().openSource(request, Optional.empty(), progress);
    return Planner.closingOnFailure(
        from::close, () -> new Backup(planner, request, from, progress));
  }

  /**
   * What a backup's snapshots are named after: its {@code to}, or else its file, or else its org.
   */
  public static String definition(RunRequest request) {
    Template template = request.template();
    if (!template.to().isEmpty()) {
      return template.to();
    }
    String name = Environments.nameFrom(request.file() == null ? template.from() : request.title());
    return name.substring(0, Math.min(name.length(), LONGEST_DEFINITION));
  }

  RunPlan plan() {

    var demands = new Demands(null, null);
    return new RunPlan(
        from.end(),
        new End.NewDataset(DatasetKind.SNAPSHOT, nextName()),
        scope.scope(),
        Storage.of(null, Footprint.NONE),
        null,
        false,
        List.of(),
        scope.findings(),
        scope.rows().values().stream().mapToLong(rows -> ApiCalls.estimateRead(rows) + 1).sum(),
        demands,
        Commands.of(request, demands, workspace.folder()),
        Map.of());
  }

  /** Takes what the run has not taken yet. */
  void take(Attempt attempt) {
    RunRecorder recorder = attempt.recorder();
    Tracker tracker = attempt.tracker();
    attempt.commit();
    attempt.found(scope.findings());
    RealData.noteSource(workspace, recorder.id(), from.whose());
    Entry entry = entryOf(recorder.id(), attempt);
    recorder.section(Sections.ends(from.end(), new End.InDataset(entry)));
    tracker.countCalls(from::apiCalls);
    tracker.expect(scope.rows());
    recorder.phase("Read");
    try (Lock writing = catalogue.claim(entry)) {
      Optional<Snapshot> base = base(attempt);
      try (Dataset dataset = catalogue.write(entry)) {
        var writer =
            new SnapshotWriter(
                scope.org(), scope, base, dataset, request.template().backup(), tracker);
        writer.write();
        recorder.problems(writer.problems());
        if (request.template().backup().metadata()) {
          keepMetadata(dataset, attempt);
        }
      } finally {
        base.ifPresent(Snapshot::close);
      }
      recorder.phase("Seal");
      tracker.report("Sealing " + entry.name(), 0, Progress.UNKNOWN);
      Entry sealed = catalogue.seal(entry);
      attempt.found(
          Finding.note(
              "snapshot-taken",
              sealed.name(),
              0,
              "The snapshot "
                  + sealed.name()
                  + " is whole: "
                  + Footprint.spell(sealed.bytes())
                  + ", SHA-256 "
                  + sealed.checksum()
                  + "."));
    }
    retain(attempt);
  }

  void checkSameOrg(long run) {
    if (begunBy(run)
        .filter(begun -> !begun.provenance().origin().equals(org.origin()))
        .isPresent()) {
      throw new RefusedException(
          request.template().from()
              + " is no longer the org that run "
              + run
              + " read; it may have been refreshed. Start a new backup.");
    }
  }

  @Override
  public void close() {
    try (from) {
      scope.close();
    }
  }

  private String nextName() {
    return series.nextName(
        request.template().backup().dated(),
        LocalDate.ofInstant(clock.instant(), ZoneId.systemDefault()));
  }

  private Optional<Entry> begunBy(long run) {
    return workspace
        .settings()
        .get(SNAPSHOT_OF_RUN + run)
        .map(Long::valueOf)
        .flatMap(
            number ->
                catalogue.all().stream().filter(entry -> entry.number() == number).findFirst());
  }

  private Entry entryOf(long run, Attempt attempt) {
    Entry begun = begunBy(run).orElse(null);
    if (begun == null) {
      Entry entry =
          catalogue.begin(
              nextName(),
              DatasetKind.SNAPSHOT,
              new Provenance(
                  series.definition(),
                  request.template().from(),
                  (Origin.Org) org.origin(),
                  clock.instant(),
                  scope.partial(),
                  null));
      workspace.settings().put(SNAPSHOT_OF_RUN + run, Long.toString(entry.number()));
      return entry;
    }

    if (begun.whole()) {
      // Writing would seal it anew, and so vouch for whatever has become of it.
      catalogue.verify(begun, Progress.NONE);
    } else {
      attempt.found(
          Finding.note(
              "snapshot-resumed",
              "",
              0,
              "The backup was resumed, so some objects were read later than others."));
    }
    return begun;
  }

  private Optional<Snapshot> base(Attempt attempt) {
    if (!request.template().backup().incremental()) {
      return Optional.empty();
    }
    try {
      Optional<Snapshot> base =
          series.base().map(entry -> snapshots.open(entry, Optional.empty(), attempt.tracker()));
      attempt.found(
          Finding.note(
              "snapshot-base",
              "",
              0,
              base.map(it -> "Unchanged rows were taken from the snapshot " + it.name() + ".")
                  .orElse("The org has no earlier snapshot, so all rows were read.")));
      return base;
    } catch (RefusedException e) {
      attempt.found(
          Finding.problem(
              "snapshot-base-damaged",
              "",
              0,
              e.getMessage() + " All rows were read from the org instead."));
      return Optional.empty();
    }
  }

  /** An org that will not give it does not cost the snapshot its rows. */
  private void keepMetadata(Dataset dataset, Attempt attempt) {
    try {
      Snapshot.keepComponents(MetadataBackups.read(org, attempt.tracker()), dataset);
    } catch (RefusedException | StoppedException e) {
      if (e instanceof StoppedException && !(e.getCause() instanceof RefusedException)) {
        throw e;
      }
      attempt.found(
          Finding.problem(
              "metadata-not-kept",
              "",
              0,
              "The snapshot keeps no metadata, which takes Modify All Data or Modify Metadata. "
                  + e.getMessage()));
    }
  }

  private void retain(Attempt attempt) {
    boolean clean = attempt.clean();
    for (Entry expired : series.expired(request.template().backup(), clock.instant())) {
      if (!clean) {
        attempt.found(
            Finding.note(
                "snapshot-spared",
                expired.name(),
                0,
                "The snapshot "
                    + expired.name()
                    + " is kept for now, as the new one has problems."));
        continue;
      }
      try {
        catalogue.remove(expired);
        attempt.found(
            Finding.note(
                "snapshot-expired",
                expired.name(),
                0,
                "The snapshot " + expired.name() + " had expired, and was removed."));
      } catch (SandpiperException e) {
        attempt.found(
            Finding.problem(
                "snapshot-not-removed", expired.name(), 0, String.valueOf(e.getMessage())));
      }
    }
  }
}
