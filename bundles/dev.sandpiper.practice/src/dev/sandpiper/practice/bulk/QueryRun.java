package dev.sandpiper.practice.bulk;

import dev.sandpiper.practice.Unverified;
import dev.sandpiper.practice.query.Queries;
import dev.sandpiper.practice.store.ApiException;
import dev.sandpiper.practice.store.Spool;
import dev.sandpiper.practice.wire.JsonRecords;
import dev.sandpiper.practice.wire.Services;
import dev.sandpiper.practice.wire.Spelling;
import dev.sandpiper.soql.Cell;
import dev.sandpiper.soql.Plan;
import dev.sandpiper.soql.Result;
import dev.sandpiper.soql.Soql;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes all the records of a Bulk query to its spool. */
final class QueryRun {
  private final Services services;
  private final Jobs jobs;
  private final Job job;
  private final Batch batch;

  QueryRun(Services services, Jobs jobs, Job job, Batch batch) {
    this.services = services;
    this.jobs = jobs;
    this.job = job;
    this.batch = batch;
  }

  /** Refuses what a table of text cannot hold. */
  static Plan.Rows compile(Queries queries, String soql, String operation) {
    if (!(queries.compile(soql, operation.equals("queryAll")) instanceof Plan.Rows plan)
        || Soql.query(soql).offset().isPresent()) {
      throw new ApiException(
          "API_ERROR", "Aggregates, GROUP BY and OFFSET are not supported in Bulk Query");
    }
    if (!plan.flat()) {
      throw new ApiException(
          "API_ERROR", "Selecting compound data or child records is not supported in Bulk Query");
    }
    if (Queries.hasBinary(plan)) {
      throw BulkError.FEATURE_NOT_ENABLED.of("Binary field not supported");
    }
    return plan;
  }

  void run() {
    JobSpec spec = job.spec();
    Plan.Rows plan = plan();
    JsonRecords json = new JsonRecords(spec.version(), true);
    Spool header = jobs.spool(job, batch.id(), Batch.Part.HEADER);
    Spool results = jobs.spool(job, batch.id(), Batch.Part.RESULTS);
    header.clear();
    results.clear();
    header.append(List.of(spec.dialect().line(plan.columns())));
    List<String[]> paths = plan.columns().stream().map(column -> column.split("\\.")).toList();
    results.fill(
        entries ->
            services
                .queries()
                .forEach(
                    plan,
                    record -> {
                      BatchQueue.stopIfInterrupted();
                      entries.accept(
                          spec.json()
                              ? json.write(record)
                              : spec.dialect().line(cells(record, paths)));
                    }));
    jobs.count(batch, results.size() - batch.processed(), 0);
  }

  private Plan.Rows plan() {
    JobSpec spec = job.spec();
    try (InputStream request = jobs.spool(job, batch.id(), Batch.Part.REQUEST).open()) {
      Plan.Rows plan =
          compile(
              services.queries(),
              spec.second()
                  ? spec.query()
                  : new String(request.readAllBytes(), StandardCharsets.UTF_8),
              spec.operation());
      if (!plan.object().named(spec.object())) {
        throw new ApiException(
            "INVALID_TYPE", "The query is not on the job's object, " + spec.object());
      }
      return plan;
    } catch (ApiException e) {
      throw BulkError.INVALID_BATCH.of(
          "Failed to process query: " + e.code() + ": " + e.getMessage().trim());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private List<String> cells(Result record, List<String[]> paths) {
    List<String> cells = new ArrayList<>(paths.size());
    for (String[] path : paths) {
      // Unless several paths share a parent, a cell is where its column is, which saves a wide row
      // a search for each.
      int place = cells.size();
      cells.add(
          place < record.cells().size()
                  && record.cells().get(place) instanceof Cell.Value value
                  && value.name().equals(path[0])
              ? text(value)
              : cell(record, path, 0));
    }
    return cells;
  }

  private String text(Cell.@Nullable Value cell) {
    if (cell != null && cell.value() != null) {
      return Spelling.of(cell.type(), cell.value());
    }
    return services.settings().switched(Unverified.BULK_NULL_CELL) ? CsvDialect.NULL : "";
  }

  private String cell(Result record, String[] path, int step) {
    for (Cell cell : record.cells()) {
      if (cell.name().equals(path[step])) {
        if (cell instanceof Cell.Value value) {
          return text(value);
        }
        if (cell instanceof Cell.Parent parent && parent.record() != null) {
          return cell(parent.record(), path, step + 1);
        }
        break;
      }
    }
    return text(null);
  }
}
