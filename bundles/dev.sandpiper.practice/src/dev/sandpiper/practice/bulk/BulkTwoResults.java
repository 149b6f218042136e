package dev.sandpiper.practice.bulk;

import dev.sandpiper.practice.store.ApiException;
import dev.sandpiper.practice.store.Spool;
import dev.sandpiper.practice.wire.Response;
import dev.sandpiper.practice.wire.Routes;
import dev.sandpiper.practice.wire.Services;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The CSV files that a job of Bulk API 2.0 leaves. */
final class BulkTwoResults {
  private static final long PAGE_ROWS = 50_000;

  private final Services services;
  private final Jobs jobs;

  BulkTwoResults(Services services, Jobs jobs) {
    this.services = services;
    this.jobs = jobs;
  }

  Response saved(Job job, Batch.Part part, String outcomeColumn) {
    byte[] header =
        job.spec()
            .dialect()
            .line(
                Stream.concat(Stream.of("sf__Id", outcomeColumn), upload(job).header().stream())
                    .toList());
    return csv(header, jobs.spool(job, job.id(), part).all());
  }

  Response unprocessed(Job job) {
    Upload upload = upload(job);
    CsvDialect dialect = job.spec().dialect();
    Optional<Batch> batch = jobs.batch(job.id(), job.id());
    byte[] header = dialect.line(upload.header());
    if (batch.filter(found -> found.state() == Batch.State.COMPLETED).isPresent()) {
      return csv(header, List.of());
    }
    AtomicLong toSkip = new AtomicLong(batch.map(Batch::processed).orElse(0L));
    Spool rest = new Spool(services.store().database(), job.id(), jobs.newId("752"));
    rest.fill(
        entries ->
            upload.forEach(
                line -> {
                  if (toSkip.getAndDecrement() <= 0) {
                    entries.accept(dialect.line(line.cells()));
                  }
                }));
    return csv(header, rest.all());
  }

  Response page(Job job, Routes.Call call) {
    if (!job.spec().version().equals(call.version())) {
      throw new ApiException(
          409,
          "API_ERROR",
          "The results must be read with the API version that created the job, "
              + job.spec().version());
    }
    long total =
        jobs.batch(job.id(), job.id())
            .filter(
                batch -> batch.state() == Batch.State.COMPLETED && job.state() == Job.State.CLOSED)
            .orElseThrow(() -> BulkError.INVALID_JOB_STATE.of("The job has not completed"))
            .processed();
    long from = position(call.request().parameter("locator"), total);
    String most = call.request().parameter("maxRecords");
    long size = Math.min(total, most.matches("[1-9]\\d{0,14}") ? Long.parseLong(most) : PAGE_ROWS);
    long to = Math.min(total, from + services.cursors().shortened(size));
    String locator =
        to == total
            ? "null"
            : Base64.getUrlEncoder()
                .withoutPadding()
                .encodeToString(Long.toString(to).getBytes(StandardCharsets.US_ASCII));
    return csv(
            jobs.spool(job, job.id(), Batch.Part.HEADER).all().iterator().next(),
            jobs.spool(job, job.id(), Batch.Part.RESULTS).range(from, to))
        .with("Sforce-Locator", locator)
        .with("Sforce-NumberOfRecords", Long.toString(to - from));
  }

  private static long position(String locator, long total) {
    ApiException invalid = new ApiException("INVALID_QUERY_LOCATOR", "invalid query locator");
    try {
      long position =
          locator.isEmpty()
              ? 0
              : Long.parseLong(
                  new String(Base64.getUrlDecoder().decode(locator), StandardCharsets.US_ASCII));
      if (position < 0 || position > total) {
        throw invalid;
      }
      return position;
    } catch (IllegalArgumentException e) {
      throw invalid;
    }
  }

  private Upload upload(Job job) {
    return new Upload(
        job.spec(), jobs.spool(job, job.id(), Batch.Part.REQUEST), services.settings());
  }

  private static Response csv(byte[] header, Iterable<byte[]> lines) {
    return Response.of(
        200,
        CsvDialect.TYPE,
        Response.joined(new String(header, StandardCharsets.UTF_8), lines, "", ""));
  }
}
