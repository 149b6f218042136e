package dev.sandpiper.engine.restore;

import dev.sandpiper.engine.match.KeyHashes;
import dev.sandpiper.engine.match.KeyPlan;
import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.Prepared;
import dev.sandpiper.engine.plan.Reading;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.select.Footprint;
import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.select.Sizes;
import dev.sandpiper.engine.select.Slice;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.engine.snapshot.Snapshot;
import dev.sandpiper.engine.snapshot.Snapshots;
import dev.sandpiper.mask.MaskMode;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.catalogue.DatasetKind;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.catalogue.Provenance;
import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import dev.sandpiper.workspace.run.RunStore;
import dev.sandpiper.workspace.sql.Database;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Works one restore out, from its open ends to its plan. */
final class Restoration {
  private final Workspace workspace;
  private final Planner planner;
  private final RunRequest request;
  private final Reading from;
  private final Destination.ToOrg to;
  private final Sides sides;
  private final List<Finding> findings = new ArrayList<>();

  Restoration(
      Workspace workspace,
      Planner planner,
      RunRequest request,
      Reading from,
      Destination.ToOrg to,
      Database plan,
      Progress progress) {
    this.workspace = workspace;
    this.planner = planner;
    this.request = request;
    this.from = from;
    this.to = to;
    var snapshot = (Snapshot) from.source();
    sides =
        new Sides(
            snapshot,
            Restorable.of(snapshot, request.template().selection(), to, findings::add),
            to.session().org(),
            to.schema(),
            request.template().restore(),
            Homecoming.masks(snapshot.provenance(), to.session().environment(), workspace.runs()),
            plan,
            progress);
  }

  Prepared prepare() {
    MaskPlan masks =
        planner
            .maskSetup()
            .masks(
                request,
                sides.masked() ? MaskMode.EVERYTHING : MaskMode.NONE,
                sides.restorable().objects(),
                from.schema(),
                to.schemaIfOrg(),
                sides.snapshot());
    Path approved = Approval.file(workspace, request, sides.org().identity().orgId());
    RestorePlan plan;
    try (IdMap idMap = openIdMap();
        var approval = new Approval(approved)) {
      plan = decide(new Places(sides, idMap, unfinishedRuns()), approval, masks);
    }
    Scope scope = scope();
    MaskPlan used =
        planner
            .maskSetup()
            .masks(
                request,
                sides.masked() ? MaskMode.EVERYTHING : MaskMode.NONE,
                scope.objects(),
                from.schema(),
                to.schemaIfOrg(),
                sides.snapshot());
    var filler =
        new RestoreFiller(
            sides,
            plan,
            scope.objects(),
            used,
            new KeyHashes(
                Optional.of(
                    new KeyPlan(
                        request.template().loading(),
                        List.of(),
                        new Schema(scope.objects()),
                        to.schema())),
                planner.keys().forIdMaps()),
            Optional.of(planner.keys().fingerprints())
                .filter(it -> sides.masked() && request.template().scan()),
            () -> {
              rememberMatches();
              Database.delete(approved);
            });
    return new Prepared(
        from,
        filler,
        used,
        planner
            .predictor()
            .plan(
                request,
                from,
                to,
                scope,
                Storage.of(sides.org().limits(), scope.adding()),
                used,
                null));
  }

  private RestorePlan decide(Places places, Approval approval, MaskPlan masks) {
    Database plan = sides.plan();
    Incident incident = Incident.of(sides.settings(), sides.org(), sides.target());
    var choice = new Choice(sides, request);
    plan.transaction(
        () ->
            new NeverRestore(workspace.folder())
                .read(request, id -> plan.update("INSERT OR IGNORE INTO never VALUES (?)", id)));
    recallDeletions();
    findings.addAll(choice.mark(places));
    boolean archiveSet =
        from.end() instanceof End.InDataset dataset
            && dataset.entry().kind() == DatasetKind.ARCHIVE_SET;
    var returns =
        new Returns(
            sides,
            places,
            incident,
            approval,
            OwnDeletes.of(workspace.runs(), sides.org(), planner.clock()),
            archiveSet);
    returns.decide(choice.byIds());
    new Repairs(sides, places, choice, incident, approval)
        .decide(masks, planner.keys().forIdMaps());
    findFormerUsers();
    RestorePlan decided = RestorePlan.of(sides);
    findings.addAll(Notices.of(sides, decided, returns.binDeadline()));
    return decided;
  }

  private void recallDeletions() {
    var snapshots = new Snapshots(workspace, planner.environments());
    Provenance own = sides.snapshot().provenance();
    for (Entry entry : snapshots.catalogue().all()) {
      Provenance other = entry.provenance();
      if (entry.whole()
          && other.origin().orgId().equals(sides.org().identity().orgId())
          && other.taken().isAfter(own.taken())
          && Files.exists(snapshots.catalogue().file(entry))) {
        try (Snapshot later = snapshots.look(entry)) {
          sides
              .plan()
              .transaction(
                  () ->
                      sides
                          .restorable()
                          .objects()
                          .forEach(
                              object ->
                                  later.deletions(
                                      object,
                                      it ->
                                          sides
                                              .plan()
                                              .update(
                                                  "INSERT OR IGNORE INTO deletions VALUES (?, ?, ?, ?)",
                                                  it.id(),
                                                  it.userId(),
                                                  it.time(),
                                                  it.mergedInto()))));
        }
      }
    }
  }

  private void findFormerUsers() {
    boolean mayOwn =
        sides
            .target()
            .object("Account")
            .flatMap(it -> it.field("CreatedDate"))
            .filter(it -> it.is(FieldFlag.CREATEABLE))
            .isPresent();
    sides
        .target()
        .object("User")
        .filter(users -> !mayOwn)
        .ifPresent(
            users ->
                Places.pages(sides.plan(), users.name(), "state = 'LIVE'", Places.PAGE)
                    .forEach(
                        page ->
                            sides
                                .org()
                                .query(
                                    Query.of(users, List.of())
                                        .where("IsActive = false")
                                        .among(
                                            users.requireField(Field.ID),
                                            page.stream().map(Place::targetId).toList()),
                                    row ->
                                        sides
                                            .plan()
                                            .update(
                                                "INSERT OR IGNORE INTO former_users VALUES (?)",
                                                row.key()))));
  }

  /** The restores that may have left rows without their children or links. */
  private Set<Long> unfinishedRuns() {
    RunStore runs = workspace.runs();
    return runs.list().stream()
        .filter(
            run ->
                run.order().kind().equals(Kind.RESTORE.word())
                    && run.status() != RunStatus.SUCCEEDED
                    && (run.status() != RunStatus.PROBLEMS
                        || run.total().of(Outcome.FAILED) + run.total().of(Outcome.IN_DOUBT) > 0))
        .map(Run::id)
        .collect(Collectors.toSet());
  }

  private Scope scope() {
    List<ObjectType> objects = new ArrayList<>();
    List<Slice.Part> parts = new ArrayList<>();
    Map<String, Long> totals = new LinkedHashMap<>();
    Footprint adding = Footprint.NONE;
    for (ObjectType object : sides.restorable().objects()) {
      long rows =
          sides
              .plan()
              .number(
                  "SELECT count(*) FROM places p WHERE object = ? AND ("
                      + RestoreFiller.STAGED
                      + ")",
                  object.name());
      if (rows > 0) {
        Footprint size =
            Sizes.least(object.name())
                .times(
                    sides
                        .plan()
                        .number(
                            "SELECT count(*) FROM places WHERE object = ? AND action IN ('UNDELETE', 'RECREATE')",
                            object.name()));
        objects.add(object);
        parts.add(new Slice.Part(object.name(), rows, size));
        totals.put(object.name(), rows);
        adding = adding.plus(size);
      }
    }
    return new Scope(objects, parts, totals, adding, 0, findings);
  }

  /** So that a later restore, too, takes a re-entered row for the old one. */
  private void rememberMatches() {
    try (IdMap idMap = openIdMap()) {
      sides
          .plan()
          .list("SELECT * FROM places WHERE reason = 'MATCHED'", Place::read)
          .forEach(
              place ->
                  idMap.remember(
                      idMap.section(sides.snapshot().provenance().origin().orgId(), place.object()),
                      place.id(),
                      Objects.requireNonNull(place.targetId())));
    }
  }

  private IdMap openIdMap() {
    return IdMap.open(workspace, sides.org().identity().orgId());
  }
}
