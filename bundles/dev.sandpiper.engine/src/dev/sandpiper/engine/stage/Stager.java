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
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.dataset.PageGauge;
import dev.sandpiper.workspace.stage.Bodies;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedFingerprints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.IntConsumer;
import java.util.function.ObjLongConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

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

  /** The common pool would leave a core idle whenever masks are slower than reading. */
  private static final ForkJoinPool MASKERS = new ForkJoinPool();

  private static final int PAGES_AHEAD = Math.min(8, MASKERS.getParallelism() + 1);
  private static final int FILES_AHEAD = 2;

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
      holdsFiles = object.holdsFiles();
    }

    void add(Row original, long position) {
      positions.add(position);
      originals.add(original);
      // A row may stand for a file that is still to be fetched, which takes long.
      if (holdsFiles || gauge.filledBy(original)) {
        beginMasking();
        if (masking.size() > (holdsFiles ? FILES_AHEAD : PAGES_AHEAD)) {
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
      masking.add(MASKERS.submit(() -> masked(rows, places)));
      originals = new ArrayList<>();
      positions = new ArrayList<>();
    }

    /** A row is fingerprinted at once, while its values are still in the processor's cache. */
    private Page masked(List<Row> rows, List<Long> places) {
      List<Row> masked = new ArrayList<>(rows.size());
      LongStream.Builder real = LongStream.builder();
      LongStream.Builder fake = LongStream.builder();
      for (int i = 0; i < rows.size(); i++) {
        Row original = rows.get(i);
        Row row = masked(original, places.get(i) - 1);
        masked.add(row);
        distinctive.ifPresent(
            values -> {
              long[] found = values.in(original.values());
              Arrays.stream(found).forEach(real);
              Arrays.stream(values.fakesIn(row.values(), found)).forEach(fake);
            });
      }
      return new Page(places, rows, masked, real.build().toArray(), fake.build().toArray());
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
      if (distinctive.isPresent()) {
        new StagedFingerprints(stage).add(page.realPrints(), page.fakePrints());
      }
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
      long[] realPrints,
      long[] fakePrints) {}
}
