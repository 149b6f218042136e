package dev.sandpiper.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.sandpiper.engine.schedule.MailServer;
import dev.sandpiper.workspace.project.YamlFile;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

@ExtendWith(InWindow.class)
class JobsTest {
  @RegisterExtension final TemplateFixture fixture = new TemplateFixture();
  private final Driver window = fixture.window;

  @Test
  void aJobIsBuiltRunAndScheduled() {
    fixture
        .project
        .templateFolder()
        .create(
            "Cases",
            "kind: delete\nfrom: demo-dev\nselect: [{object: Case, where: Subject = 'None'}]\n");
    fixture
        .project
        .templateFolder()
        .create(
            "Clear",
            "kind: delete\nfrom: demo-dev\nselect: [{object: Lead, where: LastName = 'Nobody'}]\n");
    window.rightClick("Acme", "New Job");
    window.type("Name", "Tidy");
    window.click("Create");
    for (String file : List.of("Clear.yaml", "Cases.yaml")) {
      window.click("Add Step...");
      window.choose("Template or job", file);
      window.screenshots("job-step");
      window.click("Add");
    }
    window.select("Cases.yaml");
    window.click("Move Up");
    window.see("1 | Cases.yaml");
    window.screenshots("job-editor");

    window.click("Run...");
    window.see("Clear deletes whatever it selects in demo-dev.");
    assertFalse(window.enabled("Run"));
    window.type("Type demo-dev to confirm", "demo-dev");
    window.screenshots("job-review");
    window.click("Run");
    window.see("2 | Clear | delete | Succeeded");
    window.screenshots("job-run");

    window.rightClick("2 | Clear", "Open");
    window.see("Clear #");
    window.rightClick("Tidy", "Schedule");
    window.type("Name", "Nightly");
    window.type("Time zone", "Berlin");
    window.click("Save");
    window.see("There is no time zone");
    window.type("Time zone", "UTC");
    window.click("Save");
    window.type("Type demo-dev to confirm", "demo-dev");
    window.screenshots("schedule-form");
    window.click("Save");
    window.see("Daily at 02:00, UTC");
    YamlFile clear = fixture.project.templateFolder().find("Clear").orElseThrow();
    clear.save(clear.read().replace("Nobody", "Somebody"), clear.read());
    window.see("lapsed");
    window.screenshots("schedule-lapsed");
    window.rightClick("Nightly", "Pause");
    window.see("paused");
    window.screenshots("schedules");
    window.click("Mail Server...");
    window.click("Save");
    window.see("The mail server is a host's name");
    window.click("Cancel");
    fixture
        .sandpiper
        .mail()
        .setUp(new MailServer("localhost", 25, MailServer.Security.NONE, "", "a@example.com"), "");
    window.click("Mail Server...");
    window.screenshots("mail-server");
    window.click("Remove this server and its password");
    assertEquals(Optional.empty(), fixture.sandpiper.mail().server());
    window.rightClick("Nightly", "Delete");
    window.click("Delete");
    window.seeNo("Daily at");
    window.menu("View", "Tasks");
    assertEquals(List.of(), fixture.sandpiper.schedules().list());
  }
}
