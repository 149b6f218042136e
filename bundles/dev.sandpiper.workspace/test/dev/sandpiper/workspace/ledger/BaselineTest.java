package dev.sandpiper.workspace.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import java.nio.file.Path;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineTest {
  @Property(tries = 30, seed = "12")
  void knowsJustWhatWasAddedHoweverItArrived(
      @ForAll long seed, @ForAll @IntRange(min = 1, max = 6) int arrivals) {
    var random = new Random(seed);
    // Few enough to repeat, and with the ends of the range.
    long[] pool =
        LongStream.concat(random.longs(300), LongStream.of(0, -1, Long.MIN_VALUE, Long.MAX_VALUE))
            .toArray();
    Set<Long> originals = new HashSet<>();
    Set<Long> fakes = new HashSet<>();
    try (Ledger ledger = Ledger.temporary()) {
      for (int i = 0; i < arrivals; i++) {
        List<Long> real = random.ints(60, 0, pool.length).mapToObj(at -> pool[at]).toList();
        List<Long> fake = random.ints(20, 0, pool.length).mapToObj(at -> pool[at]).toList();
        originals.addAll(real);
        fakes.addAll(fake);
        ledger.baseline().add(real.stream().mapToLong(it -> it), fake.stream().mapToLong(it -> it));
        if (random.nextBoolean()) {
          assertThat(ledger.baseline().originals()).isEqualTo(originals.size());
        }
      }
      Baseline baseline = ledger.baseline();
      assertThat(LongStream.of(pool).filter(baseline.originalTest()))
          .containsExactlyInAnyOrderElementsOf(originals);
      assertThat(LongStream.of(pool).filter(baseline.fakeTest()))
          .containsExactlyInAnyOrderElementsOf(fakes);
    }
  }

  @Test
  void keepsTheFingerprintsOfTheFirstFormat(@TempDir Path folder) {
    String orgId = "00D000000000001EAA";
    try (Workspace workspace = Workspace.open(folder, Clock.systemUTC())) {
      Path file = workspace.dataFile("ledger-" + orgId + ".db");
      try (Database first =
          Database.open(file, List.of(Columns.script(Ledger.class, "ledger-1.sql")))) {
        first.update(
            "INSERT INTO fingerprints VALUES (?, 1), (7, 1), (-9, 3), (?, 2)",
            Long.MIN_VALUE,
            Long.MAX_VALUE);
      }
      try (Ledger ledger = Ledger.open(workspace, orgId)) {
        long[] tried = {Long.MIN_VALUE, -9, 7, 8, Long.MAX_VALUE};
        assertThat(LongStream.of(tried).filter(ledger.baseline().originalTest()))
            .containsExactly(Long.MIN_VALUE, -9L, 7L);
        assertThat(LongStream.of(tried).filter(ledger.baseline().fakeTest()))
            .containsExactly(-9L, Long.MAX_VALUE);
      }
    }
  }
}
