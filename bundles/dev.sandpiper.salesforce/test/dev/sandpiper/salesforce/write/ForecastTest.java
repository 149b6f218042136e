package dev.sandpiper.salesforce.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.salesforce.api.Pace;
import java.net.URI;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ForecastTest {
  private static final long SECOND = 1_000_000_000;

  private final Forecast forecast =
      new Forecast(Pace.of(URI.create("https://acme.my.salesforce.com")));

  @Test
  void theLastBatchesAreAskedAfterWhenTheyShouldHaveEnded() {
    forecast.awaited(true);
    forecast.added("a", 10_000, 0);
    assertThat(forecast.nextPoll()).isEqualTo(SECOND);
    forecast.saw(Map.of("a", 1_000), Set.of(), SECOND);
    assertThat(forecast.nextPoll()).as("a first glimpse is not trusted far").isEqualTo(3 * SECOND);
    forecast.saw(Map.of("a", 5_000), Set.of(), 5 * SECOND);
    assertThat(forecast.nextPoll()).isBetween(10 * SECOND - 9, 10 * SECOND);
  }

  @Test
  void aLongQueueIsAskedAfterBeforeItRunsDry() {
    forecast.awaited(true);
    IntStream.range(0, 12).forEach(i -> forecast.added("b" + i, 1_000, 0));
    forecast.saw(Map.of(), Set.of("b0", "b1", "b2", "b3"), 10 * SECOND);
    assertThat(forecast.nextPoll()).isBetween(20 * SECOND - 9, 20 * SECOND);
  }

  @Test
  void timeInWhichTheOrgStoodIdleDoesNotMakeItSeemSlow() {
    forecast.awaited(true);
    forecast.added("a", 10_010, 0);
    forecast.saw(Map.of("a", 10_000), Set.of(), 10 * SECOND);
    forecast.added("b", 4_000, 19 * SECOND);
    forecast.saw(Map.of(), Set.of("a"), 20 * SECOND);
    assertThat(forecast.nextPoll()).isBetween(24 * SECOND - 9, 24 * SECOND);
  }

  @Test
  void aJobThatIsHeldUpIsAskedAfterLessAndLessOften() {
    forecast.awaited(true);
    forecast.added("a", 100, 0);
    forecast.saw(Map.of("a", 0), Set.of(), 30 * SECOND);
    assertThat(forecast.nextPoll()).isEqualTo(40 * SECOND);
    forecast.saw(Map.of("a", 0), Set.of(), 3_600 * SECOND);
    assertThat(forecast.nextPoll()).isEqualTo(3_624 * SECOND);
  }

  @Test
  void thereIsNoHurryWhileTheSenderHasWork() {
    forecast.added("a", 100, 0);
    assertThat(forecast.nextPoll()).isEqualTo(3 * SECOND);
    forecast.awaited(true);
    assertThat(forecast.nextPoll()).isEqualTo(SECOND);
  }
}
