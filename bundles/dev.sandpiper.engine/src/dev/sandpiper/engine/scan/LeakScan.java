package dev.sandpiper.engine.scan;

import dev.sandpiper.engine.MaskKeys;
import dev.sandpiper.engine.report.StatusFiles;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.engine.run.Tracker;
import dev.sandpiper.engine.stage.MaskedFields;
import dev.sandpiper.engine.target.IdRanges;
import dev.sandpiper.mask.Fingerprints;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.Wording;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.ledger.Entries;
import dev.sandpiper.workspace.ledger.Ledger;
import dev.sandpiper.workspace.ledger.Standing;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.ReportSection;
import dev.sandpiper.workspace.run.RunRecorder;
import dev.sandpiper.workspace.sql.Pages;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedFingerprints;
import dev.sandpiper.workspace.stage.StagedRow;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Searches for the originals that masks replaced, by their fingerprints, and reports where any is
 * left.
 */
public final class LeakScan {
  public static final String KEPT_USERS = "kept-users";
  static final int PAGE = 2_000;

  private static final String TITLE = "Leak scan";

  public static final ReportSection SKIPPED =
      new ReportSection(
          TITLE, "The template switches it off, so nothing is proved.", List.of(), List.of());

  private final Workspace workspace;
  private final Fingerprints fingerprints;
  private final RunRecorder recorder;
  private final Tracker tracker;

  public LeakScan(Workspace workspace, MaskKeys keys, RunRecorder recorder, Tracker tracker) {
    this.workspace = workspace;
    fingerprints = keys.fingerprints();
    this.recorder = recorder;
    this.tracker = tracker;
  }

  /**
   * @param deliverable whether to report any address that mail could reach, too
   */
  public List<Finding> ofOrg(Org org, Schema schema, Ledger ledger, boolean deliverable) {
    Set<String> keptUsers =
        new HashSet<>(List.of(ledger.property(KEPT_USERS, String[].class).orElse(new String[0])));
    keptUsers.add(org.identity().userId());
    return scan(
        ledger,
        keptUsers,
        deliverable,
        (search, coverage) -> new WholeOrg(org, schema, search, coverage, tracker).read());
  }

  /**
   * Enters a loaded stage in the org's ledger, and searches the rows that the run wrote as the org
   * now has them.
   */
  public List<Finding> ofWritten(Stage stage, Org org, Schema schema) {
    try (Ledger ledger = Ledger.open(workspace, org.identity().orgId())) {
      enter(stage, ledger);
      stage
          .schema()
          .objects()
          .forEach(
              object ->
                  mark(
                      stage,
                      object,
                      schema.requireObject(object.name()),
                      stage.rows(object).all().filter(row -> row.error() == null),
                      StagedRow::targetId,
                      ledger));
      return scan(
          ledger,
          Set.of(),
          false,
          (search, coverage) -> {
            for (ObjectType staged : stage.schema().objects()) {
              ObjectType object = schema.requireObject(staged.name());
              List<Field> fields = Search.textFields(object);
              if (!fields.isEmpty() && object.is(ObjectFlag.QUERYABLE)) {
                var rows = new AtomicLong();
                Consumer<Row> searching =
                    search.in(object, fields, false).andThen(row -> rows.incrementAndGet());
                var ranges = new IdRanges(org, object, fields);
                Pages.chunks(stage.rows(staged).writtenTargetIds(), PAGE)
                    .forEach(
                        ids -> {
                          tracker.report(
                              "Scanning " + object.name(),
                              rows.get(),
                              tracker.selected(staged.name()));
                          ranges.read(ids, searching);
                        });
                coverage.searched(object.name(), rows.get(), fields.size());
              }
            }
          });
    }
  }

  /**
   * For files, which hold just what the stage does. A wholly masked column is Sandpiper's own, and
   * is passed over.
   */
  public List<Finding> ofStaged(Stage stage) {
    try (Ledger ledger = Ledger.temporary()) {
      enter(stage, ledger);
      return scan(
          ledger,
          Set.of(),
          false,
          (search, coverage) -> {
            for (ObjectType object : stage.schema().objects()) {
              Set<String> masked = MaskedFields.of(stage).masked(object.name());
              Map<String, Standing> standings = ledger.standings(object.name());
              List<Field> fields =
                  Search.textFields(object).stream()
                      .filter(
                          field ->
                              !masked.contains(field.name()) || standings.containsKey(field.name()))
                      .toList();
              if (standings.containsValue(Standing.PARTLY_KEPT)) {
                mark(stage, object, object, stage.rows(object).written(), StagedRow::key, ledger);
              }
              if (!fields.isEmpty()) {
                tracker.report("Scanning " + object.name(), 0, Progress.UNKNOWN);
                var rows = new AtomicLong();
                stage
                    .rows(object)
                    .sound(fields)
                    .forEach(
                        search
                            .in(object, fields, false)
                            .andThen(
                                row -> {
                                  rows.incrementAndGet();
                                  tracker.checkCancelled();
                                }));
                coverage.searched(object.name(), rows.get(), fields.size());
              }
            }
          });
    }
  }

  private static void enter(Stage stage, Ledger ledger) {
    ledger.together(
        () -> {
          new StagedFingerprints(stage).copyTo(ledger.baseline());
          MaskedFields.of(stage).standings().forEach(ledger::setStandings);
        });
  }

  /**
   * @param target whose definitions of the fields say how their values are stored
   */
  private void mark(
      Stage stage,
      ObjectType staged,
      ObjectType target,
      Stream<StagedRow> rows,
      Function<StagedRow, @Nullable String> id,
      Ledger ledger) {
    Set<String> masked = MaskedFields.of(stage).masked(staged.name());
    Map<Integer, Field> columns = new LinkedHashMap<>();
    for (int i = 0; i < staged.fields().size(); i++) {
      int column = i;
      Optional.of(staged.fields().get(i).name())
          .filter(masked::contains)
          .flatMap(target::field)
          .ifPresent(field -> columns.put(column, field));
    }
    if (columns.isEmpty()) {
      return;
    }
    var marks = new Marks(fingerprints);
    Function<StagedRow, long[]> marksOf =
        row ->
            columns.entrySet().stream()
                .flatMapToLong(
                    column ->
                        Stream.ofNullable(row.values().get(column.getKey()))
                            .mapToLong(value -> marks.of(column.getValue(), value, Marks.ANY_RULE)))
                .toArray();
    Pages.chunks(
            rows.flatMap(
                row ->
                    Stream.ofNullable(id.apply(row))
                        .map(
                            known ->
                                new Entries.Entry(
                                    known, marksOf.apply(row), tracker.run(), Outcome.INSERTED))),
            PAGE)
        .forEach(ledger.entries(target.name())::put);
  }

  private List<Finding> scan(
      Ledger ledger,
      Set<String> keptUsers,
      boolean deliverable,
      BiConsumer<Search, Coverage> reading) {
    recorder.phase("Scan");
    long originals = ledger.baseline().originals();
    var coverage = new Coverage();
    try (var leaks =
        new Leaks(StatusFiles.folder(workspace.folder(), recorder.id()).resolve("leak-scan.csv"))) {
      if (originals > 0 || deliverable) {
        reading.accept(new Search(ledger, fingerprints, leaks, keptUsers, deliverable), coverage);
      }
      String summary =
          "The leak scan searched "
              + Wording.count(coverage.rows())
              + " rows for "
              + Wording.count(originals)
              + " known originals"
              + (deliverable ? " and for deliverable e-mail addresses" : "")
              + (leaks.leaks() == 0
                  ? ", and found no leak."
                  : ", and found "
                      + Wording.count(leaks.leaks())
                      + (leaks.leaks() == 1 ? " leak." : " leaks."))
              + (coverage.gaps().isEmpty()
                  ? ""
                  : " It could not search " + abridged(coverage.gaps()) + ".");
      recorder.section(
          new ReportSection(
              TITLE,
              summary,
              List.of("Field", "Holds", "Rows", "Examples", "Verdict"),
              leaks.table()));
      recorder.section(coverage.section());
      return Stream.concat(
              leaks.findings().stream(), Stream.of(Finding.note(Runs.SCANNED, "", 0, summary)))
          .toList();
    }
  }

  private static String abridged(List<String> names) {
    int shown = Math.min(names.size(), 5);
    return String.join(", ", names.subList(0, shown))
        + (names.size() > shown ? " and others that the report lists" : "");
  }
}
