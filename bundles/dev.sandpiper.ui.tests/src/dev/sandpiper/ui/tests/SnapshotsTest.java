package dev.sandpiper.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.practice.PracticeOrg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(InWindow.class)
class SnapshotsTest {
  private final Driver window = new Driver();

  @Test
  void anOrgIsBackedUpBrowsedComparedAndPurged(@TempDir Path source) throws IOException {
    Sandpiper sandpiper = Workspaces.withProduction(window, "Backups");
    try (PracticeOrg org = sandpiper.practice().open("live")) {
      List<String> accounts =
          Stream.of("Alder", "Birch", "Cedar", "Damson")
              .map(
                  name -> org.insert("Account", Map.of("Name", name + " Ltd", "Phone", "555 0101")))
              .toList();
      accounts.forEach(
          account -> org.insert("Contact", Map.of("LastName", "Lee", "AccountId", account)));
      org.install(List.of(layout(source, "Required")));
      backUp("monday");
      org.install(List.of(layout(source, "Edit")));
      org.delete(accounts.get(3));
      org.update(accounts.get(0), Map.of("Phone", "0", "Site", "North"));
      org.update(accounts.get(1), Map.of("Phone", "0"));
      org.insert("Lead", Map.of("LastName", "Moss", "Company", "Elm"));
    }
    backUp("tuesday");

    window.open("monday | ");
    window.see("Cedar Ltd");
    window.screenshots("snapshot");
    window.click("SOQL");
    window.type("Query", "SELECT LastName, Account.Name FROM Contact");
    window.click("Ask");
    window.see("Lee | Birch Ltd");
    window.screenshot("snapshot-soql");
    window.click("Search");
    window.type("Look for", "ALDER");
    window.click("Find");
    window.see("Account | Alder Ltd | Name");
    window.screenshot("snapshot-search");
    window.open("Account | Alder Ltd | Name");
    window.see("Phone | 555 0101");
    window.screenshot("record");
    window.click("Children (2)");
    window.select("Contact.AccountId");
    window.screenshot("record-children");
    window.click("History");
    window.see("Phone | 555 0101 | 0");
    window.screenshot("record-history");

    window.rightClick("monday | ", "Compare...");
    window.see("Nothing is written to either side.");
    window.screenshot("compare");
    window.click("Compare");
    window.see("2 changed");
    window.select("Alder Ltd | Changed");
    window.see("Phone | 555 0101 | 0");
    window.screenshots("diff");
    window.choose("Field", "Account.Site");
    window.see("1 changed");
    window.seeNo("Birch Ltd | Changed");

    window.rightClick("monday | ", "Compare...");
    window.see("Nothing is written to either side.");
    window.choose("What", "Metadata");
    window.click("Compare");
    window.see("<behavior>Edit</behavior>");
    window.screenshot("metadata");
    window.click("Restore Selected...");
    window.type("Name of the target", "live");
    window.screenshot("metadata-restore");
    window.click("Only Deploy Dry");
    window.see("The dry deploy of 1 component passed.");
    window.click("Deploy");
    window.see("No component differs.");
    window.click("Report or Undo");
    window.click("Undo...");
    window.see("Up to 1 component");
    window.type("Name of the target", "live");
    window.click("Undo");
    window.see("Undo run 3: Restore metadata of monday to live | Succeeded");

    window.menu("File", "Real Data on This Laptop");
    window.see("snapshot | tuesday");
    window.screenshots("real-data");
    window.click("Remove All...");
    window.click("Remove");
    window.see("This workspace holds no real data.");
    assertEquals(List.of(), sandpiper.snapshots().catalogue().all());
  }

  @Test
  void anExportOpensAsASnapshot(@TempDir Path downloads) throws IOException {
    Path part = Files.createDirectories(downloads.resolve("WE_00D000000000001EAA_1"));
    Files.writeString(part.resolve("Account.csv"), "Id,Name\n001000000000001AAA,Alder Ltd\n");
    Files.writeString(
        part.resolve("Attachment.csv"),
        "Id,Name,ParentId\n00P000000000001EAA,a.txt,001000000000001AAA\n");
    Workspaces.fresh(window, "Exports");
    window.click("Open a Data Export");
    window.type("Export", downloads.toString());
    window.type("Name", "last week");
    window.screenshot("open-export");
    window.click("Open");
    window.see("Alder Ltd");
    window.see("The export lacks the files of some Attachment rows");
    window.screenshot("export");
  }

  private static Path layout(Path source, String behaviour) throws IOException {
    Files.writeString(
        Files.createDirectories(source.resolve("layouts")).resolve("Account-Main.layout"),
        "<Layout><layoutSections><layoutColumns><layoutItems><behavior>"
            + behaviour
            + "</behavior><field>Phone</field></layoutItems></layoutColumns></layoutSections></Layout>");
    return source;
  }

  private void backUp(String name) {
    window.click("Back Up");
    window.type("Name", name);
    window.click("Keep metadata: objects, fields, layouts, rules and flows");
    window.screenshot("back-up");
    window.click("Review...");
    window.see("A new snapshot on this laptop");
    window.screenshot("review-backup");
    window.click("Run");
    window.see(name + " | ");
    window.seeNo("unfinished");
  }
}
