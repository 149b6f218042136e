package dev.sandpiper.salesforce.write;

import dev.sandpiper.model.CancelledException;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.org.Journal;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteResult;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.salesforce.api.Workers;
import dev.sandpiper.salesforce.error.ApiException;
import dev.sandpiper.salesforce.error.Errors;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The batches in flight, and their record in the journal. Only the waiting for replies happens on
 * other threads.
 */
final class Flights {
  /** Bulk batches queue in the org, where more of them keep more of its workers busy. */
  private static final int MOST_QUEUED = 12;

  /** Each row in flight is in memory too, at about twice its size on the wire. */
  private static final long MOST_BYTES_QUEUED = 32_000_000;

  /** The caller also holds what each update replaces. */
  private static final long MOST_BYTES_OF_UPDATES = MOST_BYTES_QUEUED / 2;

  private record Landing(long batch, List<WriteRow> rows, long bytes, Outcome outcome) {}

  private final Write write;
  private final Journal journal;
  private final Consumer<Boolean> awaited;
  private final CompletionService<Landing> landings = new ExecutorCompletionService<>(Workers.POOL);
  private int inFlight;
  private long bytesInFlight;

  /** Once a batch has not wholly succeeded, any that has landed may hold a cause to stop. */
  private volatile boolean troubled;

  private @Nullable RuntimeException stop;

  /**
   * @param awaited told when a wait for a batch begins and ends
   */
  Flights(Write write, Journal journal, Consumer<Boolean> awaited) {
    this.awaited = awaited;
    this.write = write;
    this.journal = journal;
  }

  void launch(Channel channel, @Nullable String job, List<WriteRow> rows, long bytes) {
    long batch = journal.sending(rows, job);
    Supplier<Outcome> rest = channel.start(rows, id -> journal.queued(batch, id));
    landings.submit(() -> new Landing(batch, rows, bytes, outcome(rest)));
    inFlight++;
    bytesInFlight += bytes;
  }

  void settleAll(Round round, Leftovers leftovers) {
    while (inFlight > 0) {
      settle(next(), round, leftovers);
    }
  }

  /**
   * Waits until one more batch may leave. To settle a Bulk batch takes long, and the org must not
   * stand idle meanwhile, so those that have landed take turns with those that leave.
   */
  void makeRoom(boolean bulk, Round round, Leftovers leftovers) {
    for (Future<Landing> landed = landings.poll();
        landed != null;
        landed = bulk && !troubled ? null : landings.poll()) {
      settle(landed, round, leftovers);
    }
    long most =
        write.operation() == Write.Operation.UPDATE ? MOST_BYTES_OF_UPDATES : MOST_BYTES_QUEUED;
    while (inFlight >= (bulk && bytesInFlight < most ? MOST_QUEUED : Workers.SIDE_BY_SIDE)) {
      settle(next(), round, leftovers);
    }
  }

  /** Throws the first cause that a batch gave for ending the work. */
  void checkStopped() {
    if (stop != null) {
      throw stop;
    }
  }

  private Outcome outcome(Supplier<Outcome> rest) {
    Outcome outcome;
    try {
      outcome = rest.get();
    } catch (RuntimeException e) {
      outcome = new Outcome.InDoubt(e);
    }
    if (!(outcome instanceof Outcome.Answered answered)
        || answered.results().stream().anyMatch(WriteResult.Rejected.class::isInstance)) {
      troubled = true;
    }
    return outcome;
  }

  private Future<Landing> next() {
    Future<Landing> landed = landings.poll();
    if (landed != null) {
      return landed;
    }
    awaited.accept(true);
    try {
      return landings.take();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    } finally {
      awaited.accept(false);
    }
  }

  private void settle(Future<Landing> landed, Round round, Leftovers leftovers) {
    inFlight--;
    Landing landing = Workers.result(landed);
    bytesInFlight -= landing.bytes();
    Outcome outcome = landing.outcome();
    if (outcome instanceof Outcome.Answered answered) {
      sort(landing, answered.results(), Setback::ofRow, round, leftovers);
    } else if (outcome instanceof Outcome.InDoubt doubt) {
      stopFor(doubt.stop());
    } else if (outcome instanceof Outcome.Refused refused) {
      if (refused.cause() instanceof ApiException fault) {
        List<WriteResult> all =
            landing.rows().stream()
                .<WriteResult>map(row -> new WriteResult.Rejected(row.number(), fault.error()))
                .toList();
        sort(landing, all, Setback::ofCall, round, leftovers);
      } else {
        journal.withdrawn(landing.batch());
        stopFor(refused.cause());
      }
    } else {
      journal.withdrawn(landing.batch());
      if (round.mayRetry(Setback.RETURNED, landing.rows().size())) {
        landing.rows().forEach(row -> leftovers.add(Setback.RETURNED, row));
      } else {
        stopFor(
            new StoppedException(
                "Bulk batches keep failing to reach the org. Check the connection, then resume."));
      }
    }
  }

  private void sort(
      Landing landing,
      List<WriteResult> results,
      Function<RowError, Setback> classify,
      Round round,
      Leftovers leftovers) {
    List<WriteResult> settled = new ArrayList<>(results.size());
    for (int i = 0; i < results.size(); i++) {
      WriteRow row = landing.rows().get(i);
      if (!(results.get(i) instanceof WriteResult.Rejected rejected)) {
        settled.add(results.get(i));
        continue;
      }
      String code = rejected.error().code();
      Setback setback = classify.apply(rejected.error());
      if (write.operation() == Write.Operation.DELETE && code.equals("ENTITY_IS_DELETED")) {
        // It went with its parent, or in a call whose reply was lost.
        settled.add(
            new WriteResult.Written(row.number(), Ids.widen(Objects.requireNonNull(row.id()))));
      } else if (setback == Setback.STOP) {
        stopFor(stop == null ? new StoppedException(Errors.describe(code)) : null);
      } else if (round.mayRetry(setback, results.size())) {
        leftovers.add(setback, row);
      } else {
        settled.add(rejected);
      }
    }
    journal.settled(landing.batch(), settled);
  }

  private void stopFor(@Nullable RuntimeException cause) {
    if (stop == null) {
      stop = cause;
    }
  }
}
