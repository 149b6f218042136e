package dev.sandpiper.acceptance.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sandpiper.acceptance.client.ScriptedOrg.Answer;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.org.OrgLimits;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteSettings;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.salesforce.ConnectionSettings;
import dev.sandpiper.salesforce.Salesforce;
import dev.sandpiper.salesforce.error.OfflineException;
import dev.sandpiper.salesforce.error.OrgChangedException;
import dev.sandpiper.salesforce.http.Token;
import dev.sandpiper.salesforce.http.TokenSource;
import dev.sandpiper.schema.StandardObjects;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Replies that a sound org does not give on demand, each at the moment where it matters. */
class AwkwardRepliesTest {
  private static final ObjectType ACCOUNT = StandardObjects.schema().requireObject("Account");
  private static final Query NAMES = Query.of(ACCOUNT, List.of(ACCOUNT.requireField("Name")));
  private static final WriteSettings BULK =
      new WriteSettings(WriteSettings.Bulk.ON, 1, false, new WriteSettings.BatchSize.Automatic());
  private static final String ID = "001000000000001AAA";
  private static final Answer FIRST_PAGE =
      Answer.json(
          "{'totalSize':2,'done':false,'nextRecordsUrl':'/services/data/v65.0/query/c-1','records':[{'Id':'"
              + ID
              + "','Name':'a'}]}");
  private static final Answer LAST_PAGE =
      Answer.json("{'totalSize':2,'done':true,'records':[{'Id':'001000000000002AAA','Name':'b'}]}");
  private static final Answer CREATED =
      Answer.soap("create", "<result><id>" + ID + "</id><success>true</success></result>");
  private static final Answer JOB =
      Answer.json("{'id':'750A','contentType':'JSON','state':'Open'}");
  private static final Answer NO_BATCHES = Answer.json("{'batchInfo':[]}");
  private static final Answer ONE_BATCH =
      Answer.json("{'batchInfo':[{'id':'751A','state':'Completed'}]}");
  private static final Answer RESULT =
      Answer.json("[{'success':true,'created':true,'id':'" + ID + "','errors':[]}]");

  private final ScriptedOrg server = new ScriptedOrg();
  private final Org org = server.connect();

  @AfterEach
  void stop() {
    server.close();
  }

  private List<String> names() {
    return org.list(NAMES).stream().map(row -> row.values().get(0)).toList();
  }

  private Ledger insert(WriteSettings settings, int rows) {
    return new Ledger()
        .write(
            org,
            ACCOUNT,
            Write.Operation.INSERT,
            settings,
            Ledger.rows(rows, i -> Map.of("Name", "a")));
  }

  @Test
  void aPageThatIsCutOffIsFetchedAgainAndGivesNoRowTwice() {
    server.will(FIRST_PAGE, LAST_PAGE.cutOff(), LAST_PAGE);
    assertThat(names()).containsExactly("a", "b");
  }

  @Test
  void aZipOfMetadataThatUnpacksWithoutEndIsRefused() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry("objects/Account.object"));
      zip.write(new byte[25_000_000]);
    }
    server.will(
        metadata("retrieve", "<done>false</done><id>09S</id><state>Queued</state>"),
        metadata(
            "checkRetrieveStatus",
            "<done>true</done><id>09S</id><status>Succeeded</status><success>true</success><zipFile>"
                + Base64.getEncoder().encodeToString(bytes.toByteArray())
                + "</zipFile>"));

    assertThatThrownBy(() -> org.metadata().retrieve(Map.of("CustomObject", List.of("Account"))))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("200 times its size");
  }

  private static Answer metadata(String call, String result) {
    String partner =
        new String(
            Answer.soap(call, "<result>" + result + "</result>").body(), StandardCharsets.UTF_8);
    return Answer.of(
        200,
        partner.replace("urn:partner.soap.sforce.com", "http://soap.sforce.com/2006/04/metadata"));
  }

  @Test
  void aLostCursorIsReplacedFromTheLastId() {
    server.will(FIRST_PAGE, Answer.error(400, "INVALID_QUERY_LOCATOR", "gone"), LAST_PAGE);
    assertThat(names()).containsExactly("a", "b");
    assertThat(server.requests.get(2).address()).endsWith("WHERE Id > '" + ID + "' ORDER BY Id");
  }

  @Test
  void aVeryLargeObjectIsReadRangeByRange() {
    server.will(Answer.error(400, "QUERY_TIMEOUT", ""));
    Answer complete = Answer.json("{'id':'750A','state':'JobComplete'}");
    for (String rows : List.of((ID + "\n").repeat(1_000_000), "001000000000002AAA\n")) {
      Answer page = Answer.of(200, "Id\n" + rows);
      server.will(complete, complete, page.cutOff(), page, Answer.of(204, ""));
    }
    AtomicLong rows = new AtomicLong();
    org.query(Query.of(ACCOUNT, List.of()), row -> rows.incrementAndGet());
    assertThat(rows).hasValue(1_000_001);
    assertThat(server.requests.get(6).body()).contains("WHERE Id > '" + ID + "' ORDER BY Id LIMIT");
  }

  @Test
  void aQueryWithTooManyFormulasIsSplit() {
    server.will(
        Answer.error(400, "QUERY_TOO_COMPLICATED", ""),
        Answer.json("{'done':true,'records':[{'Id':'" + ID + "','Name':'a'}]}"),
        Answer.json("{'done':true,'records':[{'Id':'" + ID + "','Phone':'1'}]}"));
    assertThat(org.list(Rig.select(ACCOUNT, "Name", "Phone")))
        .containsExactly(new Row(ID, List.of("a", "1")));
  }

  @Test
  void aFirewallsRefusalStopsALoadAndFailsNoRow() {
    server.will(Answer.of(403, "Blocked"));
    assertThatThrownBy(() -> insert(WriteSettings.DEFAULT, 1))
        .isInstanceOf(StoppedException.class)
        .hasMessageContaining("firewall");
  }

  @Test
  void aUserWhoMayNotSeeTheLimitsStillLearnsTheApiUsage() {
    server.will(
        Answer.error(403, "API_DISABLED_FOR_ORG", "")
            .with(Map.of("Sforce-Limit-Info", "api-usage=7/100")));
    assertThat(org.limits()).isEqualTo(new OrgLimits(new OrgLimits.Usage(7, 100), null, null));
  }

  @Test
  void anObjectThatCannotBeDescribedIsLeftOutWithANote() {
    Answer fault = Answer.of(500, "<Fault><faultcode>sf:INVALID_TYPE</faultcode></Fault>");
    server.will(
        Answer.json("{'sobjects':[{'name':'A','queryable':true},{'name':'B','queryable':true}]}"),
        fault,
        Answer.soap("describeSObjects", ""),
        fault);
    org.schema();
    assertThat(org.findings()).map(Finding::subject).containsExactly("B");
  }

  @Test
  void anObjectThatNeedsAFilterIsNotCountedButOneThatTimesOutIsNotTakenForEmpty() {
    String part = "{'compositeResponse':[{'referenceId':'Account','body':[{'errorCode':'%s'}]}]}";
    server.will(Answer.json(part.formatted("MALFORMED_QUERY")));
    assertThat(org.count(List.of(ACCOUNT))).isEmpty();
    assertThat(org.findings()).map(Finding::subject).containsExactly("Account");
    server.will(
        Answer.json(part.formatted("QUERY_TIMEOUT")), Answer.error(400, "QUERY_TIMEOUT", ""));
    assertThatThrownBy(() -> org.count(List.of(ACCOUNT))).hasMessageContaining("QUERY_TIMEOUT");
  }

  @Test
  void numbersKeepEveryDigit() {
    server.will(
        Answer.json(
            "{'done':true,'records':[{'AnnualRevenue':1234567890123456.78},{'AnnualRevenue':1.6147805824397E13}]}"));
    assertThat(org.list(Query.of(ACCOUNT, List.of(ACCOUNT.requireField("AnnualRevenue")))))
        .flatMap(Row::values)
        .containsExactly("1234567890123456.78", "16147805824397");
  }

  @Test
  void theTokenGoesToNoOtherHost() {
    try (ScriptedOrg other = new ScriptedOrg()) {
      server.will(
          Answer.json(
              "{'done':false,'records':[],'nextRecordsUrl':'"
                  + other.url()
                  + "/services/data/v65.0/query/c-1'}"));
      assertThatThrownBy(this::names).isInstanceOf(StoppedException.class);
      Answer redirect = Answer.of(307, "").with(Map.of("Location", other.url().toString()));
      server.will(redirect, redirect);
      assertThatThrownBy(this::names).hasMessageContaining("redirect");
      assertThatThrownBy(() -> insert(WriteSettings.DEFAULT, 1)).hasMessageContaining("redirect");
      assertThat(other.requests).isEmpty();
    }
  }

  @Test
  void anErrorDoesNotQuoteTheValuesThatWereLookedFor() {
    server.will(Answer.error(400, "INVALID_FIELD", "Name IN ('Ann Lee')"));
    assertThatThrownBy(
            () -> org.list(NAMES.among(ACCOUNT.requireField("Name"), List.of("Ann Lee"))))
        .hasMessageContaining("INVALID_FIELD")
        .satisfies(
            failure -> assertThat(failure + " " + failure.getCause()).doesNotContain("Ann Lee"));
  }

  @Test
  void anInsertWhoseReplyIsLostOrUnreadableIsNeverSentAgainAndTheNextBatchGoesOn() {
    server.will(
        Answer.DROPPED,
        Answer.of(502, "Bad Gateway"),
        Answer.soap("create", "<surprise/>"),
        Answer.soap("create", ""),
        CREATED);
    Ledger ledger =
        insert(
            new WriteSettings(WriteSettings.Bulk.OFF, 1, true, new WriteSettings.BatchSize.Rows(1)),
            5);
    assertThat(ledger.inDoubt()).containsExactly(0L, 1L, 2L, 3L);
    assertThat(ledger.written).containsOnlyKeys(4L);
    assertThat(server.requests).hasSize(5);
  }

  @Test
  void aLostBulkBatchIsFoundInItsJobEvenIfItArrivesLate() {
    server.will(JOB, Answer.DROPPED, NO_BATCHES, JOB, ONE_BATCH, ONE_BATCH, RESULT);
    Ledger ledger = insert(BULK, 1);
    assertThat(ledger.written).containsOnlyKeys(0L);
    assertThat(ledger.batches).hasSize(1);
    assertThat(ledger.bulkBatches).containsExactly("751A");
  }

  @Test
  void aBulkBatchIsSentAgainOnceItsClosedJobProvesItAbsent() {
    server.will(JOB, Answer.DROPPED, NO_BATCHES, JOB, NO_BATCHES, CREATED);
    Ledger ledger = insert(BULK, 1);
    assertThat(ledger.written).containsOnlyKeys(0L);
    assertThat(server.requests.get(3).body()).contains("Closed");
  }

  @Test
  void aFailedBulkBatchThatMayHaveWrittenRowsStaysInDoubt() {
    server.will(
        JOB,
        Answer.json("{'id':'751A'}"),
        Answer.json("{'batchInfo':[{'id':'751A','state':'Failed','numberRecordsProcessed':1}]}"),
        RESULT,
        JOB);
    assertThat(insert(BULK, 2).inDoubt()).containsExactly(0L, 1L);
  }

  @Test
  void rowsThatBreakAGovernorLimitGoAgainInSmallerBatches() {
    String failed =
        "<result><errors><message>System.LimitException: Too many SOQL queries: 101</message><statusCode>CANNOT_INSERT_UPDATE_ACTIVATE_ENTITY</statusCode></errors><id xsi:nil='true'/><success>false</success></result>";
    server.will(
        Answer.soap("create", failed.repeat(2)),
        Answer.soap("create", failed.repeat(2)),
        CREATED,
        CREATED);
    assertThat(insert(WriteSettings.DEFAULT, 2).written).containsOnlyKeys(0L, 1L);
  }

  @Test
  void aTokenForAnotherOrgStopsTheWorkBeforeItIsUsed() {
    AtomicInteger issued = new AtomicInteger();
    Org renewing =
        server.connect(
            () -> new Token(server.url(), "t" + issued.incrementAndGet()), Answer.json("{}"));
    server.will(
        Answer.error(401, "INVALID_SESSION_ID", ""), ScriptedOrg.userInfo("00D000000000002EAA"));
    assertThatThrownBy(() -> renewing.list(NAMES)).isInstanceOf(OrgChangedException.class);
    assertThat(server.requests).hasSize(2);
  }

  @Test
  void anOrgThatWillNotSayIsProduction() {
    assertThat(
            server
                .connect(
                    TokenSource.fixed(server.url(), "t"), Answer.error(400, "INVALID_TYPE", ""))
                .identity()
                .production())
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {200, 404, 405})
  void aWebSiteThatIsNoOrgIsRefused(int status) {
    server.will(Answer.of(status, "<!DOCTYPE html><html><body>Welcome</body></html>"));
    assertThatThrownBy(
            () ->
                Salesforce.connect(
                    TokenSource.fixed(server.url(), "t"), ConnectionSettings.DEFAULT))
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("does not answer as a Salesforce org");
  }

  @Test
  void anOrgThatCannotBeReachedIsOffline() {
    server.close();
    assertThatThrownBy(
            () ->
                Salesforce.connect(
                    TokenSource.fixed(server.url(), "t"), ConnectionSettings.DEFAULT))
        .isInstanceOf(OfflineException.class);
  }
}
