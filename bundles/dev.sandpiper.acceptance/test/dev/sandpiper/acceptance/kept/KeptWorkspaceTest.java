package dev.sandpiper.acceptance.kept;

import static dev.sandpiper.acceptance.kept.WorkingWeek.PROJECT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.project.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every release leaves a workspace behind, and all later ones must be able to carry on in it. */
class KeptWorkspaceTest {
  private static final Path CHECKOUT = Path.of(System.getProperty("sandpiper.checkout"));
  private static final Path KEPT = CHECKOUT.resolve("bundles/dev.sandpiper.acceptance/workspaces");

  @TempDir Path temporary;
  private Path folder;
  private Shell shell;

  @BeforeEach
  void openShell() throws IOException {
    folder = temporary.toRealPath();
    shell = new Shell(folder);
  }

  static List<Path> kept() throws IOException {
    try (Stream<Path> zips = Files.list(KEPT)) {
      return zips.sorted().toList();
    }
  }

  @Test
  void thisReleaseHasLeftOne() throws IOException, SQLException {
    Path manifest = CHECKOUT.resolve("bundles/dev.sandpiper.workspace/META-INF/MANIFEST.MF");
    String version =
        Files.readString(manifest)
            .replaceFirst("(?s).*Bundle-Version: (\\d+\\.\\d+\\.\\d+).*", "$1");
    Path zip = KEPT.resolve(version + ".zip");
    if (!Files.exists(zip)) {
      WorkingWeek.spend(shell);
      FolderZip.pack(folder, zip);
      fail("There was no workspace of this release. Commit " + zip + ".");
    }
  }

  @ParameterizedTest
  @MethodSource("kept")
  void opensWhole(Path zip) throws IOException, SQLException {
    FolderZip.unpack(zip, folder);

    listsWhatItHeld();
    showsAndReportsEveryRun();
    givesTheSameMasks();
    rehearsesFromThePack();
    insertsNothingAgain();
    masksNothingTwice();
    undoesAndResumes();
    restores();
    assertThat(shell.workspace().resolve("logs/faults.log")).doesNotExist();
  }

  private void listsWhatItHeld() throws IOException {
    try (Sandpiper sandpiper = shell.open()) {
      assertThat(sandpiper.environments().list())
          .allMatch(environment -> environment.schemaSynced() != null)
          .extracting(Environment::name)
          .containsExactlyInAnyOrder("prod", "dev", "uat", "full");
      Project project = sandpiper.projects().find("Acme").orElseThrow();
      assertThat(project.templates()).hasSize(2);
      assertThat(project.jobs()).hasSize(1);
    }
    assertThat(shell.run("schedule list").exits(0).out()).contains("nightly", "02:00");
    assertSaysAsBefore(shell.json("snapshots").json(), "snapshots.json", "name", "kind", "rows");
    shell.run("snapshots verify").exits(0);
  }

  private void showsAndReportsEveryRun() throws IOException {
    List<String> runs = shell.json("runs").exits(0).json().findValuesAsText("run");
    assertThat(runs)
        .hasSameSizeAs(
            folder.resolve("said").toFile().list((parent, name) -> name.startsWith("run-")));
    for (String run : runs) {
      assertSaysAsBefore(
          shell.json("runs", run).json(),
          "run-" + run + ".json",
          "status",
          "name",
          "selected",
          "inserted",
          "updated",
          "deleted",
          "failed",
          "code");
      shell.run("report", run, "--out", "report-" + run + ".html").exits(0);
    }
    assertThat(folder.resolve("report-" + WorkingWeek.RUN_WITH_A_PROBLEM + ".html"))
        .content()
        .contains("INVALID_EMAIL_ADDRESS");
  }

  private void givesTheSameMasks() {
    shell.run("copy --from monday --to ./again").exits(0);
    assertThat(people(shell, "again")).isNotEmpty().isEqualTo(people(shell, "masked"));

    var colleague = new Shell(folder.resolve("colleague"));
    colleague.run("key import", folder.resolve("key.txt")).exits(0);
    shell.run("snapshots export monday --to ./real").exits(0);
    colleague.run("copy --from ../real --to ./theirs").exits(0);
    assertThat(people(colleague, "theirs")).isEqualTo(people(shell, "masked"));
  }

  private void rehearsesFromThePack() {
    Shell.Result rehearsal = shell.json("rehearse", PROJECT + "seed.yaml").exits(0);
    assertThat(rehearsal.count("Account", "selected")).isGreaterThanOrEqualTo(3);
    assertThat(rehearsal.total("inserted")).isZero();
  }

  private void insertsNothingAgain() {
    List<String> contacts = shell.lines("dev", "SELECT Id, LastName, Email FROM Contact");
    Shell.Result again = shell.json("run", PROJECT + "nightly.yaml").exits(0);
    assertThat(again.count("Contact", "selected")).isPositive().isEqualTo(contacts.size());
    assertThat(again.total("inserted")).isZero();
    assertThat(shell.lines("dev", "SELECT Id, LastName, Email FROM Contact")).isEqualTo(contacts);
    assertThat(shell.run("ids import dev dev.ids").exits(0).out()).contains("Added 0 Ids");
  }

  private void masksNothingTwice() {
    List<String> leads = shell.lines("full", "SELECT LastName, Company, Email FROM Lead");
    shell.run("mask full --confirm full --config keep --full").exits(0);
    assertThat(shell.lines("full", "SELECT LastName, Company, Email FROM Lead"))
        .hasSize(2)
        .isEqualTo(leads);
  }

  private void undoesAndResumes() {
    assertThat(shell.lines("uat", "SELECT Title FROM Lead")).containsExactly("Clerk", "Director");
    shell.run("undo", WorkingWeek.RUN_THAT_UPDATED).exits(0);
    assertThat(shell.json("resume", WorkingWeek.RUN_WITH_A_PROBLEM).exits(1).total("failed"))
        .isOne();
    assertThat(shell.lines("uat", "SELECT Title FROM Lead")).containsExactly("Buyer", "Clerk");
    shell.run("undo", WorkingWeek.SEED_RUN).exits(0);
    assertThat(shell.query("dev", "SELECT Id FROM Contact")).isEmpty();
  }

  private void restores() {
    List<String> subjects =
        shell.csv("real/Task.csv").stream().map(row -> row.get("Subject")).sorted().toList();
    assertThat(shell.query("prod", "SELECT Id FROM Task")).isEmpty();
    shell.run("restore --from shelf --to prod --confirm prod").exits(0);
    try (PracticeOrg org = shell.org("prod")) {
      org.query("SELECT Id FROM Lead").forEach(lead -> org.delete(lead.get("Id")));
    }
    shell.run("restore --from monday --to prod --confirm prod").exits(0);
    assertThat(shell.query("prod", "SELECT Id FROM Lead"))
        .isNotEmpty()
        .hasSameSizeAs(shell.csv("real/Lead.csv"));
    shell.run("backup prod --name after --incremental").exits(0);
    shell.run("snapshots export after --to ./after").exits(0);
    assertThat(shell.csv("after/Task.csv"))
        .isNotEmpty()
        .map(row -> row.get("Subject"))
        .containsExactlyInAnyOrderElementsOf(subjects);
  }

  private static List<String> people(Shell owner, String name) {
    return owner.csv(name + "/Contact.csv").stream()
        .map(
            row ->
                Stream.of("Id", "FirstName", "LastName", "Email", "Phone")
                    .map(row::get)
                    .toList()
                    .toString())
        .toList();
  }

  private void assertSaysAsBefore(JsonNode now, String file, String... keys) throws IOException {
    JsonNode before = new ObjectMapper().readTree(folder.resolve("said").resolve(file).toFile());
    assertThat(before.findValues(keys[0])).as(file).isNotEmpty();
    for (String key : keys) {
      assertThat(now.findValues(key)).as("%s in %s", key, file).isEqualTo(before.findValues(key));
    }
  }
}
