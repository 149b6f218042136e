package dev.sandpiper.engine.offline;

import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.environment.OrgStatus;
import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.plan.Guards;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.Reading;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.purge.RealData;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.engine.select.DataObjects;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.Secrets;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.org.SignIn;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.AutomationSection;
import dev.sandpiper.model.template.format.StageSection;
import dev.sandpiper.model.template.format.TemplateFormat;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.Scratch;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunOrder;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * Runs a template against a throw-away likeness of its target. It is the ordinary pipeline in a
 * scratch workspace, where the target's name means a practice org. Only the run's record outlives
 * it.
 */
public final class Rehearsals {
  /** The kind of such a run. */
  public static final String KIND = "rehearsal";

  private final Workspace workspace;
  private final Planner planner;
  private final Secrets secrets;
  private final Clock clock;
  private final Packs packs;

  public Rehearsals(Workspace workspace, Planner planner, Secrets secrets, Clock clock) {
    this.workspace = workspace;
    this.planner = planner;
    this.secrets = secrets;
    this.clock = clock;
    packs = new Packs(workspace);
  }

  public static boolean isRehearsal(Run run) {
    return run.order().kind().equals(KIND);
  }

  /**
   * Needs no consent, as it writes to no org.
   *
   * @param started told the plan and the run's number before the first row is read
   */
  public Run rehearse(RunRequest asked, Progress progress, BiConsumer<RunPlan, Long> started) {
    Template template = asked.template();
    checkKind(template, "rehearsed");
    if (RunRequest.isPath(template.target())) {
      throw new RefusedException(
          "The target is a folder, which refuses no row. Use `preview`, or run the template.");
    }
    Environment target = planner.environments().get(template.target());
    Schema schema = planner.environments().knownSchema(target.name(), progress);
    RunRequest request = offline(asked, progress);
    Optional<Entry> pack = packs.target(asked);
    try (Scratch scratch = Scratch.open(workspace)) {
      progress.report("Making a practice org like " + target.name(), 0, Progress.UNKNOWN);
      Workspace stage = scratch.workspace();
      var standIn = new StandIn(workspace, target, schema, pack);
      Path org = stage.dataFile("stand-in.db");
      standIn.make(
          org,
          pack.isEmpty() ? (object, field) -> value -> false : masked(request, schema, progress),
          progress);
      stage
          .environments()
          .add(target.name(), new SignIn.Practice(org.toString()), target.identity());
      addSource(stage, request, target);
      new Guards(workspace.settings()).copyTo(stage.settings());
      if (pack.isPresent()) {
        IdMap.copy(workspace, stage, target.identity().orgId());
      }
      var inStage =
          new Planner(
              stage,
              new Environments(stage, secrets, clock),
              planner.keys(),
              new Caveats(packs, asked, target, standIn),
              clock);
      return new Runs(inStage)
          .run(
              request,
              plan -> plan.demands().met(),
              progress,
              started.andThen(
                  (plan, id) -> RealData.noteSource(workspace, id, whose(plan.from(), target))),
              order -> asRehearsal(order, asked));
    }
  }

  static void checkKind(Template template, String done) {
    if (!template.kind().migrates()) {
      throw new RefusedException(
          "Only a copy or a load can be "
              + done
              + ", and this template's kind is "
              + template.kind().word()
              + ". `sandpiper estimate` shows what it would do.");
    }
  }

  /** Without what reaches outside the scratch workspace, or needs the real org. */
  private RunRequest offline(RunRequest asked, Progress progress) {
    String source = asked.template().from();
    // Another template's sample may lack rows, so it is only a last resort.
    Optional<Entry> sample =
        packs
            .sample(asked)
            .filter(
                entry ->
                    Packs.isFor(entry, asked)
                        || planner.environments().test(source, progress)
                            instanceof OrgStatus.Offline);
    return asked.edited(
        Edit.all(
            TemplateFormat.FROM.set(sample.map(Entry::name).orElse(source)),
            StageSection.FOLDER.clear(StageSection.STAGE.name()),
            AutomationSection.BEFORE.clear(AutomationSection.NAME),
            AutomationSection.AFTER.clear(AutomationSection.NAME)));
  }

  private StandIn.Masked masked(RunRequest request, Schema target, Progress progress) {
    boolean everything = request.template().kind().masksEverything();
    Map<String, Decision.Outcome> outcomes = Names.map();
    try (Reading from = planner.ends().openSource(request, Optional.of(target), progress)) {
      List<ObjectType> objects =
          from.schema().objects().stream()
              .filter(object -> !DataObjects.isSetup(object.name()))
              .toList();
      for (Decision decision :
          planner
              .maskSetup()
              .masks(request, objects, from.schema(), Optional.of(target), null)
              .decisions()) {
        outcomes.put(decision.subject(), decision.outcome());
      }
    }
    return (object, field) -> {
      Decision.Outcome outcome = outcomes.get(object.name() + "." + field.name());
      if (outcome == Decision.Outcome.CHOICES_KEPT) {
        return value -> !field.offers(value);
      }
      boolean masked =
          outcome == null
              ? everything && field.type().isFreeText()
              : outcome != Decision.Outcome.KEPT;
      return value -> masked;
    };
  }

  private void addSource(Workspace stage, RunRequest request, Environment target) {
    planner
        .environments()
        .find(request.template().from())
        .filter(source -> !source.name().equals(target.name()))
        .ifPresent(
            source ->
                stage
                    .environments()
                    .add(
                        source.name(),
                        source.signIn() instanceof SignIn.Practice practice
                            ? new SignIn.Practice(workspace.dataFile(practice.file()).toString())
                            : source.signIn(),
                        source.identity()));
  }

  /** The org whose purge takes what a rehearsal leaves. Rows from files count as the target's. */
  private static Origin whose(End from, Environment target) {
    if (from instanceof End.InDataset dataset) {
      return dataset.entry().provenance().origin();
    }
    if (from instanceof End.InExport export) {
      return export.org();
    }
    Environment org = from instanceof End.InOrg source ? source.environment() : target;
    return new Origin.Org(org.identity().orgId(), org.production());
  }

  /** It names no Org Id, so that nothing takes it for a write to the target. */
  private static RunOrder asRehearsal(RunOrder order, RunRequest asked) {
    return new RunOrder(
        KIND,
        "Rehearse " + asked.title(),
        asked.template().from(),
        order.to(),
        asked.text(),
        order.file(),
        order.folder(),
        null,
        order.masked());
  }
}
