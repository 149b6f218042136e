package dev.sandpiper.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.engine.Demo;
import dev.sandpiper.model.template.Job;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.format.JobFormat;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.practice.PracticeOrg;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Runs each file of examples/ on smaller orgs than the demo's, with the command that its comment
 * gives.
 */
class ExamplesTest extends AtTheShell {
  private static final String COMMAND = "#   sandpiper ";

  private final Set<String> ran = new HashSet<>();
  private Path examples;

  @BeforeEach
  void copyExamples() throws IOException {
    Path originals = Path.of(System.getProperty("sandpiper.checkout"), "examples");
    examples = folder.resolve("examples");
    try (Stream<Path> files = Files.walk(originals)) {
      for (Path file : files.filter(it -> !it.startsWith(originals.resolve("masked"))).toList()) {
        Files.copy(file, examples.resolve(originals.relativize(file)));
      }
    }
  }

  @Test
  void everyKindHasOne() {
    assertThat(
            names().stream()
                .map(name -> Document.textOf(examples.resolve(name)))
                .map(
                    text ->
                        JobFormat.isJob(text)
                            ? Job.KIND
                            : TemplateReader.read(text, "").kind().word()))
        .contains(Job.KIND)
        .containsAll(Stream.of(Kind.values()).map(Kind::word).toList());
  }

  @Test
  void eachDoesWhatItSays() throws IOException {
    create(Demo.PRODUCTION + " --production --generate 400");
    create(Demo.SANDBOX);
    copies();
    backsUpRestoresAndArchives();
    assertThat(run("nightly.yaml").json().get("steps").findValuesAsText("status"))
        .containsExactly("succeeded", "succeeded");
    migratesMasksAndDeletes();
    assertThat(ran).containsExactlyInAnyOrderElementsOf(names());
  }

  private void copies() throws IOException {
    assertThat(run("seed-dev.yaml").count("Account", "inserted")).isPositive();
    assertThat(
            shell.lines(
                "demo-dev", "SELECT Email, Fax, Birthdate FROM Contact WHERE Email != null"))
        .isNotEmpty()
        .allMatch(contact -> contact.endsWith("@example.com|-|-"));

    run("masked-files.yaml");
    assertThat(shell.csv("examples/masked/Opportunity.csv"))
        .hasSameSizeAs(shell.query("demo-prod", "SELECT Id FROM Opportunity"))
        .noneMatch(row -> row.get("StageName").equals("Perception Analysis"));
  }

  private void migratesMasksAndDeletes() throws IOException {
    String migrated =
        "SELECT LastName, Account.Industry, Description FROM Contact WHERE Account.AccountNumber LIKE 'OLD-%'";
    run("migrate.yaml");
    assertThat(shell.lines("demo-dev", migrated))
        .containsExactly(
            "Arden|Manufacturing|Met in Ghent",
            "Moss|Manufacturing|Met in Leeds",
            "Quill|Utilities|Met in Lyon");

    run("delete-migrated.yaml");
    assertThat(shell.lines("demo-dev", migrated)).isEmpty();
    shell.run("undo last").exits(0);

    String real = "SELECT Id FROM Contact WHERE Email LIKE '%@oxbow.example'";
    assertThat(shell.query("demo-dev", real)).hasSize(2);
    run("mask-in-place.yaml");
    assertThat(shell.query("demo-dev", real)).isEmpty();
  }

  private void backsUpRestoresAndArchives() throws IOException {
    String contacts = "SELECT Id, LastName, Phone FROM Contact";
    List<String> before = shell.lines("demo-prod", contacts);
    run("back-up.yaml");
    try (PracticeOrg org = shell.org("demo-prod")) {
      List<Map<String, String>> damaged =
          org.query("SELECT Id FROM Contact WHERE Id NOT IN (SELECT ContactId FROM Case) LIMIT 2");
      org.delete(damaged.get(0).get("Id"));
      org.update(damaged.get(1).get("Id"), Map.of("Phone", "0"));
    }
    run("restore-contacts.yaml");
    assertThat(shell.lines("demo-prod", contacts)).isEqualTo(before);

    String old = "SELECT Id FROM Case WHERE IsClosed = true ";
    int cases = shell.query("demo-prod", old).size();
    assertThat(run("archive-cases.yaml").count("Case", "deleted")).isPositive().isEqualTo(cases);
    assertThat(shell.query("demo-prod", old)).isEmpty();
  }

  private Shell.Result run(String name) throws IOException {
    String command =
        Files.readAllLines(examples.resolve(name)).stream()
            .filter(line -> line.startsWith(COMMAND))
            .findFirst()
            .orElseThrow();
    assertThat(command).contains("run examples/" + name);
    ran.add(name);
    return shell.json(command.substring(COMMAND.length())).exits(0);
  }

  private List<String> names() {
    return List.of(examples.toFile().list((parent, name) -> name.matches(".*\\.ya?ml")));
  }
}
