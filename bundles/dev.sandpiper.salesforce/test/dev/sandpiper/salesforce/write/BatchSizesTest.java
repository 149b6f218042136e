package dev.sandpiper.salesforce.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.model.org.WriteSettings;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BatchSizesTest {
  private final BatchSizes sizes = new BatchSizes(WriteSettings.DEFAULT, 1_000_000);

  @Test
  void batchesAreEqualAndSpreadOverWorkersWhereThatSavesTime() {
    assertThat(sizes.bulk(45_000, Optional.empty())).isEqualTo(9_000);
    assertThat(sizes.bulk(5_000, Optional.empty())).isEqualTo(2_500);
    assertThat(sizes.bulk(5_000, Optional.of(Duration.ofMillis(1)))).isEqualTo(1_000);
    assertThat(sizes.bulk(5_000, Optional.of(Duration.ofNanos(50_000))))
        .isGreaterThanOrEqualTo(5_000);
  }

  @Test
  void noBatchIsTooLargeAndNoneIsSpentOnAHandfulOfRows() {
    var random = new Random(1);
    for (int i = 0; i < 2_000; i++) {
      long rows = (long) Math.pow(10, random.nextDouble(8));
      Optional<Duration> time =
          Optional.of(Duration.ofNanos((long) Math.pow(10, random.nextDouble(10))));
      assertThat(sizes.bulk(rows, time)).as("%d rows of %s", rows, time).isBetween(200, 10_000);
      assertThat(BatchSizes.parts(rows, sizes.bulk(rows, time)))
          .isLessThanOrEqualTo(Math.max(5, BatchSizes.parts(rows, 10_000)));
    }
  }
}
