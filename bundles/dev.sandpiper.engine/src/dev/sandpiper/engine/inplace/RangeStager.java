package dev.sandpiper.engine.inplace;

import dev.sandpiper.engine.scan.Marks;
import dev.sandpiper.mask.DistinctiveValues;
import dev.sandpiper.mask.RowMasker;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.ledger.Entries;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.stage.StagedRow;
import dev.sandpiper.workspace.stage.StagedRows;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads rows, and stages a mask for each value that Sandpiper did not write. The ledger has the new
 * values' marks before the stage has the values, so whatever arrives in the org is known there. In
 * the stage, null leaves a field alone and empty text clears it.
 */
final class RangeStager {
  private static final Pattern PERSONS_FIELD =
      Pattern.compile("Person\\w+(?<!__c)|\\w+__pc|(First|Middle|Last)Name|Salutation|Suffix");
  private final Site site;
  private final ObjectTask task;
  private final ObjectType staged;
  private final Entries entries;
  private final Marks marks;
  private final RowMasker masker;
  private final DistinctiveValues distinctive;
  private final List<Field> fields;
  private final int parent;
  private final int person;
  private final Set<String> personsFields;
  private long position;

  /**
   * @param ordinal of the first row
   * @param counting rows that need no change count towards the run if they changed after then
   */
  record Reading(
      @Nullable String where, Optional<List<String>> ids, long most, long ordinal, long counting) {}

  /**
   * @param values null if the row needs no change
   */
  private record Taken(
      @Nullable Row values, Entries.@Nullable Entry entry, long[] originals, long[] fakes) {}

  /**
   * The Ids of a range's rows.
   *
   * @param read in the org's order
   * @param due those that have values to write, with the children of each parent together
   */
  record Range(List<String> read, List<String> due) {}

  private record Due(String id, String parent) {}

  RangeStager(Site site, ObjectTask task) {
    this.site = site;
    this.task = task;
    staged = task.staged();
    entries = site.ledger().entries(task.name());
    marks = new Marks(site.fingerprints());
    masker = site.masks().masker(task.name());
    distinctive = site.fingerprints().of(task.read(), site.masks().decisions(task.name()));
    fields = task.read().fields();
    position = site.stage().rows(staged).lastPosition();
    parent = task.lockingParent().map(fields::indexOf).orElse(-1);
    person = task.read().field("IsPersonAccount").map(fields::indexOf).orElse(-1);
    personsFields =
        task.fieldNames().stream()
            .filter(PERSONS_FIELD.asMatchPredicate())
            .collect(Collectors.toSet());
  }

  Range stage(Reading reading) {
    List<Field> asked = new ArrayList<>(fields);
    Conditions.stamp(task.whole()).filter(stamp -> !asked.contains(stamp)).ifPresent(asked::add);
    int stamp = Conditions.stamp(task.whole()).map(asked::indexOf).orElse(-1);
    Query all = Query.of(task.whole(), asked).where(reading.where()).limit(reading.most());
    int pageRows = Dataset.pageRows(task.read());
    position = Math.max(reading.ordinal(), position);
    List<String> ids = new ArrayList<>();
    List<Due> due = new ArrayList<>();
    List<Row> page = new ArrayList<>();
    Runnable flush =
        () -> {
          due.addAll(
              stagePage(
                  page,
                  reading.ordinal() + ids.size(),
                  row ->
                      stamp < 0
                          || Instant.parse(row.values().get(stamp)).toEpochMilli()
                              > reading.counting()));
          page.forEach(row -> ids.add(row.key()));
          page.clear();
        };
    site.org()
        .query(
            reading
                .ids()
                .map(some -> all.among(task.whole().requireField(Field.ID), some))
                .orElse(all),
            row -> {
              page.add(row);
              if (page.size() >= pageRows) {
                flush.run();
              }
            });
    flush.run();
    return new Range(
        ids, due.stream().sorted(Comparator.comparing(Due::parent)).map(Due::id).toList());
  }

  private List<Due> stagePage(List<Row> page, long ordinal, Predicate<Row> counts) {
    site.checkGoing().run();
    StagedRows stagedRows = site.stage().rows(staged);
    List<String> ids = new ArrayList<>(page.stream().map(Row::key).toList());
    // Their unique values may be parked, and then the stage alone knows what is to stand there.
    Set<String> waiting =
        stagedRows.withKeys(ids).stream()
            .filter(RangeWriter::collided)
            .map(StagedRow::key)
            .collect(Collectors.toSet());
    ids.removeAll(waiting);
    Map<String, Entries.Entry> known = entries.among(ids);
    List<Taken> taken =
        IntStream.range(0, page.size())
            .filter(i -> !waiting.contains(page.get(i).key()))
            .mapToObj(i -> take(page.get(i), ordinal + i, known.get(page.get(i).key()), counts))
            .toList();
    List<Entries.Entry> noted =
        taken.stream().flatMap(row -> Stream.ofNullable(row.entry())).toList();
    site.ledger()
        .together(
            () -> {
              site.ledger()
                  .baseline()
                  .add(
                      taken.stream().flatMapToLong(row -> LongStream.of(row.originals())),
                      taken.stream().flatMapToLong(row -> LongStream.of(row.fakes())));
              entries.put(noted);
            });
    List<Row> rows = taken.stream().flatMap(row -> Stream.ofNullable(row.values())).toList();
    List<Long> positions =
        IntStream.range(0, taken.size())
            .filter(i -> taken.get(i).values() != null)
            .mapToObj(i -> position + i + 1)
            .toList();
    site.stage()
        .dataset()
        .database()
        .transaction(
            () -> {
              stagedRows.drop(ids);
              site.stage().append(staged, positions, rows);
            });
    position += page.size();
    for (Entries.Entry entry : noted) {
      site.count(task.name(), known.get(entry.id()), entry.outcome());
    }
    site.tracker().read(page.size());
    return rows.stream()
        .filter(row -> row.error() == null)
        .map(
            row ->
                new Due(
                    Objects.requireNonNull(row.key()),
                    parent < 0
                        ? ""
                        : Objects.toString(row.values().get(task.columns().size()), "")))
        .toList();
  }

  private Taken take(Row row, long ordinal, Entries.@Nullable Entry known, Predicate<Row> counts) {
    String id = Objects.requireNonNull(row.key());
    List<@Nullable String> current = row.values().subList(0, fields.size());
    long[] earlier = known == null ? new long[0] : known.marks();
    LongStream.Builder kept = LongStream.builder();
    List<@Nullable String> real = new ArrayList<>(current);
    List<Integer> open = new ArrayList<>();
    for (int i = 0; i < task.columns().size(); i++) {
      ObjectTask.Column column = task.columns().get(i);
      OptionalLong mark = marks.find(earlier, column.field(), current.get(column.index()));
      if (mark.isPresent()) {
        kept.add(mark.getAsLong());
        real.set(column.index(), null);
      }
      if ((mark.isEmpty() || !Marks.isBy(mark.getAsLong(), column.rule()))
          && (current.get(column.index()) != null || column.mayFill())
          && applies(column.field(), current)) {
        open.add(i);
      }
    }
    Row read = new Row(id, current, row.error());
    // The closing pass reads every row again, and finds nearly all of them done.
    Row masked = open.isEmpty() ? read : masker.apply(read, ordinal);
    List<@Nullable String> values =
        new ArrayList<>(Collections.nCopies(staged.fields().size(), null));
    List<@Nullable String> after = new ArrayList<>(current);
    for (int i : masked.error() == null ? open : List.<Integer>of()) {
      ObjectTask.Column column = task.columns().get(i);
      String value = Objects.toString(masked.values().get(column.index()), "");
      if (!value.equals(Objects.toString(current.get(column.index()), ""))) {
        values.set(i, value);
        after.set(column.index(), value.isEmpty() ? null : value);
      }
      if (!value.isEmpty()) {
        kept.add(marks.of(column.field(), value, column.rule()));
      }
    }
    boolean changes = masked.error() != null || values.stream().anyMatch(Objects::nonNull);
    if (parent >= 0) {
      values.set(task.columns().size(), current.get(parent));
    }
    long[] originals = distinctive.in(real);
    long[] now = kept.build().toArray();
    if (changes) {
      return new Taken(
          new Row(id, values, masked.error()),
          new Entries.Entry(id, now, site.run(), masked.error() == null ? null : Outcome.FAILED),
          originals,
          distinctive.fakesIn(after, originals));
    }
    boolean ofThisRun = known != null && known.run() == site.run();
    boolean owed = known != null && known.owed();
    Entries.Entry entry =
        owed || (!ofThisRun && counts.test(row))
            ? new Entries.Entry(
                id, now, site.run(), ofThisRun ? Outcome.UPDATED : Outcome.UNCHANGED)
            : null;
    return new Taken(null, entry, originals, new long[0]);
  }

  /** A person account's name follows its parts, and a business account has no person's fields. */
  private boolean applies(Field field, List<@Nullable String> values) {
    if (person < 0 || !task.whole().named("Account")) {
      return true;
    }
    return "true".equals(values.get(person))
        ? !field.named("Name")
        : !personsFields.contains(field.name());
  }
}
