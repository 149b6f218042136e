package dev.sandpiper.acceptance.hostile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.OtherMachine;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A short run of the fuzzer. {@code scripts/fuzz} makes it longer, with any seed. */
class FuzzTest {
  @Test
  void everyInputGivesAResultOrAClearRefusal(@TempDir Path folder)
      throws IOException, InterruptedException {
    String seed = System.getProperty("sandpiper.fuzz.seed", "1");
    String rounds = System.getProperty("sandpiper.fuzz.rounds", "100");

    String said =
        new OtherMachine(folder, List.of("-Xmx256m"), Map.of())
            .launch(Fuzzer.class, seed, rounds)
            .exits(0)
            .out();

    assertThat(said).contains("templates: took", "dumps: took");
  }
}
