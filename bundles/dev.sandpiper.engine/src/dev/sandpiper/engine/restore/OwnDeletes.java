package dev.sandpiper.engine.restore;

import dev.sandpiper.model.org.Org;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStore;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/**
 * When this workspace's runs deleted rows of the target, by the target's clock. They delete
 * children before parents, which must not pass for somebody's earlier, intended delete.
 */
record OwnDeletes(List<Span> spans) {
  /** The org's times are to the second, and so is what is known of its clock. */
  private static final Duration SLACK = Duration.ofSeconds(2);

  record Span(Instant start, Instant end) {}

  static OwnDeletes of(RunStore runs, Org org, Clock clock) {
    List<Run> deleting =
        runs.list().stream()
            .filter(
                run ->
                    org.identity().orgId().equals(run.order().targetOrgId())
                        && run.total().of(Outcome.DELETED) > 0)
            .toList();
    Duration ahead =
        deleting.isEmpty() ? Duration.ZERO : Duration.between(clock.instant(), org.serverTime());
    return new OwnDeletes(
        deleting.stream()
            .map(
                run ->
                    new Span(
                        run.started().plus(ahead).minus(SLACK),
                        Objects.requireNonNullElse(run.finished(), clock.instant())
                            .plus(ahead)
                            .plus(SLACK)))
            .toList());
  }

  boolean cover(Instant first, Instant last) {
    return spans.stream()
        .anyMatch(span -> !first.isBefore(span.start()) && !last.isAfter(span.end()));
  }
}
