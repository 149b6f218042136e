package dev.sandpiper.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.practice.PracticeOrg;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(InWindow.class)
class RestoreTest {
  private final Driver window = new Driver();

  @Test
  void tickedRowsAreRestoredAndArchivedOnesComeBack() {
    Sandpiper sandpiper = Workspaces.withProduction(window, "Restores");
    try (PracticeOrg org = sandpiper.practice().open("live")) {
      List<String> accounts =
          Stream.of("Alder", "Birch", "Cedar", "Damson")
              .map(
                  name -> org.insert("Account", Map.of("Name", name + " Ltd", "Phone", "555 0101")))
              .toList();
      accounts.forEach(
          account -> org.insert("Contact", Map.of("LastName", "Lee", "AccountId", account)));
      window.click("Back Up");
      window.type("Name", "monday");
      window.click("Review...");
      window.see("A new snapshot on this laptop");
      window.click("Run");
      window.see("monday | ");
      window.seeNo("unfinished");
      org.delete(accounts.get(3));
      accounts.subList(0, 3).forEach(account -> org.update(account, Map.of("Phone", "0")));

      window.rightClick("monday | ", "Compare...");
      window.see("Nothing is written to either side.");
      window.click("Compare");
      window.see("3 changed");
      window.click("Tick All");
      window.see("Restore 6 Ticked...");
      window.rightClick("Cedar Ltd | Changed", "Tick or Untick");
      window.screenshots("diff-ticked");
      window.click("Restore 5 Ticked...");
      window.see("Conflict: 2 values");
      window.select("Conflict | Account");
      window.see("Alder Ltd | Phone | 0 | 555 0101");
      window.screenshots("restore-plan");
      window.click("Overwrite All");
      window.see("Revert: 2 values");
      window.click("Change...");
      window.see("As chosen before, of Account");
      window.click("Show the Plan");
      window.see("Conflict: 2 values");
      window.click("Overwrite All");
      window.see("Revert: 2 values");
      run("Restore...", "review-restore", "Restore monday to live");
      assertEquals(3, org.query("SELECT Id FROM Account WHERE Phone = '555 0101'").size());
      assertEquals(4, org.count("Contact"));

      window.click("Archive");
      window.type("Object", "Account");
      window.type("Condition", "Name = 'Alder Ltd'");
      window.type("Archive set", "dormant");
      window.screenshot("archive");
      run("Review...", "review-archive", "Archive live to dormant");
      assertEquals(3, org.count("Contact"));

      window.rightClick("dormant | archive set", "Restore...");
      window.screenshot("restore");
      window.click("Show the Plan");
      window.see("Undelete | Account | 1");
      window.click("Who Deleted What");
      window.screenshot("restore-deleted");
      run("Restore...", "review-restore", "Restore dormant to live");
      assertEquals(4, org.count("Contact"));
    }

    window.click("New Template...");
    window.type("Name", "Phones");
    window.choose("Kind", "archive");
    window.screenshot("new-archive");
    window.choose("Kind", "restore");
    window.choose("Source", "monday");
    window.choose("Target", "live");
    window.click("Create");
    window.see("writes only what the target lacks");
    window.click("Damage");
    window.type("Old values of", "Phone, Site");
    window.screenshot("restore-template");
    window.menu("File", "Save");
    window.click("Run...");
    window.see("Nothing tells the damage from a later edit");
    window.screenshot("review-restore-template");
    window.click("See Every Row");
    window.see("Cedar Ltd | Phone | 0 | 555 0101");
  }

  private void run(String button, String picture, String title) {
    window.click(button);
    window.type("Name of the target", "live");
    window.screenshot(picture);
    window.click("Run");
    window.see(title + " | Succeeded");
  }
}
