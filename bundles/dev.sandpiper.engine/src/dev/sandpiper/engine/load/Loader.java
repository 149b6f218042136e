package dev.sandpiper.engine.load;

import dev.sandpiper.engine.check.RowChecks;
import dev.sandpiper.engine.match.KeyHashes;
import dev.sandpiper.engine.match.KeyPlan;
import dev.sandpiper.engine.shape.Loading;
import dev.sandpiper.engine.shape.Shapes;
import dev.sandpiper.engine.stage.Keys;
import dev.sandpiper.engine.target.TargetRow;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.stage.Levels;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedRows;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Loads a stage into an org. It can be started over at any point, since the Id map says what is
 * there already: a second run and a resumed one are the same thing.
 */
public final class Loader {
  private final Load load;
  private final KeyPlan keys;
  private final Map<String, Mapping> mappings = Names.map();
  private final Map<String, ObjectLoad> objects = Names.map();
  private final Shapes shapes;
  private final LoadOrder order;

  /** Works out the order. Nothing is written yet. */
  public Loader(Load load) {
    this.load = load;
    Stage stage = load.stage();
    stage.rewind();
    stage.matches().clear();
    shapes =
        new Shapes(
            new Loading(
                load.template().loading().shapes(),
                stage,
                load.notes(),
                load.org(),
                load.schema(),
                load.idMap(),
                new Keys(load.hashKey())));
    keys =
        new KeyPlan(load.template().loading(), load.notes().keys(), stage.schema(), load.schema());
    new KeyHashes(Optional.of(keys), load.hashKey()).refresh(stage);
    for (ObjectType object : stage.schema().objects()) {
      var mapping = new Mapping(shapes.of(object));
      mappings.put(object.name(), mapping);
      objects.put(object.name(), new ObjectLoad(load, mapping, keys));
    }
    objects.values().forEach(object -> object.matcher().findParents());
    order = LoadOrder.of(stage, mappings, shapes);
  }

  /** In the order of loading. */
  public List<String> objects() {
    return order.objects();
  }

  /**
   * Finds the rows that the target has already. Returns what stands in the way of loading, and what
   * loading will lose.
   */
  public List<Finding> check() {
    List<Finding> findings = new ArrayList<>(Losses.of(load.stage(), mappings, order));
    findings.removeIf(keys::overtakes);
    List<Finding> changedFiles =
        objects.values().stream()
            .flatMap(object -> counterparts(object).changedFile().stream())
            .toList();
    findings.addAll(changedFiles);
    if (changedFiles.isEmpty()) {
      objects.values().forEach(object -> counterparts(object).acceptFile());
      recall();
      findings.addAll(match());
      findings.addAll(shapes.check());
    }
    return findings;
  }

  /**
   * Follows {@link #check}, and fails the rows that the target would refuse. Whether a row with a
   * match key is new shows only as it is written, so the org judges what that decides.
   */
  public void checkRows() {
    for (ObjectLoad object : objects.values()) {
      boolean keyed = keys.hasKey(object.name());
      new RowChecks(
              load.stage(),
              object.mapping().staged(),
              object.target(),
              load.template().migration().checks())
          .check(object::values, row -> !keyed && row.targetId() == null, false, load.tracker());
    }
  }

  /**
   * Learns from the Id map, and where that is silent from the org, what has been written so far.
   */
  public void recall() {
    objects
        .values()
        .forEach(
            object -> load.idMap().applyTo(load.stage(), object.section(), load.tracker().run()));
    load.stage().aims().apply();
    shapes.match();
    objects().forEach(name -> new LostInserts(load, object(name)).settle());
  }

  /** Follows {@link #check}. */
  public void load() {
    load.tracker().recount(load.stage());
    load.idMap()
        .together(
            () ->
                objects.forEach(
                    (name, object) ->
                        load.idMap()
                            .writes()
                            .noteMasked(load.tracker().run(), name, object.masked())));
    var threads = new SideBySide();
    Map<String, ObjectWriter> writers = Names.map();
    objects.forEach(
        (name, object) -> writers.put(name, new ObjectWriter(load, object, threads::checkGoing)));
    Function<String, ObjectWriter> writer = name -> Objects.requireNonNull(writers.get(name));
    undelete(writer);
    Map<Integer, List<LoadOrder.Group>> turns =
        order.groups().stream()
            .collect(
                Collectors.groupingBy(
                    group -> shapes.turn(group.objects()), TreeMap::new, Collectors.toList()));
    for (List<LoadOrder.Group> turn : turns.values()) {
      threads.run(
          turn,
          atOnce(),
          group -> {
            group.waves().forEach(wave -> writer.apply(wave.object()).writeLevel(wave.level()));
            group.objects().forEach(object -> writer.apply(object).writeDeferred());
            group.objects().forEach(shapes::loaded);
          });
    }
    shapes.beforeLastPass();
    order
        .groups()
        .forEach(
            group ->
                group
                    .waves()
                    .forEach(wave -> writer.apply(wave.object()).finishLevel(wave.level())));
    deleteChildrenFirst(writer);
  }

  /** Deletes the rows that are aimed at that, and writes nothing else. */
  public void delete() {
    objects
        .values()
        .forEach(
            object -> load.idMap().applyTo(load.stage(), object.section(), load.tracker().run()));
    load.stage().aims().apply();
    load.tracker().recount(load.stage());
    deleteChildrenFirst(
        name -> new ObjectWriter(load, object(name), load.tracker()::checkCancelled));
  }

  private void deleteChildrenFirst(Function<String, ObjectWriter> writer) {
    List<Levels.Wave> waves =
        new ArrayList<>(order.groups().stream().flatMap(group -> group.waves().stream()).toList());

    Collections.reverse(waves);
    waves.forEach(wave -> writer.apply(wave.object()).deleteLevel(wave.level()));
  }

  /** Reads back the rows of an object that this run has written, and remembers how they looked. */
  public Stream<ReadBack> readBack(String name) {
    ObjectLoad object = object(name);
    var counterparts = object.edits().readerInOrder();
    return object
        .rows()
        .inChunks(StagedRows.ahead(object.rows().writtenByTargetId(), row -> row))
        .flatMap(
            rows -> {
              Map<String, TargetRow> found = counterparts.apply(ObjectLoad.targetIds(rows));
              load.idMap()
                  .writes()
                  .saw(
                      load.tracker().run(),
                      found.values().stream()
                          .collect(Collectors.toMap(TargetRow::id, object.edits()::hash)));

              Map<Long, Predicate<String>> aims = load.stage().aims().among(rows);
              return rows.stream()
                  .map(
                      row -> {
                        Map<Field, @Nullable String> meant = new IdentityHashMap<>();
                        object
                            .values(row)
                            .forEach(
                                (field, value) -> {
                                  boolean sent =
                                      row.outcome() == Outcome.INSERTED
                                          ? value != null
                                          : object.settable(object.field(field), value);
                                  if (sent
                                      && aims.getOrDefault(row.number(), any -> true).test(field)) {
                                    meant.put(object.field(field), value);
                                  }
                                });
                        return new ReadBack(row, meant, found.get(row.targetId()));
                      });
            });
  }

  private void undelete(Function<String, ObjectWriter> writer) {
    if (load.stage().aims().has(Write.Operation.UNDELETE)) {
      order.groups().stream()
          .flatMap(group -> group.waves().stream())
          .forEach(
              wave ->
                  new Undeletes(load, object(wave.object()))
                      .send(wave.level(), writer.apply(wave.object())));
      objects.values().forEach(object -> new Undeletes(load, object).settleRest());
      load.tracker().recount(load.stage());
    }
  }

  /** A later restore must not take the rows that the target has of its own for missing. */
  public void rememberUnchanged() {
    objects
        .values()
        .forEach(
            object ->
                object
                    .rows()
                    .inChunks(object.rows().unchanged())
                    .forEach(
                        rows ->
                            load.idMap()
                                .together(
                                    () ->
                                        rows.forEach(
                                            row ->
                                                load.idMap()
                                                    .remember(
                                                        object.section(),
                                                        row.key(),
                                                        Objects.requireNonNull(row.targetId()))))));
  }

  private List<Finding> match() {
    List<Finding> findings = new ArrayList<>();
    Map<String, Long> targetRows =
        load.org().count(objects.values().stream().map(ObjectLoad::target).toList());
    for (ObjectLoad object : objects.values()) {
      load.tracker().report("Matching " + object.name(), 0, Progress.UNKNOWN);
      Counterparts counterparts = counterparts(object);
      long rows = targetRows.getOrDefault(object.target().name(), 0L);
      counterparts.dropDeleted().ifPresent(findings::add);
      counterparts.sameIds(rows).ifPresent(findings::add);

      // Other tools insert the rows that their key cannot tell apart, and their files count on
      // that.
      if (load.template().loading().key(object.name()).isPresent()) {
        object.matcher().checkKeys(load.template().loading().emptyKeys());
      }
    }
    return findings;
  }

  private int atOnce() {
    return load.template().writes().serial() ? 1 : load.template().loading().objectsAtOnce();
  }

  private Counterparts counterparts(ObjectLoad object) {
    return new Counterparts(load, object, keys);
  }

  private ObjectLoad object(String name) {
    return Objects.requireNonNull(objects.get(name));
  }
}
