package dev.sandpiper.salesforce.write;

import com.sforce.async.BatchInfo;
import com.sforce.async.BatchStateEnum;
import dev.sandpiper.model.SandpiperException;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.salesforce.api.Session;
import dev.sandpiper.salesforce.error.ApiException;
import dev.sandpiper.salesforce.error.LostReplyException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes by Bulk API 1.0 as JSON, which carries any text intact and keeps results in order. */
final class BulkChannel implements Channel {
  private final Session session;
  private final Write write;
  private final RowTimes times;
  private @Nullable BulkJob job;
  private volatile boolean usable;

  BulkChannel(Session session, Write write, RowTimes times) {
    this.session = session;
    this.write = write;
    this.times = times;
    this.usable = write.operation() != Write.Operation.UNDELETE;
  }

  /** False once the org has shown that it does not take this work by Bulk. */
  boolean usable() {
    return usable;
  }

  /** Opens a job if need be. Afterwards the channel may be unusable. */
  @Override
  public @Nullable String prepare() {
    try {
      if (job == null || !job.open()) {
        // The old job's last batches must not be kept waiting.
        awaited(true);
        job = new BulkJob(session, write);
      }
      return job.id();
    } catch (ApiException e) {
      usable = false;
      return null;
    }
  }

  @Override
  public Supplier<Outcome> start(List<WriteRow> rows, Consumer<String> queued) {
    BulkJob current = Objects.requireNonNull(job);
    Optional<String> batch;
    try {
      batch = Optional.of(current.add(Payload.jsonArray(rows)));
    } catch (LostReplyException e) {
      batch = current.findLost();
    } catch (ApiException e) {
      if (e.is("InvalidJobState")) {
        current.expire();
      } else {
        usable = false;
      }
      return Outcome.Returned::new;
    } catch (SandpiperException e) {
      return () -> new Outcome.Refused(e);
    }
    if (batch.isEmpty()) {
      return Outcome.Returned::new;
    }
    String id = batch.get();
    queued.accept(id);
    return () -> outcome(current, id, rows);
  }

  void awaited(boolean now) {
    if (job != null) {
      job.awaited(now);
    }
  }

  void close() {
    if (job != null) {
      session.tidyUp(job::close);
    }
  }

  private Outcome outcome(BulkJob owner, String batch, List<WriteRow> rows) {
    long began = System.nanoTime();
    BatchInfo info = owner.await(batch, rows.size());
    times.note(write, rows.size(), Duration.ofNanos(System.nanoTime() - began));
    if (info.getState() == BatchStateEnum.NotProcessed && info.getNumberRecordsProcessed() == 0) {
      return new Outcome.Refused(
          new StoppedException("Someone aborted Bulk job " + owner.id() + " in the org."));
    }
    try {
      return new Outcome.Answered(Verdict.tie(rows, owner.verdicts(batch)));
    } catch (ApiException | IOException e) {
      // A failed batch may have committed some rows, and without results nothing says which.
      boolean untouched =
          info.getState() == BatchStateEnum.Failed && info.getNumberRecordsProcessed() == 0;
      if (!untouched) {
        return new Outcome.InDoubt(null);
      }
      usable = false;
      return new Outcome.Returned();
    }
  }
}
