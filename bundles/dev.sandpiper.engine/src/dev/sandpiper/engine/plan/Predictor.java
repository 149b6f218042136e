package dev.sandpiper.engine.plan;

import dev.sandpiper.engine.match.KeyPlan;
import dev.sandpiper.engine.match.MatchNotes;
import dev.sandpiper.engine.select.Holdings;
import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.select.Slice;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.engine.shape.Outlook;
import dev.sandpiper.engine.stage.KeptStage;
import dev.sandpiper.engine.stage.MappedRows;
import dev.sandpiper.engine.stage.StageNotes;
import dev.sandpiper.files.FileSources;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.mask.MaskMode;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.idmap.IdMap;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Says what a run of some selected rows would do: its findings, its cost and what it demands. */
public final class Predictor {
  private final Workspace workspace;
  private final Guards guards;
  private final Remarks remarks;
  private final Clock clock;

  Predictor(Workspace workspace, Guards guards, Remarks remarks, Clock clock) {
    this.workspace = workspace;
    this.guards = guards;
    this.remarks = remarks;
    this.clock = clock;
  }

  public RunPlan plan(
      RunRequest request,
      Reading from,
      Destination to,
      Scope scope,
      Storage storage,
      MaskPlan masks,
      @Nullable KeptStage staged) {
    Template template = request.template();
    boolean copy = masks.mode() == MaskMode.EVERYTHING;
    List<Decision> unmasked = copy ? masks.unmaskedPersonal() : List.of();
    List<Finding> findings = new ArrayList<>(remarks.on(request, from, to, scope, storage));
    findings.addAll(from.source().findings());
    if (copy && findings.removeIf(found -> found.code().equals(FileSources.MASKING_EXPECTED))) {
      findings.add(
          Finding.note(
              "mock-fields-replaced",
              "",
              0,
              "The mockFields of export.json are not followed: this run's own masks apply. Check that they cover the same fields."));
    }
    findings.addAll(scope.findings());
    if (to instanceof Destination.ToOrg target
        && (template.kind() == Kind.COPY || template.kind() == Kind.LOAD)) {
      KeyPlan matching = keyPlan(request, from, scope, to).orElseThrow();
      findings.removeIf(matching::overtakes);
      findings.addAll(matching.notes());
      if (!template.kind().inOneOrg()) {
        findings.addAll(Outlook.of(scope.objects(), target.schema(), template.loading().shapes()));
      }
      MatchNotes.blanks(template, from.end() instanceof End.InFiles).ifPresent(findings::add);
      findings.addAll(
          withHoldings(
              request,
              from,
              to.orgId(),
              key -> key,
              mapped -> MatchNotes.unmatchable(scope.objects(), matching, mapped, target)));
    }
    if (staged != null) {
      findings.add(staged.note(clock.instant()));
    }
    unmasked.forEach(
        kept ->
            findings.add(
                Finding.note(
                    "personal-field-kept",
                    kept.subject(),
                    0,
                    kept.subject()
                        + " is personal ("
                        + kept.personal()
                        + ") and is not masked in full: "
                        + kept.rule()
                        + ".")));
    long apiCalls = Allowance.estimate(template, from, to, scope, staged != null, findings::add);
    if (to instanceof Destination.ToOrg org && org.session().refreshed()) {
      findings.add(
          Finding.note(
              "sandbox-refreshed",
              "",
              0,
              template.target()
                  + " has a new Org Id, so it was refreshed. Its old Id map is no longer used."));
    }
    Demands demands = guards.demands(request, from.whose(), to.end(), unmasked);
    if (template.kind() == Kind.DELETE) {
      demands = demands.deleting(scope.total());
    }
    // An org's rows may be in the target under their own Ids, as after a refresh.
    List<Slice.Part> unmatched =
        scope.parts().stream()
            .filter(
                part ->
                    from.source().origin() instanceof Origin.Org
                        || template.loading().key(part.object()).isPresent())
            .toList();
    Overflow.of(request, to, storage, unmatched, demands, workspace.folder())
        .ifPresent(findings::add);
    boolean masked =
        copy
            || masks.decisions().stream()
                .anyMatch(decision -> decision.outcome() != Decision.Outcome.KEPT);
    return new RunPlan(
        from.end(),
        to.end(),
        scope,
        storage,
        staged == null ? null : staged.staged(),
        masked,
        unmasked,
        findings,
        apiCalls,
        demands,
        Commands.of(request, demands, workspace.folder()),
        Map.of());
  }

  /** The plan of a prepared run once its rows have been staged. */
  public RunPlan planFrom(KeptStage kept, RunRequest request, Prepared prepared, Destination to) {
    Storage before = prepared.plan().storage();
    return plan(
        request,
        prepared.from(),
        to,
        kept.scope(),
        new Storage(before.data(), before.files(), kept.scope().adding()),
        prepared.masks(),
        kept);
  }

  public static Optional<KeyPlan> keyPlan(
      RunRequest request, Reading from, Scope scope, Destination to) {
    return to.schemaIfOrg()
        .map(
            target ->
                new KeyPlan(
                    request.template().loading(),
                    from.source().suggestedKeys(),
                    new Schema(scope.objects()),
                    target));
  }

  /** Does some work with what the target has of the source already. */
  public <T> T withHoldings(
      RunRequest request,
      Reading from,
      Optional<String> targetOrgId,
      UnaryOperator<String> toStageKey,
      Function<Holdings, T> work) {
    if (targetOrgId.isEmpty() || request.template().insertAgain()) {
      return work.apply(Holdings.NONE);
    }
    try (IdMap idMap = IdMap.open(workspace, targetOrgId.get())) {
      return work.apply(
          new MappedRows(idMap, StageNotes.sourceOf(from.source().origin()), toStageKey));
    }
  }
}
