package dev.sandpiper.engine.stage;

import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.Prepared;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.run.Recipe;
import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.Shredder;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.stage.Stage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Stages a template's rows ahead of its run, which then writes exactly what was estimated. */
public final class Estimates {
  private final Workspace workspace;
  private final Planner planner;
  private final Clock clock;

  public Estimates(Planner planner) {
    this.planner = planner;
    workspace = planner.workspace();
    clock = planner.clock();
  }

  /**
   * Changes nothing in an org. Rows that would not fit, or that need consent to leave production
   * unmasked, are counted and not staged, as are those that are to be masked in place or deleted.
   */
  public RunPlan estimate(RunRequest request, Progress progress) {
    if (!request.template().kind().migrates()) {
      return Recipe.of(request.template().kind(), planner).plan(request, progress);
    }
    try (Destination to = planner.ends().openTarget(request, progress);
        Prepared prepared = planner.prepare(request, to, progress)) {
      RunPlan plan = prepared.plan();
      Optional<Path> file = new StageFiles(workspace, request).ofEstimate();
      if (file.isEmpty()
          || plan.staged() != null
          || plan.blocked()
          || plan.demands().unmasked() != null) {
        return plan;
      }
      try (Lock staging = StageFiles.lock(workspace, file.get())) {
        return planner
            .predictor()
            .planFrom(stage(request, prepared, to, file.get(), progress), request, prepared, to);
      }
    }
  }

  /** Removes the stage of a template's estimate, and says whether there was one. */
  public boolean reset(RunRequest request) {
    Optional<Path> file = new StageFiles(workspace, request).ofEstimate();
    if (file.isEmpty()) {
      return false;
    }
    try (Lock staging = StageFiles.lock(workspace, file.get())) {
      boolean kept = Files.exists(file.get());
      Database.delete(file.get());
      Database.delete(unfinished(file.get()));
      Shredder.remove(new StageFiles(workspace, request).ofCheck());
      return kept;
    }
  }

  private KeptStage stage(
      RunRequest request, Prepared prepared, Destination to, Path file, Progress progress) {
    Path unfinished = unfinished(file);
    Database.delete(file);
    Database.delete(unfinished);
    try {
      Instant began = clock.instant();
      Scope scope = prepared.scope();
      List<Finding> findings = new ArrayList<>(scope.findings());
      findings.addAll(
          prepared
              .filler()
              .fill(
                  unfinished,
                  planner.maskSetup().standIns(to.schemaIfOrg()),
                  progress,
                  rows -> {}));
      KeptStage kept;
      try (Stage stage = Stage.open(unfinished)) {
        StageSizes sizes =
            planner
                .predictor()
                .withHoldings(
                    request,
                    prepared.from(),
                    to.orgId(),
                    key -> key,
                    held -> StageSizes.of(stage, scope.rows().keySet(), held));
        kept =
            new KeptStage(
                file,
                planner.maskSetup().signature(request, prepared.from(), to),
                began,
                new Scope(
                    scope.objects(),
                    sizes.parts(),
                    scope.totals(),
                    sizes.adding(),
                    scope.joins(),
                    findings));
        kept.saveIn(stage);
      }
      StageFiles.move(unfinished, file);
      return kept;
    } finally {
      Database.delete(unfinished);
    }
  }

  private static Path unfinished(Path file) {
    return file.resolveSibling("unfinished-" + file.getFileName());
  }
}
