package dev.sandpiper.engine.select;

import dev.sandpiper.model.Finding;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.PendingRows;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Selection;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.stage.Bodies;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of a scope, as both a run and its preview get them. It needs its source open. */
public final class Extract implements AutoCloseable {
  private final Survey survey;
  private final Function<ObjectType, Optional<FileCells>> files;
  private final Selection selection;
  private final Scope scope;
  private final Schema taken;
  private final @Nullable Slice slice;
  private final Map<String, PendingRows> begun = new ConcurrentHashMap<>();

  /**
   * @param slice null where every row is taken
   */
  public Extract(Survey survey, Selection selection, Scope scope, @Nullable Slice slice) {
    this(survey, object -> Optional.empty(), selection, scope, slice);
  }

  /**
   * @param files for the objects whose files are read apart from their rows
   */
  Extract(
      Survey survey,
      Function<ObjectType, Optional<FileCells>> files,
      Selection selection,
      Scope scope,
      @Nullable Slice slice) {
    this.survey = survey;
    this.files = files;
    this.selection = selection;
    this.scope = scope;
    this.slice = slice;
    taken = new Schema(scope.objects());
  }

  /** Every row of the scope's objects. */
  public static Extract whole(Survey survey, Scope scope) {
    return new Extract(survey, Selection.EVERYTHING, scope, null);
  }

  /** The same rows, with one more finding. This one is not to be used after it. */
  public Extract noting(Finding finding) {
    return new Extract(
        survey,
        files,
        selection,
        new Scope(
            scope.objects(),
            scope.parts(),
            scope.totals(),
            scope.adding(),
            scope.joins(),
            Stream.concat(Stream.of(finding), scope.findings().stream()).toList()),
        slice);
  }

  /** Streams the keys of an object's rows, in a source where every row has one. */
  public void keys(ObjectType object, Consumer<String> keys) {
    if (slice == null) {
      survey
          .source()
          .read(object, List.of(), row -> keys.accept(Objects.requireNonNull(row.key())));
    } else {
      slice.keys(object, Dataset.pageRows(object)).forEach(page -> page.forEach(keys));
    }
  }

  /** Says that all of an object's rows are soon to be read, so that its source can get ready. */
  public void begin(ObjectType object) {
    if (slice == null
        && files.apply(object).isEmpty()
        && survey.source() instanceof QueryableSource source) {
      begun.computeIfAbsent(
          object.name(),
          name ->
              source.begin(Query.of(object, object.fields()), scope.rows().getOrDefault(name, 0L)));
    }
  }

  public Scope scope() {
    return scope;
  }

  /**
   * Streams an object's first rows, each with its position from 1. A lookup whose parent the
   * template leaves out comes blank, and a note for each such lookup is returned.
   */
  public List<Finding> read(ObjectType object, long most, ObjLongConsumer<Row> rows) {
    Exclusions exclusions = survey.exclusions(selection);
    List<Field> fields = object.fields();
    int[] cut =
        IntStream.range(0, fields.size())
            .filter(
                i ->
                    fields.get(i).lookup()
                        && (Routes.skipsParents(selection, object, fields.get(i))
                            || fields.get(i).referenceTo().stream().anyMatch(exclusions::names)))
            .toArray();
    Map<String, Long> blanked = new TreeMap<>();
    readWhole(
        object,
        most,
        cut.length == 0
            ? rows
            : (row, position) -> {
              List<@Nullable String> values = new ArrayList<>(row.values());
              for (int column : cut) {
                String key = values.get(column);
                if (key != null && !key.isEmpty() && !isThere(fields.get(column), key)) {
                  values.set(column, null);
                  blanked.merge(object.name() + "." + fields.get(column).name(), 1L, Long::sum);
                }
              }
              rows.accept(new Row(row.key(), values, row.error()), position);
            });
    return blanked.entrySet().stream()
        .map(
            it ->
                Finding.note(
                    "parent-left-out",
                    it.getKey(),
                    it.getValue(),
                    String.format(
                        Locale.ROOT,
                        "%s is blank in %,d rows, whose parents the template leaves out.",
                        it.getKey(),
                        it.getValue())))
        .toList();
  }

  /**
   * The chain from a row back to the query or pick that brought it; empty if it is not selected.
   */
  public List<Slice.Reason> why(ObjectType object, String key) {
    if (slice == null && !selection.roots().isEmpty()) {
      boolean selected =
          taken.object(object.name()).isPresent()
              && survey.source() instanceof QueryableSource source
              && Ids.isId(key)
              && source.count(Query.of(object, List.of()).among(Index.ID, List.of(key))) > 0;
      return selected
          ? List.of(new Slice.Reason(object.name(), Ids.widen(key), WholeObjects.REASON))
          : List.of();
    }
    if (slice == null) {
      throw new RefusedException(
          "The template takes every row of the objects that it does not exclude, so no row has a reason of its own.");
    }
    List<Slice.Reason> chain = slice.why(object, key);
    return chain.isEmpty() ? slice.why(object, Ids.widen(key)) : chain;
  }

  @Override
  public void close() {
    begun.values().forEach(PendingRows::abandon);
    if (slice != null) {
      slice.close();
    }
  }

  /** What stages the file of a row that has been read and masked, if its mask has kept it. */
  public UnaryOperator<Row> fileFetcher(ObjectType object, Bodies bodies) {
    return files
        .apply(object)
        .<UnaryOperator<Row>>map(cells -> row -> cells.fetch(row, bodies))
        .orElse(row -> row);
  }

  private void readWhole(ObjectType object, long most, ObjLongConsumer<Row> rows) {
    files
        .apply(object)
        .ifPresentOrElse(
            cells ->
                readFields(
                    object.withFields(cells.fields()),
                    most,
                    (row, position) -> rows.accept(cells.withStandIn(row), position)),
            () -> readFields(object, most, rows));
  }

  private void readFields(ObjectType object, long most, ObjLongConsumer<Row> rows) {
    if (slice != null) {
      slice.read(object, object.fields(), most, rows);
      return;
    }
    var position = new AtomicLong();
    Consumer<Row> numbered =
        row -> {
          if (position.incrementAndGet() <= most) {
            rows.accept(row, position.get());
          }
        };
    PendingRows pending = begun.remove(object.name());
    if (pending != null) {
      pending.take(numbered);
    } else if (most < Long.MAX_VALUE && survey.source() instanceof QueryableSource queryable) {
      queryable.query(Query.of(object, object.fields()).limit(most), numbered);
    } else {
      survey.source().read(object, object.fields(), numbered);
    }
  }

  private boolean isThere(Field lookup, String key) {
    List<String> owners = Index.owners(survey.source(), survey.schema(), lookup, key);
    if (survey.ofFiles() && Ids.isId(key)) {
      // A standard object's Ids start the same way in every org.
      owners =
          survey
              .schema()
              .objectOf(key)
              .filter(owner -> !owner.is(ObjectFlag.CUSTOM))
              .map(owner -> List.of(owner.name()))
              .orElse(owners);
    }
    return owners.stream().allMatch(DataObjects::isSetup)
        || owners.stream()
            .flatMap(owner -> taken.object(owner).stream())
            .anyMatch(parent -> slice == null || slice.contains(parent, key));
  }
}
