package dev.sandpiper.acceptance.select;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.practice.PracticeOrg;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WholeObjectsTest extends AtTheShell {
  private static final int ACCOUNTS = 20_000;

  @Test
  void aLargeQueryForAllRowsIsStreamedUnlessItsRowsMayBringOthers() {
    create("prod --production");
    shell.write("in/Account.csv", "Name\n" + "Bulk\n".repeat(ACCOUNTS - 1));
    shell.write("t.yaml", "{kind: load, from: ./in, to: prod, verify: false}");
    shell.run("run t.yaml --confirm prod").exits(0);
    String account;
    String lead;
    try (PracticeOrg prod = shell.org("prod")) {

      account = prod.insert("Account", Map.of("Name", "Parent"));
      prod.insert("Contact", Map.of("LastName", "Lee", "AccountId", account));
      lead = prod.insert("Lead", Map.of("LastName", "Moss", "Company", "Other"));
      prod.insert("Task", Map.of("Subject", "Call", "WhoId", lead));
    }
    String template =
        "{kind: copy, from: prod, to: ./out, scan: false, exclude: [Account.*], select: {object: [%s]}}";

    shell.write("t.yaml", template.formatted("Account, Contact"));
    Shell.Result whole = shell.json("run t.yaml").exits(0);
    assertThat(whole.json().get("objects")).hasSize(2);
    assertThat(whole.count("Account", "inserted")).isEqualTo(ACCOUNTS);
    assertThat(whole.count("Contact", "inserted")).isEqualTo(1);
    assertThat(shell.run("why t.yaml " + account).exits(0).out())
        .contains("the query for all rows");
    shell.run("why t.yaml " + lead).exits(1);

    shell.write("t.yaml", template.formatted("Account, Task"));
    Shell.Result walked = shell.json("run t.yaml").exits(0);
    assertThat(walked.count("Lead", "inserted")).isEqualTo(1);
    assertThat(whole.json().get("apiCalls").asLong())
        .isLessThan(walked.json().get("apiCalls").asLong());
  }
}
