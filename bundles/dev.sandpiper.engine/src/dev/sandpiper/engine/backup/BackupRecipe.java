package dev.sandpiper.engine.backup;

import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.run.Launch;
import dev.sandpiper.engine.run.Recipe;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** A backup's snapshot is its stage and its target, and it needs no consent. */
public record BackupRecipe(Planner planner) implements Recipe {
  @Override
  public RunPlan plan(RunRequest request, Progress progress) {
    try (Backup backup = Backup.open(planner, request, progress)) {
      return backup.plan();
    }
  }

  @Override
  public Run start(
      RunRequest request,
      Function<RunPlan, Consent> consent,
      BiConsumer<RunPlan, Long> started,
      Launch launch) {
    try (Backup backup = Backup.open(planner, request, launch)) {
      RunPlan plan = backup.plan();
      return launch.start(request.order(null, false), id -> started.accept(plan, id), backup::take);
    }
  }

  @Override
  public Run resume(Run run, RunRequest request, Launch launch) {
    if (run.status() == RunStatus.PROBLEMS) {
      throw new RefusedException(
          "Run "
              + run.id()
              + " has finished its snapshot, which never changes. Mend the cause, and take a new one.");
    }
    try (Backup backup = Backup.open(planner, request, launch)) {
      backup.checkSameOrg(run.id());
      return launch.resume(run, backup::take);
    }
  }
}
