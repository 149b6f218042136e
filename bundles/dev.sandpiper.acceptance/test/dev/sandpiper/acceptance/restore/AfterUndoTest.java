package dev.sandpiper.acceptance.restore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.model.Progress;
import java.util.List;
import org.junit.jupiter.api.Test;

class AfterUndoTest extends Production {
  @Test
  void childrenThatAnUndoDeletedFirstComeBackWithTheirParent() {
    String account = insert("Account", "Name", "Alder");
    insert("Contact", "LastName", "Lee", "AccountId", account);
    backUp();
    List<String> before = picture();
    org.delete(account);
    shell.run(RESTORE + " --object Account").exits(0);

    Progress pausingAfterContacts =
        (activity, done, total) -> {
          if (activity.equals("Undoing Contact")) {
            nextSecond();
          }
        };
    try (Sandpiper sandpiper = shell.open()) {
      sandpiper.runs().undo(2, new Consent("prod", false), pausingAfterContacts, id -> {});
    }
    assertThat(picture()).isEmpty();

    shell.run(RESTORE + " --object Account").exits(0);
    assertThat(picture()).isEqualTo(before);
  }
}
