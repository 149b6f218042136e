package dev.sandpiper.engine.run;

import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.plan.EarlySource;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.Prepared;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.purge.RealData;
import dev.sandpiper.model.Progress;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.run.Run;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * A kind that goes through a stage to a target, which is locked for as long as an attempt lasts.
 *
 * @param steps takes an attempt through the pipeline
 */
record StagedRecipe(Planner planner, Consumer<Pipeline> steps) implements Recipe {
  @Override
  public RunPlan plan(RunRequest request, Progress progress) {
    try (EarlySource source = planner.ends().beginSource(request, progress);
        Destination to = planner.ends().openTarget(request, progress);
        Prepared prepared = planner.prepare(request, source, to, progress)) {
      return prepared.plan();
    }
  }

  @Override
  public Run start(
      RunRequest request,
      Function<RunPlan, Consent> consent,
      BiConsumer<RunPlan, Long> started,
      Launch launch) {
    try (EarlySource source = planner.ends().beginSource(request, launch);
        Destination to = planner.ends().openTarget(request, launch);
        Lock writing = planner.ends().lock(to);
        Prepared prepared = planner.prepare(request, source, to, launch)) {
      RunPlan plan = prepared.plan();
      planner.authorise(request, prepared, consent.apply(plan));
      return launch.start(
          request.order(to.orgId().orElse(null), plan.masked()),
          id -> {
            RealData.noteSource(planner.workspace(), id, prepared.from().whose());
            started.accept(plan, id);
          },
          attempt -> perform(request, to, () -> prepared, attempt));
    }
  }

  @Override
  public Run resume(Run run, RunRequest request, Launch launch) {
    try (Destination to = planner.ends().openTarget(request, launch);
        Lock writing = planner.ends().lock(to)) {
      to.checkIsTargetOf(run);
      Supplier<Prepared> source =
          () -> planner.prepareAgain(request, to, run.total().selected(), launch);
      return launch.resume(run, attempt -> perform(request, to, source, attempt));
    }
  }

  private void perform(
      RunRequest request, Destination to, Supplier<Prepared> source, Attempt attempt) {
    attempt.pausing(
        to,
        request.template().automation(),
        pause -> steps.accept(new Pipeline(planner, request, to, source, attempt, pause)));
  }
}
