package dev.sandpiper.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.practice.OAuthClient;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.practice.PracticeServer;
import dev.sandpiper.practice.PracticeSettings;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.schema.StandardObjects;
import dev.sandpiper.ui.launch.RunLauncher;
import dev.sandpiper.workspace.run.RunStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** An org on a server of the test's own, which can be slow or gone. */
@ExtendWith(InWindow.class)
class OutsideOrgTest {
  private final Driver window = new Driver();

  @Test
  void anOrgIsAddedWrittenToLostAndRemoved(@TempDir Path folder)
      throws IOException, GeneralSecurityException {
    Sandpiper sandpiper = Workspaces.fresh(window, "Outside");
    try (PracticeOrg org =
        PracticeOrg.create(
            folder.resolve("org.db"),
            StandardObjects.schema(),
            PracticeSettings.sandbox("Outside"))) {
      ServerSettings slow = ServerSettings.DEFAULT.withLatency(Duration.ofMillis(250));
      int port;
      try (PracticeServer server = PracticeServer.start(org, slow)) {
        port = server.url().getPort();
        connect(org, server, folder.resolve("server.key"));
        startAndCancel(Files.createDirectory(folder.resolve("files")));
      }

      window.rightClick("uat, SANDBOX", "Test");
      window.open("uat, SANDBOX, offline");
      window.see("Offline.");
      window.screenshots("offline");
      window.click("Objects");
      window.see("Account | ");
      assertEquals(RunStatus.STOPPED, sandpiper.runs().records().get(1).status());

      try (PracticeServer server =
          PracticeServer.start(org, ServerSettings.DEFAULT.withPort(port))) {
        window.rightClick("uat, SANDBOX", "Sign In Again");
        window.click("Sign In");
        window.see("uat, SANDBOX, online");
        window.rightClick("| Stopped |", "Resume");
        window.see("SUCCEEDED");
        assertEquals(250, org.count("Account"), "at " + server.url());
      }
    }

    window.rightClick("uat, SANDBOX", "Rename");
    window.type("New name", "a/b");
    window.click("Rename");
    window.see("cannot name an environment");
    window.type("New name", "test");
    window.click("Rename");
    window.rightClick("test, SANDBOX", "Remove");
    window.click("Remove");
    window.see("No org is connected yet.");
  }

  private void connect(PracticeOrg org, PracticeServer server, Path keyFile)
      throws IOException, GeneralSecurityException {
    KeyPair keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
    org.registerClient(new OAuthClient("client", null, List.of(), keys.getPublic(), false));
    String label = "PRIVATE KEY-----\n";
    Files.writeString(
        keyFile,
        "-----BEGIN "
            + label
            + Base64.getMimeEncoder().encodeToString(keys.getPrivate().getEncoded())
            + "\n-----END "
            + label);
    window.click("Connect an Org...");
    window.choose("Connect to", "An org, by JWT");
    window.type("Name", "uat");
    window.type("Address", server.url().toString());
    window.type("Consumer key", "client");
    window.type("Username", org.username());
    assertFalse(window.enabled("Add"));
    window.type("Private key file", keyFile.toString());
    window.screenshots("add");
    window.click("Add");
    window.see("(a new practice sandbox)");
    window.screenshots("copy");
    window.click("Cancel");
  }

  /** One row a request, a quarter of a second each, keeps the run going for a minute. */
  private void startAndCancel(Path files) throws IOException {
    Files.writeString(
        files.resolve("Account.csv"),
        IntStream.range(0, 250)
            .mapToObj(i -> "Firm " + i)
            .collect(Collectors.joining("\n", "Name\n", "\n")));
    RunRequest load =
        RunRequest.of(
            "kind: load\nfrom: ./files\nto: uat\nwrite: {batchSize: 1, serial: true}\n",
            files.resolveSibling("Firms.yaml"));
    RunLauncher launcher = window.service(RunLauncher.class);
    window.later(() -> launcher.launch(window.window(), progress -> load));
    window.click("Run");
    window.see("Account | Running");
    window.screenshots("running");
    window.menu("File", "Quit");
    window.see("Still running: Firms");
    window.screenshots("quit");
    window.click("Cancel");
    window.click("Cancel Run");
    window.see("STOPPED");
  }
}
