package dev.sandpiper.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.org.OrgIdentity;
import dev.sandpiper.model.org.SignIn;
import dev.sandpiper.workspace.run.RunOrder;
import dev.sandpiper.workspace.run.RunRecorder;
import dev.sandpiper.workspace.run.RunStatus;
import dev.sandpiper.workspace.sql.Database;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
  private static final OrgIdentity ORG =
      new OrgIdentity(
          "00D000000000001EAA", "Acme", "Enterprise Edition", true, "005", "u@example.com");
  private static final RunOrder ORDER =
      new RunOrder("copy", "Copy", "a", "b", "kind: copy", null, "/", null, true);

  @TempDir Path folder;

  private Workspace open() {
    return Workspace.open(folder, Clock.systemUTC());
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void onlyItsOwnerCanReadIt() throws IOException {
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    open().close();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
        .isEqualTo("rwx------");
  }

  @Test
  void keepsEnvironmentsUnderNamesInAnyCase() {
    var signIn = new SignIn.TokenVariable(URI.create("https://acme.example"), "TOKEN");
    try (Workspace workspace = open()) {
      workspace.environments().add("Dev", signIn, ORG);
    }
    try (Workspace workspace = open()) {
      assertThat(workspace.environments().find("DEV"))
          .contains(new Environment("Dev", signIn, ORG, false, null, List.of()));
    }
  }

  @Test
  void aRunWhoseRecorderIsGoneCountsAsStopped() {
    try (Workspace workspace = open();
        Workspace watcher = open()) {
      try (RunRecorder recorder = workspace.runs().start(ORDER)) {
        assertThat(watcher.runs().get(recorder.id()).status()).isEqualTo(RunStatus.RUNNING);
        watcher.runs().cancel(recorder.id());
        assertThat(recorder.heartbeat("Loading", 0, 0, 0, 0)).isTrue();
      }
      assertThat(watcher.runs().named("last").status()).isEqualTo(RunStatus.STOPPED);
    }
  }

  @Test
  void aLockHasOneHolderAtATime() {
    try (Workspace workspace = open()) {
      try (Lock lock = workspace.tryLock("org").orElseThrow()) {
        assertThat(workspace.tryLock("org")).isEmpty();
      }
      assertThat(workspace.isLocked("org")).isFalse();
    }
  }

  @Test
  void oneFromANewerVersionIsRefusedAndLeftAlone() throws IOException {
    Path file = folder.resolve("workspace.db");
    Database.open(file, Collections.nCopies(99, "SELECT 1")).close();
    byte[] before = Files.readAllBytes(file);
    assertThatThrownBy(this::open)
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("newer Sandpiper");
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void aDamagedOneIsRefusedAndLeftAlone() throws IOException {
    Path file = Files.writeString(folder.resolve("workspace.db"), "not a database ".repeat(100));
    assertThatThrownBy(this::open)
        .isInstanceOf(RefusedException.class)
        .hasMessageContaining("damaged");
    assertThat(file).hasContent("not a database ".repeat(100));
  }

  @Test
  void aSealedFileOfAnOlderVersionIsReadMigratedAndStaysAsItIs() throws IOException {
    Path file = folder.resolve("a file?#.db");
    String first = "CREATE TABLE t (a); INSERT INTO t VALUES (1)";
    try (Database old = Database.open(file, List.of(first))) {
      old.list("PRAGMA journal_mode = DELETE", row -> row.getString(1));
    }
    byte[] sealed = Files.readAllBytes(file);

    try (Database database =
        Database.readOnly(file, List.of(first, "ALTER TABLE t ADD b DEFAULT 2"))) {
      assertThat(database.number("SELECT a + b FROM t")).isEqualTo(3);
    }
    assertThat(file).hasBinaryContent(sealed);
  }

  @Test
  void laterMigrationsRunOnceAndKeepWhatWasStored() {
    Path file = folder.resolve("a file?#.db");
    String first = "CREATE TABLE t (a); INSERT INTO t VALUES (1)";
    Database.open(file, List.of(first)).close();
    try (Database database = Database.open(file, List.of(first, "INSERT INTO t VALUES (2)"))) {
      assertThat(database.list("SELECT a FROM t", row -> row.getInt(1))).containsExactly(1, 2);
    }
    assertThat(file).exists();
  }
}
