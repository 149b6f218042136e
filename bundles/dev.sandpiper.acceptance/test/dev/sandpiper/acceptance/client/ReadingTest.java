package dev.sandpiper.acceptance.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sandpiper.engine.target.IdRanges;
import dev.sandpiper.model.CancelledException;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.data.PendingRows;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.org.WriteSettings;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.RecordType;
import dev.sandpiper.model.schema.Relationship;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.practice.PracticeServer;
import dev.sandpiper.practice.PracticeSettings;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.salesforce.ConnectionSettings;
import dev.sandpiper.salesforce.Salesforce;
import dev.sandpiper.salesforce.http.TokenSource;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadingTest {
  private static final Query NAMES = Rig.select(Rig.SAMPLE, "Name");

  @TempDir Path folder;

  @Test
  void anOrgSaysWhoItIsAndAWrongTokenIsRefused() {
    try (Rig rig = new Rig(folder, PracticeSettings.production("prod"), ServerSettings.DEFAULT)) {
      assertThat(rig.org.origin()).isEqualTo(new Origin.Org(rig.practice.orgId(), true));
      assertThat(rig.org.identity().userId()).isEqualTo(rig.practice.userId());
      assertThat(rig.org.apiCalls()).isEqualTo(2);
      assertThat(rig.org.limits().dataBytes().free()).isPositive();
      assertThatThrownBy(
              () ->
                  Salesforce.connect(
                      TokenSource.fixed(rig.server.url(), "hush"), ConnectionSettings.DEFAULT))
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("access token")
          .hasMessageNotContaining("hush");
    }
  }

  @Test
  void theDescribedSchemaIsTheOrgsOwn() {
    ObjectType typed =
        ObjectType.of(
                "Typed__c",
                List.of(
                    Rig.SAMPLE.requireField("Id"),
                    Field.builder("Salary__c", FieldType.INT)
                        .digits(9, 0)
                        .classifications(List.of("PII"))
                        .build()))
            .withRecordTypes(
                List.of(new RecordType(null, "Big", "Big one", true, true, true, Map.of())));
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT, typed)) {
      Schema described = rig.org.schema();
      assertThat(rig.org.schema()).isSameAs(described);
      assertThat(rig.org.apiCalls()).isLessThanOrEqualTo(7);
      // An object that can be neither queried nor created is not worth a describe.
      for (ObjectType object :
          rig.practice.schema().objects().stream()
              .filter(it -> it.is(ObjectFlag.QUERYABLE) || it.is(ObjectFlag.CREATEABLE))
              .toList()) {
        assertThat(described.requireObject(object.name()))
            .as(object.name())
            .usingRecursiveComparison()
            .comparingOnlyFields("keyPrefix", "label", "recordTypes")
            .isEqualTo(object);
        assertThat(described.requireObject(object.name()).fields())
            .map(ReadingTest::essentials)
            .isEqualTo(object.fields().stream().map(ReadingTest::essentials).toList());
      }
      assertThat(described.children("Account")).map(Relationship::name).contains("Contacts");
      assertThat(rig.org.schemaChangedSince(Instant.now().plusSeconds(2))).isFalse();
      assertThat(rig.org.schemaChangedSince(Instant.EPOCH)).isTrue();
    }
  }

  private static List<?> essentials(Field field) {
    return List.of(
        field.name(),
        field.type(),
        field.required(),
        field.referenceTo(),
        field.picklist(),
        field.classifications(),
        field.is(FieldFlag.CREATEABLE),
        field.is(FieldFlag.UPDATEABLE),
        field.is(FieldFlag.UNIQUE));
  }

  @Test
  void countsAreExactAndTakeACallForFiveObjects() {
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT)) {
      rig.samples(7, Rig.SOAP);
      List<ObjectType> objects = rig.practice.schema().objects();
      long before = rig.practice.apiUsage();
      assertThat(rig.org.count(objects))
          .containsEntry("Sample__c", 7L)
          .doesNotContainKey("Account");
      assertThat(rig.practice.apiUsage() - before).isLessThanOrEqualTo(objects.size() / 5 + 1);
      assertThat(rig.org.count(NAMES.where("Name = 'n1' OR Name = 'n2'"))).isEqualTo(2);
      assertThat(rig.org.count(NAMES.limit(3))).isEqualTo(3);
    }
  }

  @Test
  void archivedRowsAreReadAndDeletedOnesAreNot() {
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT)) {
      String archived =
          rig.practice.insert(
              "Task",
              Map.of("Subject", "old", "Status", "Completed", "ActivityDate", "2001-01-01"));
      rig.practice.delete(rig.practice.insert("Task", Map.of("Subject", "gone")));
      assertThat(rig.practice.query("SELECT Id FROM Task")).isEmpty();
      assertThat(
              rig.org.list(
                  Rig.select(rig.object("Task"), "Subject")
                      .where("Subject = 'gone' OR Subject = 'old'")))
          .map(Row::key)
          .containsExactly(archived);
      assertThat(rig.org.count(List.of(rig.object("Task")))).containsEntry("Task", 1L);
    }
  }

  @Test
  void longListsAndConditionsAreSplitAndTextStaysText() {
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT)) {
      List<String> ids = List.copyOf(rig.samples(1_500, WriteSettings.DEFAULT).written.values());
      Field id = Rig.SAMPLE.requireField("Id");
      assertThat(rig.org.list(NAMES.among(id, ids))).isEqualTo(rig.org.list(NAMES));
      assertThat(rig.org.list(NAMES.among(id, ids).limit(700))).hasSize(700);
      assertThat(rig.org.list(NAMES.among(id, List.of()))).isEmpty();
      assertThat(rig.org.count(NAMES.among(id, ids))).isEqualTo(1_500);
      Query dates = Rig.select(Rig.SAMPLE, "CreatedDate", "Day__c", "Id", "Flag__c");
      assertThat(rig.org.list(dates.among(id, ids))).isEqualTo(rig.org.list(dates));

      String awkward = "O'Neil \\ ') OR (Name != '";
      rig.practice.insert("Sample__c", Map.of("Name", awkward, "Text__c", "a\r\nb"));
      assertThat(
              rig.org.list(
                  NAMES.among(Rig.SAMPLE.requireField("Name"), List.of(awkward, "n1", "N1"))))
          .flatMap(Row::values)
          .containsExactlyInAnyOrder(awkward, "n1");
      String condition =
          ids.stream()
              .map(each -> "'" + each + "'")
              .collect(Collectors.joining(",", "Id NOT IN (", ")"));
      assertThat(rig.org.list(Rig.select(Rig.SAMPLE, "Text__c").where(condition)))
          .flatMap(Row::values)
          .containsExactly("a\r\nb");
    }
  }

  @Test
  void anObjectOfEightHundredFieldsIsReadWhole() {
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT, Rig.WIDE)) {
      List<Field> fields =
          Rig.WIDE.fields().stream().filter(field -> field.is(FieldFlag.CREATEABLE)).toList();
      Ledger ledger =
          rig.insert(
              Rig.WIDE,
              Rig.SOAP,
              Ledger.rows(
                  3,
                  row ->
                      fields.stream()
                          .collect(
                              Collectors.toMap(
                                  Field::name, field -> row + "/" + fields.indexOf(field)))));
      assertThat(rig.org.list(Query.of(Rig.WIDE, fields)))
          .containsExactlyInAnyOrderElementsOf(
              ledger.written.entrySet().stream()
                  .map(
                      row ->
                          new Row(
                              row.getValue(),
                              IntStream.range(0, fields.size())
                                  .mapToObj(i -> row.getKey() + "/" + i)
                                  .toList()))
                  .toList());
    }
  }

  @Test
  void aLargeObjectComesByBulkInIdOrderHoweverCsvSpellsNull() {
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT)) {
      List<String> texts = Arrays.asList(null, "#N/A", "a\r\n\"b\",\u0001c", "null");
      Ledger ledger =
          rig.insert(
              Rig.SAMPLE,
              WriteSettings.DEFAULT,
              Ledger.rows(
                  20_001,
                  i -> {
                    Map<String, String> values = new HashMap<>(Map.of("Name", "n" + i));
                    values.put("Text__c", i % 100 < texts.size() ? texts.get(i % 100) : "x");
                    return values;
                  }));
      assertThat(ledger.bulkJobs).hasSize(1);
      List<Row> expected =
          rig.practice.query("SELECT Id, Text__c FROM Sample__c ORDER BY Id").stream()
              .map(row -> new Row(row.get("Id"), Arrays.asList(row.get("Text__c"))))
              .toList();
      assertThat(expected).flatMap(Row::values).containsAll(texts);
      Query query = Rig.select(Rig.SAMPLE, "Text__c");
      assertThat(rig.org.list(query)).isEqualTo(expected);
      assertThat(rig.server.requests()).anyMatch(request -> request.path().contains("jobs/query"));
      List<Row> begun = new ArrayList<>();
      rig.org.begin(query, expected.size()).take(begun::add);
      assertThat(begun).isEqualTo(expected);
      rig.server.close();
      try (PracticeServer other =
          PracticeServer.start(
              rig.practice, ServerSettings.DEFAULT.withUnverified("bulk-null-cell"))) {
        assertThat(
                Salesforce.connect(
                        TokenSource.fixed(other.url(), other.token()), ConnectionSettings.DEFAULT)
                    .list(query))
            .isEqualTo(expected);
      }
    }
  }

  @Test
  void aReadThatWasBegunEarlyAndIsGivenUpLeavesNoJobInTheOrg() {
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT)) {
      rig.samples(3, Rig.SOAP);
      rig.org.begin(NAMES, 1_000_000).abandon();
      assertThat(rig.server.requests())
          .filteredOn(request -> request.path().contains("jobs/query"))
          .map(request -> request.method())
          .containsExactly("POST", "PATCH", "DELETE");
    }
  }

  @Test
  void aReadThatWasBegunEarlyIsRefusedAsAnyOtherIs() {
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT)) {
      PendingRows rows = rig.org.begin(NAMES.where("Colour__c = 'red'"), 20_000);
      assertThatThrownBy(() -> rows.take(row -> {}))
          .isInstanceOf(RefusedException.class)
          .hasMessageContainingAll("Sample__c", "Colour__c");
    }
  }

  @Test
  void rowsThatLieTogetherTakeOneCallAndScatteredOnesAreAllFoundToo() {
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT)) {
      List<String> ids =
          rig.samples(3_000, WriteSettings.DEFAULT).written.values().stream().sorted().toList();
      List<String> found = new ArrayList<>();
      long before = rig.org.apiCalls();
      new IdRanges(rig.org, Rig.SAMPLE, NAMES.fields())
          .read(ids.subList(500, 2_500), row -> found.add(row.key()));
      assertThat(found).containsExactlyInAnyOrderElementsOf(ids.subList(500, 2_500));
      assertThat(rig.org.apiCalls() - before).isEqualTo(1);

      var random = new Random(1);
      for (int tenths : List.of(2, 5, 9)) {
        List<String> some = ids.stream().filter(id -> random.nextInt(10) < tenths).toList();
        String gone = Ids.widen(ids.get(0).substring(0, 10) + "zzzzz");
        found.clear();
        new IdRanges(rig.org, Rig.SAMPLE, NAMES.fields())
            .read(
                Stream.concat(some.stream(), Stream.of(gone)).toList(),
                row -> found.add(row.key()));
        assertThat(found.stream().sorted()).isEqualTo(some);
      }
    }
  }

  @Test
  void rowsThatTheOrgGivesByNoRangeAreReadByTheirIds() {
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT)) {
      rig.practice.insert(
          "ContentVersion", Map.of("PathOnClient", "plan.txt", "VersionData", "UGxhbg=="));
      String link = rig.practice.query("SELECT Id FROM ContentDocumentLink").get(0).get("Id");
      rig.practice.revoke("QueryAllFiles");
      List<String> ids =
          Stream.concat(
                  Stream.of(link),
                  IntStream.range(100, 700)
                      .mapToObj(i -> Ids.widen(link.substring(0, 11) + "z" + i)))
              .toList();
      List<String> found = new ArrayList<>();
      new IdRanges(rig.org, rig.object("ContentDocumentLink"), List.of())
          .read(ids, row -> found.add(row.key()));
      assertThat(found).containsExactly(link);
    }
  }

  @Test
  void aFaultyConditionIsRefusedInTheOrgsWords() {
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT)) {
      assertThatThrownBy(() -> rig.org.list(NAMES.where("Colour__c = 'red'")))
          .isInstanceOf(RefusedException.class)
          .hasMessageContainingAll("Sample__c", "Colour__c");
    }
  }

  @Test
  void aCancelEndsARead() {
    try (Rig rig = new Rig(folder, ServerSettings.DEFAULT.withFault("short-pages"))) {
      rig.samples(3_000, WriteSettings.DEFAULT);
      Switch cancel = new Switch();
      Org org = rig.connect(ConnectionSettings.DEFAULT.withProgress(cancel));
      assertThatThrownBy(() -> org.query(NAMES, row -> cancel.flip()))
          .isInstanceOf(CancelledException.class);
    }
  }
}
