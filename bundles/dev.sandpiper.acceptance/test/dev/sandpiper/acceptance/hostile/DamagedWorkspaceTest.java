package dev.sandpiper.acceptance.hostile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.org.SignIn;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Each stored file, spoilt in each way, is refused and left alone, and all works again once it is
 * back.
 */
class DamagedWorkspaceTest extends AtTheShell {
  private enum Harm {
    MISSING,
    EMPTY,
    CUT_SHORT,
    OVERWRITTEN,
    TEXT,
    NEWER;

    void spoil(Path file) throws IOException, SQLException {
      byte[] bytes = Files.readAllBytes(file);
      switch (this) {
        case MISSING -> Files.delete(file);
        case EMPTY -> Files.write(file, new byte[0]);
        case CUT_SHORT -> Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
        case OVERWRITTEN -> {
          Arrays.fill(bytes, bytes.length / 8, bytes.length, (byte) 'x');
          Files.write(file, bytes);
        }
        case TEXT -> Files.writeString(file, "no database ".repeat(500));
        default -> {
          try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file);
              Statement statement = database.createStatement()) {
            statement.execute("PRAGMA user_version = 999");
          }
        }
      }
    }
  }

  private static final String LOAD = "load --from ./in --to dev";

  @Test
  void theWorkspaceAndItsDataFiles() throws IOException, SQLException {
    create("dev");
    shell.write(
        "in/Lead.csv",
        "LastName,Company,Email\nAmes,Tern,ames@tern.example\nCole,Ibis,no address\n");
    shell.run(LOAD).exits(1);
    shell.run("backup dev --name monday").exits(0);
    shell.run("mask dev --confirm dev --config keep").exits(0);

    refuses(shell.workspace().resolve("workspace.db"), "org list", Harm.values());
    refuses(dataFile("ids-"), LOAD, Harm.values());
    refuses(dataFile("dataset-"), "copy --from monday --to ./out", Harm.values());
    refuses(dataFile("practice-"), "org test dev", Harm.values());

    // Without a ledger a run says so, and masks again.
    refuses(
        dataFile("ledger-"),
        "mask dev --confirm dev --config keep",
        Harm.CUT_SHORT,
        Harm.OVERWRITTEN,
        Harm.TEXT,
        Harm.NEWER);

    Path stage = dataFile("stage-");
    Harm.CUT_SHORT.spoil(stage);
    assertThat(shell.run("resume 1").exits(3).err()).contains("stage-1.db is damaged");
    // A stage only repeats the source, which is read again.
    Harm.MISSING.spoil(stage);
    shell.run("resume 1").exits(1);

    assertThat(shell.json(LOAD).exits(1).total("inserted")).isZero();
    assertThat(shell.query("dev", "SELECT Id FROM Lead")).hasSize(1);
    shell.run("snapshots verify").exits(0);
  }

  @Test
  void anOrgThatIsAddedAgainMayStartWithoutItsLostIdMap() throws IOException {
    create("dev");
    shell.write("in/Lead.csv", "LastName,Company\nAmes,Tern\n");
    shell.run(LOAD).exits(0);
    Files.delete(dataFile("ids-"));
    assertThat(shell.run(LOAD).refusal()).contains("remove the environment and add it again");

    try (Sandpiper sandpiper = shell.open()) {
      SignIn signIn = sandpiper.environments().get("dev").signIn();
      Path store = dataFile("practice-");
      byte[] org = Files.readAllBytes(store);
      sandpiper.environments().remove("dev");
      Files.write(store, org);
      sandpiper.environments().add("dev", signIn, Progress.NONE);
    }
    assertThat(shell.json(LOAD).exits(0).total("inserted")).isOne();
  }

  @Test
  void aNewerTemplateJobRulesetKeyOrFolder() throws IOException {
    shell.write("in/Lead.csv", "LastName\nAmes\n");
    shell.write("copy.yaml", "kind: copy\nfrom: ./in\nto: ./out\n");
    shell.write("newer.yaml", "version: 2\nkind: copy\nfrom: ./in\nto: ./out\nnovel: true\n");
    shell.write("job.yaml", "version: 2\nkind: job\nsteps: [{template: copy.yaml}]\n");
    shell.run("key export before.txt").exits(0);
    String key = Files.readString(folder.resolve("before.txt"));
    shell.write("newer.txt", key.replace("key-1:", "key-2:"));
    shell.run("copy --from ./in --to ./saved").exits(0);
    Path manifest = folder.resolve("saved/sandpiper-manifest.json");
    Files.writeString(
        manifest, Files.readString(manifest).replaceFirst("(\"version\" ?: ?)1", "$12"));

    for (String command :
        List.of(
            "run newer.yaml",
            "run job.yaml",
            "key import newer.txt",
            "copy --from ./saved --to ./out",
            "copy --from ./in --to ./saved")) {
      assertThat(shell.run(command).refusal()).as(command).contains("newer Sandpiper");
    }
    shell.write("rulesets/policy.yaml", "version: 2\nenforced: true\n");
    assertThat(shell.run("run copy.yaml").refusal()).contains("policy.yaml", "newer Sandpiper");

    assertThat(folder.resolve("out")).doesNotExist();
    shell.run("key export after.txt").exits(0);
    assertThat(folder.resolve("after.txt")).hasContent(key);
  }

  private void refuses(Path file, String command, Harm... harms) throws IOException, SQLException {
    byte[] sound = Files.readAllBytes(file);
    for (Harm harm : harms) {
      harm.spoil(file);
      byte[] spoilt = Files.exists(file) ? Files.readAllBytes(file) : null;

      Shell.Result result = shell.run(command);

      String what = file.getFileName() + " " + harm;
      assertThat(result.exitCode()).as("%s: %s", what, result).isEqualTo(2);
      assertThat(result.err() + result.out())
          .as(what)
          .contains(file.getFileName().toString())
          .containsPattern(
              harm == Harm.NEWER
                  ? "newer Sandpiper|checksum"
                  : "damaged|missing|checksum|There is no");
      assertThat(Files.exists(file) ? Files.readAllBytes(file) : null).as(what).isEqualTo(spoilt);
      Files.write(file, sound);
    }
  }

  private Path dataFile(String prefix) throws IOException {
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(shell.workspace().resolve("data"), prefix + "*.db")) {
      return files.iterator().next();
    }
  }
}
