package dev.sandpiper.acceptance.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MappingTest extends Migrating {
  private static final String MAP =
      """
      map:
        customers.csv:
          object: Account
          key: Cust No
          legacyId: Legacy__c
          fields:
            Name: Firma
            Site: {value: Imported}
            Tier__c: {column: Level, values: {A: Gold, B: Silver, "": Silver}}
            Score__c: {formula: 'VALUE(Points) / 1000'}
          ignore: [Intern]
        people:
          object: Contact
          fields:
            AccountId: Cust No
            LastName: {formula: '{Given name} & " " & Surname'}
            Phone: {column: Tel, pattern: '^0', substitution: '+44 '}
      """;

  @BeforeEach
  void writeFiles() {
    createTarget("dev");
    shell.write(
        "in/customers.csv",
        "Customer list\n\nCust No;Firma;Level;Points;Intern\nacme/Ü 001;Quillfeather;a;1234;x\n007;Fernhollow;;5;y\n");
    shell.write(
        "in/people.csv",
        "Given name,Surname,Cust No,Tel,E-Mail\nZebulon,Wrexford,acme/Ü 001,0207946,zebulon@quill.test\nIda,Moss,007,,\n");
  }

  @Test
  void legacyFilesLoadWithTheirLinksAndAreFoundAgainByTheirKeys() {
    assertThat(load(MAP).exits(0).total("inserted")).isEqualTo(4);
    assertThat(lines("SELECT Legacy__c, Name, Site, Tier__c, Score__c FROM Account"))
        .containsExactly(
            "007|Fernhollow|Imported|Silver|0.005", "acme/Ü 001|Quillfeather|Imported|Gold|1.234");
    assertThat(lines("SELECT LastName, Account.Name, Phone, Email FROM Contact"))
        .containsExactly(
            "Ida Moss|Fernhollow|-|-",
            "Zebulon Wrexford|Quillfeather|+44 207946|zebulon@quill.test");

    Shell.Result remapped = load(MAP.replace("Imported", "Moved")).exits(0);
    assertThat(remapped.count("Account", "updated")).isEqualTo(2);
    assertThat(remapped.total("inserted")).isZero();

    shell.write("in/customers.csv", "Cust No,Firma,Level,Points\n007,Fernhollow Ltd,B,5\n");
    shell.write("in/people.csv", "Given name,Surname,Cust No,Tel\nAnn,Lee,acme/Ü 001,\n");
    assertThat(load(MAP + "insertAgain: true").exits(0).count("Account", "updated")).isEqualTo(1);
    assertThat(lines("SELECT LastName, Account.Name FROM Contact"))
        .contains("Ann Lee|Quillfeather", "Ida Moss|Fernhollow Ltd");
  }

  @Test
  void aLookupFindsItsLegacyKeyInAnyLetterCaseUnlessTwoFit() {
    shell.write(
        "in/customers.csv",
        "Cust No,Firma,Level,Points\nCUST-1,One,A,1\nab,Lower,A,1\nAB,Upper,A,1\n");
    shell.write(
        "in/people.csv",
        "Given name,Surname,Cust No,Tel\nA,Loose, cust-1,\nB,Exact,AB,\nC,Torn,Ab,\n");
    assertThat(load(MAP.replace("legacyId: Legacy__c", "")).exits(1).codes("errors"))
        .contains("AMBIGUOUS_PARENT");
    assertThat(lines("SELECT LastName, Account.Name FROM Contact"))
        .containsExactly("A Loose|One", "B Exact|Upper");
  }

  @Test
  void aMaskedCopyMasksWhatTheMappingMakes() {
    shell.write("job.yaml", "kind: copy\nfrom: ./in\nto: dev\nstage: {drop: never}\n" + MAP);
    shell.run("check job.yaml").exits(0);
    assertThat(shell.json("run job.yaml").exits(0).total("inserted")).isEqualTo(4);
    assertThat(lines("SELECT Account.Tier__c FROM Contact")).containsExactly("Gold", "Silver");
    assertThat(
            Shell.holding(
                shell.workspace(),
                List.of("Quillfeather", "Fernhollow", "Zebulon", "Wrexford", "207946", "acme/")))
        .isEmpty();

    shell.write(
        "in/customers.csv",
        "Cust No,Firma,Level,Points\n007,Fernhollow,B,5\nacme/Ü 001,Quillfeather,B,1\n");
    assertThat(shell.json("run job.yaml").exits(0).total("inserted")).isZero();
  }

  @Test
  void aFaultyMappingIsRefusedWithItsLineAndAFormulaFailsOnlyItsRow() {
    assertThat(load(MAP.replace("Name: Firma", "Name: Frima")).refusal())
        .contains("line 5", "no column Frima", "Did you mean Firma?");
    assertThat(load(MAP.replace("Site:", "Stie:")).refusal()).contains("no field Account.Stie");
    assertThat(load(MAP.replace("people:", "staff:")).refusal())
        .contains("no file, worksheet or table staff");
    assertThat(load(MAP.replace("{value: Imported}", "{value: A, column: B}")).refusal())
        .contains("exactly one");
    assertThat(load(MAP.replace("VALUE(Points) /", "VALUE(Pts) /")).refusal())
        .contains("formula of Score__c");

    Shell.Result check =
        check(
                MAP.replace("VALUE(Points) / 1000", "1 / (VALUE(Points) - 5) * 0")
                    .replace("ignore: [Intern]", ""))
            .exits(1);
    assertThat(causes(check))
        .contains(
            "FORMULA_FAILED Account.Score__c [2]", "field-not-in-target Account.Intern [1,2]");
  }

  @Test
  void suggestionsAreShownAndTaken() {
    shell.write("in/customers.csv", "Customer No,Company,Zip,Tel\nK-1,Oxbow,01234,555\n");
    shell.write("in/people.csv", "Surname,Customer No,Hat size\nLee,K-1,7\n");
    template("");
    assertThat(shell.run("map job.yaml").exits(1).out())
        .contains("customers.csv → no object; suggested: Account");
    assertThat(shell.run("map job.yaml --accept").exits(1).out())
        .containsPattern("Hat size +goes nowhere");

    assertThat(shell.json("run job.yaml").exits(1).codes("findings"))
        .containsExactly("field-not-in-target");
    assertThat(
            lines(
                "SELECT LastName, Account.Name, Account.BillingPostalCode, Account.Phone FROM Contact"))
        .containsExactly("Lee|Oxbow|01234|555");
  }
}
