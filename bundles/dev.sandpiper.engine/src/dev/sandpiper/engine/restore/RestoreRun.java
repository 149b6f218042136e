package dev.sandpiper.engine.restore;

import dev.sandpiper.engine.load.Loader;
import dev.sandpiper.engine.run.Pipeline;

/** A restore's way through the pipeline. Its stage holds only what the target lacks. */
public final class RestoreRun {
  private RestoreRun() {}

  public static void run(Pipeline pipeline) {
    pipeline.stageThenDeliver(
        delivery -> {
          Loader loader = delivery.check();
          delivery.admit(loader);
          delivery.begin(loader.objects());
          try {
            loader.load();
          } finally {
            loader.rememberUnchanged();
            var reckoning = new Reckoning(delivery.load().stage());
            reckoning.note().ifPresent(delivery.attempt()::found);
            delivery.attempt().recorder().section(reckoning.section());
          }
          delivery.verify(loader);
        });
  }
}
