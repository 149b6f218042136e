package dev.sandpiper.acceptance.hostile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.acceptance.Shell;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Input that is built to fill memory or time is refused by its limit, and nothing is written. */
class OversizeTest extends AtTheShell {
  private static final String COPY = "kind: copy\nfrom: ./in\nto: ./out\n";
  private static final String BOMB = "x".repeat(25_000_000);

  @AfterEach
  void nothingWasWritten() {
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void aHugeCellOrName() {
    shell.write("csv/Account.csv", "Name,Site\nOxbow," + BOMB + BOMB + "\n");
    shell.write("named/Account.csv", "Name," + "x".repeat(3_000_000) + "\nOxbow,North\n");
    shell.write("tree/a.json", "{\"records\": [{\"Name\": \"" + BOMB + "\"}]}");

    assertThat(copy("csv")).contains("Account.csv, line 2", "column 2", "limit of 40,000,000");
    assertThat(copy("named")).contains("Account.csv, line 1", "header");
    assertThat(copy("tree")).contains("a.json", "limit of 20,000,000");
  }

  @Test
  void aTextThatNoFieldCouldHoldFailsOnlyItsRow() {
    shell.write(
        "in/Account.csv", "Name,Description\nOxbow," + "word ".repeat(300_000) + "\nTarn,short\n");

    Shell.Result result = shell.json("copy --from ./in --to ./rest").exits(1);

    assertThat(result.out()).contains("line 2, column Description", "limit of 1,000,000");
    assertThat(shell.csv("rest/Account.csv")).hasSize(1);
  }

  @Test
  void deepYamlAndAliasesThatMultiply() {
    assertThat(run("select: " + "[".repeat(100_000))).contains("line 4", "limit of 30 levels");
    assertThat(run(aliases("x", "[*%1$s, *%1$s, *%1$s, *%1$s]")))
        .contains("limit of 200,000 values");
    assertThat(run(aliases("x", "[[[*%s]]]"))).contains("limit of 30 levels");
    assertThat(run(aliases("x".repeat(500_000), "[*%s]"))).contains("aliases written out", "2 MB");
    assertThat(run("#".repeat(3_000_000))).contains("limit of 2 MB");
    assertThat(run("? " + "k".repeat(1_000_000) + "\n: 1"))
        .contains("Unknown key", "nearest")
        .hasSizeLessThan(3_000);
  }

  @Test
  void aLongParameterThatIsNamedManyTimes() {
    String condition = "Name IN (" + "$$n,".repeat(20_000) + "$$n)";

    assertThat(
            run(
                "params: {n: "
                    + "x".repeat(1_000_000)
                    + "}\nselect: [{object: Account, where: '"
                    + condition
                    + "'}]"))
        .contains("limit of 100,000 characters");
  }

  @Test
  void aZipBombAsFilesAnExportOrAWorkbook() throws IOException {
    zip("files.zip", Map.of("Account.csv", BOMB));
    zip("WE_00D000000000001EAA_1.ZIP", Map.of("Account.csv", BOMB));
    zip("Account.xlsx", Map.of("xl/sharedStrings.xml", BOMB));

    assertThat(
            List.of(
                copy("files.zip"),
                copy("WE_00D000000000001EAA_1.ZIP"),
                copy("Account.xlsx"),
                shell.run("snapshots add ./WE_00D000000000001EAA_1.ZIP --name weekly").refusal()))
        .allMatch(message -> message.contains("more than 200 times its size"));
    assertThat(shell.json("snapshots").out()).doesNotContain("weekly");
  }

  @Test
  void anXmlEntityInAWorkbookOrInMetadata() throws IOException {
    String doctype =
        "<!DOCTYPE a [<!ENTITY e SYSTEM \""
            + shell.write("own.txt", "Quillfeather").toUri()
            + "\">]>";
    zip(
        "Account.xlsx",
        Map.of(
            "[Content_Types].xml", "<Types/>",
            "xl/workbook.xml",
                "<workbook xmlns:r='http://schemas.openxmlformats.org/officeDocument/2006/relationships'><sheets><sheet name='A' sheetId='1' r:id='r'/></sheets></workbook>",
            "xl/_rels/workbook.xml.rels",
                "<Relationships><Relationship Id='r' Target='s.xml'/></Relationships>",
            "xl/s.xml",
                doctype
                    + "<worksheet><sheetData><row r='1'><c r='A1' t='inlineStr'><is><t>&e;</t></is></c></row></sheetData></worksheet>"));
    shell.write(
        "app/objects/Site__c.object", doctype + "<CustomObject><label>&e;</label></CustomObject>");

    assertThat(copy("Account.xlsx")).contains("XML entities");
    assertThat(shell.run("practice create dev --schema app").refusal())
        .contains("Site__c.object, line 1", "DOCTYPE");
    assertThat(shell.workspace().resolve("data")).isEmptyDirectory();
    assertThat(Shell.holding(shell.workspace(), List.of("Quillfeather"))).isEmpty();
  }

  /** Twenty anchors, each of which is built of the one before. */
  private static String aliases(String first, String next) {
    return "a0: &a0 "
        + first
        + "\n"
        + IntStream.range(1, 20)
            .mapToObj(i -> "a%1$s: &a%1$s %2$s\n".formatted(i, next.formatted("a" + (i - 1))))
            .collect(Collectors.joining());
  }

  private String run(String settings) {
    shell.write("in/Account.csv", "Name\nOxbow\n");
    return shell.run("run", shell.write("t.yaml", COPY + settings)).refusal();
  }

  private String copy(String from) {
    return shell.run("copy --to ./out --from ./" + from).refusal();
  }

  private void zip(String name, Map<String, String> entries) throws IOException {
    try (var zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
      for (Map.Entry<String, String> entry : entries.entrySet()) {
        zip.putNextEntry(new ZipEntry(entry.getKey()));
        zip.write(entry.getValue().getBytes(StandardCharsets.UTF_8));
      }
    }
  }
}
