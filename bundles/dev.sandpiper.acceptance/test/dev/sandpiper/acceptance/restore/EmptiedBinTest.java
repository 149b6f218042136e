package dev.sandpiper.acceptance.restore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A query shows rows that were emptied from the recycle bin just as it shows those still there. */
class EmptiedBinTest extends Production {
  @BeforeEach
  void deleteTwoFamiliesAndEmptyOne() {
    List<String> accounts =
        Stream.of("Binned", "Emptied").map(name -> insert("Account", "Name", name)).toList();
    for (String account : accounts) {
      insert(
          "Task",
          "Subject",
          "Call",
          "WhoId",
          insert("Contact", "LastName", "Lee", "AccountId", account));
    }
    insert("Account", "Name", "Branch", "ParentId", accounts.get(1));
    backUp();
    accounts.forEach(org::delete);
    org.emptyRecycleBin(accounts.get(1));
  }

  @Test
  void thePlanSaysWhatTheRunThenDoes() {
    Shell.Result plan = shell.json(RESTORE + " --plan");
    assertThat(actions(plan))
        .contains(
            "undelete Account 1",
            "undelete Contact 1",
            "undelete Task 1",
            "recreate Account 1",
            "recreate Contact 1",
            "recreate Task 1");
    assertThat(plan.codes("notes")).contains("new-ids");

    shell.run(RESTORE).exits(0);
    shell.run("report last --out report.html").exits(0);
    assertThat(folder.resolve("report.html"))
        .content()
        .containsPattern("<td>Account</td>(<td[^>]*>1</td>){4}(<td[^>]*>0</td>){2}\n");
  }

  @Test
  void aDiffTellsTheBinnedFromTheEmptiedAndThenFromTheRestored() {
    assertThat(differences("--object Account,Task"))
        .containsExactlyInAnyOrder(
            "Binned deleted true",
            "Call deleted true",
            "Emptied deleted false",
            "Call deleted false",
            "Branch changed false");

    shell.run(RESTORE).exits(0);
    assertThat(differences("--object Account,Task"))
        .containsExactlyInAnyOrder("Emptied restored false", "Call restored false");
    assertThat(differences("--find empt")).containsExactly("Emptied restored false");
  }

  private List<String> differences(String options) {
    List<String> rows = new ArrayList<>();
    shell
        .json("diff --from monday --to prod " + options)
        .exits(0)
        .json()
        .get("rows")
        .forEach(
            row ->
                rows.add(
                    row.get("name").asText()
                        + " "
                        + row.get("change").asText()
                        + " "
                        + row.get("inRecycleBin")));
    return rows;
  }
}
