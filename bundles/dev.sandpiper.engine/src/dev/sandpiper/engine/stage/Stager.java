package dev.sandpiper.engine.stage;

import dev.sandpiper.engine.match.KeyHashes;
import dev.sandpiper.engine.select.Extract;
import dev.sandpiper.mask.DistinctiveValues;
import dev.sandpiper.mask.Fingerprints;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.mask.RowMasker;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.dataset.PageGauge;
import dev.sandpiper.workspace.stage.Bodies;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedFingerprints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.function.IntConsumer;
import java.util.function.ObjLongConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Reads, masks and stages rows. An original lives only in memory, between the first two steps. */
public final class Stager {
  /**
   * Gives an object's rows with their positions, and returns a note for each lookup that it leaves
   * blank on purpose.
   */
  @FunctionalInterface
  public interface Rows {
    List<Finding> read(ObjectType object, ObjLongConsumer<Row> rows);

    /** What stages the file of a masked row that came without it. */
    default UnaryOperator<Row> fileFetcher(ObjectType object, Bodies bodies) {
      return row -> row;
    }
  }

  private static final int PAGES_AHEAD = 2;

  private final Stage stage;
  private final Keys keys;
  private final KeyHashes matchKeys;
  private final Optional<Fingerprints> fingerprints;
  private final Progress progress;
  private final IntConsumer read;

  /**
   * @param fingerprints empty if no leak scan will follow
   */
  public Stager(
      Stage stage,
      Keys keys,
      KeyHashes matchKeys,
      Optional<Fingerprints> fingerprints,
      Progress progress,
      IntConsumer read) {
    this.matchKeys = matchKeys;
    this.fingerprints = fingerprints;
    this.stage = stage;
    this.keys = keys;
    this.progress = progress;
    this.read = read;
  }

  /** Returns a note for each lookup that is left blank on purpose. */
  List<Finding> stage(Extract extract, List<ObjectType> objects, MaskPlan masks) {
    return stage(
        new Rows() {
          @Override
          public List<Finding> read(ObjectType object, ObjLongConsumer<Row> rows) {
            objects.stream().skip(objects.indexOf(object)).limit(2).forEach(extract::begin);
            return extract.read(object, Long.MAX_VALUE, rows);
          }

          @Override
          public UnaryOperator<Row> fileFetcher(ObjectType object, Bodies bodies) {
            return extract.fileFetcher(object, bodies);
          }
        },
        extract.scope().rows(),
        objects,
        masks);
  }

  /**
   * @param expected the number of rows, by object
   */
  public List<Finding> stage(
      Rows source, Map<String, Long> expected, List<ObjectType> objects, MaskPlan masks) {
    List<Finding> findings = new ArrayList<>();
    stage.dataset().add(objects);
    MaskedFields.save(stage, masks);
    for (ObjectType object : objects) {
      try (var rows =
          new ObjectRows(
              object,
              masks,
              source.fileFetcher(object, stage.bodies()),
              expected.getOrDefault(object.name(), 0L))) {
        findings.addAll(source.read(object, rows::add));
        rows.finish();
      }
    }
    return findings;
  }

  /** One object's rows on their way in. A page is masked while the next is read. */
  private final class ObjectRows implements AutoCloseable {
    private final ObjectType object;
    private final RowMasker masker;
    private final Optional<DistinctiveValues> distinctive;
    private final long expected;
    private final UnaryOperator<Row> fetchFile;
    private final PageGauge gauge = new PageGauge();
    private final boolean holdsFiles;
    private final Deque<ForkJoinTask<Page>> masking = new ArrayDeque<>();
    private List<Row> originals = new ArrayList<>();
    private List<Long> positions = new ArrayList<>();
    private long staged;

    ObjectRows(ObjectType object, MaskPlan masks, UnaryOperator<Row> fetchFile, long expected) {
      this.object = object;
      masker = masks.masker(object.name());
      distinctive = fingerprints.map(keyed -> keyed.of(object, masks.decisions(object.name())));
      this.expected = expected;
      this.fetchFile = fetchFile;
      holdsFiles = object.fields().stream().anyMatch(field -> field.type() == FieldType.BASE64);
    }

    void add(Row original, long position) {
      positions.add(position);
      originals.add(original);
      // A row may stand for a file that is still to be fetched, which takes long.
      if (holdsFiles || gauge.filledBy(original)) {
        beginMasking();
        if (masking.size() > PAGES_AHEAD) {
          write(masking.remove().join());
        }
      }
    }

    void finish() {
      beginMasking();
      while (!masking.isEmpty()) {
        write(masking.remove().join());
      }
    }

    /** A page that is being masked may still be fetching a file into the stage. */
    @Override
    public void close() {
      masking.forEach(ForkJoinTask::quietlyJoin);
    }

    private void beginMasking() {
      List<Row> rows = originals;
      List<Long> places = positions;
      masking.add(ForkJoinTask.adapt(() -> masked(rows, places)).fork());
      originals = new ArrayList<>();
      positions = new ArrayList<>();
    }

    private Page masked(List<Row> rows, List<Long> places) {
      List<Row> masked =
          IntStream.range(0, rows.size())
              .parallel()
              .mapToObj(i -> masked(rows.get(i), places.get(i) - 1))
              .toList();
      return new Page(
          places, rows, masked, distinctive.map(values -> values.replaced(rows, masked)));
    }

    private Row masked(Row original, long ordinal) {
      Row masked = masker.apply(original, ordinal);
      return keys.standIns(
          object,
          fetchFile.apply(
              new Row(
                  original.key(),
                  masked.values(),
                  original.error() == null ? masked.error() : original.error())));
    }

    private void write(Page page) {
      stage.append(object, page.positions(), page.masked());
      matchKeys.record(stage, object, page.positions(), page.originals(), page.masked());
      page.replaced()
          .ifPresent(found -> new StagedFingerprints(stage).add(found.originals(), found.fakes()));
      staged += page.masked().size();
      read.accept(page.masked().size());
      progress.report("Reading " + object.name(), staged, Math.max(staged, expected));
      progress.checkCancelled();
    }
  }

  private record Page(
      List<Long> positions,
      List<Row> originals,
      List<Row> masked,
      Optional<DistinctiveValues.Replaced> replaced) {}
}
