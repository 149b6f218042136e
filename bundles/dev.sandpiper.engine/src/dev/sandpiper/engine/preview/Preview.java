package dev.sandpiper.engine.preview;

import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.Reading;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.plan.TargetFacts;
import dev.sandpiper.engine.select.Absence;
import dev.sandpiper.engine.select.Catalog;
import dev.sandpiper.engine.select.Extract;
import dev.sandpiper.engine.select.ParameterValues;
import dev.sandpiper.engine.select.Records;
import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.select.Slice;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.engine.select.Survey;
import dev.sandpiper.engine.select.Why;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.mask.RowMasker;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.format.LoadSection;
import dev.sandpiper.model.template.format.SelectSection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A source, held open, whose rows can be seen before and after masking. What it has read stays in
 * memory, so trying another mask costs no call to the org. Nothing is written anywhere.
 */
public final class Preview implements AutoCloseable {
  public static final int MOST_ROWS = 100;

  private final Planner planner;
  private final Reading from;
  private final TargetFacts target;
  private final Survey survey;
  private @Nullable Extract extract;
  private @Nullable Planned planned;
  private List<Object> selectedFor = List.of();
  private final Source remembered;
  private final Map<String, List<Positioned>> firstRows = Names.map();

  private record Positioned(Row row, long position) {}

  private record Planned(RunRequest request, MaskPlan masks) {}

  /**
   * An object's first rows as they are and as a run would write them.
   *
   * @param decisions one for each of the object's fields, in their order
   * @param masked one for each source row; it has an error where a mask failed
   */
  public record Rows(
      ObjectType object, List<Decision> decisions, List<Row> source, List<Row> masked) {}

  private Preview(Planner planner, Kind kind, Reading from, TargetFacts target) {
    this.planner = planner;
    this.from = from;
    this.target = target;
    survey = Survey.of(kind, from.source(), from.schema(), target.schema());
    remembered =
        from.source() instanceof QueryableSource source
            ? new RememberingSource(source)
            : from.source();
  }

  /**
   * Selects nothing yet. A target that cannot be reached does no harm: its saved schema is enough.
   * For such a source, its packed sample is read.
   */
  public static Preview open(Planner planner, RunRequest request, Progress progress) {
    TargetFacts target = TargetFacts.lookUp(planner, request, progress);
    Reading from =
        planner
            .packs()
            .orPacked(
                request, asked -> planner.ends().openSource(asked, target.schema(), progress));
    return new Preview(planner, request.template().kind(), from, target);
  }

  /**
   * Selects the request's rows, unless they are those of the last one. Its ends must be the same.
   */
  public synchronized Preview select(RunRequest request, Progress progress) {
    List<Object> selection =
        List.of(
            request.template().kind(),
            SelectSection.SECTION.write(request.template().selection()).content(),
            parameters(request).values(),
            LoadSection.MATCH.spellingOf(request.template().loading().keys()));
    if (extract == null || !selection.equals(selectedFor)) {
      Extract next = planner.extract(request, from, survey, target, progress);
      Optional.ofNullable(extract).ifPresent(Extract::close);
      extract = next;
      selectedFor = selection;
      firstRows.clear();
      planned = null;
    }
    return this;
  }

  public synchronized Catalog catalog(RunRequest request) {
    return Catalog.of(survey, request.template().selection(), parameters(request));
  }

  public Records records(RunRequest request) {
    return new Records(survey, parameters(request), standIns());
  }

  /** The target's storage as it was when this was opened, and what the selection would add. */
  public Storage storage() {
    return Storage.of(target.limits(), scope().adding());
  }

  /** The objects and fields that a run would take, with their row counts. */
  public synchronized Scope scope() {
    return extract().scope();
  }

  /** The source's whole schema. */
  public Schema schema() {
    return from.schema();
  }

  /**
   * What is masked, how and why.
   *
   * @param request as it is now; only its masks may differ from the one that opened this preview
   */
  public synchronized MaskPlan masks(RunRequest request) {
    // By identity: an equal request that is made anew may find other rulesets on disk.
    if (planned == null || planned.request() != request) {
      planned =
          new Planned(
              request,
              planner
                  .maskSetup()
                  .masks(request, scope().objects(), from.schema(), target.schema(), remembered));
    }
    return planned.masks();
  }

  public synchronized Rows rows(RunRequest request, String objectName) {
    ObjectType object = new Schema(scope().objects()).requireObject(objectName);
    MaskPlan masks = masks(request);
    RowMasker masker = masks.masker(object.name());
    List<Row> source = sourceRows(objectName);
    return new Rows(
        object,
        masks.decisions(object.name()),
        source,
        first(objectName).stream().map(it -> masker.apply(it.row(), it.position() - 1)).toList());
  }

  /** An object's first rows, unmasked, with the values of its fields in {@link #scope()}. */
  public synchronized List<Row> sourceRows(String objectName) {
    return first(objectName).stream().map(Positioned::row).toList();
  }

  /**
   * What brings a row, or else what leaves it out.
   *
   * @param object null for whichever has the key
   */
  public synchronized Why why(RunRequest request, @Nullable String object, String key) {
    List<ObjectType> objects =
        object == null ? scope().objects() : List.of(from.schema().requireObject(object));
    List<List<Slice.Reason>> chains =
        objects.stream()
            .map(one -> extract().why(one, key.strip()))
            .filter(chain -> !chain.isEmpty())
            .toList();
    if (chains.size() > 1) {
      throw new RefusedException(
          chains.get(0).get(0).object()
              + " and "
              + chains.get(1).get(0).object()
              + " both have a selected row with that key. Say which with --object.");
    }
    if (!chains.isEmpty()) {
      return new Why(true, chains.get(0));
    }
    var absence =
        new Absence(
            survey, request.template().selection(), parameters(request), standIns(), extract());
    List<ObjectType> candidates =
        object != null
            ? objects
            : from.source().origin() instanceof Origin.Files
                ? survey.walkable(request.template().selection())
                : from.schema().objectOf(key.strip()).stream().toList();
    return new Why(
        false,
        candidates.stream()
            .flatMap(
                one ->
                    absence
                        .explain(survey.schema().requireObject(one.name()), key.strip())
                        .stream())
            .toList());
  }

  @Override
  public synchronized void close() {
    try (from) {
      Optional.ofNullable(extract).ifPresent(Extract::close);
    }
  }

  private UnaryOperator<String> standIns() {
    return planner.maskSetup().standIns(target.schema())::standIn;
  }

  private Extract extract() {
    return Objects.requireNonNull(extract, "nothing is selected yet");
  }

  private static ParameterValues parameters(RunRequest request) {
    return ParameterValues.of(request.template().selection(), request.folder());
  }

  private List<Positioned> first(String objectName) {
    return firstRows.computeIfAbsent(
        objectName,
        name -> {
          List<Positioned> rows = new ArrayList<>();
          extract()
              .read(
                  new Schema(scope().objects()).requireObject(name),
                  MOST_ROWS,
                  (row, position) -> rows.add(new Positioned(row, position)));
          return rows;
        });
  }
}
