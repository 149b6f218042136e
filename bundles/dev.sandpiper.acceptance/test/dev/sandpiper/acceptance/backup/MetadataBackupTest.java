package dev.sandpiper.acceptance.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.acceptance.GuardedOrg;
import dev.sandpiper.practice.PracticeOrg;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetadataBackupTest extends AtTheShell {
  @BeforeEach
  void backUpProduction() {
    create("prod --production --schema", GuardedOrg.write(shell));
    shell.run("backup prod --name monday --metadata").exits(0);
  }

  @Test
  void aChangedComponentShowsAsTextAndIsPutBack() {
    assertThat(differing("prod")).isEmpty();
    try (PracticeOrg org = shell.org("prod")) {
      org.install(
          List.of(
              shell
                  .write("later/flows/Describe.flow-meta.xml", GuardedOrg.flow("broken"))
                  .getParent()
                  .getParent()));
    }
    assertThat(shell.run("metadata diff --from monday --to prod").exits(0).out())
        .contains("Flow:Describe: changed")
        .containsPattern("- +<stringValue>flow")
        .containsPattern("\\+ +<stringValue>broken");
    String restore = "metadata restore --from monday --to prod --component flow:describe";
    assertThat(shell.run(restore).refusal()).contains("--confirm prod");
    shell.run(restore + " --plan").exits(0);
    assertThat(differing("prod")).containsExactly("Flow:Describe");
    assertThat(shell.run(restore + " --confirm prod").exits(1).out()).contains("inactive version");
    assertThat(shell.run("metadata diff --from monday --to prod").out())
        .contains("Draft")
        .doesNotContain("broken");
  }

  @Test
  void aRestoreHasAReportAndAnUndoThatSparesLaterEdits() {
    layOut("Required", "Main", "Short");
    shell.run("backup prod --name tuesday --metadata").exits(0);
    layOut("Edit", "Main", "Short");
    shell.run("backup prod --name wednesday --metadata").exits(0);

    assertThat(
            shell
                .json(
                    "metadata restore --from tuesday --to prod --confirm prod --component Layout:Account-Main --component Layout:Account-Short")
                .exits(0)
                .count("Layout", "updated"))
        .isEqualTo(2);
    shell.run("report last --out report.html").exits(0);
    assertThat(folder.resolve("report.html"))
        .content()
        .contains("Account-Main", "snapshot tuesday");
    layOut("Readonly", "Short");

    assertThat(shell.run("undo last").refusal()).contains("--confirm prod");
    assertThat(shell.run("undo last --confirm prod").exits(1).out()).contains("EDITED_SINCE");
    assertThat(shell.run("metadata diff --from wednesday --to prod").out())
        .contains("Layout:Account-Short: changed", "Readonly", "differ: 1.");
  }

  @Test
  void componentsGoToAnotherOrgAllOrNone() {
    create("other --production");
    String restore =
        "metadata restore --from monday --to other --confirm other --component CustomObject:Permit__c --component ValidationRule:Account.Needs_Phone";
    assertThat(shell.run(restore).refusal()).contains("--other-org");
    assertThat(
            shell
                .run(restore + " --other-org --component CustomField:Bypass__c.Triggers__c")
                .refusal())
        .contains("dry deploy");
    assertThat(differing("other")).contains("CustomObject:Permit__c");
    shell.run(restore + " --other-org").exits(0);
    assertThat(shell.json(restore + " --other-org").exits(0).total("selected")).isZero();
    assertThat(shell.run("undo 2 --confirm other").exits(1).out()).contains("NOT_REMOVED");
    assertThat(differing("other"))
        .contains("CustomField:Account.Zone__c")
        .doesNotContain(
            "CustomObject:Permit__c",
            "CustomField:Permit__c.Holder__c",
            "ValidationRule:Account.Needs_Phone");
  }

  @Test
  void anOrgThatWithholdsItsMetadataStillGivesItsRows() {
    try (PracticeOrg org = shell.org("prod")) {
      org.permitMetadata(false);
    }
    assertThat(shell.json("backup prod --name tuesday --metadata").exits(1).codes("findings"))
        .containsExactly("metadata-not-kept");
    assertThat(shell.run("metadata diff --from monday --to tuesday").refusal())
        .contains("keeps no metadata");
  }

  private void layOut(String behaviour, String... layouts) {
    for (String layout : layouts) {
      shell.write(
          behaviour + "/layouts/Account-" + layout + ".layout",
          "<Layout><layoutSections><layoutColumns><layoutItems><behavior>"
              + behaviour
              + "</behavior><field>Phone</field></layoutItems></layoutColumns></layoutSections></Layout>");
    }
    try (PracticeOrg org = shell.org("prod")) {
      org.install(List.of(folder.resolve(behaviour)));
    }
  }

  private List<String> differing(String org) {
    return shell
        .json("metadata diff --from monday --to " + org)
        .exits(0)
        .json()
        .findValuesAsText("component");
  }
}
