package dev.sandpiper.acceptance.select;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.acceptance.OutsideOrg;
import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.engine.select.Sizes;
import dev.sandpiper.model.Progress;
import dev.sandpiper.practice.PracticeLimits;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.practice.PracticeSettings;
import dev.sandpiper.practice.ServerSettings;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrgSelectionTest extends AtTheShell {
  private static final String TEMPLATE =
      "kind: copy\nfrom: prod\nto: dev\nselect: {object: Account, limit: %d, children: 2}\n";

  @Test
  void aRunLoadsWhatWasEstimatedEvenIfTheSourceHasChanged() {
    create("prod --production --generate 300");
    create("dev");
    shell.write("t.yaml", TEMPLATE.formatted(3) + "stage: {folder: stages, lookupBatch: 10}");
    JsonNode estimate = shell.json("estimate t.yaml").exits(0).json();
    try (PracticeOrg prod = shell.org("prod")) {
      prod.query("SELECT Id FROM Account")
          .forEach(
              account ->
                  prod.insert(
                      "Contact", Map.of("LastName", "Late", "AccountId", account.get("Id"))));
    }

    Shell.Result run = shell.json("run t.yaml").exits(0);

    assertThat(run.codes("notes")).contains("stage-kept");
    assertThat(estimate.get("objects"))
        .hasSizeGreaterThan(3)
        .allSatisfy(
            object -> {
              String name = object.get("name").asText();
              assertThat(run.count(name, "inserted") + run.count(name, "unchanged"))
                  .as(name)
                  .isEqualTo(object.get("selected").asLong());
            });
    assertThat(Shell.holding(folder.resolve("stages"), List.of("SQLite"))).isEmpty();
    Shell.Result again = shell.json("estimate t.yaml").exits(0);
    long late = again.count("Contact", "selected") - run.count("Contact", "selected");
    assertThat(again.json().at("/data/adding").asLong()).isPositive().isEqualTo(late * 2048);
    assertThat(shell.json("reset t.yaml").json().get("removed").asBoolean()).isTrue();

    shell.run("estimate t.yaml").exits(0);
    shell.write("t.yaml", TEMPLATE.formatted(4) + "stage: {folder: stages}");
    Shell.Result changed = shell.json("run t.yaml").exits(0);
    assertThat(changed.codes("notes")).doesNotContain("stage-kept");
    assertThat(changed.count("Account", "selected")).isGreaterThanOrEqualTo(4);
  }

  @Test
  void aRowThatIsLeftOutSaysWhy() {
    create("prod --production");
    try (PracticeOrg prod = shell.org("prod")) {
      String first = prod.insert("Account", Map.of("Name", "A", "Industry", "Energy"));
      String second = prod.insert("Account", Map.of("Name", "B", "Industry", "Energy"));
      String bank = prod.insert("Account", Map.of("Name", "C", "Industry", "Banking"));
      String contact = prod.insert("Contact", Map.of("LastName", "Lee", "AccountId", first));
      String lead = prod.insert("Lead", Map.of("LastName", "Moss", "Company", "D"));
      shell.write(
          "t.yaml",
          "kind: copy\nfrom: prod\nto: ./out\nexclude: [Lead]\nselect: {object: Account, where: Industry = 'Energy', order: Name, limit: 1}");
      Map.of(
              second,
              "beyond the limit of 1",
              bank,
              "not matched by the query Industry = 'Energy'",
              contact,
              "beyond the children chosen",
              lead,
              "of an object that is left out")
          .forEach(
              (id, why) -> assertThat(shell.run("why t.yaml " + id).exits(1).out()).contains(why));
    }
  }

  @Test
  void aPracticeDeveloperSandboxHasItsStorage() {
    create("dev --developer");
    assertThat(shell.run("org test dev").exits(0).out()).containsPattern("Data, MB +0 +200");
    assertThat(shell.run("practice create both --developer --production").refusal())
        .contains("--production or --developer");
  }

  @Test
  void whatDevelopersChangedIsToldBeforeTheNextCopyWrites() {
    create("prod --production");
    create("dev");
    try (PracticeOrg prod = shell.org("prod");
        PracticeOrg dev = shell.org("dev")) {
      Stream.of("A", "B", "C").forEach(name -> prod.insert("Account", Map.of("Name", name)));
      shell.write("t.yaml", "kind: copy\nfrom: prod\nto: dev\n");
      shell.run("run t.yaml").exits(0);
      assertThat(shell.json("estimate t.yaml").exits(0).out()).doesNotContain("since-last-copy");
      List<String> ids =
          dev.query("SELECT Id FROM Account").stream().map(row -> row.get("Id")).toList();
      dev.update(ids.get(0), Map.of("Site", "Mine"));
      dev.delete(ids.get(1));
      dev.insert("Account", Map.of("Name", "A developer's own"));

      assertThat(shell.run("estimate t.yaml").out())
          .contains(
              "edited in the target since the last copy: 1 (" + ids.get(0),
              "deleted in the target since the last copy: 1 (" + ids.get(1));
      assertThat(dev.count("Account")).isEqualTo(3);
    }
  }

  @Test
  void anOverflowIsRefusedWithACommandThatFits() {
    create("prod --production --generate 900");
    var small =
        PracticeSettings.sandbox("small")
            .withLimits(new PracticeLimits(100_000, 2 << 20, 1 << 20, 1_000));
    try (var target = new OutsideOrg(folder, shell, small, ServerSettings.DEFAULT)) {
      assertThat(shell.run("copy --from prod --to small").refusal())
          .contains("sandpiper copy --from prod --to small --budget fit");
      assertThat(target.org().count("Account")).isZero();

      Shell.Result fitted = shell.json("copy --from prod --to small --budget fit").exits(0);

      long kilobytes = 0;
      for (String object : fitted.json().get("objects").findValuesAsText("name")) {
        kilobytes += Sizes.least(object).dataBytes() / 1024 * fitted.count(object, "inserted");
      }
      assertThat(kilobytes).isBetween(600L, 1024L);
    }
  }

  @Test
  void rowsThatAKeyMatchesNeedNoRoom() {
    var small =
        PracticeSettings.sandbox("small")
            .withLimits(new PracticeLimits(100_000, 2 << 20, 1 << 20, 1_000));
    try (var target = new OutsideOrg(folder, shell, small, ServerSettings.DEFAULT)) {
      String accounts =
          IntStream.range(0, 600)
              .mapToObj(i -> "Firm " + i)
              .collect(Collectors.joining("\n", "Name\n", "\n"));
      shell.write("in/Account.csv", accounts);
      accounts
          .lines()
          .skip(1)
          .forEach(name -> target.org().insert("Account", Map.of("Name", name)));
      assertThat(shell.run("load --from ./in --to small").refusal()).contains("data storage");
      shell.write("t.yaml", "{kind: load, from: ./in, to: small, match: {Account: [Name]}}");

      assertThat(shell.json("run t.yaml").exits(0).total("inserted")).isZero();
      assertThat(target.org().count("Account")).isEqualTo(600);
    }
  }

  @Test
  void aStageOutlivesErrorsUnlessItIsAlwaysDropped() {
    create("dev");
    shell.write("in/Contact.csv", "FirstName,LastName\nAda,\n");
    for (String drop : List.of("always", "when-clean")) {
      shell.write(
          "t.yaml",
          "{kind: load, from: ./in, to: dev, stage: {folder: stages, drop: " + drop + "}}");
      shell.run("run t.yaml").exits(1);
      assertThat(Shell.holding(folder.resolve("stages"), List.of("SQLite")))
          .hasSize(drop.equals("always") ? 0 : 1);
    }
  }

  @Test
  void theCallsFollowTheSliceAndNotTheOrg() {
    create("prod --production --generate 300");
    String copy = "copy --from prod --to ./out --object Account --children 2 --where";
    String some =
        shell.query("prod", "SELECT Id FROM Account LIMIT 3").stream()
            .map(row -> "'" + row.get("Id") + "'")
            .collect(Collectors.joining(",", "Id IN (", ")"));
    Shell.Result before = shell.json(copy, some).exits(0);
    try (PracticeOrg prod = shell.org("prod")) {
      prod.generate(12_000, Progress.NONE);
    }

    Shell.Result after = shell.json(copy, some).exits(0);

    assertThat(after.total("selected")).isEqualTo(before.total("selected"));
    assertThat(after.json().get("apiCalls").asLong())
        .isLessThanOrEqualTo(before.json().get("apiCalls").asLong() + 10);
  }

  @Test
  void anotherSelectionOfAFileWithoutIdsOverwritesNothing() {
    create("dev");
    shell.write("in/Account.csv", "Name\nOxbow\nFernhill\nLarkspur\n");
    String load = "load --from ./in --to dev --object Account --where";
    shell.run(load, "Name = 'Fernhill'").exits(0);
    shell.run(load, "Name = 'Larkspur'").exits(0);

    assertThat(shell.json("load --from ./in --to dev").exits(0).total("inserted")).isEqualTo(1);
    assertThat(shell.lines("dev", "SELECT Name FROM Account"))
        .containsExactly("Fernhill", "Larkspur", "Oxbow");
  }
}
