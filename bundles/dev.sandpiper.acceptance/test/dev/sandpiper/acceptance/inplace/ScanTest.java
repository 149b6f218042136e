package dev.sandpiper.acceptance.inplace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ScanTest extends InSandbox {
  @Test
  void deliverableAddressesAreFoundWithoutARun() {
    create("uat");
    String contact = insert("Contact", ROSALIND);
    insert("Lead", Map.of("LastName", "Safe", "Company", "Works", "Email", "safe@works.example"));

    Shell.Result scan = shell.json("scan uat").exits(1);

    assertThat(leaks(scan)).containsExactly("Contact.Email");
    assertThat(scan.out()).contains(contact).doesNotContain(EMAIL);
  }

  @Test
  void aFakeThatIsSomebodysRealNameIsNoLeakButTheRealOneIs() {
    create("uat");
    insert("Contact", ROSALIND);
    shell.run(MASK).exits(0);
    Map<String, String> fake =
        shell.query("uat", "SELECT FirstName, LastName, Name FROM Contact").get(0);
    insert("Contact", Map.of("FirstName", fake.get("FirstName"), "LastName", fake.get("LastName")));
    shell.run(MASK).exits(0);

    insert("Task", Map.of("Subject", "Call " + fake.get("Name")));

    assertThat(leaks(shell.json("scan uat").exits(1))).containsExactly("Task.Subject");
  }

  @Test
  void aPurgeForgetsTheHashesButNotWhatIsExcused() {
    create("uat");
    insert("Contact", ROSALIND);
    insert("Case", Map.of("SuppliedEmail", "desk@harbourmail.co.uk"));
    inOrg(org -> org.delete(org.insert("Contact", Map.of("LastName", "Gone", "Email", EMAIL))));
    maskWith("masks: {Case.SuppliedEmail: keep}").exits(0);

    shell.run("purge uat").exits(0);

    Shell.Result scan = shell.json("scan uat").exits(0);
    assertThat(scan.codes("notes")).contains("real-value-purged", "real-value-kept");
    assertThat(scan.out()).contains("for 0 known originals");
    assertThat(shell.json("purge").json().get("holdings")).isEmpty();
  }

  @Test
  void rowsOfAHardDeleteAreNoLeak() {
    create("uat");
    insert("Contact", ROSALIND);
    shell.run("delete uat --object Contact --hard --count 1").exits(0);

    assertThat(shell.json("scan uat").exits(0).codes("notes")).contains("real-value-purged");
  }

  @Test
  void aCopyIsScannedAndAKeptFieldIsOnlyListed() {
    create("uat");
    create("dev");
    insert("Contact", ROSALIND);
    insert("Product2", Map.of("Name", "Anchor", "Description", "Ask Rosalind Featherstone."));

    assertThat(leaks(shell.json("copy --from uat --to dev").exits(1)))
        .containsExactly("Product2.Description");
    assertThat(leaks(shell.json("copy --from uat --to ./out").exits(1)))
        .containsExactly("Product2.Description");

    shell.write("kept.yaml", "kind: copy\nfrom: uat\nto: dev\nmasks: {Product2.Description: keep}");
    shell.run("run kept.yaml").exits(0);
    assertThat(shell.json("scan dev").exits(0).codes("notes")).contains("real-value-kept");
    shell.write("fast.yaml", "kind: copy\nfrom: uat\nto: ./fast\nscan: false");
    assertThat(shell.json("run fast.yaml").exits(0).codes("notes")).doesNotContain("scanned");
  }
}
