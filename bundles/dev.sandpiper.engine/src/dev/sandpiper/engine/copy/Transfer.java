package dev.sandpiper.engine.copy;

import dev.sandpiper.engine.check.OwnChecks;
import dev.sandpiper.engine.load.FolderExport;
import dev.sandpiper.engine.load.Loader;
import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.run.Attempt;
import dev.sandpiper.engine.run.Delivery;
import dev.sandpiper.engine.run.Pipeline;
import dev.sandpiper.workspace.stage.Stage;
import java.nio.file.Path;

/** A copy or a load. The two differ only in their masks and guards, which the plan has settled. */
public final class Transfer {
  private Transfer() {}

  public static void run(Pipeline pipeline) {
    pipeline.stageThen(
        stage -> {
          if (pipeline.to() instanceof Destination.ToFolder target) {
            toFolder(pipeline, stage, target.folder());
          } else {
            pipeline.deliver(stage, Transfer::toOrg);
          }
        });
  }

  private static void toOrg(Delivery delivery) {
    Loader loader = delivery.check();
    runOwnChecks(delivery.pipeline(), delivery.load().stage());
    loader.checkRows();
    delivery.admit(loader);
    delivery.begin(loader.objects());
    loader.load();
    delivery.verify(loader);
  }

  private static void toFolder(Pipeline pipeline, Stage stage, Path folder) {
    Attempt attempt = pipeline.attempt();
    stage.rewind();
    runOwnChecks(pipeline, stage);
    attempt.refuseOnBlocker();
    attempt.tracker().recount(stage);
    attempt.recorder().phase("Write");
    FolderExport.write(stage, folder, attempt.tracker());
    pipeline.scan(leaks -> leaks.ofStaged(stage));
  }

  private static void runOwnChecks(Pipeline pipeline, Stage stage) {
    var checks = new OwnChecks(stage, pipeline.request().template().migration().checks());
    pipeline.attempt().found(checks.check(pipeline.attempt().tracker()));
  }
}
