package dev.sandpiper.engine.metadata;

import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.environment.Session;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.Demands;
import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.report.Sections;
import dev.sandpiper.engine.run.Attempt;
import dev.sandpiper.engine.run.Launch;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.engine.snapshot.Snapshots;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.org.Component;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunOrder;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/** A metadata restore is a run, so that it has a record, a report and an undo. */
public record MetadataRuns(Planner planner) {
  /** Deploys dry, and starts the run only if that passes. */
  public Run start(MetadataRestore request, Consent consent, LongConsumer started, Launch launch) {
    Entry entry = planner.workspace().catalogue().get(request.from());
    try (Session session = backups().connect(request.to(), launch);
        Lock writing = planner.environments().lockForWriting(session.environment())) {
      Environment target = session.environment();
      guard(request, entry, target, consent);
      List<Component> present = MetadataBackups.read(session.org(), launch);
      List<Component> going = backups().missing(request, present, launch);
      MetadataBackups.deploy(session, going, true, launch);

      Map<String, String> texts = Deployment.texts(present);
      List<Swap> swaps =
          going.stream()
              .map(it -> new Swap(it.type(), it.name(), texts.getOrDefault(it.key(), ""), it.xml()))
              .toList();
      var order =
          new RunOrder(
              Runs.METADATA,
              "Restore metadata of " + entry.name() + " to " + target.name(),
              entry.name(),
              target.name(),
              "",
              null,
              "",
              target.identity().orgId(),
              false);
      return launch.start(
          order,
          started,
          attempt -> {
            attempt
                .recorder()
                .section(Sections.ends(new End.InDataset(entry), new End.InOrg(target)));
            try (var journal = new SwapJournal(planner.workspace(), attempt.recorder().id())) {
              journal.add(swaps);
              new Deployment(session, attempt).perform(swaps, present, journal::arrived);
            }
          });
    }
  }

  public Run resume(Run run, Launch launch) {
    return inTarget(
        run,
        launch,
        (session, journal) ->
            launch.resume(
                run,
                attempt ->
                    new Deployment(session, attempt)
                        .perform(
                            journal.forth(),
                            MetadataBackups.read(session.org(), launch),
                            journal::arrived)));
  }

  /**
   * Deploys the texts that a run replaced.
   *
   * @param launching starts or resumes the undo's own run
   */
  public Run undo(Run undone, Progress progress, Function<Consumer<Attempt>, Run> launching) {
    return inTarget(
        undone,
        progress,
        (session, journal) ->
            launching.apply(
                attempt -> {
                  attempt.recorder().undoes(undone.id());
                  attempt.recorder().section(Sections.target(new End.InOrg(session.environment())));
                  new Deployment(session, attempt)
                      .perform(
                          journal.back(),
                          MetadataBackups.read(session.org(), progress),
                          (swap, text) -> {});
                }));
  }

  private Run inTarget(Run run, Progress progress, BiFunction<Session, SwapJournal, Run> work) {
    try (Session session = backups().connect(run.order().to(), progress);
        Lock writing = planner.environments().lockForWriting(session.environment());
        var journal = new SwapJournal(planner.workspace(), run.id())) {
      Environments.checkWritable(session.environment());
      new Destination.ToOrg(session, new Schema(List.of())).checkIsTargetOf(run);
      return work.apply(session, journal);
    }
  }

  private static void guard(
      MetadataRestore request, Entry entry, Environment target, Consent consent) {
    Environments.checkWritable(target);
    if (target.production()
        && !request.otherOrg()
        && !target.identity().orgId().equals(entry.provenance().origin().orgId())) {
      throw new RefusedException(
          target.name()
              + " is a production org, and not the one that "
              + entry.name()
              + " was taken of. If that is what you mean, add --other-org.");
    }
    new Demands(target.production() ? target.name() : null, null).check(consent);
  }

  private MetadataBackups backups() {
    return new MetadataBackups(
        new Snapshots(planner.workspace(), planner.environments()), planner.environments());
  }
}
