package dev.sandpiper.acceptance.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.acceptance.OtherMachine;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.practice.PracticeServer;
import dev.sandpiper.practice.ServerSettings;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Values go into an org and out again unchanged, whatever machine they pass through. */
class ExactValuesTest extends AtTheShell {
  private static final String OUT = "kind: copy\nto: ./%s\nfrom: %s\nmasks: {'*.*': keep}\n";

  @ParameterizedTest
  @CsvSource({
    "Pacific/Auckland, de, ISO-8859-1",
    "UTC, en, windows-1252",
    "America/Los_Angeles, de, US-ASCII"
  })
  void datesNumbersAndLettersDoNotDependOnZoneLocaleOrEncoding(
      String zone, String language, String encoding) throws IOException, InterruptedException {
    shell.write(
        "schema/objects/Contact.object",
        """
        <CustomObject xmlns="http://soap.sforce.com/2006/04/metadata">
          <fields><fullName>Seen__c</fullName><label>Seen</label><type>DateTime</type></fields>
          <fields><fullName>Size__c</fullName><label>Size</label><type>Number</type><precision>18</precision><scale>4</scale></fields>
        </CustomObject>""");
    create("dev --schema schema");
    shell.write(
        "in/Contact.csv",
        """
        LastName,Birthdate,Seen__c,Size__c
        Zoë Łąkowa,1990-03-01,2024-03-31T02:30:00+09:00,25000000
        森 みどり,2024-02-29,,42000000000017
        Tern 🐦,2024-03-10,,0.0001
        """);
    Files.writeString(
        folder.resolve("in/Lead.csv"),
        "LastName,Company\nRenée Moss,Oxbow\n",
        Charset.forName("windows-1252"));
    shell.write("more/Opportunity.csv", "Name,Amount\nA,9007199254740993\nB,1234567890123456.78\n");
    shell.write("more/Event.csv", "Subject,StartDateTime\nA,2024-03-31T02:30:00.250+09:00\n");
    shell.write("org.yaml", OUT.formatted("out", "dev"));
    shell.write("files.yaml", OUT.formatted("copied", "./more"));

    new OtherMachine(
            folder,
            List.of(
                "-Duser.timezone=" + zone,
                "-Duser.language=" + language,
                "-Dfile.encoding=" + encoding),
            Map.of())
        .run("load --from ./in --to dev", "run org.yaml", "run files.yaml")
        .exits(0);

    assertThat(columns("out/Contact.csv", "LastName", "Birthdate", "Seen__c", "Size__c"))
        .containsExactlyInAnyOrder(
            "Zoë Łąkowa|1990-03-01|2024-03-30T17:30:00.000Z|25000000",
            "森 みどり|2024-02-29||42000000000017",
            "Tern 🐦|2024-03-10||0.0001");
    assertThat(columns("out/Lead.csv", "LastName")).containsExactly("Renée Moss");
    assertThat(columns("copied/Opportunity.csv", "Amount"))
        .containsExactly("9007199254740993", "1234567890123456.78");
    assertThat(columns("copied/Event.csv", "StartDateTime"))
        .as("an org keeps whole seconds, and a file all")
        .containsExactly("2024-03-30T17:30:00.250Z");
  }

  @Test
  void aRecordIsNotALine() {
    create("dev");
    String description = "Gate \"B\", left\n\nsee D:\\new\\notes";
    shell.write(
        "in/Case.csv",
        "Subject,Description\n1,\n2,\"" + description.replace("\"", "\"\"") + "\"\n3,\n4,\n5,\n");
    shell.write("job.yaml", "kind: load\nfrom: ./in\nto: dev\nwrite: {batchSize: 2}\n");
    try (PracticeOrg dev = shell.org("dev");
        PracticeServer server = PracticeServer.start(dev, ServerSettings.DEFAULT)) {
      assertThat(shell.json("run job.yaml").exits(0).total("inserted")).isEqualTo(5);
      assertThat(server.requests())
          .filteredOn(request -> request.soapCall().equals("create"))
          .hasSize(3);
    }

    shell.write("org.yaml", OUT.formatted("out", "dev"));
    shell.run("run org.yaml").exits(0);
    assertThat(columns("out/Case.csv", "Subject", "Description"))
        .containsExactlyInAnyOrder("1|", "2|" + description, "3|", "4|", "5|");
  }

  private List<String> columns(String file, String... names) {
    return shell.csv(file).stream()
        .map(row -> Stream.of(names).map(row::get).collect(Collectors.joining("|")))
        .toList();
  }
}
