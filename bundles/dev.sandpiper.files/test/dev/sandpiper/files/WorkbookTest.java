package dev.sandpiper.files;

import static dev.sandpiper.files.Folder.column;
import static dev.sandpiper.files.Folder.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkbookTest {
  private static final int DATE = 1;
  private static final int MOMENT = 2;
  private static final int ZIP_CODE = 3;
  private static final int PERCENT = 4;
  private static final String STYLES =
      """
      <styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy\\ hh:mm"/>
      <numFmt numFmtId="165" formatCode="00000"/></numFmts><cellXfs><xf numFmtId="0"/>
      <xf numFmtId="14"/><xf numFmtId="164"/><xf numFmtId="165"/><xf numFmtId="9"/></cellXfs></styleSheet>""";

  @TempDir Path path;

  private static String number(String stored, int style) {
    return " s=\"" + style + "\"><v>" + stored + "</v>";
  }

  /** A cell is a text, or the rest of its element if it starts with a space. */
  private static String row(int line, String... cells) {
    return IntStream.range(0, cells.length)
        .filter(i -> !cells[i].isEmpty())
        .mapToObj(
            i ->
                "<c r=\""
                    + (char) ('A' + i)
                    + line
                    + "\""
                    + (cells[i].startsWith(" ")
                        ? cells[i]
                        : " t=\"inlineStr\"><is><t>" + cells[i] + "</t></is>")
                    + "</c>")
        .collect(Collectors.joining("", "<row r=\"" + line + "\">", "</row>"));
  }

  private Folder workbook(String file, String prolog, String... namesAndRows) {
    List<String> parts = new ArrayList<>();
    StringBuilder sheets = new StringBuilder();
    StringBuilder links = new StringBuilder();
    for (int i = 0; i < namesAndRows.length; i += 2) {
      sheets.append(
          "<sheet name=\"%s\" sheetId=\"%s\" r:id=\"r%s\"/>".formatted(namesAndRows[i], i + 1, i));
      links.append("<Relationship Id=\"r%s\" Target=\"s%s.xml\"/>".formatted(i, i));
      parts.addAll(
          List.of(
              "xl/s" + i + ".xml",
              prolog
                  + "<worksheet><sheetData>"
                  + namesAndRows[i + 1]
                  + "</sheetData></worksheet>"));
    }
    parts.addAll(
        List.of(
            "[Content_Types].xml",
            "<Types><Override PartName=\"/xl/styles.xml\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml.styles+xml\"/></Types>",
            "xl/styles.xml",
            STYLES,
            "xl/workbook.xml",
            "<workbook xmlns:r=\"http://schemas.openxmlformats.org/officeDocument/2006/relationships\"><sheets>"
                + sheets
                + "</sheets></workbook>",
            "xl/_rels/workbook.xml.rels",
            "<Relationships>" + links + "</Relationships>"));
    return new Folder(path).withZip(file, parts.toArray(String[]::new));
  }

  @Test
  void readsDatesNumbersAndZerosBetweenATitleAndATotal() {
    Source source =
        workbook(
                "Opportunities.xlsx",
                "",
                "Sheet1",
                row(1, "Pipeline")
                    + row(
                        3,
                        "Name",
                        "Close Date",
                        "CreatedDate",
                        "Amount",
                        "Probability",
                        "Zip",
                        "IsPrivate")
                    + row(
                        4,
                        "007",
                        number("45323", DATE),
                        number("45323.729166666664", MOMENT),
                        number("1.234", 0),
                        number("0.56999999999999995", PERCENT),
                        number("2134", ZIP_CODE),
                        " t=\"b\"><v>1</v>")
                    + row(5, "a_x000D_b", "13/02/2024", "", "2,5")
                    + row(
                        6,
                        number("1.234567E+10", 0),
                        "",
                        "",
                        " ><f>A1</f><v>1234567890123456.78</v>",
                        " t=\"e\"><v>#N/A</v>")
                    + row(8, "Total", "", "", number("3.5", 0)))
            .open();
    assertThat(rows(source, "Opportunity"))
        .allMatch(row -> row.error() == null)
        .extracting(Row::values)
        .containsExactly(
            List.of(
                "007", "2024-02-01", "2024-02-01T17:30:00.000Z", "1.234", "57", "02134", "true"),
            Arrays.asList("a\rb", "2024-02-13", null, "2.5", null, null, null),
            Arrays.asList("12345670000", null, null, "1234567890123456.78", null, null, null));
  }

  @Test
  void linksSheetsEvenInsideAZip() throws IOException {
    Folder folder =
        workbook(
            "Legacy.xlsx",
            "",
            "Accounts",
            row(1, "Id", "Name") + row(2, number("7", 0), "Kiln"),
            "Contacts",
            row(1, "LastName", "Account Name") + row(2, "Lee", "Kiln"),
            "Empty",
            "");
    folder.withZip(
        "all.zip", Map.of("Legacy.xlsx", Files.readAllBytes(path.resolve("Legacy.xlsx"))));
    for (String name : List.of("Legacy.xlsx", "all.zip")) {
      try (Source source = folder.open(name)) {
        assertThat(column(source, "Contact", "AccountId")).containsExactly("7");
      }
    }
    assertThatThrownBy(folder.with("Account.csv", "Name\nKiln\n")::open)
        .hasMessageContaining("both hold Account");
  }

  @Test
  void theFileNamesTheSheetThatHasItsFieldsAndACoverIsNoObject() {
    Source source =
        workbook(
                "Account.xlsx",
                "",
                "Read me",
                row(1, "Exported on Monday") + row(2, "Do not share"),
                "Codes",
                row(1, "Code", "Meaning") + row(2, "1", "Gold"),
                "Data",
                row(1, "Name", "Site") + row(2, "Oxbow", "North"))
            .open();

    assertThat(source.schema().objects())
        .map(object -> object.name())
        .containsExactlyInAnyOrder("Account", "Codes");
    assertThat(column(source, "Account", "Site")).containsExactly("North");
    assertThat(source.findings())
        .anyMatch(finding -> finding.message().endsWith("not read: Read me."));
  }

  @Test
  void refusesEntitiesAndFormulasWithoutAValue() {
    String secret =
        new Folder(path).with("secret", "s3cret").path().resolve("secret").toUri().toString();
    for (String entity : List.of("\"aaaa\"", "SYSTEM \"" + secret + "\"")) {
      assertThatThrownBy(
              workbook(
                      "Account.xlsx",
                      "<!DOCTYPE worksheet [<!ENTITY e " + entity + ">]>",
                      "A",
                      row(1, "Name") + row(2, "&e;"))
                  ::open)
          .isInstanceOf(RefusedException.class)
          .hasMessageContaining("XML entities");
    }
    assertThatThrownBy(
            workbook("Account.xlsx", "", "A", row(1, "Name") + row(2, " ><f>1+1</f><v/>"))::open)
        .hasMessageContaining("never calculated");
    assertThatThrownBy(new Folder(path).with("Account.xlsx", "Name\nA\n")::open)
        .hasMessageContaining("not a .xlsx file");
  }

  @Test
  void refusesLinesThatWereNeverSplit() {
    assertThatThrownBy(
            workbook(
                    "Account.xlsx",
                    "",
                    "A",
                    row(1, "Name;Phone") + row(2, "Kiln", "Ltd;555") + row(3, "Forge;556"))
                ::open)
        .hasMessageContaining("Text to Columns");
  }
}
