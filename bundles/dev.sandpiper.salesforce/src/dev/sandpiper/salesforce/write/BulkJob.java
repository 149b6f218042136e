package dev.sandpiper.salesforce.write;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.sforce.async.BatchInfo;
import com.sforce.async.BatchStateEnum;
import com.sforce.async.ConcurrencyMode;
import com.sforce.async.ContentType;
import com.sforce.async.JobInfo;
import com.sforce.async.JobStateEnum;
import com.sforce.async.OperationEnum;
import dev.sandpiper.model.CancelledException;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.salesforce.api.Json;
import dev.sandpiper.salesforce.api.Purpose;
import dev.sandpiper.salesforce.api.Session;
import dev.sandpiper.salesforce.api.Wsc;
import dev.sandpiper.salesforce.error.ApiException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One Bulk API 1.0 job. One thread adds its batches, and any may wait for them. */
final class BulkJob {
  private static final Duration WAIT_AFTER_CANCEL = Duration.ofMinutes(2);

  private final Session session;
  private final JobInfo info;
  private final Set<String> added = new HashSet<>();
  private final Map<String, BatchInfo> ended = new ConcurrentHashMap<>();
  private final AtomicReference<@Nullable CompletableFuture<Boolean>> polling =
      new AtomicReference<>();
  private final Forecast forecast;
  private boolean open = true;

  BulkJob(Session session, Write write) {
    this.session = session;
    forecast = new Forecast(session.pace());
    JobInfo wanted = new JobInfo();
    wanted.setObject(write.object().name());
    wanted.setOperation(OperationEnum.valueOf(Names.fold(write.operation().name())));
    wanted.setContentType(ContentType.JSON);
    wanted.setConcurrencyMode(
        write.settings().serial() ? ConcurrencyMode.Serial : ConcurrencyMode.Parallel);
    // Repeating this leaves at worst an empty job behind.
    info = session.call(Purpose.READ, Wsc.bulk(bulk -> bulk.createJob(wanted)));
  }

  /** A job that was opened earlier, with the batches that it is known to have. */
  BulkJob(Session session, String id, Set<String> batches) {
    this.session = session;
    forecast = new Forecast(session.pace());
    info = new JobInfo();
    info.setId(id);
    added.addAll(batches);
  }

  String id() {
    return info.getId();
  }

  boolean open() {
    return open;
  }

  /** Says whether the sender can do nothing until a batch has ended. */
  void awaited(boolean now) {
    forecast.awaited(now);
  }

  /** Returns the batch's Id. */
  String add(byte[] json) {
    String batch =
        session.call(
            Purpose.WRITE,
            Wsc.bulk(
                bulk -> bulk.createBatchFromStream(info, new ByteArrayInputStream(json)).getId()));
    added.add(batch);
    return batch;
  }

  /**
   * Finds the batch whose reply was lost: the only one that the job has and this side does not
   * know. Its absence proves nothing until the job is closed, since it may still be on its way.
   */
  Optional<String> findLost() {
    Optional<String> found = unknownBatch();
    if (found.isEmpty()) {
      close();
      found = unknownBatch();
    }
    found.ifPresent(added::add);
    return found;
  }

  /**
   * Waits until a batch has ended. One poll serves all the batches that are waited for. An org can
   * hold a batch for hours, so a cancel ends the wait after a while, and leaves the batch in doubt.
   */
  BatchInfo await(String batch, int rows) {
    if (!ended.containsKey(batch)) {
      forecast.added(batch, rows, System.nanoTime());
    }
    long lastWanted = System.nanoTime();
    while (!ended.containsKey(batch)) {
      if (!session.progress().cancelled()) {
        lastWanted = System.nanoTime();
      } else if (System.nanoTime() - lastWanted > WAIT_AFTER_CANCEL.toNanos()) {
        throw new CancelledException();
      }
      poll(batch);
    }
    return Objects.requireNonNull(ended.get(batch));
  }

  List<Verdict> verdicts(String batch) {
    return session.call(
        Purpose.FOLLOW_UP, Wsc.bulk(bulk -> verdicts(bulk.getBatchResultStream(id(), batch))));
  }

  private static List<Verdict> verdicts(InputStream json) throws IOException {
    List<Verdict> verdicts = new ArrayList<>();
    try (MappingIterator<JsonNode> results =
        Json.MAPPER.readerFor(JsonNode.class).readValues(json)) {
      while (results.hasNextValue()) {
        JsonNode result = results.nextValue();
        List<RowError> errors = new ArrayList<>();
        result.path("errors").forEach(error -> errors.add(Json.error(error)));
        verdicts.add(
            new Verdict(result.path("success").asBoolean(), result.path("id").textValue(), errors));
      }
    }
    return verdicts;
  }

  /** After this the org takes no more batches for the job. Those that it has still run. */
  void close() {
    if (!open) {
      return;
    }
    open = false;
    JobInfo closed = new JobInfo();
    closed.setId(id());
    closed.setState(JobStateEnum.Closed);
    try {
      session.call(Purpose.FOLLOW_UP, Wsc.bulk(bulk -> bulk.updateJob(closed, ContentType.JSON)));
    } catch (ApiException e) {
      if (!e.is("InvalidJobState")) {
        throw e;
      }
    }
  }

  /** The org has closed it, as it does after a day. */
  void expire() {
    open = false;
  }

  /** One thread polls. The others wait only until it has, not for a turn of their own. */
  private void poll(String batch) {
    var mine = new CompletableFuture<Boolean>();
    CompletableFuture<Boolean> running = polling.compareAndExchange(null, mine);
    if (running != null) {
      running.join();
      return;
    }
    try {
      if (ended.containsKey(batch)) {
        return;
      }
      forecast.sleepUntilPoll();
      Map<String, Integer> processed = new HashMap<>();
      for (BatchInfo state : batches()) {
        processed.put(state.getId(), state.getNumberRecordsProcessed());
        if (state.getState() != BatchStateEnum.Queued
            && state.getState() != BatchStateEnum.InProgress) {
          ended.put(state.getId(), state);
        }
      }
      forecast.saw(processed, ended.keySet(), System.nanoTime());
    } finally {
      polling.set(null);
      mine.complete(true);
    }
  }

  private Optional<String> unknownBatch() {
    return batches().stream()
        .map(BatchInfo::getId)
        .filter(batch -> !added.contains(batch))
        .findFirst();
  }

  private List<BatchInfo> batches() {
    return List.of(
        session.call(
            Purpose.FOLLOW_UP,
            Wsc.bulk(bulk -> bulk.getBatchInfoList(id(), ContentType.JSON).getBatchInfo())));
  }
}
