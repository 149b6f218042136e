package dev.sandpiper.engine.scan;

import dev.sandpiper.engine.run.Tracker;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.schema.StandardObjects;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads all the text that an org will show: live rows, deleted ones, files and tracked changes. */
final class WholeOrg {
  private static final int FILES_A_QUERY = 200;
  private static final Set<String> DESCRIBES_FILE =
      Set.of("ContentType", "FileExtension", "FileType", "Name", "PathOnClient", "Type");
  private static final Pattern TEXT_FILE =
      Pattern.compile(
          "(?i)text/.*|message/.*|application/(json|xml|rtf)|(.*\\.)?(txt|text|csv|tsv|html?|xml|json|md|log|eml|vcf|ics|rtf|snote|sql|ya?ml)");

  private final Org org;
  private final Schema schema;
  private final Search search;
  private final Coverage coverage;
  private final Tracker tracker;
  private long expected;

  WholeOrg(Org org, Schema schema, Search search, Coverage coverage, Tracker tracker) {
    this.org = org;
    this.schema = schema;
    this.search = search;
    this.coverage = coverage;
    this.tracker = tracker;
  }

  void read() {
    List<ObjectType> objects =
        schema.objects().stream()
            .filter(
                object -> object.is(ObjectFlag.QUERYABLE) && !Search.textFields(object).isEmpty())
            // Each object's own feed shows a part of FeedItem again.
            .filter(
                object ->
                    !(object.name().endsWith("Feed") && schema.object("FeedItem").isPresent()))
            .toList();
    tracker.report("Counting rows to scan", 0, Progress.UNKNOWN);
    Map<String, Long> counts = org.count(objects);
    expected = counts.values().stream().mapToLong(Long::longValue).sum();
    org.findings().stream()
        .filter(finding -> finding.code().equals("object-not-readable"))
        .forEach(
            finding ->
                coverage.missed(
                    finding.subject(), 0, "the org does not let this user read it as a whole."));
    for (ObjectType object : objects) {
      if (counts.containsKey(object.name())) {
        trying(object.name(), () -> live(object));
      }
      if (object.is(ObjectFlag.UNDELETABLE) && object.field("IsDeleted").isPresent()) {
        String what = object.name() + " (deleted rows, without file bodies)";
        trying(what, () -> rows(what, text(object).deleted(), row -> {}));
      }
    }
    if (counts.containsKey("FeedItem")) {
      // It can be read only through its feed item, so an org's saved schema lacks it.
      ObjectType changes = StandardObjects.schema().requireObject("FeedTrackedChange");
      trying(changes.name(), () -> trackedChanges(changes));
    }
  }

  /** A person account's contact only shows what the account holds. */
  private static Query text(ObjectType object) {
    boolean personContacts = object.named("Contact") && object.field("IsPersonAccount").isPresent();
    return Query.of(object, Search.textFields(object))
        .where(personContacts ? "IsPersonAccount = false" : null);
  }

  private void live(ObjectType object) {
    Query query = text(object);
    List<Field> bodies =
        object.fields().stream().filter(field -> field.type() == FieldType.BASE64).toList();
    if (bodies.isEmpty()) {
      rows(object.name(), query, row -> {});
      return;
    }
    var files = new Bodies(object, bodies, query.fields());
    rows(object.name(), query, files::add);
    files.finish();
  }

  private void rows(String what, Query query, Consumer<Row> also) {
    Consumer<Row> searching = search.in(query.object(), query.fields(), query.recycleBin());
    var rows = new AtomicLong();
    report(query, 0);
    org.query(
        query,
        row -> {
          searching.accept(row);
          also.accept(row);
          tracker.read(1);
          if (rows.incrementAndGet() % LeakScan.PAGE == 0) {
            report(query, rows.get());
            tracker.checkCancelled();
          }
        });
    coverage.searched(what, rows.get(), query.fields().size());
  }

  /** Deleted rows are not counted ahead, so they can take a scan past its total. */
  private void report(Query query, long rows) {
    tracker.report(
        "Scanning " + query.object().name(), Math.min(expected, coverage.rows() + rows), expected);
  }

  private void trackedChanges(ObjectType changes) {
    Consumer<Row> searching =
        search.in(
            changes,
            List.of(changes.requireField("OldValue"), changes.requireField("NewValue")),
            false);
    var rows = new AtomicLong();
    org.housekeeping().trackedChanges(searching.andThen(row -> rows.incrementAndGet()));
    coverage.searched(changes.name(), rows.get(), 2);
  }

  private void trying(String what, Runnable reading) {
    try {
      reading.run();
    } catch (RefusedException e) {
      coverage.missed(what, 0, String.valueOf(e.getMessage()));
    }
  }

  /** Fetches the bodies of those of an object's files that are text. */
  private final class Bodies {
    private final ObjectType object;
    private final List<Field> bodies;
    private final int[] describing;
    private final List<String> waiting = new ArrayList<>();
    private long searched;
    private long others;

    Bodies(ObjectType object, List<Field> bodies, List<Field> read) {
      this.object = object;
      this.bodies = bodies;
      describing =
          IntStream.range(0, read.size())
              .filter(i -> DESCRIBES_FILE.contains(read.get(i).name()))
              .toArray();
    }

    void add(Row row) {
      if (IntStream.of(describing)
          .anyMatch(i -> TEXT_FILE.matcher(Objects.toString(row.values().get(i), "")).matches())) {
        waiting.add(Objects.requireNonNull(row.key()));
      } else {
        others++;
      }
      if (waiting.size() == FILES_A_QUERY) {
        fetch();
      }
    }

    void finish() {
      fetch();
      coverage.searched(object.name() + " (text files)", searched, bodies.size());
      if (others > 0) {
        coverage.missed(
            object.name() + " files",
            others,
            "images, office documents and other files that are not plain text or could not be fetched.");
      }
    }

    private void fetch() {
      org.query(
          Query.of(object, bodies).among(object.requireField(Field.ID), List.copyOf(waiting)),
          search
              .in(object, bodies, false)
              .andThen(
                  row -> {
                    searched += row.error() == null ? 1 : 0;
                    others += row.error() == null ? 0 : 1;
                  }));
      waiting.clear();
    }
  }
}
