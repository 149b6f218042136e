package dev.sandpiper.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sandpiper.engine.environment.PracticeRequest;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.Progress;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.ui.launch.RunLauncher;
import dev.sandpiper.workspace.project.YamlFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(InWindow.class)
class AutomationTest {
  @RegisterExtension final TemplateFixture fixture = new TemplateFixture();
  private final Driver window = fixture.window;

  @Test
  void automationIsChosenConfirmedAndPutBackFromTheHub(@TempDir Path files) throws IOException {
    Path source = Files.createDirectory(files.resolve("source"));
    Path rows = Files.createDirectory(files.resolve("rows"));
    Files.writeString(
        source.resolve("Stamp.trigger"), "trigger Stamp on Account (before insert) {}");
    Files.writeString(
        source.resolve("acme__Sync.trigger"), "trigger Sync on Account (after insert) {}");
    Files.writeString(
        source.resolve("Welcome.flow"),
        "<Flow><processType>AutoLaunchedFlow</processType><status>Active</status></Flow>");
    Files.writeString(
        source.resolve("Account.object"),
        "<CustomObject><fields><fullName>Code__c</fullName><type>Text</type><length>9</length><unique>true</unique></fields></CustomObject>");
    Files.writeString(rows.resolve("Account.csv"), "Id,Name,Code__c\n1,One,A\n2,Two,A\n");
    fixture
        .sandpiper
        .practice()
        .create(
            new PracticeRequest(
                "guarded", PracticeRequest.Role.SANDBOX, List.of(source), null, Set.of(), 0),
            Progress.NONE);
    YamlFile file = fixture.open("Guarded", "kind: load\nfrom: " + rows + "\nto: guarded\n");

    window.click("Automation");
    window.click("Unique fields");
    window.click("Add Step After...");
    window.type("Apex", "Rollups.recalculate();");
    window.screenshots("step");
    window.click("Use Step");
    window.see("1. Run Apex: Rollups.recalculate();");
    window.screenshots("template-automation");
    String saved = fixture.save(file);
    assertTrue(saved.contains("unique-fields") && saved.contains("Rollups.recalculate();"), saved);

    window.later(
        () ->
            window
                .service(RunLauncher.class)
                .launch(window.window(), progress -> RunRequest.of(file.path())));
    window.see("Run Apex: Rollups.recalculate();");
    window.see("Steps (1)");
    window.screenshots("review-steps");
    window.click("Automation (3 off, 1 on)");
    window.see("Stays on. It belongs to a managed package.");
    window.screenshots("review-automation");
    window.click("Run");
    window.see("2 inserted");

    window.open("guarded, SANDBOX");
    window.see("Automation is still off in guarded: Unique field Account.Code__c.");
    window.click("Automation");
    window.see("Version 1");
    window.screenshots("hub-automation-finding");
    window.click("Switch Off...");
    window.screenshots("switch-off");
    window.click("Switch Off");
    window.see("Stamp | switched off");
    window.screenshots("hub-automation");
    window.rightClick("Stamp | switched off", "Switch On");
    window.see("Stamp | on");

    try (PracticeOrg org = fixture.sandpiper.practice().open("guarded")) {
      org.delete(org.query("SELECT Id FROM Account").get(0).get("Id"));
    }
    window.click("Switch On Again");
    window.seeNo("Automation is still off");
    window.click("Switch All On");
    window.seeNo("switched off");
    assertEquals(List.of(), fixture.sandpiper.automation().status("guarded").held());
  }
}
