package dev.sandpiper.acceptance.restore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.practice.PracticeOrg;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rows that Salesforce makes with others, or that need others first, come back once. */
class SpecialRowsTest extends AtTheShell {
  private static final String RESTORE = "restore --from monday --to prod --confirm prod";

  @Test
  void personAccountsPricesAndAuditFieldsAreRecreated() {
    create("prod --production --feature person-accounts,audit-fields");
    try (PracticeOrg org = shell.org("prod")) {
      String person =
          org.insert(
              "Account",
              Map.of(
                  "LastName",
                  "Brill",
                  "CreatedDate",
                  "2015-03-04T05:06:07.000Z",
                  "RecordTypeId",
                  shell
                      .lines("prod", "SELECT Id FROM RecordType WHERE IsPersonType = true")
                      .get(0)));
      org.insert(
          "Task",
          Map.of("Subject", "Call", "WhoId", shell.lines("prod", "SELECT Id FROM Contact").get(0)));
      String product = org.insert("Product2", Map.of("Name", "Pump"));
      String standard = shell.lines("prod", "SELECT Id FROM Pricebook2").get(0);
      List<String> prices =
          Stream.of(standard, org.insert("Pricebook2", Map.of("Name", "Trade")))
              .map(
                  book ->
                      org.insert(
                          "PricebookEntry",
                          Map.of("Pricebook2Id", book, "Product2Id", product, "UnitPrice", "5")))
              .toList();
      List<String> before = picture();
      shell.run("backup prod --name monday").exits(0);
      Stream.of(person, prices.get(1), prices.get(0), product).forEach(org::delete);
      Stream.of(person, product).forEach(org::expire);

      assertThat(shell.json(RESTORE).exits(0).codes("notes"))
          .doesNotContain("audit-fields-not-kept");

      assertThat(picture()).isEqualTo(before);
      assertThat(shell.json(RESTORE).exits(0).total("selected")).isZero();

      create("dev");
      shell.write("trade.txt", prices.get(1));
      assertThat(
              shell
                  .json("restore --from monday --to dev --ids trade.txt")
                  .exits(0)
                  .count("PricebookEntry", "inserted"))
          .isEqualTo(2);
    }
  }

  private List<String> picture() {
    return Stream.of(
            "SELECT Name, IsPersonAccount, CreatedDate FROM Account",
            "SELECT LastName FROM Contact",
            "SELECT Subject, Who.Name FROM Task",
            "SELECT Product2.Name, Pricebook2.Name FROM PricebookEntry")
        .flatMap(soql -> shell.lines("prod", soql).stream())
        .toList();
  }
}
