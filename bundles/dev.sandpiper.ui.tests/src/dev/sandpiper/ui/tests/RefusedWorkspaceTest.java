package dev.sandpiper.ui.tests;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.workspace.sql.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(InWindow.class)
class RefusedWorkspaceTest {
  private final Driver window = new Driver();

  @Test
  void aNewerOrDamagedOneIsLeftAloneAndTheOpenOneStays() throws IOException {
    Path file = Workspaces.fresh(window, "Spoilt").folder().resolve("workspace.db");
    Sandpiper open = Workspaces.fresh(window, "Sound");

    Database.open(file, Collections.nCopies(999, "SELECT 1")).close();
    isRefused(file, "was saved by a newer Sandpiper");
    Files.writeString(file, "no database ".repeat(500));
    isRefused(file, "is damaged, and was left as it is");

    assertEquals(open, window.service(Sandpiper.class));
  }

  private void isRefused(Path file, String words) throws IOException {
    byte[] before = Files.readAllBytes(file);
    window.menu("File", "Switch to Spoilt");
    window.see(words);
    window.screenshots("workspace-refused");
    window.closeDialogs();
    assertArrayEquals(before, Files.readAllBytes(file));
  }
}
