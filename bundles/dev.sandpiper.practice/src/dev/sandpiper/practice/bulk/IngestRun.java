package dev.sandpiper.practice.bulk;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.practice.Unverified;
import dev.sandpiper.practice.save.Operation;
import dev.sandpiper.practice.save.SaveOption;
import dev.sandpiper.practice.save.SaveResult;
import dev.sandpiper.practice.save.Saver;
import dev.sandpiper.practice.save.WriteCall;
import dev.sandpiper.practice.save.Writes;
import dev.sandpiper.practice.store.Allowance;
import dev.sandpiper.practice.store.Catalog;
import dev.sandpiper.practice.store.Store;
import dev.sandpiper.practice.store.Table;
import dev.sandpiper.practice.wire.Json;
import dev.sandpiper.practice.wire.JsonRecords;
import dev.sandpiper.practice.wire.Services;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Saves a batch 200 rows at a time. Each chunk commits with its results, so none is saved twice.
 */
final class IngestRun {
  private static final int ROWS_A_BATCH = 10_000;

  private final Services services;
  private final Jobs jobs;
  private final Job job;
  private final JobSpec spec;
  private final Batch batch;
  private final List<Upload.Line> chunk = new ArrayList<>();
  private long seen;

  IngestRun(Services services, Jobs jobs, Job job, Batch batch) {
    this.services = services;
    this.jobs = jobs;
    this.job = job;
    this.batch = batch;
    spec = job.spec();
  }

  static void spendBatch(Store store) {
    if (!Allowance.BULK_BATCHES.spend(store)) {
      throw BulkError.EXCEEDED_QUOTA.of("ApiBatchItems Limit exceeded.");
    }
  }

  void run() {
    Upload upload =
        new Upload(spec, jobs.spool(job, batch.id(), Batch.Part.REQUEST), services.settings());
    check(upload);
    upload.forEach(
        line -> {
          if (seen++ >= batch.processed()) {
            chunk.add(line);
          }
          if (chunk.size() == Writes.MOST_ROWS) {
            saveChunk();
          }
        });
    if (!chunk.isEmpty()) {
      saveChunk();
    }
  }

  /** Fails the whole batch before any row is saved. */
  private void check(Upload upload) {
    Set<String> names = new LinkedHashSet<>(upload.header());
    if (spec.second()) {
      upload.checkLineEnding();
    } else {
      AtomicInteger rows = new AtomicInteger();
      upload.forEach(
          line -> {
            names.addAll(line.row().values().keySet());
            if (rows.incrementAndGet() > ROWS_A_BATCH) {
              throw BulkError.INVALID_BATCH.of(
                  "Records in batch exceed the limit of " + ROWS_A_BATCH);
            }
          });
      if (rows.get() == 0) {
        throw BulkError.INVALID_BATCH.of("Records not found in batch");
      }
    }
    Catalog catalog = services.store().catalog();
    Table table = catalog.requireTable(spec.object());
    for (String name : names) {
      if (!Saver.knows(catalog, table, name)) {
        throw BulkError.INVALID_BATCH.of("Field name not found : " + name);
      }
      if (table.type().field(name).filter(field -> field.type() == FieldType.BASE64).isPresent()) {
        throw BulkError.FEATURE_NOT_ENABLED.of("Binary field not supported : " + name);
      }
      if ((spec.write() == Operation.DELETE || spec.write() == Operation.HARD_DELETE)
          && !name.equalsIgnoreCase(Field.ID)) {
        throw BulkError.INVALID_BATCH.of("The 'delete' batch must contain only ids");
      }
    }
  }

  private void saveChunk() {
    BatchQueue.stopIfInterrupted();
    if (spec.second()) {
      if (jobs.find(job.id()).filter(now -> now.state() == Job.State.CLOSED).isEmpty()) {
        throw BulkError.INVALID_JOB_STATE.of("The job was aborted");
      }
      if ((seen - chunk.size()) % ROWS_A_BATCH == 0) {
        spendBatch(services.store());
      }
    }
    Set<SaveOption> options =
        services.settings().switched(Unverified.BULK_TRIM)
            ? Set.of(SaveOption.KEEP_SPACE)
            : Set.of();
    services
        .writes()
        .save(
            new WriteCall(
                spec.write(),
                spec.key().isEmpty() ? Field.ID : spec.key(),
                chunk.stream().map(Upload.Line::row).toList(),
                options),
            this::record);
    chunk.clear();
  }

  private void record(List<SaveResult> results) {
    List<byte[]> entries = new ArrayList<>();
    List<byte[]> failures = new ArrayList<>();
    for (int i = 0; i < results.size(); i++) {
      SaveResult result = results.get(i);
      (spec.second() && !result.success() ? failures : entries)
          .add(spec.json() ? json(result) : csv(result, chunk.get(i)));
    }
    if (spec.second()) {
      // Version 2.0 promises no order, so a client that counts on one must fail here.
      Collections.reverse(entries);
      Collections.reverse(failures);
    }
    jobs.spool(job, batch.id(), Batch.Part.RESULTS).append(entries);
    jobs.spool(job, batch.id(), Batch.Part.FAILURES).append(failures);
    jobs.count(batch, results.size(), results.stream().filter(result -> !result.success()).count());
  }

  private static byte[] json(SaveResult result) {
    if (result.success()) {
      return ("{\"success\":true,\"created\":"
              + result.created()
              + ",\"id\":\""
              + result.id()
              + "\",\"errors\":[]}")
          .getBytes(StandardCharsets.US_ASCII);
    }
    ObjectNode node =
        Json.object()
            .put("success", result.success())
            .put("created", result.created())
            .put("id", result.id());
    return Json.bytes(
        node.set(
            "errors",
            Json.array(
                result.errors().stream()
                    .map(error -> JsonRecords.error(error).putNull("extendedErrorDetails")))));
  }

  private byte[] csv(SaveResult result, Upload.Line line) {
    RowError failure = result.error();
    String error =
        failure == null
            ? ""
            : failure.code()
                + ":"
                + failure.message()
                + ":"
                + (failure.fields().isEmpty() ? "" : String.join(" ", failure.fields()) + " ")
                + "--";
    String id = Objects.requireNonNullElse(result.id(), "");
    String created = String.valueOf(result.created());
    if (!spec.second()) {
      return spec.dialect().line(List.of(id, String.valueOf(result.success()), created, error));
    }
    List<String> cells = new ArrayList<>(List.of(id, result.success() ? created : error));
    cells.addAll(line.cells());
    return spec.dialect().line(cells);
  }
}
