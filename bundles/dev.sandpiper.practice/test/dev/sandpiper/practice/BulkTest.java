package dev.sandpiper.practice;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BulkTest extends Served {
  private static final String JSON = "application/json";

  @Test
  void aJsonBatchAnswersInRequestOrder() {
    String batch =
        batch(
            job("insert", "Account", "JSON", ""),
            "[{\"Name\":\"a\\u0001\\r\\nb\"},{\"Name\":null},{\"Name\":\"#N/A\"}]");
    assertThat(finished(batch).at("/numberRecordsFailed")).isEqualTo("1");
    Reply results = async("GET", batch + "/result", "", JSON);
    assertThat(results.at("/1/errors/0/statusCode")).isEqualTo("REQUIRED_FIELD_MISSING");
    assertThat(List.of(value(results.at("/0/id"), "Name"), value(results.at("/2/id"), "Name")))
        .containsExactly("a\u0001\r\nb", "#N/A");
    assertThat(async("GET", batch + "/request", "", JSON).at("/2/Name")).isEqualTo("#N/A");
  }

  @Test
  void aCsvCellClearsOnlyAsNotAvailable() {
    String id = org.insert("Account", Map.of("Name", "A", "Phone", "1", "Fax", "2"));
    assertThat(csvResult("update", "Id,Phone,Fax,Site\n" + id + ",#N/A,, x \n" + id + ",short\n"))
        .startsWith(
            "\"Id\",\"Success\",\"Created\",\"Error\"\n\""
                + id
                + "\",\"true\",\"false\",\"\"\n\"\",\"false\"");
    assertThat(org.query("SELECT Phone, Fax, Site FROM Account").get(0).values())
        .containsExactly(null, "2", "x");
    assertThat(csvResult("insert", "Phone\n1\n"))
        .contains("REQUIRED_FIELD_MISSING:Required fields are missing: [Name]:Name --");
    turns(
        "quoted-na",
        () ->
            csvResult("update", "Id,Site\n" + id + ",\"#N/A\"\n").contains("true")
                && value(id, "Site") == null);
    turns(
        "bulk-trim",
        () ->
            csvResult("update", "Id,Site\n" + id + ", x\n").contains("true")
                && "x".equals(value(id, "Site")));
    turns(
        "bulk-null-cell",
        () -> get(queryJob("SELECT Phone FROM Account") + "/results").text().endsWith("\"\"\n"));
    turns(
        "bulk-unsupported",
        () ->
            rest("POST", "/jobs/ingest", "{'operation':'insert','object':'Folder'}")
                .outcome()
                .equals("400 INVALIDENTITY"));
  }

  @Test
  void aBadBatchFailsWholeAndAClosedJobTakesNone() {
    String job = job("insert", "Account", "JSON", "");
    assertThat(finished(batch(job, "[{\"Name\":\"A\"},{\"Bacon\":1}]")).at("/stateMessage"))
        .isEqualTo("InvalidBatch : Field name not found : Bacon");
    assertThat(finished(batch(job, "[" + "{\"Name\":\"A\"},".repeat(10_000) + "{}]")).at("/state"))
        .isEqualTo("Failed");
    assertThat(finished(batch(job, "[{\"Name\":\"A\"},")).at("/state")).isEqualTo("Failed");
    assertThat(async("POST", job + "/batch", " ".repeat(10_000_001), JSON).at("/exceptionCode"))
        .isEqualTo("ClientInputError");
    assertThat(
            async("POST", job, "<jobInfo><state>Closed</state></jobInfo>", "application/xml")
                .xml()
                .text("numberBatchesFailed"))
        .isEqualTo("3");
    assertThat(async("POST", job + "/batch", "[]", JSON).at("/exceptionCode"))
        .isEqualTo("InvalidJobState");
    assertThat(send("POST", ASYNC, "").xml().text("exceptionCode")).isEqualTo("InvalidSessionId");
    assertThat(org.count("Account")).isZero();
  }

  @Test
  void aFirstVersionQueryGivesAResultFile() {
    org.insert("Contact", Map.of("LastName", "O\"Lee", "AccountId", account("Acme")));
    String batch =
        batch(
            job("query", "Contact", "CSV", ""),
            "SELECT LastName, Account.Name, Phone FROM Contact");
    finished(batch);
    String result = async("GET", batch + "/result", "", "").xml().text("result");
    assertThat(async("GET", batch + "/result/" + result, "", "").text())
        .isEqualTo("\"LastName\",\"Account.Name\",\"Phone\"\n\"O\"\"Lee\",\"Acme\",\"\"\n");
  }

  @Test
  void aBatchCarriesOnAfterARestartAndSavesNoRowTwice() {
    restart(ServerSettings.DEFAULT.withRowCost(Duration.ofMillis(1)));
    String job = job("insert", "Account", "JSON", "Serial");
    String rows =
        IntStream.range(0, 5000)
            .mapToObj(i -> "{\"Name\":\"A" + i + "\"}")
            .collect(Collectors.joining(",", "[", "]"));
    String first = batch(job, rows);
    String second = batch(job, "[{\"Name\":\"last\"}]");
    await(
        () -> async("GET", first, "", JSON),
        reply -> !reply.at("/numberRecordsProcessed").equals("0"));
    restart(ServerSettings.DEFAULT);
    finished(second);
    assertThat(async("GET", first + "/result", "", JSON).json().findValuesAsText("id"))
        .hasSize(5000)
        .doesNotHaveDuplicates();
    assertThat(org.count("Account")).isEqualTo(5001);
  }

  @Test
  void parallelBatchesFightOverAParentAndSerialOnesDoNot() {
    restart(ServerSettings.DEFAULT.withRowCost(Duration.ofMillis(1)).withLockWait(Duration.ZERO));
    String rows =
        String.join(
            ",",
            Collections.nCopies(
                600, "{\"LastName\":\"Lee\",\"AccountId\":\"" + account("Acme") + "\"}"));
    Function<String, String> results =
        mode -> {
          String job = job("insert", "Contact", "JSON", mode);
          return Stream.generate(() -> batch(job, "[" + rows + "]")).limit(2).toList().stream()
              .map(
                  batch ->
                      finished(batch).text() + async("GET", batch + "/result", "", JSON).text())
              .collect(Collectors.joining());
        };
    assertThat(results.apply("Serial")).doesNotContain("UNABLE_TO_LOCK_ROW");
    assertThat(results.apply("Parallel")).contains("UNABLE_TO_LOCK_ROW");
    Reply tally = send("GET", "/practice/tally", "");
    assertThat(tally.json().path("rowsRefusedForLocks").asLong())
        .isEqualTo(2400 - org.count("Contact"));
    assertThat(tally.json().path("apiCalls").asLong()).isEqualTo(org.apiUsage());
    assertThat(send("GET", "/practice/tally", "").text()).isEqualTo(tally.text());
  }

  @Test
  void callsBeyondTheWorkersWaitTheirTurnAndSoMeetNoLock() {
    restart(
        ServerSettings.DEFAULT
            .withRowCost(Duration.ofMillis(50))
            .withLockWait(Duration.ZERO)
            .withBatchWorkers(1));
    String contact = "{\"LastName\":\"Lee\",\"AccountId\":\"" + account("Acme") + "\"}";
    Stream.generate(
            () ->
                CompletableFuture.runAsync(
                    () -> create("Contact", contact), work -> new Thread(work).start()))
        .limit(3)
        .toList()
        .forEach(CompletableFuture::join);
    assertThat(org.count("Contact")).isEqualTo(3);
  }

  @Test
  void rowsSavedTogetherKeepTheirOwnValuesAndGaps() {
    Random dice = new Random(1);
    List<String> lines =
        IntStream.range(0, 451)
            .mapToObj(
                i ->
                    "A"
                        + i
                        + ","
                        + (i < 120 ? "same" : "")
                        + ","
                        + (dice.nextInt(40) == 0 ? "F" + i : ""))
            .toList();
    ingest("Name,Site,Fax\n" + String.join("\n", lines));
    assertThat(
            org.query("SELECT Name, Site, Fax FROM Account").stream()
                .map(
                    row ->
                        row.values().stream()
                            .map(value -> Objects.toString(value, ""))
                            .collect(Collectors.joining(","))))
        .containsExactlyElementsOf(lines);
  }

  @Test
  void secondVersionResultsEchoTheirRowsOutOfOrder() {
    String job = ingest("Name,Site\nOne,A\n,B\nTwo,C\n");
    assertThat(get(job).at("/numberRecordsFailed")).isEqualTo("1");
    assertThat(get(job + "/successfulResults/").text().replaceAll("001\\w{15}", "ID").lines())
        .containsExactly(
            "\"sf__Id\",\"sf__Created\",\"Name\",\"Site\"",
            "\"ID\",\"true\",\"Two\",\"C\"",
            "\"ID\",\"true\",\"One\",\"A\"");
    assertThat(get(job + "/failedResults").text()).endsWith("[Name]:Name --\",\"\",\"B\"\n");
    assertThat(rest("DELETE", job, "").outcome()).isEqualTo("204");
    assertThat(get(job).outcome()).isEqualTo("404 NOT_FOUND");
  }

  @Test
  void aSecondVersionJobFailsOnAnUnknownFieldOrTheWrongLineEnding() {
    String job = ingest("Name,Bacon\nOne,1\n");
    assertThat(get(job).at("/errorMessage"))
        .isEqualTo("InvalidBatch : Field name not found : Bacon");
    assertThat(get(job + "/unprocessedrecords").text())
        .isEqualTo("\"Name\",\"Bacon\"\n\"One\",\"1\"\n");
    assertThat(get(ingest("Name\r\nOne\r\n")).at("/errorMessage"))
        .contains("LineEnding is invalid");
  }

  @Test
  void aSecondVersionQueryPagesByLocator() {
    accounts(13);
    String job = queryJob("SELECT Name FROM Account");
    Reply first = get(job + "/results?maxRecords=10");
    Reply last = get(job + "/results?locator=" + first.header("Sforce-Locator"));
    assertThat(
            List.of(
                first.header("Sforce-Locator"),
                first.header("Sforce-NumberOfRecords"),
                last.header("Sforce-Locator"),
                last.text()))
        .containsExactly("MTA", "10", "null", "\"Name\"\n\"A10\"\n\"A11\"\n\"A12\"\n");
    assertThat(get("/services/data/v60.0" + job + "/results").status()).isEqualTo(409);
    for (String refused :
        List.of(
            "SELECT BillingAddress FROM Account",
            "SELECT COUNT() FROM Account",
            "SELECT Body FROM Attachment")) {
      assertThat(
              rest("POST", "/jobs/query", "{'operation':'query','query':'" + refused + "'}")
                  .status())
          .isEqualTo(400);
    }
  }

  private Reply async(String method, String path, String body, String type) {
    return send(method, ASYNC + path, body, "X-SFDC-Session", org.token(), "Content-Type", type);
  }

  private String job(String operation, String object, String contentType, String mode) {
    return "/"
        + async(
                "POST",
                "",
                "{\"operation\":\"%s\",\"object\":\"%s\",\"contentType\":\"%s\",\"concurrencyMode\":\"%s\"}"
                    .formatted(operation, object, contentType, mode),
                JSON)
            .at("/id");
  }

  private String batch(String job, String data) {
    Reply reply = async("POST", job + "/batch", data, "");
    return job
        + "/batch/"
        + (reply.text().startsWith("<") ? reply.xml().text("id") : reply.at("/id"));
  }

  private Reply finished(String batch) {
    return await(
        () -> async("GET", batch, "", ""),
        reply -> reply.text().matches("(?s).*[\">](Completed|Failed)[\"<].*"));
  }

  private String csvResult(String operation, String csv) {
    String batch = batch(job(operation, "Account", "CSV", ""), csv);
    finished(batch);
    return async("GET", batch + "/result", "", "").text();
  }

  private String ingest(String csv) {
    String job =
        "/jobs/ingest/"
            + rest("POST", "/jobs/ingest", "{'operation':'insert','object':'Account'}").at("/id");
    rest("PUT", job + "/batches", csv);
    rest("PATCH", job, "{'state':'UploadComplete'}");
    return ended(job);
  }

  private String queryJob(String soql) {
    return ended(
        "/jobs/query/"
            + rest("POST", "/jobs/query", "{'operation':'query','query':'" + soql + "'}")
                .at("/id"));
  }
}
