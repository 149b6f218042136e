package dev.sandpiper.practice.bulk;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.practice.store.ApiException;
import dev.sandpiper.practice.store.Spool;
import dev.sandpiper.practice.wire.Api;
import dev.sandpiper.practice.wire.Json;
import dev.sandpiper.practice.wire.Request;
import dev.sandpiper.practice.wire.Response;
import dev.sandpiper.practice.wire.Routes;
import dev.sandpiper.practice.wire.Services;
import dev.sandpiper.practice.wire.XmlElement;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Bulk API 1.0, for CSV and JSON jobs. */
public final class BulkOneApi implements Api {
  private static final String ROOT = "/services/async/";
  private static final int LARGEST_BATCH = 10_000_000;
  private static final Pattern JOB_IN_PATH = Pattern.compile("/job/(\\w+)");
  private static final Map<String, String> CODES =
      Map.of(
          "INVALID_SESSION_ID",
          "InvalidSessionId",
          "REQUEST_LIMIT_EXCEEDED",
          "ExceededQuota",
          "NOT_FOUND",
          "InvalidUrl",
          "METHOD_NOT_ALLOWED",
          "InvalidUrl",
          "XML_PARSER_ERROR",
          "InvalidXml",
          "SERVER_UNAVAILABLE",
          "InternalServerError",
          "UNKNOWN_EXCEPTION",
          "InternalServerError");

  private final Services services;
  private final BatchQueue queue;
  private final Jobs jobs;
  private final Routes routes = new Routes(ROOT);

  public BulkOneApi(Services services, BatchQueue queue) {
    this.services = services;
    this.queue = queue;
    jobs = queue.jobs();
    routes
        .add("POST", "/job", this::createJob)
        .add("POST", "/job/*", this::changeJob)
        .add("GET", "/job/*", call -> jobInfo(200, call, job(call)))
        .add("POST", "/job/*/batch", this::addBatch)
        .add("GET", "/job/*/batch", call -> replies(call).batches(jobs.batches(job(call))))
        .add("GET", "/job/*/batch/*", call -> replies(call).batch(200, batch(call)))
        .add(
            "GET",
            "/job/*/batch/*/request",
            call ->
                data(job(call), Response.joined("", spool(call, Batch.Part.REQUEST).all(), "", "")))
        .add("GET", "/job/*/batch/*/result", this::result)
        .add("GET", "/job/*/batch/*/result/*", this::queryResult);
  }

  @Override
  public boolean serves(String path) {
    return path.startsWith(ROOT);
  }

  @Override
  public Response answer(Request request) {
    services
        .sessions()
        .admit(
            request.header("X-SFDC-Session").isEmpty()
                ? request.bearerToken()
                : request.header("X-SFDC-Session"));
    return routes.answer(request);
  }

  @Override
  public Response failure(Request request, ApiException cause) {
    String code =
        CODES.getOrDefault(
            cause.code(), cause.code().contains("_") ? "ClientInputError" : cause.code());
    return replies(request)
        .of(
            cause.status() >= 500 ? cause.status() : 400,
            "error",
            Json.object().put("exceptionCode", code).put("exceptionMessage", cause.getMessage()));
  }

  private Response createJob(Routes.Call call) {
    JsonNode info = info(call.request());
    String contentType = info.path("contentType").asText("");
    if (!contentType.equals("CSV") && !contentType.equals("JSON")) {
      throw BulkError.FEATURE_NOT_ENABLED.of("A practice org takes CSV and JSON jobs only");
    }
    String chunking = call.request().header("Sforce-Enable-PKChunking");
    if (!chunking.isEmpty() && !chunking.equalsIgnoreCase("false")) {
      throw BulkError.FEATURE_NOT_ENABLED.of("A practice org has no PK chunking");
    }
    JobSpec spec =
        new JobSpec(
            false,
            call.version(),
            info.path("operation").asText(""),
            info.path("object").asText(""),
            info.path("externalIdFieldName").asText(""),
            info.path("concurrencyMode").asText("").equals("Serial"),
            contentType.equals("JSON"),
            CsvDialect.DEFAULT,
            "");
    return jobInfo(201, call, jobs.create(spec.checked(services)));
  }

  private Response changeJob(Routes.Call call) {
    Job job = job(call);
    String state = info(call.request()).path("state").asText("");
    boolean closing = state.equals("Closed");
    if (!closing && !state.equals("Aborted")) {
      throw BulkError.INVALID_JOB.of("The state can only be set to Closed or Aborted");
    }
    if (job.state() == Job.State.ABORTED || closing && job.state() == Job.State.CLOSED) {
      throw BulkError.INVALID_JOB_STATE.of(
          (closing ? "Closing" : "Aborting")
              + " already "
              + Job.wireName(job.state())
              + " Job not allowed");
    }
    return jobInfo(200, call, jobs.setState(job, closing ? Job.State.CLOSED : Job.State.ABORTED));
  }

  private Response addBatch(Routes.Call call) {
    Job job = job(call);
    byte[] data = call.request().bytes(LARGEST_BATCH);
    if (!job.spec().reads()) {
      call.request().aboutToWrite();
    }
    Batch batch =
        services
            .store()
            .database()
            .write(
                sql -> {
                  if (job(call).state() != Job.State.OPEN) {
                    throw BulkError.INVALID_JOB_STATE.of("Job is not open");
                  }
                  IngestRun.spendBatch(services.store());
                  String id = jobs.newId("751");
                  jobs.spool(job, id, Batch.Part.REQUEST).fill(data);
                  return jobs.addBatch(job, id);
                });
    queue.submit(job, batch);
    return replies(call).batch(201, batch);
  }

  private Response result(Routes.Call call) {
    Job job = job(call);
    Batch batch = batch(call);
    if (batch.state() != Batch.State.COMPLETED
        && (batch.state() != Batch.State.FAILED || batch.processed() == 0)) {
      throw BulkError.INVALID_BATCH.of(
          batch.state() == Batch.State.FAILED ? "Records not processed" : "Batch not completed");
    }
    if (job.spec().reads()) {
      return replies(call).resultList(resultId(batch));
    }
    return records(
        job, "\"Id\",\"Success\",\"Created\",\"Error\"\n", spool(call, Batch.Part.RESULTS));
  }

  private Response queryResult(Routes.Call call) {
    Batch batch = batch(call);
    if (!job(call).spec().reads()
        || batch.state() != Batch.State.COMPLETED
        || !resultId(batch).equals(Ids.widen(call.name(2)))) {
      throw BulkError.INVALID_BATCH.of("Unable to find result for id: " + call.name(2));
    }
    String header =
        new String(spool(call, Batch.Part.HEADER).all().iterator().next(), StandardCharsets.UTF_8);
    return records(
        job(call),
        batch.processed() == 0 ? "Records not found for this query" : header,
        spool(call, Batch.Part.RESULTS));
  }

  private static Response records(Job job, String csvHeader, Spool records) {
    return data(
        job,
        job.spec().json()
            ? Response.joined("[", records.all(), ",", "]")
            : Response.joined(csvHeader, records.all(), "", ""));
  }

  private static Response data(Job job, Response.Body body) {
    return Response.of(200, job.spec().json() ? "application/json" : "text/csv", body);
  }

  private static String resultId(Batch batch) {
    return "752" + batch.id().substring(3);
  }

  private Response jobInfo(int status, Routes.Call call, Job job) {
    return replies(call).job(status, job, jobs.batches(job), services.store().identity().userId());
  }

  private static JsonNode info(Request request) {
    if (request.header("Content-Type").contains("json")) {
      return Json.read(request.body());
    }
    ObjectNode info = Json.object();
    XmlElement.parse(request.body())
        .children()
        .forEach(element -> info.put(element.name(), element.text().trim()));
    return info;
  }

  private BulkOneReplies replies(Routes.Call call) {
    return replies(call.request());
  }

  /** A reply is in the format of the request, or else in that of its job. */
  private BulkOneReplies replies(Request request) {
    String type = request.header("Content-Type");
    Matcher id = JOB_IN_PATH.matcher(request.path());
    boolean aboutJob = request.method().equals("POST") && !request.path().endsWith("/batch");
    return new BulkOneReplies(
        aboutJob || !id.find()
            ? type.contains("json")
            : jobs.find(id.group(1)).map(job -> job.spec().json()).orElse(type.contains("json")));
  }

  private Job job(Routes.Call call) {
    return jobs.find(call.name(0))
        .filter(job -> !job.spec().second())
        .orElseThrow(() -> BulkError.INVALID_JOB.of("Invalid job id: " + call.name(0)));
  }

  private Batch batch(Routes.Call call) {
    return jobs.batch(job(call).id(), call.name(1))
        .orElseThrow(
            () -> BulkError.INVALID_BATCH.of("Unable to find batch for id: " + call.name(1)));
  }

  private Spool spool(Routes.Call call, Batch.Part part) {
    return jobs.spool(job(call), batch(call).id(), part);
  }
}
