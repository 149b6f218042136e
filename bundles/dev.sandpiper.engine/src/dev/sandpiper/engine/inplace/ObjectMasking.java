package dev.sandpiper.engine.inplace;

import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.template.InPlaceSettings;
import dev.sandpiper.soql.Soql;
import dev.sandpiper.workspace.ledger.Entries;
import dev.sandpiper.workspace.stage.Stage;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Masks one object range by range. Any step can be repeated after a crash: what is staged is sent
 * again, and a row that is read again shows by its marks which values are masked already.
 */
final class ObjectMasking {
  /** A transaction that was running when a pass began commits later, with its earlier time. */
  private static final long OVERLAP_MILLIS = Duration.ofMinutes(10).toMillis();

  private static final int FILES_IN_A_RANGE = 200;
  private static final int RETRIED_AT_ONCE = 2_000;
  private static final String CREATED = "CreatedDate";

  private final Site site;
  private final ObjectTask task;
  private final Stage stage;
  private final RangeStager stager;
  private final RangeWriter writer;
  private final long rangeRows;
  private final long windowMillis;
  private Bookmark bookmark;

  ObjectMasking(Site site, ObjectTask task) {
    this.site = site;
    this.task = task;
    stage = site.stage();
    stager = new RangeStager(site, task);
    writer = new RangeWriter(site, task.staged(), task.whole(), task.fieldNames());
    boolean files = task.read().holdsFiles();
    rangeRows =
        task.settings().rangeRows().orElse(files ? FILES_IN_A_RANGE : InPlaceSettings.RANGE_ROWS);
    windowMillis =
        task.whole().field(CREATED).isEmpty()
            ? 0
            : Duration.ofMinutes(task.settings().rangeMinutes().orElse(0)).toMillis();
    bookmark = Bookmark.in(stage, task.name()).orElse(Bookmark.first(task));
  }

  void firstPass() {
    Instant start = site.tracker().now();
    site.tracker().workedOn(task.name(), start);
    if (stage.schema().object(task.name()).filter(task.staged()::equals).isEmpty()
        || !bookmark.signature().equals(task.signature())) {
      startOver();
    }
    writer.catchUp();
    if (!bookmark.closing()) {
      pass();
    }
    site.tracker().workedOn(task.name(), start);
  }

  /** Takes the rows that failed, and those that were edited after the first pass began. */
  void closingPass() {
    retry();
    long till = pass();
    new Covered(task.signature(), task.fieldNames(), task.coveredFrom(), till)
        .saveIn(site.ledger(), task.name());
    site.recorder().maskedTill(task.name(), Instant.ofEpochMilli(till));
    site.tracker().workedOn(task.name(), site.tracker().now());
  }

  /**
   * The fields or rules are not those of the last attempt, if there was one. What that staged is
   * still owed.
   */
  private void startOver() {
    stage
        .schema()
        .object(task.name())
        .ifPresent(
            earlier -> {
              var outdated =
                  new RangeWriter(
                      site,
                      earlier,
                      task.whole(),
                      earlier.fields().stream()
                          .filter(field -> !field.lookup())
                          .map(Field::name)
                          .toList());
              outdated.catchUp();
              outdated.untangle();
            });
    stage.replace(task.staged());
    move(Bookmark.first(task));
  }

  /** Returns when it began. */
  private long pass() {
    if (bookmark.begun() == 0) {
      move(bookmark.begunAt(site.clock().now()));
    }
    String rows =
        Conditions.all(
            task.where(),
            Conditions.changedSince(
                task.whole(), Math.max(task.start(), bookmark.since() - OVERLAP_MILLIS)));
    boolean more = true;
    while (more) {
      more = windowMillis == 0 ? range(rows) : window(rows);
    }
    writer.untangle();
    long begun = bookmark.begun();
    move(bookmark.next());
    return begun;
  }

  /**
   * Takes the next range of a window of time, passing over windows without rows. Returns whether
   * there was one.
   */
  private boolean window(@Nullable String rows) {
    if (bookmark.lastId().isEmpty()) {
      String later =
          bookmark.window() == 0 ? null : CREATED + " >= " + Conditions.time(bookmark.window());
      List<Row> first =
          site.org()
              .list(
                  Query.of(task.whole(), List.of(task.whole().requireField(CREATED)))
                      .where(Conditions.all(rows, later))
                      .orderBy(CREATED)
                      .limit(1));
      if (first.isEmpty()) {
        return false;
      }
      bookmark = bookmark.at(Instant.parse(first.get(0).values().get(0)).toEpochMilli(), "", 0);
    }
    long end = bookmark.window() + windowMillis;
    if (!range(
        Conditions.all(
            rows,
            CREATED + " >= " + Conditions.time(bookmark.window()),
            CREATED + " < " + Conditions.time(end)))) {
      move(bookmark.at(end, "", 0));
    }
    return true;
  }

  /** Returns whether more rows may follow. */
  private boolean range(@Nullable String rows) {
    site.report(bookmark.closing() ? "Closing pass over" : "Masking", task.name());
    String after = bookmark.lastId().isEmpty() ? null : "Id > " + Soql.quote(bookmark.lastId());
    RangeStager.Range range =
        stager.stage(
            new RangeStager.Reading(
                Conditions.all(rows, after),
                Optional.empty(),
                rangeRows,
                bookmark.taken(),
                bookmark.closing() ? Long.MAX_VALUE : task.maskedTill()));
    List<String> ids = range.read();
    if (!ids.isEmpty()) {
      move(bookmark.at(bookmark.window(), ids.get(ids.size() - 1), ids.size()));
    }
    writer.write(range);
    return ids.size() >= rangeRows;
  }

  /** Those of earlier runs too, which have not changed since and so are in no pass. */
  private void retry() {
    Entries entries = site.ledger().entries(task.name());
    for (List<String> owed = entries.owedAfter("", RETRIED_AT_ONCE);
        !owed.isEmpty();
        owed = entries.owedAfter(owed.get(owed.size() - 1), RETRIED_AT_ONCE)) {
      Set<String> gone = new HashSet<>(owed);
      RangeStager.Range range =
          stager.stage(
              new RangeStager.Reading(
                  task.where(), Optional.of(owed), owed.size(), bookmark.taken(), Long.MAX_VALUE));
      range.read().forEach(gone::remove);
      stage.rows(task.staged()).drop(List.copyOf(gone));
      entries.writeOff(List.copyOf(gone));
      writer.write(range);
    }
  }

  private void move(Bookmark next) {
    next.saveIn(stage, task.name());
    bookmark = next;
  }
}
