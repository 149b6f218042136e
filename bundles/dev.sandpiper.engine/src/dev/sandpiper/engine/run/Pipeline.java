package dev.sandpiper.engine.run;

import dev.sandpiper.engine.automation.Pause;
import dev.sandpiper.engine.check.Cleaning;
import dev.sandpiper.engine.inplace.InPlaceMasking;
import dev.sandpiper.engine.load.Load;
import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.Prepared;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.report.Sections;
import dev.sandpiper.engine.report.StatusFiles;
import dev.sandpiper.engine.scan.LeakScan;
import dev.sandpiper.engine.shape.Roster;
import dev.sandpiper.engine.stage.Keys;
import dev.sandpiper.engine.stage.StageFiles;
import dev.sandpiper.engine.stage.StageNotes;
import dev.sandpiper.model.Finding;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.run.ObjectResult;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunRecorder;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.stage.Stage;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Fills a run's stage, hands it to the run's kind, and records what became of its rows. A later
 * attempt carries on from the stage.
 */
public final class Pipeline {
  static final String LOAD = "Load";
  private static final Set<String> WRITING_PHASES = Set.of(LOAD, InPlaceMasking.FIRST_PHASE);

  private final Workspace workspace;
  private final Planner planner;
  private final RunRequest request;
  private final Supplier<Prepared> source;
  private final Attempt attempt;
  private final RunRecorder recorder;
  private final Tracker tracker;
  private final Pause pause;
  private final boolean masked;
  private final Path stageFile;
  private Destination to;

  /**
   * @param source asked for only where rows must be read
   */
  Pipeline(
      Planner planner,
      RunRequest request,
      Destination to,
      Supplier<Prepared> source,
      Attempt attempt,
      Pause pause) {
    workspace = planner.workspace();
    this.planner = planner;
    this.request = request;
    this.to = to;
    this.source = source;
    this.attempt = attempt;
    recorder = attempt.recorder();
    tracker = attempt.tracker();
    this.pause = pause;

    Run earlier = workspace.runs().get(recorder.id());
    masked = earlier.order().masked();
    if (earlier.phases().stream().map(Run.Phase::name).anyMatch(WRITING_PHASES::contains)) {
      attempt.commit();
    }
    tracker.countCalls(to::apiCalls);
    stageFile = new StageFiles(workspace, request).ofRun(recorder.id());
    attempt.dropAtEnd(stageFile, request.template().staging().drop(), masked);
  }

  public Planner planner() {
    return planner;
  }

  public RunRequest request() {
    return request;
  }

  public Destination to() {
    return to;
  }

  public Attempt attempt() {
    return attempt;
  }

  public Pause pause() {
    return pause;
  }

  /** Stages all the rows, unless an earlier attempt has, and only then lets them be written. */
  public void stageThen(Consumer<Stage> writing) {
    if (!isStaged()) {
      try (Prepared prepared = source.get()) {
        if (relaxTarget(prepared.scope().rows().keySet())) {
          try (Prepared wider =
              planner.prepareAgain(request, to, prepared.scope().total(), tracker)) {
            fillStage(wider);
          }
        } else {
          fillStage(prepared);
        }
      }
    }
    withStage(
        stage -> {
          attempt.found(StageNotes.of(stage).orElseThrow().findings());
          try {
            relaxTarget(stage.selected().keySet());
            writing.accept(stage);
          } finally {
            tracker.recount(stage);
            log(stage);
          }
        });
  }

  /** The same, for a kind whose target is always an org. */
  public void stageThenDeliver(Consumer<Delivery> writing) {
    stageThen(stage -> deliver(stage, writing));
  }

  /** For a kind that reads as it writes, so that every attempt plans afresh. */
  public void stageWhile(BiConsumer<Prepared, Stage> writing) {
    try (Prepared prepared = source.get()) {
      if (!isStaged()) {
        fillStage(prepared);
      }
      attempt.found(prepared.plan().findings());
      withStage(stage -> writing.accept(prepared, stage));
    }
  }

  /** Opens the Id map of the target, which is an org, for the writing of a complete stage. */
  public void deliver(Stage stage, Consumer<Delivery> writing) {
    var target = (Destination.ToOrg) to;
    try (IdMap idMap = IdMap.open(workspace, target.orgId().orElseThrow())) {
      writing.accept(
          new Delivery(
              this,
              Load.of(
                  request.template(),
                  masked,
                  stage,
                  target,
                  idMap,
                  planner.keys().forIdMaps(),
                  tracker)));
    }
  }

  /** Looks for leaks in what a masked run has written, unless its template says not to. */
  public void scan(Function<LeakScan, List<Finding>> scanning) {
    if (masked && request.template().scan()) {
      attempt.found(scanning.apply(new LeakScan(workspace, planner.keys(), recorder, tracker)));
    } else if (masked) {
      recorder.section(LeakScan.SKIPPED);
    }
  }

  private void withStage(Consumer<Stage> work) {
    try (Stage stage = Stage.open(stageFile)) {
      try {
        work.accept(stage);
      } finally {
        recorder.problems(stage.problems());
      }
      StatusFiles.write(
          stage,
          request.template().loading().statusFiles(),
          StatusFiles.folder(workspace.folder(), recorder.id()));
    }
  }

  /** Switches off early where that changes what the target takes, and returns whether it did. */
  private boolean relaxTarget(Set<String> objects) {
    if (!pause.changesSchema() || !(to instanceof Destination.ToOrg target)) {
      return false;
    }
    pause.begin(objects);
    to =
        new Destination.ToOrg(
            target.session(), planner.environments().freshSchema(target.session()));
    return true;
  }

  private boolean isStaged() {
    try (Stage stage = Stage.open(stageFile)) {
      return StageNotes.of(stage).isPresent();
    }
  }

  private void fillStage(Prepared prepared) {
    recorder.phase("Stage");
    recorder.section(Sections.ends(prepared.plan().from(), to.end()));
    recorder.section(Sections.masks(prepared.masks(), masked));
    prepared.filler().sections().forEach(recorder::section);
    if (!request.template().kind().readsItsTarget()) {
      tracker.countCalls(prepared.from()::apiCalls);
    }
    tracker.expect(prepared.scope().rows());
    Database.delete(stageFile);
    Keys standIns = planner.maskSetup().standIns(to.schemaIfOrg());
    List<Finding> notes = new ArrayList<>(prepared.plan().findings());
    notes.addAll(prepared.filler().fill(stageFile, standIns, tracker, tracker::read));
    // One that this run has not taken over is out of date.
    new StageFiles(workspace, request).ofEstimate().ifPresent(Database::delete);
    try (Stage stage = Stage.open(stageFile)) {
      notes.addAll(
          new Cleaning(stage, request.template().migration(), tracker::now)
              .apply(to.schemaIfOrg(), tracker));
      if (to instanceof Destination.ToOrg) {
        Roster.record(
            stage,
            prepared.from().source(),
            prepared.from().schema(),
            prepared.masks(),
            standIns,
            request.template().loading().shapes());
      }
      StageNotes.of(prepared.from(), standIns, notes).saveIn(stage);
    }
  }

  private void log(Stage stage) {
    Run run = workspace.runs().get(recorder.id());
    Instant now = tracker.now();
    run.phases()
        .forEach(
            phase ->
                stage
                    .log()
                    .timing(
                        phase.name(),
                        "",
                        phase.started(),
                        Objects.requireNonNullElse(phase.finished(), now),
                        ""));
    for (ObjectResult object : run.objects()) {
      Instant started = object.started();
      if (started != null) {
        stage
            .log()
            .timing(
                LOAD,
                object.name(),
                started,
                Objects.requireNonNullElse(object.finished(), now),
                "");
      }
    }
    stage.log().errors(LOAD, now);
  }
}
