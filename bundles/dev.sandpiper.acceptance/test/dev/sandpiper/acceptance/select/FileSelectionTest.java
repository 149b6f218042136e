package dev.sandpiper.acceptance.select;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.Family;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.format.SelectSection;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Selecting from files into a folder, which needs no org. */
class FileSelectionTest extends AtTheShell {
  private int copies;

  @BeforeEach
  void writeFiles() {
    shell.write(
        "in/Account.csv",
        """
        Id,Name,NumberOfEmployees,CreatedDate,Fax
        A1,Apple,10,1991-10-03T23:59:59Z,1
        A2,Microsoft,9,1991-10-04T00:00:00Z,2
        A3,O'Hara,,1991-10-02T12:00:00Z,3
        """);
    shell.write("in/Campaign.csv", "Id,Name\nM1,Spring\n");
    shell.write(
        "in/Opportunity.csv",
        """
        Id,Name,StageName,CloseDate,Amount,AccountId,CampaignId
        O1,First,Prospecting,2030-01-01,5,A1,M1
        O2,Second,Prospecting,2030-01-01,7,A2,M1
        """);
  }

  @Test
  void aSubsetStaysASubset() {
    String template = "select: {object: Account, ids: [A1], children: all}";
    assertThat(copied(template)).containsExactly("A1", "M1", "O1");
    assertThat(shell.json("preview t.yaml").exits(0).json().get("objects").findValuesAsText("name"))
        .contains("Account", "Opportunity", "Campaign");
    assertThat(shell.run("preview t.yaml --json").out()).doesNotContain("Microsoft", "Second");
    assertThat(shell.json("why t.yaml M1").exits(0).json().findValuesAsText("id"))
        .containsExactly("M1", "O1", "A1");
    assertThat(shell.run("why t.yaml O2").exits(1).out())
        .contains(
            "no query names its object",
            "its AccountId, not selected either",
            "its CampaignId, selected only as a parent");
    assertThat(shell.run("why t.yaml nobody").exits(1).out()).contains("no such row");
    assertThat(copied(template + "\ndiscoverChildren: Campaign"))
        .containsExactly("A1", "A2", "M1", "O1", "O2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      CreatedDate = $$p           | ('1991-10-03')                   | A1
      CreatedDate > $$p           | 1991-10-03                       | A2
      CreatedDate <= $$p          | '1991-10-03'                     | A1 A3
      CreatedDate NOT IN $$p      | 1991-10-03, 1991-10-04           | A3
      Name IN $$p                 | ('apple' , 'Microsoft')          | A1 A2
      WHERE Name IN ('Apple',$$P) | O'Hara                           | A1 A3
      NumberOfEmployees < $$p     | 10                               | A2
      Name LIKE '%$$p%'           | 'h                               | A3
      Name = $$p                  | x' OR Name != 'y                 |
      Fax = '2' AND $$p           | Name = 'Apple' OR Fax IN ('1','2') | A2
      """)
  void aParameterIsAValueAListOrACondition(String where, String value, String ids) {
    shell.write("p.txt", "\uFEFF# Today's\r\n\r\n $$p = " + value + "\r\n");
    assertThat(
            String.join(
                " ",
                copied(
                    "paramsFile: p.txt\nselect:\n- object: account\n  where: \"" + where + "\"")))
        .isEqualTo(ids == null ? "" : ids);
  }

  @Test
  void filtersAndSubQueriesNarrow() {
    assertThat(
            copied(
                """
        skipParents: Opportunity.CampaignId
        select:
        - object: Account
          filters:
          - {field: NumberOfEmployees, operator: at-least, value: $$least}
          - {field: Name, operator: is-not-blank}
          children:
          - {relationship: Opportunities, where: Amount > 6}
        """,
                "--param",
                "least=9"))
        .containsExactly("A1", "A2", "O2");
    assertThat(shell.csv("out1/Opportunity.csv").get(0))
        .containsEntry("CampaignId", "")
        .containsEntry("AccountId", "A2");
    assertThat(shell.json("runs last").codes("notes")).contains("parent-left-out");
  }

  @Test
  void excludedObjectsAndFieldsStayBehind() {
    assertThat(copied("exclude: [campaign, '*.Fax']"))
        .containsExactly("A1", "A2", "A3", "O1", "O2");
    assertThat(shell.csv("out1/Account.csv").get(0)).doesNotContainKey("Fax");
    assertThat(shell.csv("out1/Opportunity.csv").get(0)).containsEntry("CampaignId", "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      select: {object: Account, where: Name = = 'x'}             | column 8
      select: {object: Account, where: WHERE}                    | condition on Account
      select: {object: Account, where: ''}                       | where is empty
      select: {object: Account, ids: []}                         | ids is empty
      select:                                                    | select is empty
      select: {object: Account, where: Industry = null}          | No such column 'Industry'
      select: {object: Account, where: Name = $$who}             | $$who has no value
      select: {object: Acount}                                   | Did you mean Account?
      select: {object: Account, children: [Oportunities]}        | Did you mean Opportunities?
      select: {object: Account, filters: {field: Name}}          | takes one value
      select: {object: Account, ids: A1}, exclude: Account       | it has picked rows
      exclude: Opportunity.StageName                             | is required
      exclude: Account.Faks                                      | Did you mean Fax?
      budget: fit                                                | Give a size
      budget: 150                                                | such as 150 MB
      """)
  void aFaultIsRefusedAndNeverWidensTheSelection(String keys, String message) {
    shell.write("t.yaml", "{kind: copy, from: ./in, to: ./out, " + keys + " }");
    assertThat(shell.run("run t.yaml").refusal()).contains(message);
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aStandardPriceComesWithACustomOne() {
    shell.write("in/Pricebook2.csv", "Id,Name,IsStandard\nB1,Base,true\nB2,Trade,false\n");
    shell.write("in/Product2.csv", "Id,Name\nP1,Pump\nP2,Pipe\n");
    shell.write(
        "in/PricebookEntry.csv",
        "Id,Pricebook2Id,Product2Id,UnitPrice\nE1,B1,P1,5\nE2,B2,P1,4\nE3,B1,P2,9\n");
    assertThat(copied("select: {object: Pricebook2, ids: B2, children: 1}"))
        .containsExactly("B1", "B2", "E1", "E2", "P1");
    shell.write("t.yaml", "{kind: copy, from: ./in, to: ./out, exclude: Product2}");
    assertThat(shell.run("run t.yaml").refusal())
        .contains("required lookup PricebookEntry.Product2Id");
  }

  @Test
  void neitherATestedColumnNorAFilesOwnKeyReachesTheDisk() {
    shell.write(
        "own/Account.csv",
        "Id,Name\nzelda@quarry.example,Quillfeather\nyann@quarry.example,Bramblewood\n");
    shell.write(
        "own/Contact.csv",
        "LastName,AccountId\nThistlewaite,zelda@quarry.example\nMarchbanks,yann@quarry.example\n");
    shell.write(
        "t.yaml",
        "{kind: copy, from: ./own, to: ./out, select: {object: Contact, where: Account.Name LIKE 'Q%'}}");

    assertThat(shell.json("estimate t.yaml").exits(0).total("selected")).isEqualTo(2);
    assertThat(
            Shell.holding(
                shell.workspace(),
                List.of("quarry", "Quillfeather", "Bramblewood", "Thistlewaite")))
        .isEmpty();
  }

  @Test
  void aStandardNameThatTheFilesLackCanBeExcludedButASlipCannot() {
    assertThat(copied("exclude: [Task, Contact.Birthdate, Account.Phone, Opportunity]"))
        .containsExactly("A1", "A2", "A3", "M1");
    shell.write("t.yaml", "{kind: copy, from: ./in, to: ./out, exclude: [Account.Faxx]}");
    assertThat(shell.run("run t.yaml").refusal()).contains("Faxx");
  }

  @Test
  void aFaultyConditionOfACommandNamesNoLineOfATemplate() {
    assertThat(shell.run("copy --from ./in --to ./out --object Account --where Name=").refusal())
        .startsWith("sandpiper: The condition on Account");
  }

  @Test
  void aSavedCommandRunsAgainFromAnotherFolder() {
    shell.write("templates/keep", "");
    String copy =
        "copy --from ./in --to ./out --object Account --limit 1 --children 1 --save templates/one.yaml --where";
    assertThat(shell.json(copy, "Name != 'Apple'").exits(0).total("inserted")).isEqualTo(3);
    assertThat(shell.json("run templates/one.yaml").exits(0).total("inserted")).isEqualTo(3);
    assertThat(shell.run(copy, "Fax = '1'").refusal()).contains("new file");
    assertThat(shell.run("copy --from ./in --to ./out --limit 1").refusal()).contains("--object");
  }

  @Test
  void aPlansCommandSaysAQueryWholeOrNotAtAll() {
    Path file =
        shell.write(
            "t.yaml", "kind: copy\nfrom: ./in\nto: ./out\nselect: {object: Account, ids: A1}");
    try (Sandpiper sandpiper = shell.open()) {
      Function<Root, String> command =
          root ->
              sandpiper
                  .runs()
                  .plan(
                      RunRequest.of(file).edited(SelectSection.SELECT.set(List.of(root))),
                      Progress.NONE)
                  .command();
      assertThat(command.apply(Root.picks("Account", List.of("A2"), Family.NONE)))
          .doesNotContain("--object");
      assertThat(
              command.apply(Root.query("Account", Criteria.ALL, Optional.of(2), Family.levels(1))))
          .contains("--object Account --limit 2 --children 1");
    }
  }

  /** The keys of all the rows that a template with these keys writes. */
  private List<String> copied(String keys, Object... options) {
    String out = "out" + ++copies;
    shell.write("t.yaml", "kind: copy\nfrom: ./in\nto: ./" + out + "\n" + keys + "\n");
    return shell
        .json("run t.yaml", options)
        .exits(0)
        .json()
        .get("objects")
        .findValuesAsText("name")
        .stream()
        .flatMap(object -> shell.csv(out + "/" + object + ".csv").stream())
        .map(row -> row.get("Id"))
        .sorted()
        .toList();
  }
}
