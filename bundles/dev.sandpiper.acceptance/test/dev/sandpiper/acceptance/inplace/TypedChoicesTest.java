package dev.sandpiper.acceptance.inplace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.practice.PracticeOrg;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Names that people have typed into picklists and campaign statuses. */
class TypedChoicesTest extends InSandbox {
  private static final String TYPED = "Met Rosalind Featherstone";

  @BeforeEach
  void plant() {
    create("uat");
    inOrg(
        org -> {
          String campaign = org.insert("Campaign", Map.of("Name", "Fair"));
          org.insert(
              "CampaignMemberStatus",
              Map.of("CampaignId", campaign, "Label", TYPED, "HasResponded", "true"));
          Map.of(TYPED, TYPED, "Web", "Sent")
              .forEach(
                  (source, status) ->
                      org.insert(
                          "CampaignMember",
                          Map.of(
                              "CampaignId",
                              campaign,
                              "Status",
                              status,
                              "ContactId",
                              org.insert(
                                  "Contact", Map.of("LastName", "Lee", "LeadSource", source)))));
        });
  }

  @Test
  void aCopyMasksThemAndEachMemberKeepsItsStatus() {
    create("dev");
    shell.run("copy --from uat --to dev").exits(0);
    shell.run("copy --from uat --to ./out").exits(0);

    assertMaskedIn("dev");
    assertThat(Shell.holding(folder.resolve("out"), List.of("Featherstone"))).isEmpty();
  }

  @Test
  void aTypedValueThatACopyOverwritesIsInNoUndoImage() {
    create("dev");
    shell.run("copy --from uat --to dev").exits(0);
    try (PracticeOrg dev = shell.org("dev")) {
      dev.query("SELECT Id FROM Contact")
          .forEach(contact -> dev.update(contact.get("Id"), Map.of("LeadSource", "Quarrington")));
    }
    shell.write("again.yaml", "kind: copy\nfrom: uat\nto: dev\neditedRows: overwrite");

    assertThat(shell.json("run again.yaml").exits(0).count("Contact", "updated")).isEqualTo(2);
    assertThat(Shell.holding(shell.workspace(), List.of("Quarrington")))
        .allMatch(file -> file.getFileName().toString().startsWith("practice-"));
  }

  @Test
  void soDoesAMaskInPlace() {
    shell.run(MASK).exits(0);

    assertMaskedIn("uat");
    assertThat(shell.json(MASK + " --full").exits(0).count("CampaignMember", "updated")).isZero();
  }

  @Test
  void membersKeepTheirStatusesWhereTheLabelsAreLeftOut() {
    maskWith("exclude: [CampaignMemberStatus]").exits(0);

    assertThat(values("uat", "Status", "CampaignMember")).containsExactlyInAnyOrder(TYPED, "Sent");
  }

  private void assertMaskedIn(String org) {
    String alias = values(org, "Status", "CampaignMember WHERE HasResponded = true").get(0);

    assertThat(alias).startsWith("Masked ");
    assertThat(values(org, "Label", "CampaignMemberStatus"))
        .containsExactlyInAnyOrder("Sent", "Responded", alias);
    assertThat(values(org, "Status", "CampaignMember")).containsExactlyInAnyOrder("Sent", alias);
    assertThat(values(org, "LeadSource", "Contact")).containsExactlyInAnyOrder("Web", alias);
  }

  private List<String> values(String org, String field, String from) {
    return shell.query(org, "SELECT " + field + " FROM " + from).stream()
        .map(row -> row.get(field))
        .toList();
  }
}
