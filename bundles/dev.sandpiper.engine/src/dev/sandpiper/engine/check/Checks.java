package dev.sandpiper.engine.check;

import dev.sandpiper.engine.match.KeyPlan;
import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.Prepared;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.stage.Keys;
import dev.sandpiper.engine.stage.StageFiles;
import dev.sandpiper.engine.stage.StageNotes;
import dev.sandpiper.files.FileSources;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.automation.SwitchKind;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.Shredder;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.stage.Stage;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;

/** Finds what a template's run would meet before its first write, and changes nothing in an org. */
public final class Checks {
  private final Workspace workspace;
  private final Planner planner;
  private final Clock clock;

  public Checks(Planner planner) {
    this.planner = planner;
    workspace = planner.workspace();
    clock = planner.clock();
  }

  /**
   * A target that is out of reach is judged by its saved schema. The stage stays until the next
   * check, for looking into.
   *
   * @param unmasked whether real values of production may be staged
   */
  public CheckReport check(RunRequest request, boolean unmasked, Progress progress) {
    Template template = request.template();
    if (!template.kind().migrates()) {
      throw new RefusedException(
          "Only a copy or a load has rows to check, and this is a " + template.kind().word() + ".");
    }
    Path file = new StageFiles(workspace, request).ofCheck();
    try (Lock checking = StageFiles.lock(workspace, file);
        Destination to = planner.ends().openTargetOrSaved(request, progress);
        Prepared prepared =
            planner.packs().orPacked(request, asked -> planner.prepare(asked, to, progress))) {
      RunPlan plan = prepared.plan();
      if (plan.demands().unmasked() != null && !unmasked) {
        throw new UnmaskedRowsException(
            plan.demands().unmasked() + " A check stages the real values on this computer.");
      }
      plan.findings().stream()
          .filter(finding -> finding.code().equals(FileSources.MASKING_EXPECTED))
          .findFirst()
          .ifPresent(
              finding -> {
                throw new RefusedException(finding.message());
              });
      Shredder.remove(file);
      Keys standIns = planner.maskSetup().standIns(to.schemaIfOrg());
      prepared.filler().sample(file, prepared.scope().objects(), standIns, progress);
      try (Stage stage = Stage.open(file)) {
        StageNotes.of(prepared.from(), standIns, List.of()).saveIn(stage);
        return examine(request, prepared, to, stage, progress);
      }
    }
  }

  private CheckReport examine(
      RunRequest request, Prepared prepared, Destination to, Stage stage, Progress progress) {
    Template template = request.template();
    Instant started = clock.instant();
    var remedies = new Remedies(stage, template, to.schemaIfOrg());
    List<CheckProblem> problems = new ArrayList<>();
    List<Finding> findings = new ArrayList<>(prepared.plan().findings());
    findings.addAll(
        new Cleaning(stage, template.migration(), clock::instant)
            .apply(to.schemaIfOrg(), progress));
    findings.addAll(new OwnChecks(stage, template.migration().checks()).check(progress));
    to.schemaIfOrg()
        .ifPresent(
            schema -> {
              var keys =
                  new KeyPlan(
                      template.loading(),
                      prepared.from().source().suggestedKeys(),
                      stage.schema(),
                      schema);
              Optional<Org> org =
                  to instanceof Destination.ToOrg reached
                      ? Optional.of(reached.session().org())
                      : Optional.empty();
              var load =
                  new DryLoad(stage, template, schema, org, keys, planner.keys().forIdMaps());
              findings.addAll(
                  planner
                      .predictor()
                      .withHoldings(
                          request,
                          prepared.from(),
                          to.orgId(),
                          key -> key,
                          held -> load.check(held, progress)));
              findings.removeIf(keys::overtakes);
              to.orgId().ifPresent(orgId -> findings.addAll(changedFiles(orgId, load)));
              if (template.kind() == Kind.LOAD && prepared.from().end() instanceof End.InFiles) {
                stage.schema().objects().stream()
                    .filter(object -> !keys.hasKey(object.name()))
                    .forEach(object -> problems.add(remedies.withoutLegacyId(object)));
              }
            });
    findings.addAll(limits(template, to));
    problems.addAll(0, remedies.ofFailedRows());
    problems.addAll(0, findings.stream().map(remedies::of).toList());
    problems.sort(
        Comparator.comparing((CheckProblem problem) -> problem.finding().severity()).reversed());
    stage.log().timing("Check", "", started, clock.instant(), "");
    stage.log().errors("Check", clock.instant());
    return new CheckReport(new TreeMap<>(stage.counts()), problems);
  }

  private List<Finding> changedFiles(String orgId, DryLoad load) {
    try (IdMap idMap = IdMap.open(workspace, orgId)) {
      return load.changedFiles(idMap);
    }
  }

  /** What this check could not judge. */
  private static List<Finding> limits(Template template, Destination to) {
    List<Finding> notes = new ArrayList<>();
    if (to instanceof Destination.OutOfReach saved) {
      notes.add(
          Finding.note(
              "target-offline",
              "",
              0,
              template.to()
                  + " is out of reach, so its saved schema was used. Its storage, and which rows a key matches, are not checked. "
                  + saved.reason()));
    }
    if (template.automation().kindsToRead().stream().anyMatch(SwitchKind::changesSchema)) {
      notes.add(
          Finding.note(
              "switches-not-applied",
              "",
              0,
              "The rows are checked against the target as it is. What the template switches off may let more of them in."));
    }
    return notes;
  }
}
