package dev.sandpiper.engine.inplace;

import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.Prepared;
import dev.sandpiper.engine.plan.Reading;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.run.Attempt;
import dev.sandpiper.engine.run.Pipeline;
import dev.sandpiper.engine.select.Footprint;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.workspace.ledger.Ledger;
import java.util.List;
import java.util.function.BiConsumer;

/** A mask's way through the pipeline. It stages the org's own rows, range by range. */
public final class MaskRun {
  private MaskRun() {}

  public static Prepared prepare(
      Planner planner, RunRequest request, Destination.ToOrg to, Progress progress) {
    progress.report("Taking stock of the org", 0, Progress.UNKNOWN);
    Org org = to.session().org();
    try (Ledger ledger = Ledger.consult(planner.workspace(), org.identity().orgId())) {
      MaskTask task =
          new MaskPlanner(org, to.schema(), request, ledger)
              .plan(
                  (asked, objects) ->
                      planner
                          .maskSetup()
                          .masks(asked, objects, to.schema(), to.schemaIfOrg(), org));
      Reading from = to.asSource();
      Storage storage = Storage.of(org.limits(), Footprint.NONE);
      return new Prepared(
          from,
          task,
          task.masks(),
          planner
              .predictor()
              .plan(request, from, to, task.scope(), storage, task.masks(), null)
              .withInventory(task.work().inventory()));
    }
  }

  public static void run(Pipeline pipeline) {
    Attempt attempt = pipeline.attempt();
    Planner planner = pipeline.planner();
    var masking =
        new InPlaceMasking(
            planner.workspace(),
            planner.keys(),
            pipeline.request().template(),
            (Destination.ToOrg) pipeline.to(),
            attempt.recorder(),
            attempt.tracker());
    BiConsumer<List<String>, Runnable> quietly =
        (objects, writing) -> {
          pipeline.pause().begin(objects);
          attempt.commit();
          writing.run();
          // The scan may take hours, and needs nothing off.
          pipeline.pause().close();
        };
    pipeline.stageWhile(
        (prepared, stage) ->
            masking.perform((MaskTask) prepared.filler(), stage, quietly, attempt::found));
  }
}
