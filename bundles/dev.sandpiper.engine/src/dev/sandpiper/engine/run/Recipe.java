package dev.sandpiper.engine.run;

import dev.sandpiper.engine.archive.Archive;
import dev.sandpiper.engine.backup.BackupRecipe;
import dev.sandpiper.engine.copy.Transfer;
import dev.sandpiper.engine.delete.Deletion;
import dev.sandpiper.engine.inplace.MaskRun;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.restore.RestoreRun;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.workspace.run.Run;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** How the templates of one kind are planned and run. Each kind's package assembles its own. */
public interface Recipe {
  static Recipe of(Kind kind, Planner planner) {
    return switch (kind) {
      case COPY, LOAD -> new StagedRecipe(planner, Transfer::run);
      case MASK -> new StagedRecipe(planner, MaskRun::run);
      case RESTORE -> new StagedRecipe(planner, RestoreRun::run);
      case ARCHIVE -> new StagedRecipe(planner, Archive::run);
      case DELETE -> new StagedRecipe(planner, Deletion::run);
      case BACKUP -> new BackupRecipe(planner);
    };
  }

  /** Changes nothing in either end. */
  RunPlan plan(RunRequest request, Progress progress);

  /**
   * @param consent asked for the very plan that runs
   * @param started told the plan and the run's number before the first row is read
   */
  Run start(
      RunRequest request,
      Function<RunPlan, Consent> consent,
      BiConsumer<RunPlan, Long> started,
      Launch launch);

  Run resume(Run run, RunRequest request, Launch launch);
}
