package dev.sandpiper.acceptance.copy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.acceptance.Shell;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that no schema describes, copied to a folder. */
class UnknownObjectsTest extends AtTheShell {
  @Test
  void aFolderGetsNumbersWithTheZerosThatTheirFilesGaveThem() {
    shell.write(
        "in/Opportunity.csv", "Name,Amount,Extra\nA,1.10,1.10\nB,20.00,2.0\nC,\"$1,200.50\",3\n");
    shell.write("in/gauges.csv", "version\n1.10\n");
    shell.write(
        "tree/gauges.json",
        """
        {"records": [{"attributes": {"type": "Gauge__c", "referenceId": "G1"}, "Version__c": 1.10}]}""");
    shell.write(
        "again.yaml",
        "kind: copy\nfrom: ./out\nto: ./again\nselect: [{object: Opportunity, where: 'Amount IN (1.1, 20)'}]\n");

    shell.run("copy --from ./in --to ./out").exits(0);
    shell.run("copy --from ./tree --to ./flat").exits(0);
    shell.run("run again.yaml").exits(0);

    assertThat(shell.csv("out/Opportunity.csv"))
        .map(row -> row.get("Amount") + " " + row.get("Extra"))
        .containsExactly("1.10 1.10", "20.00 2.0", "1200.5 3");
    assertThat(shell.csv("again/Opportunity.csv"))
        .map(row -> row.get("Amount"))
        .containsExactly("1.10", "20.00");
    assertThat(shell.csv("out/gauges.csv").get(0)).containsEntry("version", "1.10");
    assertThat(shell.csv("flat/Gauge__c.csv").get(0)).containsEntry("Version__c", "1.10");
  }

  @ParameterizedTest
  @CsvSource({
    "P-1001, P-1002",
    "zelda@quarry.example, yann@quarry.example",
    "40012345678, 40012345679",
    "a01000000000001, a01000000000002",
    "0015g00000ABCdeAAA, 0015g00000ABCdfAAA",
    "1, 2"
  })
  void aColumnOfOtherRowsKeysStillPointsAtThem(String first, String second) {
    shell.write("in/patients.csv", "Id,weight\n%s,70.5\n%s,81.5\n".formatted(first, second));
    shell.write("in/visits.csv", "who,cost\n%s,1.50\n%s,2.50\n,3.50\n".formatted(second, first));

    shell.run("copy --from ./in --to ./out").exits(0);

    List<Map<String, String>> patients = shell.csv("out/patients.csv");
    assertThat(shell.csv("out/visits.csv"))
        .extracting(visit -> visit.get("who"))
        .containsExactly(patients.get(1).get("Id"), patients.get(0).get("Id"), "");
    assertThat(Shell.holding(folder.resolve("out"), List.of("quarry", "4001234567"))).isEmpty();
  }

  @Test
  void whatOnlyLooksLikeAnIdAPicklistValueOrACatalogueIsMasked() {
    shell.write(
        "in/members.csv",
        "Id,login\nquillfeather990,bramblewood2001\n378282246310005,bramblewood2002\n0015g00000ABCdeAAA,\n003A,\n0041791234567,\n");
    shell.write("in/products.csv", "Name,Bought by\nLamp,Thistlewaite\n");
    shell.write("in/Account.csv", "Name,Type\nAcme,zelda@quarry.example\n");

    shell.run("copy --from ./in --to ./out").exits(0);

    assertThat(
            Shell.holding(
                folder.resolve("out"),
                List.of(
                    "quillfeather",
                    "bramblewood",
                    "378282246",
                    "41791234",
                    "Thistlewaite",
                    "quarry")))
        .isEmpty();
    assertThat(shell.csv("out/Product2.csv").get(0)).containsEntry("Name", "Lamp");
    assertThat(shell.csv("out/members.csv"))
        .extracting(row -> row.get("Id"))
        .contains("0015g00000ABCdeAAA", "003A");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Zebulon,Quarrington/Ysolde,Thistlewaite",
        "Zebulon Quarrington,Customer/Ysolde Thistlewaite,Customer",
        "Zebulon Quarrington,Mobile/Ysolde Thistlewaite,Fax/Quill Bramble,Mobile",
        "Quarrington,42,true/Thistlewaite,37,false",
        "Aaron Quarrington,Harbour Street/Ysolde Thistlewaite,Mill Lane",
        "zebulon,quarrington/ysolde,thistlewaite",
        "Zebulon,Quarrington"
      })
  void aFirstRowOfDataDoesNotPassAsTheHeader(String rows) {
    shell.write("in/Account.csv", "Name\nAcme\n");
    shell.write("in/guests.csv", rows.replace('/', '\n'));

    assertThat(shell.run("copy --from ./in --to ./out").refusal())
        .contains("first row of the guests file", "a header is never masked")
        .doesNotContainIgnoringCase("Quarrington");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Vorname,Lieblingstier/Ysolde,Hund",
        "Guest,Table number/Ysolde,Rose",
        "Gast,Gewicht/Ysolde,61.5",
        "gast,tier/Ysolde,Hund",
        "Gast__c,Tier__c/Ysolde,Hund",
        "Name,2023,2024/Ysolde,5,7"
      })
  void aHeaderShowsByItsWordsOrByItsValues(String rows) {
    shell.write("in/guests.csv", rows.replace('/', '\n'));

    shell.run("copy --from ./in --to ./out").exits(0);
    assertThat(Shell.holding(folder.resolve("out"), List.of("Ysolde"))).isEmpty();
  }

  @Test
  void aRuleForOneColumnVouchesForAHeaderOfUnusualWords() {
    shell.write("in/guests.csv", "Gast,Tier\nYsolde,Hund\n");
    shell.write("copy.yaml", "kind: copy\nfrom: ./in\nto: ./out\nmasks: {guests.Gast: default}");

    shell.run("run copy.yaml").exits(0);
    assertThat(shell.csv("out/guests.csv").get(0))
        .containsKeys("Gast", "Tier")
        .doesNotContainValue("Ysolde");
  }

  @Test
  void aFilesPicklistKeepsOnlyItsOwnValuesEvenIfAnOrgRestrictsIt() {
    shell.write("in/Event.csv", "Type,ShowAs\nCall,Busy\nSee Quarrington,Ask Quarrington\n");

    shell.run("copy --from ./in --to ./out").exits(0);
    assertThat(shell.csv("out/Event.csv").get(0))
        .containsEntry("Type", "Call")
        .containsEntry("ShowAs", "Busy");
    assertThat(Shell.holding(folder.resolve("out"), List.of("Quarrington"))).isEmpty();
  }

  @Test
  void aPersonalValueThatEqualsAKeyIsStillFaked() {
    shell.write("in/rooms.csv", "Id,floor\n44,1\n");
    shell.write("in/people.csv", "Id,email,age\nann@quarry.example,ann@quarry.example,44\n");

    shell.run("copy --from ./in --to ./out").exits(0);

    Map<String, String> person = shell.csv("out/people.csv").get(0);
    assertThat(person.get("email")).contains("@example.");
    assertThat(person.get("age")).isNotEqualTo("44");
  }
}
