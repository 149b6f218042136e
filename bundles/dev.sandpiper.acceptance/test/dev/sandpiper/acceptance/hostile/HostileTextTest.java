package dev.sandpiper.acceptance.hostile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.acceptance.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/**
 * Text that would mean something to SOQL, SQL, XML, a browser, a terminal or a spreadsheet stays
 * text.
 */
class HostileTextTest extends AtTheShell {
  private static final String SCRIPT = "<script>alert(1)</script>";
  private static final List<String> TEXTS =
      List.of(
          "x' OR Name != '",
          "x\\' OR Name != \\'",
          "x\"); DROP TABLE Account; --",
          "%_",
          "]]></Name>&amp;",
          SCRIPT,
          "=1+cmd|'/c calc'!A1",
          "$1 ${x} %s {0}");

  @Test
  void inValuesKeysAndConditions() {
    create("dev");
    String rows =
        TEXTS.stream()
            .map(text -> quoted(text) + "," + quoted(text) + "\n")
            .collect(Collectors.joining());
    shell.write("in/Account.csv", "Name,Site\n" + rows);
    shell.write("again/Account.csv", "Name,AccountNumber\n" + rows);
    shell.write(
        "match.yaml",
        "kind: load\nfrom: ./again\nto: dev\nmatch: {Account: [Name]}\nwrite: {bulk: on}\n");
    shell.write(
        "pick.yaml",
        "kind: copy\nfrom: dev\nto: ./out\nselect: [{object: Account, where: Name = $$n}]\n");

    shell.run("load --from ./in --to dev").exits(0);
    assertThat(shell.json("run match.yaml").exits(0).count("Account", "updated"))
        .isEqualTo(TEXTS.size());
    assertThat(shell.lines("dev", "SELECT Name, Site, AccountNumber FROM Account"))
        .containsExactlyInAnyOrderElementsOf(
            TEXTS.stream().map(text -> String.join("|", text, text, text)).toList());

    shell.run("backup dev --name monday").exits(0);
    for (String text : TEXTS.subList(0, 4)) {
      assertThat(
              shell
                  .json("run pick.yaml --param", "n=" + text)
                  .exits(0)
                  .count("Account", "selected"))
          .as(text)
          .isOne();
      assertThat(
              shell
                  .run("snapshots search monday", text)
                  .exits(0)
                  .out()
                  .lines()
                  .filter(line -> line.contains("Account")))
          .as(text)
          .hasSize(1);
    }
  }

  @Test
  void inReportsErrorFilesAndTheTerminal() throws IOException {
    create("dev");
    shell.write(
        "in/Lead.csv",
        "LastName,Company,Email,"
            + SCRIPT
            + "\u001b[2J\n=1+1,@SUM(A1),"
            + SCRIPT
            + "\u001b[2J,x\nAmes,Tern,,x\n");

    shell.write("<b>.yaml", "kind: load\nfrom: ./in/Lead.csv\nto: dev\n");

    Shell.Result run = shell.run("run <b>.yaml").exits(1);
    shell.run("report last --out report.html").exits(0);
    shell.run("runs last --errors errors.csv");

    assertThat(run.out() + run.err()).contains(SCRIPT).doesNotContain("\u001b");
    assertThat(Files.readString(folder.resolve("report.html")))
        .contains("&lt;script&gt;", "&lt;b&gt;")
        .doesNotContain("<script", "<b>");
    assertThat(shell.csv("workspace/reports/run-1/Lead.csv").get(0))
        .containsEntry("LastName", "'=1+1")
        .containsEntry("Company", "'@SUM(A1)");
    assertThat(shell.csv("errors.csv").get(0).values())
        .noneMatch(cell -> cell.matches("(?s)[=@+].*"));
  }

  @Test
  void inAPath() {
    shell.write("in/Account.csv", "Name\nOxbow\n");
    shell.write("t.yaml", "kind: copy\nfrom: ./in\nto: ./out\nparamsFile: \"a\\0b\"\n");

    assertThat(shell.run("run t.yaml").refusal()).contains("cannot be a path");
  }

  @Test
  void inTheNamesOfFilesAndColumns() {
    String column = "a\"); DROP TABLE _rows; --";
    List<String> objects = List.of("x'); DROP TABLE _rows; --", "100%s $1", "顧客", "注文");
    objects.forEach(
        object -> shell.write("in/" + object + ".csv", quoted(column) + ",b's %d ?\n1,2\n"));
    shell.write("t.yaml", "kind: copy\nfrom: ./in\nto: ./out\nstatusFiles: all\n");

    shell.run("run t.yaml").exits(0);

    assertThat(objects)
        .allSatisfy(
            object ->
                assertThat(shell.csv("out/" + object + ".csv"))
                    .containsExactly(Map.of(column, "1", "b's %d ?", "2")));
    assertThat(shell.workspace().resolve("reports/run-1").toFile().list()).hasSameSizeAs(objects);
  }

  private static String quoted(String cell) {
    return '"' + cell.replace("\"", "\"\"") + '"';
  }
}
