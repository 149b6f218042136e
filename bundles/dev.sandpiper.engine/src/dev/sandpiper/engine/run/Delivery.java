package dev.sandpiper.engine.run;

import dev.sandpiper.engine.load.Load;
import dev.sandpiper.engine.load.Loader;
import dev.sandpiper.engine.plan.Demands;
import dev.sandpiper.engine.plan.Overflow;
import dev.sandpiper.engine.select.Holdings;
import dev.sandpiper.engine.select.Slice;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.engine.stage.StageSizes;
import dev.sandpiper.engine.verify.Verifier;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.workspace.run.RunRecorder;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The steps that take a complete stage into an org, from which each kind picks its own. */
public record Delivery(Pipeline pipeline, Load load) {
  public Attempt attempt() {
    return pipeline.attempt();
  }

  /** Orders the rows, and finds what stands in their way. */
  public Loader check() {
    attempt().recorder().phase("Check");
    load.tracker().report("Checking", 0, Progress.UNKNOWN);
    var loader = new Loader(load);
    Map<String, Long> inOrder = new LinkedHashMap<>();
    loader.objects().forEach(object -> inOrder.put(object, load.stage().selected(object)));
    load.tracker().expect(inOrder);
    attempt().found(loader.check());
    return loader;
  }

  /** Refuses rows that the target has no room for, or that a check has blocked. */
  public void admit(Loader loader) {
    if (!attempt().committed()) {
      attempt().withdraw(Overflow.IN_DOUBT);
      overflow(loader.objects()).ifPresent(attempt()::found);
    }
    attempt().refuseOnBlocker();
  }

  /** Comes before the first write to these objects, and switches their automation off. */
  public void begin(Collection<String> objects) {
    pipeline.pause().begin(objects);
    attempt().recorder().phase(Pipeline.LOAD);
    attempt().commit();
  }

  /** Reads back what was written, to compare it with the stage and to look for leaks. */
  public void verify(Loader loader) {
    RunRecorder recorder = attempt().recorder();
    if (load.template().loading().verify()) {
      recorder.phase("Verify");
      var verifier = new Verifier(loader, load.tracker());
      attempt().found(verifier.findings());
      recorder.section(verifier.section());
    } else {
      recorder.section(Verifier.SKIPPED);
    }
    pipeline.scan(leaks -> leaks.ofWritten(load.stage(), load.org(), load.schema()));
  }

  /** The plan went by counts, but the stage has the rows themselves. */
  private Optional<Finding> overflow(List<String> objects) {
    StageSizes sizes = StageSizes.of(load.stage(), objects, Holdings.NONE);
    // Match keys are looked up only just before their rows are written.
    List<Slice.Part> keyed =
        sizes.parts().stream()
            .filter(part -> load.template().loading().key(part.object()).isPresent())
            .toList();
    return Overflow.of(
        pipeline.request(),
        pipeline.to(),
        Storage.of(load.org().limits(), sizes.adding()),
        keyed,
        new Demands(null, null),
        pipeline.planner().workspace().folder());
  }
}
