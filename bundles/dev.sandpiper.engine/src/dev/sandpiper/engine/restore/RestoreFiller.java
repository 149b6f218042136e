package dev.sandpiper.engine.restore;

import dev.sandpiper.engine.match.KeyHashes;
import dev.sandpiper.engine.shape.SourceShapes;
import dev.sandpiper.engine.stage.Keys;
import dev.sandpiper.engine.stage.StageFiller;
import dev.sandpiper.engine.stage.Stager;
import dev.sandpiper.mask.Fingerprints;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.ReportSection;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.stage.Sighting;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedRow;
import dev.sandpiper.workspace.stage.StagedRows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntConsumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Stages the rows of a restore's plan, each aimed at its place in the target. */
final class RestoreFiller implements StageFiller {
  /**
   * Rows that stay as they are without the user's say are staged too, so that the run accounts for
   * them.
   */
  static final String STAGED =
      "anchor OR action <> 'LEAVE' OR EXISTS (SELECT 1 FROM cells c WHERE c.id = p.id AND c.action <> 'LEAVE')";

  private final Sides sides;
  private final RestorePlan plan;
  private final Database decided;
  private final List<ObjectType> objects;
  private final MaskPlan masks;
  private final KeyHashes matchKeys;
  private final Optional<Fingerprints> fingerprints;
  private final Runnable staged;

  private record Cell(String field, Action action, @Nullable String reason, @Nullable String old) {}

  /**
   * @param staged told when the run has its stage
   */
  RestoreFiller(
      Sides sides,
      RestorePlan plan,
      List<ObjectType> objects,
      MaskPlan masks,
      KeyHashes matchKeys,
      Optional<Fingerprints> fingerprints,
      Runnable staged) {
    this.fingerprints = fingerprints;
    this.sides = sides;
    this.plan = plan;
    decided = plan.database();
    this.objects = objects;
    this.masks = masks;
    this.matchKeys = matchKeys;
    this.staged = staged;
  }

  RestorePlan plan() {
    return plan;
  }

  @Override
  public List<Finding> fill(Path file, Keys keys, Progress progress, IntConsumer read) {
    List<Finding> findings = stage(file, keys, progress, read);
    staged.run();
    return findings;
  }

  @Override
  public void sample(Path file, List<ObjectType> wanted, Keys keys, Progress progress) {
    stage(file, keys, progress, rows -> {});
  }

  @Override
  public List<ReportSection> sections() {
    return List.of(
        new ReportSection(
            "Restore plan",
            "What was found in the target, and what the run set out to do about it. A row that the recycle bin has let go is re-created instead.",
            List.of("Action", "Object", "Rows", "Values", "Why"),
            plan.groups().stream()
                .map(
                    group ->
                        List.of(
                            group.action().words(),
                            group.object(),
                            Reckoning.number(group.rows()),
                            Reckoning.number(group.values()),
                            group.why()))
                .toList()));
  }

  @Override
  public void close() {
    plan.close();
  }

  private List<Finding> stage(Path file, Keys keys, Progress progress, IntConsumer read) {
    try (Stage stage = Stage.open(file)) {
      Map<String, Long> expected = Names.map();
      objects.forEach(
          object ->
              expected.put(
                  object.name(),
                  decided.number(
                      "SELECT count(*) FROM places p WHERE object = ? AND (" + STAGED + ")",
                      object.name())));
      List<Finding> findings =
          new Stager(stage, keys, matchKeys, fingerprints, progress, read)
              .stage(this::read, expected, objects, masks);
      for (ObjectType object : objects) {
        StagedRows rows = stage.rows(object);
        rows.inChunks(rows.all())
            .forEach(
                chunk -> stage.dataset().database().transaction(() -> aim(stage, object, chunk)));
      }
      return findings;
    }
  }

  private List<Finding> read(ObjectType object, ObjLongConsumer<Row> rows) {
    var position = new AtomicLong();
    Map<String, Long> blanked = new TreeMap<>();
    Places.pages(decided, object.name(), STAGED, Dataset.pageRows(object))
        .forEach(
            page -> {
              Map<String, Row> saved = new HashMap<>();
              sides
                  .snapshot()
                  .query(
                      Query.of(object, object.fields())
                          .among(
                              object.requireField(Field.ID), page.stream().map(Place::id).toList()),
                      row -> saved.put(row.key(), row));
              page.forEach(
                  place ->
                      rows.accept(
                          row(object, place, saved.get(place.id()), blanked),
                          position.incrementAndGet()));
            });
    return blanked.entrySet().stream()
        .map(
            it ->
                Finding.note(
                    "parent-stays-deleted",
                    it.getKey(),
                    it.getValue(),
                    it.getKey() + " is left blank where its parent does not come back."))
        .toList();
  }

  /**
   * @param saved null for a survivor of which an archive set knows only the links
   */
  private Row row(ObjectType object, Place place, @Nullable Row saved, Map<String, Long> blanked) {
    Map<String, Cell> cells = cells(place);
    List<@Nullable String> values = new ArrayList<>();
    for (Field field : object.fields()) {
      Cell cell = cells.get(field.name());
      boolean written = cell != null && cell.action().writes();
      // Masks may read a row's other values.
      boolean wanted =
          place.returns()
              || written
              || SourceShapes.reads(object, field)
              || sides.masked() && !field.lookup();
      String value = saved == null || !wanted ? null : saved.values().get(values.size());
      if (field.lookup() && wanted) {
        String parentId = cell != null && written ? cell.old() : value;
        value = parent(parentId);
        if (value == null && parentId != null) {
          blanked.merge(object.name() + "." + field.name(), 1L, Long::sum);
        }
      }
      values.add(field.named(Field.ID) ? place.id() : value);
    }
    return new Row(
        place.id(),
        values,
        saved != null && place.action() == Action.RECREATE ? saved.error() : null);
  }

  /** Setup that the target lacks is the loader's to stand in for. */
  private @Nullable String parent(@Nullable String id) {
    Place parent = Places.heir(decided, id).orElse(null);
    if (parent == null || sides.restorable().object(parent.object()).isEmpty()) {
      return id;
    }
    return parent.live() || parent.returns() ? parent.id() : null;
  }

  private void aim(Stage stage, ObjectType object, List<StagedRow> rows) {
    Map<String, Place> places = Places.known(decided, rows.stream().map(StagedRow::key).toList());
    for (StagedRow row : rows) {
      Place place = Objects.requireNonNull(places.get(row.key()));
      Collection<Cell> cells = cells(place).values();
      Set<String> written =
          cells.stream()
              .filter(cell -> cell.action().writes())
              .map(Cell::field)
              .collect(Collectors.toSet());
      List<Cell> open = cells.stream().filter(cell -> cell.action() != Action.LEAVE).toList();
      if (!place.returns() && written.isEmpty() && !(place.live() && open.isEmpty())) {
        Reason reason =
            open.isEmpty()
                ? Objects.requireNonNull(place.reason())
                : Reason.valueOf(Objects.requireNonNull(open.get(0).reason()));
        stage.rule(
            row.number(),
            Outcome.SKIPPED,
            new RowError(reason.name(), reason.text(), open.stream().map(Cell::field).toList()));
        continue;
      }
      if (place.action() != Action.RECREATE) {
        stage
            .aims()
            .aim(
                row.number(),
                place.live() ? Write.Operation.UPDATE : Write.Operation.UNDELETE,
                Objects.requireNonNull(place.targetId()),
                written);
        decided
            .first(
                "SELECT sighting FROM places WHERE id = ? AND sighting IS NOT NULL",
                found -> Columns.json(found, "sighting", Sighting.class),
                place.id())
            .ifPresent(seen -> stage.aims().expect(row.number(), seen));
      }
      for (int i = 0; i < object.fields().size(); i++) {
        Field field = object.fields().get(i);
        if (field.lookup()) {
          Places.heir(decided, row.values().get(i))
              .filter(parent -> parent.live() && !isFormerOwner(field, parent))
              .map(Place::targetId)
              .ifPresent(id -> stage.links().know(row.number(), field.name(), id));
        }
      }
    }
  }

  /** An org gives no row to a user who has left, unless it lets audit fields be set. */
  private boolean isFormerOwner(Field lookup, Place user) {
    return lookup.named("OwnerId")
        && decided.number("SELECT count(*) FROM former_users WHERE id = ?", user.targetId()) > 0;
  }

  private Map<String, Cell> cells(Place place) {
    Map<String, Cell> cells = Names.map();
    decided
        .list(
            "SELECT field, action, reason, old FROM cells WHERE id = ?",
            row ->
                new Cell(
                    row.getString(1),
                    Action.valueOf(row.getString(2)),
                    row.getString(3),
                    row.getString(4)),
            place.id())
        .forEach(cell -> cells.put(cell.field(), cell));
    return cells;
  }
}
