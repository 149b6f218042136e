package dev.sandpiper.engine.undo;

import dev.sandpiper.engine.job.Jobs;
import dev.sandpiper.engine.load.Load;
import dev.sandpiper.engine.load.Loader;
import dev.sandpiper.engine.metadata.MetadataRuns;
import dev.sandpiper.engine.offline.Rehearsals;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.Demands;
import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.report.Sections;
import dev.sandpiper.engine.run.Attempt;
import dev.sandpiper.engine.run.Launch;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.engine.run.Tracker;
import dev.sandpiper.engine.stage.StageFiles;
import dev.sandpiper.mask.MaskKey;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunOrder;
import dev.sandpiper.workspace.run.RunStatus;
import dev.sandpiper.workspace.run.RunStore;
import dev.sandpiper.workspace.stage.Stage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** An undo is a run of its own, with its own counts and problem rows. */
public record Undos(Planner planner) {
  public static final String KIND = "undo";

  /** Why the run cannot be undone; empty if it can. */
  public static Optional<String> obstacle(Run run) {
    String why = null;
    if (Runs.isUndo(run)) {
      why = " is an undo. To load the rows again, start a new run.";
    } else if (run.order().kind().equals(Kind.BACKUP.word())) {
      why = " took a snapshot, and changed no org.";
    } else if (run.order().kind().equals(Kind.ARCHIVE.word())) {
      why = " moved rows into an archive set. Bring them back with `sandpiper restore`.";
    } else if (Jobs.isJob(run)) {
      why = " is a job. Undo the runs of its steps one by one, the last first.";
    } else if (Rehearsals.isRehearsal(run)) {
      why = " was a rehearsal, and changed no org.";
    } else if (run.order().kind().equals(Runs.SCAN)) {
      why = " only read the org.";
    } else if (run.order().kind().equals(Kind.MASK.word())) {
      why =
          " masked in place and kept no real value. Only a refresh of the sandbox brings them back.";
    } else if (run.order().kind().equals(Kind.DELETE.word())
        && RunRequest.of(run.order()).template().hardDelete()) {
      why = " was a hard delete, so the recycle bin no longer has its rows.";
    } else if (run.order().targetOrgId() == null) {
      why = " wrote files, not an org. Delete its folder instead.";
    } else if (run.status() == RunStatus.REFUSED) {
      why = " was refused, so it changed nothing.";
    } else if (run.status() == RunStatus.RUNNING) {
      why = " is still running. Stop it first.";
    }
    return Optional.ofNullable(why).map(cause -> "Run " + run.id() + cause);
  }

  public Run start(Run undone, Consent consent, LongConsumer started, Launch launch) {
    obstacle(undone)
        .ifPresent(
            why -> {
              throw new RefusedException(why);
            });
    Environment target = planner.environments().get(undone.order().to());
    new Demands(target.production() ? target.name() : null, null).check(consent);
    return inTarget(undone, launch, work -> launch.start(order(undone), started, work));
  }

  public Run resume(Run undo, Launch launch) {
    RunStore runs = planner.workspace().runs();
    Run undone = runs.get(runs.undoneBy(undo.id()).orElseThrow());
    return inTarget(undone, launch, work -> launch.resume(undo, work));
  }

  private static RunOrder order(Run undone) {
    RunOrder of = undone.order();
    return new RunOrder(
        KIND,
        "Undo run " + undone.id() + ": " + of.title(),
        "run " + undone.id(),
        of.to(),
        of.template(),
        of.file(),
        of.folder(),
        of.targetOrgId(),
        of.masked());
  }

  private Run inTarget(Run undone, Progress progress, Function<Consumer<Attempt>, Run> launching) {
    if (undone.order().kind().equals(Runs.METADATA)) {
      return new MetadataRuns(planner).undo(undone, progress, launching);
    }
    try (Destination to = planner.ends().openTarget(RunRequest.of(undone.order()), progress);
        Lock writing = planner.ends().lock(to)) {
      to.checkIsTargetOf(undone);
      return launching.apply(
          attempt -> {
            attempt.commit();
            attempt.recorder().undoes(undone.id());
            attempt.recorder().phase("Undo");
            attempt.recorder().section(Sections.target(to.end()));
            attempt.tracker().countCalls(to::apiCalls);
            try (IdMap idMap = IdMap.open(planner.workspace(), to.orgId().orElseThrow())) {
              undo(undone, (Destination.ToOrg) to, idMap, attempt);
            }
          });
    }
  }

  private void undo(Run undone, Destination.ToOrg to, IdMap idMap, Attempt attempt) {
    RunRequest request = RunRequest.of(undone.order());
    Template template = request.template();
    Tracker tracker = attempt.tracker();
    MaskKey key = planner.keys().forIdMaps();
    boolean masked = undone.order().masked();
    Path stageFile = new StageFiles(planner.workspace(), request).ofRun(undone.id());
    if (idMap.batches().inDoubt(undone.id()) > 0 && Files.exists(stageFile)) {
      try (Stage stage = Stage.open(stageFile)) {
        new Loader(Load.of(template, masked, stage, to, idMap, key, tracker)).recall();
      }
    }
    long doubtful = idMap.batches().inDoubt(undone.id());
    if (doubtful > 0) {
      attempt.found(
          Finding.problem(
              "in-doubt",
              "",
              doubtful,
              "Run "
                  + undone.id()
                  + " has rows in doubt. If they are in the target, they stay there."));
    }

    var undo = new Undo(to, idMap, key, undone, template, tracker);
    tracker.expect(undo.rows());
    try {
      attempt.pausing(
          to,
          template.automation(),
          pause -> {
            pause.begin(undo.rows().keySet());
            undo.perform();
          });
    } finally {
      undo.left().forEach(row -> tracker.count(row.object(), null, row.outcome()));
      attempt.recorder().problems(undo.left());
    }
    if (doubtful == 0) {
      StageFiles.drop(stageFile, masked);
    }
  }
}
