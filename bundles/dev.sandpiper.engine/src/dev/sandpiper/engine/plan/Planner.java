package dev.sandpiper.engine.plan;

import dev.sandpiper.engine.MaskKeys;
import dev.sandpiper.engine.archive.ArchiveScope;
import dev.sandpiper.engine.backup.BackupScope;
import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.inplace.Inventory;
import dev.sandpiper.engine.inplace.MaskRun;
import dev.sandpiper.engine.match.KeyHashes;
import dev.sandpiper.engine.offline.Packs;
import dev.sandpiper.engine.purge.RealData;
import dev.sandpiper.engine.restore.Restores;
import dev.sandpiper.engine.select.Doomed;
import dev.sandpiper.engine.select.Extract;
import dev.sandpiper.engine.select.ParameterValues;
import dev.sandpiper.engine.select.Receiver;
import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.select.Scoper;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.engine.select.Survey;
import dev.sandpiper.engine.shape.NewUsers;
import dev.sandpiper.engine.stage.KeptStage;
import dev.sandpiper.engine.stage.StageFiles;
import dev.sandpiper.engine.stage.StageFiller;
import dev.sandpiper.files.FileSources;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.Workspace;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Selects a request's rows and prepares its run, changing nothing in either end. */
public final class Planner {
  private final Workspace workspace;
  private final Environments environments;
  private final MaskKeys keys;
  private final Guards guards;
  private final Ends ends;
  private final MaskSetup maskSetup;
  private final Predictor predictor;
  private final Clock clock;

  public Planner(
      Workspace workspace, Environments environments, MaskKeys keys, Remarks remarks, Clock clock) {
    this.workspace = workspace;
    this.environments = environments;
    this.keys = keys;
    this.clock = clock;
    guards = new Guards(workspace.settings());
    ends = new Ends(workspace, environments, guards);
    maskSetup = new MaskSetup(workspace, environments, keys);
    predictor =
        new Predictor(workspace, guards, remarks.and(new LaterChanges(workspace, keys)), clock);
  }

  public Workspace workspace() {
    return workspace;
  }

  public Clock clock() {
    return clock;
  }

  public Ends ends() {
    return ends;
  }

  public MaskSetup maskSetup() {
    return maskSetup;
  }

  public Predictor predictor() {
    return predictor;
  }

  public Environments environments() {
    return environments;
  }

  public Packs packs() {
    return new Packs(workspace);
  }

  public MaskKeys keys() {
    return keys;
  }

  /**
   * For a run that has begun. Its target was confirmed then, but what it keeps unmasked may have
   * changed since.
   *
   * @param rows as many as it had selected, which is the count that a delete was confirmed with
   */
  public Prepared prepareAgain(RunRequest request, Destination to, long rows, Progress progress) {
    Prepared prepared = prepare(request, to, progress);
    return closingOnFailure(
        prepared::close,
        () -> {
          authorise(
              request,
              prepared,
              new Consent(
                  request.template().target(), request.template().kind() == Kind.LOAD, rows));
          return prepared;
        });
  }

  public Prepared prepare(RunRequest request, Destination to, Progress progress) {
    return prepare(
        request,
        new EarlySource(target -> ends.openSource(request, target, progress)),
        to,
        progress);
  }

  public Prepared prepare(
      RunRequest request, EarlySource source, Destination to, Progress progress) {
    return switch (request.template().kind()) {
      case MASK -> MaskRun.prepare(this, request, (Destination.ToOrg) to, progress);
      case RESTORE ->
          new Restores(workspace, this).prepare(request, (Destination.ToOrg) to, progress);
      case DELETE, ARCHIVE -> prepare(request, ((Destination.ToOrg) to).asSource(), to, progress);
      case COPY, LOAD, BACKUP -> {
        Reading from = source.take(to.schemaIfOrg());
        yield closingOnFailure(
            from::close,
            () -> {
              checkRoute(request, from, to);
              return prepare(request, from, to, progress);
            });
      }
    };
  }

  /**
   * Checks the user's consent to a prepared run, and remembers what that settles for later ones.
   */
  public void authorise(RunRequest request, Prepared prepared, Consent consent) {
    RunPlan plan = prepared.plan();
    Finding.refuseOnBlocker(plan.findings());
    plan.demands().check(consent);
    if (request.template().kind() != Kind.COPY && !masksAll(request, plan)) {
      new RealData(workspace, environments).noteUnmasked(prepared.from().whose(), plan.to());
    }
    guards.starting(request, prepared.from().whose(), plan, masksAll(request, plan));
  }

  private static boolean masksAll(RunRequest request, RunPlan plan) {
    Kind kind = request.template().kind();
    return kind.masksEverything() || kind == Kind.RESTORE && plan.masked();
  }

  /** Refuses a pair of ends that no consent opens. */
  public void checkRoute(RunRequest request, Reading from, Destination to) {
    guards.checkRoute(request.template(), from, to.end());
  }

  /** Selects the request's rows. */
  public Extract extract(
      RunRequest request, Reading from, Survey survey, TargetFacts to, Progress progress) {
    Template template = request.template();
    ParameterValues parameters = ParameterValues.of(template.selection(), request.folder());
    return switch (template.kind()) {
      case MASK ->
          Extract.whole(survey, new Inventory(survey.schema(), template).scope(survey.source()));
      case DELETE ->
          new Doomed(survey, template, template.selection()).extract(parameters, progress);
      case BACKUP -> BackupScope.extract(survey, request, progress);
      case ARCHIVE -> new ArchiveScope(survey, template).extract(parameters, progress);
      case COPY, LOAD, RESTORE -> slice(request, from, survey, to, parameters, progress);
    };
  }

  private Extract slice(
      RunRequest request,
      Reading from,
      Survey survey,
      TargetFacts to,
      ParameterValues parameters,
      Progress progress) {
    UnaryOperator<String> standIns = maskSetup.standIns(to.schema())::standIn;
    Predicate<ObjectType> realFiles =
        object ->
            object.holdsFiles()
                && maskSetup
                    .masks(request, List.of(object), from.schema(), to.schema(), from.source())
                    .decisions()
                    .stream()
                    .anyMatch(
                        it ->
                            it.field().type() == FieldType.BASE64
                                && it.outcome() != Decision.Outcome.MASKED);
    Extract extract =
        predictor.withHoldings(
            request,
            from,
            to.orgId(),
            standIns,
            held ->
                new Scoper(
                        survey,
                        request.template(),
                        parameters,
                        new Receiver(to.schema(), to.limits(), held, realFiles, standIns))
                    .extract(progress));
    return Packs.remark(request, from, extract.scope()).map(extract::noting).orElse(extract);
  }

  private Prepared prepare(RunRequest request, Reading from, Destination to, Progress progress) {

    TargetFacts facts = TargetFacts.of(to);
    Function<Scope, MaskPlan> masking =
        scope -> {
          progress.report("Choosing masks", 0, Progress.UNKNOWN);
          Optional<ObjectType> users =
              to.schemaIfOrg()
                  .flatMap(
                      org ->
                          NewUsers.objectFor(from.schema(), request.template().loading().shapes()));
          return maskSetup.masks(
              request,
              Stream.concat(scope.objects().stream(), users.stream()).toList(),
              from.schema(),
              to.schemaIfOrg(),
              from.source());
        };
    KeptStage kept =
        new StageFiles(workspace, request)
            .ofEstimate()
            .flatMap(file -> KeptStage.find(file, maskSetup.signature(request, from, to)))
            .orElse(null);
    if (kept != null) {
      MaskPlan masks = masking.apply(kept.scope());
      return new Prepared(
          from,
          new StageFiller.FromEstimate(kept),
          masks,
          predictor.plan(
              request,
              from,
              to,
              kept.scope(),
              Storage.of(facts.limits(), kept.scope().adding()),
              masks,
              kept));
    }
    progress.report("Counting rows", 0, Progress.UNKNOWN);
    Extract extract =
        extract(
            request,
            from,
            Survey.of(request.template().kind(), from.source(), from.schema(), facts.schema()),
            facts,
            progress);
    return closingOnFailure(
        extract::close,
        () -> {
          Scope scope = extract.scope();
          MaskPlan masks = masking.apply(scope);
          if (to instanceof Destination.ToFolder) {
            FileSources.keepZeros(from.source(), masks);
          }
          return new Prepared(
              from,
              new StageFiller.FromSource(
                  extract,
                  masks,
                  new KeyHashes(Predictor.keyPlan(request, from, scope, to), keys.forIdMaps()),
                  Optional.of(keys.fingerprints()).filter(it -> request.template().scan())),
              masks,
              predictor.plan(
                  request,
                  from,
                  to,
                  scope,
                  Storage.of(facts.limits(), scope.adding()),
                  masks,
                  null));
        });
  }

  /** Hands over what was opened, unless the work that needs it fails. */
  public static <T> T closingOnFailure(Runnable close, Supplier<T> work) {
    try {
      return work.get();
    } catch (RuntimeException e) {
      close.run();
      throw e;
    }
  }
}
