package dev.sandpiper.ui.tests;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sandpiper.engine.environment.PracticeRequest;
import dev.sandpiper.model.Progress;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.workspace.project.YamlFile;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

@ExtendWith(InWindow.class)
class InPlaceTest {
  private static final String ORG = "refreshed";
  private static final String MAIL_IS_OFF =
      "E-mail is off: Setup > Deliverability shows No access or System email only";

  @RegisterExtension final TemplateFixture fixture = new TemplateFixture();
  private final Driver window = fixture.window;

  @BeforeEach
  void refreshASandbox() {
    fixture.sandpiper.practice().create(PracticeRequest.sandbox(ORG), Progress.NONE);
    try (PracticeOrg org = fixture.sandpiper.practice().open(ORG)) {
      org.insert(
          "Contact",
          Map.of(
              "FirstName",
              "Rosalind",
              "LastName",
              "Featherstone",
              "Email",
              "rosalind@harbourmail.org"));
      org.insert("Task", Map.of("Subject", "Call Rosalind Featherstone"));
    }
    fixture.announce();
  }

  @AfterEach
  void removeIt() {
    fixture.sandpiper.environments().remove(ORG);
  }

  @Test
  void aTunedMaskLeaksAndTheDefaultsMendIt() {
    YamlFile file = fixture.open("Mask UAT", "kind: mask\nto: " + ORG + "\n");
    window.click("In Place");
    window.select("Task |");
    window.click("Mask this object");
    window.select("Contact |");
    window.type("Condition", "Email != null");
    window.type("Range minutes", "60");
    window.see("Left out");
    window.screenshots("in-place");
    String saved = fixture.save(file);
    assertTrue(
        saved.contains("Task")
            && saved.contains("where: Email != null")
            && saved.contains("rangeMinutes: 60"),
        saved);

    window.click("Run...");
    window.see("These users stay unmasked");
    window.type("Name of the target", ORG);
    assertFalse(window.enabled("Run"));
    window.click(MAIL_IS_OFF);
    window.screenshots("in-place-review");
    window.click("Run");
    window.click("See why");
    window.select("Task.Subject");
    window.screenshots("in-place-leak");

    window.rightClick(ORG, "Mask in Place...");
    window.see("This user may see and edit every row");
    window.see("Preview and Adjust...");
    window.type("Name of the target", ORG);
    window.click(MAIL_IS_OFF);
    window.click("Run");
    window.see("found no leak");
    window.screenshots("in-place-monitor");

    window.rightClick(ORG, "Scan for Leaks");
    window.see("deliverable e-mail addresses, and found no leak");
    window.screenshots("scan");
  }

  @Test
  void aDeleteAsksForItsCount() {
    fixture.open("Tidy", "kind: delete\nfrom: " + ORG + "\nselect: [{object: Task}]\n");
    window.see("Task");
    window.screenshots("delete-editor");
    window.click("Run...");
    window.see("will be deleted");
    assertFalse(window.enabled("Run"));
    window.type("Rows to delete", "1");
    window.screenshots("delete-review");
    window.click("Run");
    window.see("1 deleted");
  }
}
