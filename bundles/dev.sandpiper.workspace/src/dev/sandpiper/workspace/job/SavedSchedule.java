package dev.sandpiper.workspace.job;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A saved schedule, and where it stands.
 *
 * @param settled no time up to this moment is due any more
 * @param waiting why it could not start when it last tried; empty if it could
 * @param lapse why it would be refused if it came due now; empty if it would not, or nobody has
 *     looked
 */
public record SavedSchedule(
    Schedule schedule,
    Approval approval,
    boolean paused,
    Instant settled,
    String waiting,
    @Nullable Firing last,
    String lapse) {
  private static final Duration BETWEEN_ATTEMPTS = Duration.ofMinutes(5);

  public String name() {
    return schedule.name();
  }

  public SavedSchedule lapsed(String why) {
    return new SavedSchedule(schedule, approval, paused, settled, waiting, last, why);
  }

  /** The firing that has attempts to come, or is at work. */
  public Optional<Firing> unfinished() {
    return Optional.ofNullable(last).filter(firing -> firing.outcome() == null);
  }

  /** In the past if it has been missed; empty if it is paused or has ended. */
  public Optional<Instant> next() {
    return paused
        ? Optional.empty()
        : unfinished()
            .map(firing -> firing.at().plus(BETWEEN_ATTEMPTS))
            .or(() -> schedule.recurrence().after(settled));
  }

  public boolean dueAt(Instant now) {
    return next().filter(time -> !time.isAfter(now)).isPresent();
  }

  /** One word for how it stands. */
  public String state() {
    if (paused) {
      return "paused";
    }
    if (!lapse.isEmpty()) {
      return "lapsed";
    }
    if (!waiting.isEmpty()) {
      return "waiting";
    }
    return unfinished().isPresent() ? "under way" : next().isPresent() ? "active" : "ended";
  }

  /** Why it has lapsed or waits, or what its last firing has to say. */
  public String remark() {
    if (!lapse.isEmpty()) {
      return lapse;
    }
    return waiting.isEmpty() && last != null ? last.message() : waiting;
  }
}
