package dev.sandpiper.acceptance.select;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.engine.select.Extract;
import dev.sandpiper.engine.select.Holdings;
import dev.sandpiper.engine.select.ParameterValues;
import dev.sandpiper.engine.select.Receiver;
import dev.sandpiper.engine.select.Scoper;
import dev.sandpiper.engine.select.Slice;
import dev.sandpiper.engine.select.Survey;
import dev.sandpiper.files.CsvFolder;
import dev.sandpiper.files.FileSources;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Budget;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.Family;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.model.template.FileSettings;
import dev.sandpiper.model.template.Place;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.Selection;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.practice.PracticeServer;
import dev.sandpiper.practice.PracticeSettings;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.salesforce.ConnectionSettings;
import dev.sandpiper.salesforce.Salesforce;
import dev.sandpiper.salesforce.http.TokenSource;
import dev.sandpiper.schema.StandardObjects;
import dev.sandpiper.workspace.dataset.Dataset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On random schemas with cycles, every kind of source selects what a naive closure does. */
class ClosureTest {
  private static final int OBJECTS = 4;
  private static final int ROWS = 14;
  private static final int SELECTIONS = 12;

  @TempDir Path folder;
  private final List<ObjectType> objects = new ArrayList<>();
  private final Map<String, Made> rows = new TreeMap<>();

  private record Made(String id, String object, int score, Map<String, String> parents) {}

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void anOrgADatasetAndFilesAllGiveTheClosure(long seed) {
    var random = new Random(seed);
    IntStream.range(0, OBJECTS).forEach(i -> objects.add(object(i, random)));
    var whole =
        new Schema(
            Stream.concat(StandardObjects.schema().objects().stream(), objects.stream()).toList());
    try (PracticeOrg store =
            PracticeOrg.create(
                folder.resolve("org.db"), whole, PracticeSettings.sandbox("source"));
        PracticeServer server = PracticeServer.start(store, ServerSettings.DEFAULT);
        Org org =
            Salesforce.connect(
                TokenSource.fixed(server.url(), server.token()), ConnectionSettings.DEFAULT);
        Dataset dataset = Dataset.open(folder.resolve("snapshot.db"))) {
      fill(store, random);
      List<ObjectType> ours =
          objects.stream().map(object -> store.schema().requireObject(object.name())).toList();
      dataset.fill(org, ours, Progress.NONE);
      try (Source files = files(dataset)) {
        for (int i = 0; i < SELECTIONS; i++) {
          int least = random.nextInt(10);
          Selection selection = selection(random, least);
          Set<String> expected = closure(selection, least);
          for (Source source : List.of(org, dataset, files)) {
            assertThat(selected(source, selection))
                .as("%s from %s", selection, source.getClass().getSimpleName())
                .isEqualTo(expected);
          }
        }
      }
    }
  }

  private static ObjectType object(int number, Random random) {
    List<Field> fields =
        new ArrayList<>(
            List.of(
                Field.builder(Field.ID, FieldType.ID)
                    .without(FieldFlag.CREATEABLE, FieldFlag.UPDATEABLE)
                    .build(),
                Field.builder("Score__c", FieldType.DOUBLE).digits(9, 0).build()));
    for (int i = 0; i < 2; i++) {
      // The first lookups close a ring; some of the others are polymorphic.
      IntStream parents =
          i == 0
              ? IntStream.of((number + 1) % OBJECTS)
              : random.ints(1 + random.nextInt(2), 0, OBJECTS).distinct();
      fields.add(
          Field.builder("Link" + i + "__c", FieldType.REFERENCE)
              .referenceTo(parents.mapToObj(ClosureTest::name).toList())
              .relationshipName("Link" + i + "__r")
              .build());
    }
    return ObjectType.of(name(number), fields);
  }

  private static String name(int number) {
    return "Thing" + number + "__c";
  }

  private void fill(PracticeOrg store, Random random) {
    List<Made> made = new ArrayList<>();
    for (ObjectType object : objects) {
      for (int i = 0; i < ROWS; i++) {
        int score = random.nextInt(12);
        made.add(
            new Made(
                store.insert(object.name(), Map.of("Score__c", Integer.toString(score))),
                object.name(),
                score,
                new HashMap<>()));
      }
    }
    for (Made row : made) {
      for (Field lookup : new Schema(objects).requireObject(row.object()).lookups()) {
        List<Made> possible =
            made.stream()
                .filter(
                    other -> !other.equals(row) && lookup.referenceTo().contains(other.object()))
                .toList();
        if (random.nextInt(10) < 5) {
          row.parents().put(lookup.name(), possible.get(random.nextInt(possible.size())).id());
        }
      }
      store.update(row.id(), row.parents());
      rows.put(row.id(), row);
    }
  }

  /** In the reverse of the org's order, which must make no difference. */
  private Source files(Dataset dataset) {
    Path files = folder.resolve("files");
    try (CsvFolder csv = CsvFolder.create(files, dataset.schema(), false)) {
      dataset
          .schema()
          .objects()
          .forEach(
              object ->
                  csv.write(
                      object,
                      dataset
                          .list(Query.of(object, object.fields()).orderBy("Id DESC"))
                          .iterator()));
      csv.commit();
    }
    return FileSources.open(files, dataset.schema(), FileSettings.DEFAULT);
  }

  private static Selection selection(Random random, int least) {
    Family family =
        Family.levels(List.of(0, 1, 2, 3, Family.ALL_LEVELS).get(random.nextInt(5)))
            .limitedTo(random.nextInt(3) == 0 ? Optional.of(1) : Optional.empty());
    var criteria =
        new Criteria(
            Optional.of("Score__c >= " + least),
            List.of(),
            Optional.of("Score__c DESC"),
            Place.NOWHERE);
    Supplier<List<FieldPattern>> lookups =
        () ->
            random.nextBoolean()
                ? List.of()
                : List.of(
                    new FieldPattern(
                        name(random.nextInt(OBJECTS)), "Link" + random.nextInt(2) + "__c"));
    return new Selection(
        List.of(
            Root.query(
                name(random.nextInt(OBJECTS)),
                criteria,
                Optional.of(1 + random.nextInt(5)),
                family)),
        random.nextInt(3) == 0 ? Budget.parse(30 + random.nextInt(40) + " KB") : Optional.empty(),
        List.of(),
        List.of(),
        random.nextInt(4) == 0 ? List.of(name(random.nextInt(OBJECTS))) : List.of(),
        lookups.get(),
        lookups.get(),
        Map.of(),
        Optional.empty());
  }

  /** Also checks that every row's reasons lead, through selected rows, to the query. */
  private Set<String> selected(Source source, Selection selection) {
    Schema schema =
        new Schema(
            objects.stream().map(object -> source.schema().requireObject(object.name())).toList());
    var scoper =
        new Scoper(
            new Survey(source, schema),
            TemplateReader.open("{kind: copy, from: a, to: b}", "")
                .apply(SelectSection.SECTION.writer().apply(selection))
                .value(),
            ParameterValues.of(selection, folder),
            new Receiver(Optional.empty(), null, Holdings.NONE, object -> false, key -> key));
    Set<String> ids = new HashSet<>();
    try (Extract extract = scoper.extract(Progress.NONE)) {
      extract
          .scope()
          .objects()
          .forEach(
              object ->
                  extract.read(object, Long.MAX_VALUE, (row, position) -> ids.add(row.key())));
      assertThat(extract.scope().rows().values().stream().mapToLong(Long::longValue).sum())
          .isEqualTo(ids.size());
      for (String id : ids) {
        List<Slice.Reason> chain = extract.why(schema.requireObject(rows.get(id).object()), id);
        assertThat(chain).extracting(Slice.Reason::key).startsWith(id).isSubsetOf(ids);
        assertThat(chain.get(chain.size() - 1).text()).contains("the query");
      }
    } catch (RefusedException e) {
      assertThat(e).hasMessageContaining("Not even the first row");
    }
    return ids;
  }

  private Set<String> closure(Selection selection, int least) {
    Root root = selection.roots().get(0);
    long room =
        selection
            .budget()
            .map(budget -> ((Budget.Size) budget).kilobytes() / 2)
            .orElse(Long.MAX_VALUE);
    List<Made> starts =
        rows.values().stream()
            .filter(row -> root.objects().contains(row.object()) && row.score() >= least)
            .sorted(Comparator.comparing(Made::score).reversed())
            .limit(root.limit().orElseThrow())
            .toList();
    Set<String> taken = new HashSet<>();
    for (Made start : starts) {
      Set<String> more = new HashSet<>(taken);
      visit(
          start,
          root.family().levels(),
          root.family().limitPerParent().orElse(ROWS),
          selection,
          more,
          new HashSet<>());
      if (more.size() > room) {
        break;
      }
      taken = more;
    }
    return taken;
  }

  private void visit(
      Made row,
      int levels,
      int perParent,
      Selection selection,
      Set<String> taken,
      Set<String> visits) {
    if (!visits.add(row.id() + " " + levels + " " + perParent)) {
      return;
    }
    taken.add(row.id());
    row.parents()
        .forEach(
            (lookup, parent) -> {
              if (!selection.skipParents().contains(new FieldPattern(row.object(), lookup))) {
                visit(rows.get(parent), 0, ROWS, selection, taken, visits);
              }
            });
    if (selection.discoverChildren().contains(row.object())) {
      visit(row, 1, ROWS, selection, taken, visits);
    }
    for (ObjectType object : levels == 0 ? List.<ObjectType>of() : objects) {
      object.lookups().stream()
          .filter(
              lookup ->
                  !selection
                      .skipChildren()
                      .contains(new FieldPattern(object.name(), lookup.name())))
          .flatMap(
              lookup ->
                  rows.values().stream()
                      .filter(
                          child ->
                              object.named(child.object())
                                  && row.id().equals(child.parents().get(lookup.name())))
                      .limit(perParent))
          .forEach(
              child ->
                  visit(
                      child,
                      levels == Family.ALL_LEVELS ? levels : levels - 1,
                      perParent,
                      selection,
                      taken,
                      visits));
    }
  }
}
