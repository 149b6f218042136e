package dev.sandpiper.engine.select;

import dev.sandpiper.engine.match.KeyPlan;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.shape.SourceView;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Relationship;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.Family;
import dev.sandpiper.model.template.LoadSettings;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.Selection;
import dev.sandpiper.model.template.Staging;
import dev.sandpiper.model.template.Template;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Works out what a copy or a load takes: exclusions, selection, budget, and what the target can
 * hold.
 */
public final class Scoper {
  private final Survey survey;
  private final Selection selection;
  private final Staging staging;
  private final LoadSettings loading;
  private final ParameterValues parameters;
  private final Receiver target;
  private final Exclusions exclusions;
  private final List<Finding> findings = new ArrayList<>();

  public Scoper(Survey survey, Template template, ParameterValues parameters, Receiver target) {
    this.survey = survey;
    this.parameters = parameters;
    this.target = target;
    selection = template.selection();
    staging = template.staging();
    loading = template.loading();
    exclusions = survey.exclusions(selection);
  }

  public Extract extract(Progress progress) {
    exclusions.checkNames();
    Room room = selection.budget().map(budget -> Room.of(budget, target.limits())).orElse(null);
    Optional<List<String>> whole =
        selection.roots().isEmpty()
            ? Optional.of(exclusions.taken().stream().map(ObjectType::name).toList())
            : WholeObjects.of(survey, selection);
    if (whole.isEmpty()) {
      return sliced(selection, room, progress);
    }
    List<Slice.Part> everything = allRowsOf(whole.get());
    Footprint adding = adding(everything);
    if (room != null && (room.forNewRows() ? adding : total(everything)).exceeds(room.bytes())) {
      return sliced(selection.withRoots(naturalRoots()), room, progress);
    }
    return new Extract(survey, this::files, selection, scope(everything, adding, 0), null);
  }

  private Extract sliced(Selection rooted, @Nullable Room room, Progress progress) {
    Slice slice =
        new Selector(survey.source(), survey.schema(), survey.walkable(rooted), Reach.PARENTS)
            .staging(staging)
            .counting(survey.counts())
            .within(room, target)
            .select(rooted, parameters, progress);
    findings.addAll(slice.findings());
    if (slice.parts().isEmpty()) {
      findings.add(
          Finding.note("nothing-selected", "", 0, "No row of the source meets the selection."));
    }
    return Planner.closingOnFailure(
        slice::close,
        () ->
            new Extract(
                survey,
                this::files,
                selection,
                scope(slice.parts(), slice.adding(), slice.joins()),
                slice));
  }

  /** Accounts with all beneath them, and the rows of the objects that hang from no account. */
  private List<Root> naturalRoots() {
    List<ObjectType> objects = survey.walkable(selection);
    Map<String, Long> totals = survey.counts().of(objects);
    var walkable =
        new Schema(objects.stream().filter(object -> totals.containsKey(object.name())).toList());
    Set<String> beneath = new HashSet<>();
    Deque<ObjectType> waiting = new ArrayDeque<>(walkable.object("Account").stream().toList());
    while (!waiting.isEmpty()) {
      walkable.children(waiting.pop().name()).stream()
          .map(Relationship::child)
          .filter(child -> beneath.add(child.name()))
          .forEach(waiting::add);
    }
    return walkable.objects().stream()
        .filter(object -> object.named("Account") || !beneath.contains(object.name()))
        .map(
            object ->
                Root.query(
                    object.name(),
                    Criteria.ALL,
                    Optional.empty(),
                    object.named("Account") ? Family.levels(Family.ALL_LEVELS) : Family.NONE))
        .toList();
  }

  /** Rows are read for their sizes only where counts do not show that they are too many. */
  private List<Slice.Part> allRowsOf(List<String> objects) {
    // A file without rows still has its header, which a folder written from it keeps.
    boolean keepsEmpty = survey.ofFiles() && target.schema().isEmpty();
    Map<String, Long> totals = survey.examine(objects);
    List<Slice.Part> counted =
        objects.stream()
            .filter(object -> keepsEmpty || totals.containsKey(object))
            .map(
                object -> {
                  long rows = totals.getOrDefault(object, 0L);
                  return new Slice.Part(object, rows, Sizes.least(object).times(rows));
                })
            .toList();
    return Storage.of(target.limits(), adding(counted)).overflows()
        ? counted
        : counted.stream().map(this::measured).toList();
  }

  private Slice.Part measured(Slice.Part counted) {
    ObjectType object = survey.schema().requireObject(counted.object());
    Sizes sizes = Sizes.inSource(object, target.getsRealFiles().test(object));
    if (sizes.fields().isEmpty()) {
      return counted;
    }
    var size = new AtomicReference<>(Footprint.NONE);
    survey
        .source()
        .read(
            object,
            sizes.fields(),
            row -> size.accumulateAndGet(sizes.of(row.values()), Footprint::plus));
    return new Slice.Part(counted.object(), counted.rows(), Objects.requireNonNull(size.get()));
  }

  /** The least that they can add: counts do not tell which rows the target has. */
  private Footprint adding(List<Slice.Part> parts) {
    Footprint adding = Footprint.NONE;
    for (Slice.Part part : parts) {
      long held = target.holdings().count(part.object());
      if (obstacle(part).isEmpty()) {
        adding =
            adding.plus(
                held == 0
                    ? part.size()
                    : Sizes.least(part.object()).times(Math.max(0, part.rows() - held)));
      }
    }
    return adding;
  }

  private static Footprint total(List<Slice.Part> parts) {
    return parts.stream().map(Slice.Part::size).reduce(Footprint.NONE, Footprint::plus);
  }

  private Scope scope(List<Slice.Part> selected, Footprint adding, int joins) {
    List<Finding> obstacles = selected.stream().flatMap(part -> obstacle(part).stream()).toList();
    List<Slice.Part> parts = selected.stream().filter(part -> obstacle(part).isEmpty()).toList();
    if (parts.isEmpty() && !obstacles.isEmpty()) {
      throw new RefusedException(obstacles.get(0).message());
    }
    findings.addAll(obstacles);
    List<String> names = parts.stream().map(Slice.Part::object).toList();
    exclusions.checkNeedsOf(names);
    if (survey.source() instanceof SourceView view) {
      findings.addAll(
          view.hidden(
              exclusions.taken().stream().anyMatch(object -> object.named("ContentVersion"))));
    }
    Map<String, Long> totals = survey.examine(names);
    exclusions.all().stream()
        .filter(it -> it.cause() == Exclusion.Cause.DEFAULT && names.contains(it.object()))
        .forEach(
            it ->
                findings.add(
                    Finding.note(
                        "field-excluded",
                        it.name(),
                        0,
                        it.name() + " is left out: " + it.reason() + ".")));
    return new Scope(
        exclusions.taken().stream()
            .filter(object -> names.contains(object.name()))
            .map(this::withKeyFields)
            .toList(),
        parts,
        totals,
        adding,
        joins,
        findings);
  }

  /** A match key may read a field that cannot be written, such as a contact's Name. */
  private ObjectType withKeyFields(ObjectType taken) {
    return taken.withFields(
        survey.schema().requireObject(taken.name()).fields().stream()
            .filter(
                field ->
                    taken.fields().contains(field)
                        || (target.schema().isPresent()
                            && !field.is(FieldFlag.CREATEABLE)
                            && KeyPlan.reads(loading, survey.schema(), taken, field)))
            .toList());
  }

  private Optional<Finding> obstacle(Slice.Part part) {
    return target.schema().flatMap(org -> obstacle(part.object(), part.rows(), org));
  }

  private static Optional<Finding> obstacle(String name, long rows, Schema target) {
    if (DataObjects.isSetup(name)) {
      return Optional.of(
          Finding.note(
              "setup-not-copied",
              name,
              rows,
              name + " is setup, which is matched and not loaded."));
    }
    Optional<ObjectType> counterpart = target.object(name);
    if (counterpart.isEmpty()) {
      return Optional.of(
          Finding.problem(
              "object-not-in-target",
              name,
              rows,
              "The target has no object "
                  + name
                  + ", or this user cannot see it, so its rows are not loaded."
                  + Names.suggestion(
                      name, target.objects().stream().map(ObjectType::name).toList())));
    }
    if (!DataObjects.isLoadable(counterpart.get())) {
      return Optional.of(
          DataObjects.holdsData(counterpart.get())
              ? Finding.blocker(
                  "object-not-writable",
                  name,
                  rows,
                  "This user cannot create "
                      + name
                      + " in the target. Grant that permission, or exclude the object.")
              : Finding.problem(
                  "object-not-writable",
                  name,
                  rows,
                  "Only the target itself makes " + name + " rows, so these are not loaded."));
    }
    return Optional.empty();
  }

  private Optional<FileCells> files(ObjectType object) {
    return FileCells.of(survey, target, object);
  }
}
