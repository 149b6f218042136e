package dev.sandpiper.acceptance.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.practice.PracticeOrg;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImportTest extends Migrating {
  @BeforeEach
  void createSandbox() {
    createTarget("dev");
  }

  @Test
  void anSfdmuFolderKeepsItsMappingsAndKeys() {
    shell.write(
        "in/export.json",
        """
        {"objects": [{"query": "SELECT all FROM Site__c", "operation": "Upsert", "externalId": "Number__c", "useValuesMapping": true,
          "useFieldMapping": true, "fieldMapping": [{"targetObject": "Account"}, {"sourceField": "Number__c", "targetField": "Legacy__c"}]}]}""");
    shell.write("in/FieldMapping.csv", "ObjectName,FieldName,Target\nSite__c,Level__c,Tier__c\n");
    shell.write(
        "in/ValueMapping.csv",
        "ObjectName,FieldName,RawValue,Value\nSite__c,Level__c,1,Gold\nSite__c,Level__c,,Silver\nSite__c,Name,/ limited$/,!\n");
    shell.write("in/Site__c.csv", "Name,Number__c,Level__c\nOxbow Limited,N1,1\nTarn,N2,#N/A\n");
    try (PracticeOrg dev = shell.org("dev")) {
      dev.insert("Account", Map.of("Name", "Old", "Legacy__c", "N1"));
    }

    assertThat(shell.json("load --from ./in --to dev").exits(0).count("Account", "updated"))
        .isEqualTo(1);
    assertThat(lines("SELECT Legacy__c, Name, Tier__c FROM Account"))
        .containsExactly("N1|Oxbow!|Gold", "N2|Tarn|Silver");
  }

  @ParameterizedTest
  @CsvSource({"Readonly, Old", "Update, Oxbow"})
  void anSfdmuFolderWritesNoMoreThanItsOperationAllows(String operation, String name) {
    shell.write(
        "in/export.json",
        """
        {"objects": [{"query": "SELECT all FROM Account", "operation": "%s", "externalId": "Legacy__c"},
          {"query": "SELECT all FROM Contact", "operation": "Insert"}]}"""
            .formatted(operation));
    shell.write("in/Account.csv", "Id,Name,Legacy__c\nA1,Oxbow,N1\nA2,Tarn,N2\n");
    shell.write("in/Contact.csv", "LastName,AccountId\nArden,A1\n");
    try (PracticeOrg dev = shell.org("dev")) {
      dev.insert("Account", Map.of("Name", "Old", "Legacy__c", "N1"));
    }

    assertThat(shell.json("load --from ./in --to dev").exits(1).codes("errors"))
        .containsExactly("NOT_IN_TARGET");
    assertThat(lines("SELECT Name FROM Account")).containsExactly(name);
    assertThat(lines("SELECT Account.Name FROM Contact")).containsExactly(name);
  }

  @Test
  void anSfdmuJobBetweenOrgsKeepsItsRowsFieldsAndMasks() throws IOException {
    createTarget("src");
    try (PracticeOrg src = shell.org("src")) {
      src.insert(
          "Account",
          Map.of(
              "Name",
              "Oxbow",
              "Rating",
              "Hot",
              "Phone",
              "415 867 5309",
              "Site",
              "North",
              "Fax",
              "1"));
      src.insert("Account", Map.of("Name", "Tarn", "Rating", "Cold"));
    }
    shell.write(
        "export.json",
        """
        {"orgs": [{"name": "src", "accessToken": "00D!sesame"}], "allOrNone": true, "objects": [
          {"query": "SELECT Id, Name, Phone, Site, CreatedDate FROM Account WHERE Rating = 'Hot' LIMIT 5", "operation": "Upsert", "externalId": "Name",
           "deleteOldData": true, "updateWithMockData": true,
           "mockFields": [{"name": "Phone", "pattern": "phone", "excludedRegex": "^*"}, {"name": "Site", "pattern": "c_seq_number('S',1,1)"}]}]}""");

    Shell.Result imported =
        shell.json("import export.json --out job.yaml --from src --to dev").exits(1);
    assertThat(imported.json().get("findings").findValuesAsText("subject"))
        .contains(
            "allOrNone",
            "Account.deleteOldData",
            "Account.mockFields Phone",
            "Account.mockFields Site",
            "orgs[0].accessToken");
    String text = Files.readString(folder.resolve("job.yaml"));
    assertThat(text + imported.out()).contains("kind: copy").doesNotContain("sesame");
    assertThat(shell.run("run job.yaml").refusal()).contains("choose-a-mask");
    shell.run("import export.json --out job.yaml --from src").refusal();

    shell.write("job.yaml", text.replace("choose-a-mask", "nullify"));
    assertThat(shell.json("run job.yaml").exits(0).total("inserted")).isEqualTo(1);
    assertThat(lines("SELECT Site, Fax, Phone FROM Account"))
        .singleElement()
        .asString()
        .startsWith("-|-|")
        .doesNotContain("5309")
        .doesNotEndWith("-");
  }

  @Test
  void theObjectsThatAreNoMastersComeAsChildren() throws IOException {
    createTarget("src");
    try (PracticeOrg src = shell.org("src")) {
      for (String name : List.of("Oxbow", "Tarn")) {
        String account = src.insert("Account", Map.of("Name", name));
        src.insert("Contact", Map.of("LastName", "Gone", "AccountId", account));
        String contact =
            src.insert("Contact", Map.of("LastName", "Of " + name, "AccountId", account));
        src.insert("Case", Map.of("Subject", "At " + name, "ContactId", contact));
      }
    }
    shell.write(
        "export.json",
        """
        {"objects": [{"query": "SELECT Name FROM Account WHERE Name = 'Oxbow'", "operation": "Insert"},
          {"query": "SELECT Subject, ContactId FROM Case", "operation": "Insert", "master": false},
          {"query": "SELECT all FROM Contact WHERE LastName != 'Gone'", "operation": "Insert", "master": false},
          {"query": "SELECT LastName, Company FROM Lead", "operation": "Insert", "master": false}]}""");

    assertThat(
            shell
                .json("import export.json --out job.yaml --from src")
                .exits(1)
                .json()
                .get("findings")
                .findValuesAsText("subject"))
        .containsExactly("Lead.master");
    assertThat(shell.run("run job.yaml").refusal()).contains("The key to is missing");
    shell.write(
        "job.yaml",
        Files.readString(folder.resolve("job.yaml")).replaceFirst("(?m)^to:.*", "to: dev"));
    assertThat(shell.json("run job.yaml").exits(0).total("inserted")).isEqualTo(3);
    assertThat(lines("SELECT Subject, Contact.LastName FROM Case"))
        .containsExactly("At Oxbow|Of Oxbow");
  }

  @Test
  void aDataLoaderMappingLoadsItsFile() {
    shell.write(
        "firms.csv",
        "Company Name,TEL,NOTES,A,B,PARENT_NO,No\nOxbow,555,x,one,two,,N1\nTarn,,y,three,four,N1,N2\n");
    shell.write(
        "map.sdl",
        "Company\\ Name=Name\nTEL=Phone, Fax\nNOTES=\n\"Gold\"=Tier__c\nA,B=Description\nNo=Legacy__c\nPARENT_NO=Parent\\:Account-Legacy__c\n");
    assertThat(shell.run("import map.sdl --out job.yaml").refusal()).contains("--object");

    shell.run("import map.sdl --out job.yaml --from firms.csv --object Account --to dev").exits(0);
    shell.run("run job.yaml").exits(0);
    assertThat(lines("SELECT Name, Phone, Fax, Tier__c, Description, Parent.Name FROM Account"))
        .containsExactly("Oxbow|555|555|Gold|one, two|-", "Tarn|-|-|Gold|three, four|Oxbow");
  }
}
