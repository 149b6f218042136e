package dev.sandpiper.acceptance.inplace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MaskInPlaceTest extends InSandbox {
  private static final String CONTACTS =
      "SELECT FirstName, LastName, Email, Phone, Title, Description, Badge__c FROM Contact";

  @Test
  void productionIsRefusedAndASandboxMustBeNamed() {
    create("prod --production");
    create("uat");

    assertThat(shell.run("mask prod --confirm prod").refusal()).contains("production org");
    Shell.Result unconfirmed = shell.run("mask uat");
    assertThat(unconfirmed.refusal()).contains("cannot be undone", "--confirm uat");
    assertThat(unconfirmed.err()).contains("admin@practice.example.uat (you)", "Deliverability");
    assertThat(shell.run(MASK + " --keep-user nobody@x.example").refusal())
        .contains("no user nobody@x.example");
    assertThat(maskWith("inPlaceObjects: {Contact: {where: Nope = 1}}").refusal())
        .contains("mask.yaml", "Nope");
    inOrg(org -> org.revoke("ViewAllData"));
    assertThat(shell.run(MASK).refusal()).contains("View All Data");
  }

  @Test
  void thePreflightTellsWhatBecomesOfEachObjectAndSavesATemplateToPreview() {
    createSandbox("uat");
    String contact = insert("Contact", ROSALIND);
    inOrg(org -> org.update(contact, Map.of("Email", "rosalind@quarry.example")));

    assertThat(shell.run("mask uat --save uat.yaml").exits(2).err())
        .containsPattern("Contact +1 +Masked")
        .containsPattern("ContactHistory +1 +1 deleted for good")
        .contains("goes off: Field history Contact.Email");
    assertThat(shell.run("preview uat.yaml").exits(0).out()).contains("Contact");
    assertThat(shell.lines("uat", "SELECT LastName FROM Contact")).containsExactly("Featherstone");
  }

  @Test
  void configurationNeedsADecision() {
    createSandbox("uat");
    insert("Gateway__c", Map.of("Name", "Main", "Host__c", "pay.internal"));

    assertThat(shell.run(MASK).refusal()).contains("Gateway__c", "--config");
    shell.run(MASK + " --config keep").exits(0);
    assertThat(shell.lines("uat", "SELECT Host__c FROM Gateway__c"))
        .containsExactly("pay.internal");
    shell.run(MASK + " --config mask").exits(0);
    assertThat(shell.lines("uat", "SELECT Host__c FROM Gateway__c")).doesNotContain("pay.internal");
  }

  @Test
  void aLaterRunMasksOnlyWhatSandpiperDidNotWrite() {
    createSandbox("uat");
    String edited = insert("Contact", ROSALIND);
    insert("Contact", Map.of("LastName", "Bystander", "Title", "Director"));
    assertThat(
            shell
                .json(MASK + " --keep-user sales@practice.example.uat")
                .exits(0)
                .count("User", "updated"))
        .isEqualTo(2);
    List<String> masked = shell.lines("uat", CONTACTS);

    inOrg(org -> org.update(edited, Map.of("Email", EMAIL)));
    assertThat(leaks(shell.json("scan uat").exits(1))).contains("Contact.Email");
    assertThat(shell.json(MASK).exits(0).count("Contact", "updated")).isEqualTo(1);
    assertThat(shell.lines("uat", CONTACTS)).isEqualTo(masked);
    assertThat(shell.json(MASK + " --full").exits(0).count("Contact", "unchanged")).isEqualTo(2);

    assertThat(
            maskWith("masks: {Contact.Title: {type: fixed, value: Staff}}")
                .exits(0)
                .count("Contact", "selected"))
        .isEqualTo(2);
    assertThat(shell.lines("uat", "SELECT Title FROM Contact")).contains("Staff");

    insert("Task", Map.of("Subject", "Call"));
    assertThat(shell.json(MASK).exits(0).out())
        .contains("masked before")
        .containsPattern("for the first time[^\"]*Task.Subject");

    inOrg(PracticeOrg::refresh);
    Shell.Result afterRefresh = shell.json(MASK).exits(0);
    assertThat(afterRefresh.codes("notes")).contains("no-ledger");
    assertThat(afterRefresh.count("Contact", "updated")).isEqualTo(2);
  }

  @Test
  void conditionsAndStartDatesLeaveRowsForALaterRun() {
    createSandbox("uat");
    insert(
        "Contact",
        Map.of("LastName", "Inside", "LeadSource", "Web", "CreatedDate", "2020-01-01T00:00:00Z"));
    insert("Contact", Map.of("LastName", "Later", "LeadSource", "Web"));
    insert("Contact", Map.of("LastName", "Outside"));
    insert("Lead", Map.of("LastName", "Early", "Company", "Works"));

    Shell.Result run =
        maskWith(
                """
        inPlace: {rangeMinutes: 60}
        inPlaceObjects:
          Contact: {where: LeadSource = 'Web'}
          Lead: {since: 2099-01-01}
        """)
            .exits(0);

    assertThat(run.count("Contact", "updated")).isEqualTo(2);
    assertThat(run.count("Lead", "selected")).isZero();
    Shell.Result rest = shell.json(MASK).exits(0);
    assertThat(List.of(rest.count("Contact", "updated"), rest.count("Lead", "updated")))
        .containsExactly(1L, 1L);
  }

  @Test
  void aRowEditedDuringTheRunIsCaught() {
    createSandbox("uat");
    String contact = insert("Contact", ROSALIND);
    var edited = new AtomicBoolean();
    Progress editor =
        (activity, done, total) -> {
          if (activity.equals("Masking User") && !edited.getAndSet(true)) {
            inOrg(org -> org.update(contact, Map.of("Description", "Typed meanwhile")));
          }
        };

    try (Sandpiper sandpiper = shell.open()) {
      Run run =
          sandpiper
              .runs()
              .run(request("uat", "objectsAtOnce: 1"), new Consent("uat", false), editor);
      assertThat(run.status()).as(run.message()).isEqualTo(RunStatus.SUCCEEDED);
      assertThat(run.total().pending()).isZero();
    }
    assertThat(edited).isTrue();
    assertThat(shell.lines("uat", "SELECT Description FROM Contact"))
        .doesNotContain("Typed meanwhile", "-");
  }

  @Test
  void aRunCutOffTenTimesEndsAsAnUndisturbedOne() {
    for (String name : List.of("calm", "uat")) {
      createSandbox(name);
      try (PracticeOrg org = shell.org(name)) {
        for (int i = 0; i < 26; i++) {
          org.insert(
              "Contact",
              Map.of(
                  "FirstName",
                  "Ann",
                  "LastName",
                  "Quill" + (char) ('a' + i),
                  "Email",
                  "ann" + i + "@quill.org",
                  "Description",
                  "Quill" + (char) ('a' + (i + 9) % 26) + " knows her.",
                  "Badge__c",
                  Character.toString('A' + i)));
        }
      }
    }
    String keys =
        "inPlace: {rangeRows: 4}\nwrite: {batchSize: 2}\nmasks: {Contact.Description: scrub}";

    try (Sandpiper sandpiper = shell.open()) {
      Runs runs = sandpiper.runs();
      Run calm = runs.run(request("calm", keys), new Consent("calm", false), Progress.NONE);
      assertThat(calm.status()).as(calm.message()).isEqualTo(RunStatus.SUCCEEDED);
      Run run = runs.run(request("uat", keys), new Consent("uat", false), failingAfter(2));
      for (int cuts = 1; cuts < 10; cuts++) {
        assertThat(run.status()).isEqualTo(RunStatus.STOPPED);
        run = runs.resume(run.id(), null, failingAfter(1 + cuts % 3));
      }
      run = runs.resume(run.id(), null, Progress.NONE);
      assertThat(run.status()).as(run.message()).isEqualTo(RunStatus.SUCCEEDED);
      assertThat(run.total()).isEqualTo(calm.total());
    }

    assertThat(shell.lines("uat", CONTACTS))
        .isEqualTo(shell.lines("calm", CONTACTS))
        .noneMatch(line -> line.contains("Quill"));
    assertThat(shell.lines("uat", "SELECT Badge__c FROM Contact"))
        .doesNotHaveDuplicates()
        .allMatch(badge -> badge.matches("[A-Z]"));
  }

  @Test
  void aCopyEntersItsValuesInTheLedger() {
    create("source");
    create("uat");
    try (PracticeOrg org = shell.org("source")) {
      org.insert("Contact", ROSALIND);
    }
    shell.run("copy --from source --to uat").exits(0);
    assertThat(shell.json(MASK).exits(0).count("Contact", "unchanged")).isEqualTo(1);
    assertThat(shell.run("purge uat").out()).contains("ledger");
  }

  @Test
  void theReportAndStatusFilesTellWhatWasChanged() throws IOException {
    create("uat");
    insert("Contact", ROSALIND);
    maskWith("statusFiles: all").exits(0);
    shell.run("report last").exits(0);

    assertThat(
            Files.readString(shell.workspace().resolve("reports/run-1.html"))
                .replaceAll("(<[^>]+>|\\s)+", " "))
        .contains(
            "Contact.Email default Personal 1", "Contact.Fax default Personal 0", "found no leak");
    assertThat(shell.csv("workspace/reports/run-1/Contact_from_1.csv"))
        .extracting(row -> row.get("Outcome"))
        .containsExactly("UPDATED");
  }

  @EnabledIfSystemProperty(named = "sandpiper.fixtures", matches = ".+")
  @ParameterizedTest
  @ValueSource(strings = {"dreamhouse", "coral-cloud"})
  void aSampleAppComesOutClean(String app) {
    Path fixtures = Path.of(System.getProperty("sandpiper.fixtures"));
    create("uat --schema", fixtures.resolve("metadata/" + app));
    shell.run("load --to uat --from", fixtures.resolve("datasets/" + app)).exits(0);

    assertThat(shell.json(MASK + " --config mask").exits(0).total("updated")).isGreaterThan(20);
    assertThat(shell.json(MASK + " --config mask --full").exits(0).total("updated")).isZero();
  }

  private RunRequest request(String org, String keys) {
    return RunRequest.of("kind: mask\nto: " + org + "\n" + keys, folder.resolve("mask.yaml"));
  }

  /** Ends a run from within, with other batches still on their way. */
  private static Progress failingAfter(int steps) {
    var seen = new AtomicInteger();
    return (activity, done, total) -> {
      if (activity.endsWith(" Contact") && seen.incrementAndGet() > steps) {
        throw new StoppedException("The lid was closed.");
      }
    };
  }
}
