package dev.sandpiper.acceptance.restore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.Progress;
import dev.sandpiper.workspace.run.Cause;
import dev.sandpiper.workspace.run.Run;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArchiveTest extends Production {
  private static final String TEMPLATE =
      "kind: archive\nfrom: prod\nto: old\nselect: [{object: Account, where: \"Site = 'old'\", children: [Cases]}]\n";

  private String first;
  private String second;
  private String current;

  @BeforeEach
  void fill() {
    first = insert("Account", "Name", "First", "Site", "old");
    second = insert("Account", "Name", "Second", "Site", "old");
    current = insert("Account", "Name", "Current", "ParentId", first);
    insert("Case", "Subject", "Closed", "AccountId", first);
    insert(
        "Attachment",
        "Name",
        "a.txt",
        "Body",
        "aGVsbG8=",
        "ParentId",
        insert("Contact", "LastName", "Ada", "AccountId", second));
    shell.write("job.yaml", TEMPLATE);
  }

  @Test
  void movesFamiliesOutAndChosenOnesBackWithTheirLinks() {
    List<String> before = picture();
    assertThat(shell.run("archive prod --name old --confirm prod").refusal())
        .contains("must say which rows");
    assertThat(shell.run("run job.yaml").refusal()).contains("--confirm prod");
    assertThat(picture()).isEqualTo(before);

    Shell.Result archived = shell.json("run job.yaml --confirm prod").exits(0);

    assertThat(archived.count("Account", "deleted")).isEqualTo(2);
    assertThat(archived.codes("notes")).contains("storage-freed");
    assertThat(picture()).containsExactly("Current|-|-|-");
    assertThat(shell.run("undo last --confirm prod").refusal()).contains("restore");
    Stream.of(first, second).forEach(org::expire);

    shell.run("restore --from old --to prod --confirm prod --object Case").exits(0);
    assertThat(picture()).containsExactly("Current|-|-|First", "First|-|old|-", "Closed|First");
    shell.run("restore --from old --to prod --confirm prod").exits(0);
    assertThat(picture()).isEqualTo(before);

    shell.run("run job.yaml --confirm prod").exits(0);
    assertThat(shell.run("snapshots").out()).contains("old 2");
    assertThat(shell.run("snapshots remove", "old 2").refusal()).contains("--only-copies");
    shell.run("snapshots remove --only-copies", "old 2").exits(0);
    assertThat(shell.run("snapshots").out()).doesNotContain("old 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"FAMILY_GREW", "FAMILY_CHANGED"})
  void oneRowThatTheSetLacksSparesItsFamily(String code) {
    var done = new AtomicBoolean();
    Progress meddling =
        (activity, rows, total) -> {
          if (activity.startsWith("Verifying")
              && lines("SELECT Id FROM Account").size() == 3
              && !done.getAndSet(true)) {
            if (code.equals("FAMILY_GREW")) {
              insert("Task", "Subject", "New", "WhatId", first);
            } else {
              org.update(lines("SELECT Id FROM Case").get(0), Map.of("Subject", "Reopened"));
            }
          }
        };
    try (Sandpiper sandpiper = shell.open()) {
      Run run =
          sandpiper
              .runs()
              .run(RunRequest.of(folder.resolve("job.yaml")), new Consent("prod", false), meddling);
      assertThat(sandpiper.runs().records().causes(run.id()))
          .extracting(Cause::code)
          .containsOnly(code);
    }

    assertThat(lines("SELECT Name FROM Account")).containsExactly("Current", "First");
    assertThat(org.count("Case")).isEqualTo(1);
  }

  @Test
  void aFileGoesWithTheLastRecordThatUsesIt() {
    Stream.of("own", "shared")
        .forEach(
            name ->
                insert(
                    "ContentVersion",
                    "Title",
                    name,
                    "PathOnClient",
                    name + ".txt",
                    "VersionData",
                    "aGVsbG8=",
                    "FirstPublishLocationId",
                    first));
    insert(
        "ContentDocumentLink",
        "ContentDocumentId",
        lines("SELECT Id FROM ContentDocument WHERE Title = 'shared'").get(0),
        "LinkedEntityId",
        current,
        "ShareType",
        "V");

    shell.write("job.yaml", TEMPLATE + "hardDelete: true\n");
    shell.run("run job.yaml --confirm prod").exits(0);
    assertThat(lines("SELECT Title FROM ContentDocument")).containsExactly("shared");

    shell.run("restore --from old --to prod --confirm prod --object Account").exits(0);
    assertThat(lines("SELECT Title, ContentSize FROM ContentVersion"))
        .containsExactly("own|5", "shared|5");
    String restored = lines("SELECT Id FROM Account WHERE Name = 'First'").get(0);
    assertThat(
            lines(
                "SELECT ContentDocument.Title FROM ContentDocumentLink WHERE LinkedEntityId = '"
                    + restored
                    + "'"))
        .containsExactly("own", "shared");
  }

  @Test
  void isRefusedToAUserWhoCannotSeeAllRows() {
    org.revoke("ViewAllData");
    assertThat(shell.run("run job.yaml --confirm prod").refusal()).contains("View All Data");
    assertThat(org.count("Account")).isEqualTo(3);
  }
}
