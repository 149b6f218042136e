package dev.sandpiper.salesforce.write;

import com.sforce.async.BatchInfo;
import com.sforce.async.BatchStateEnum;
import dev.sandpiper.model.org.LostBatch;
import dev.sandpiper.model.org.WriteResult;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.salesforce.api.Session;
import dev.sandpiper.salesforce.error.ApiException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads the results of a batch that an earlier connection, or process, left with the org. */
public final class BulkRecovery {
  private BulkRecovery() {}

  public static Optional<List<WriteResult>> results(Session session, LostBatch lost) {
    var job = new BulkJob(session, lost.job(), lost.others());
    try {
      job.awaited(true);
      job.close();
      Optional<String> batch = Optional.ofNullable(lost.id()).or(job::findLost);
      if (batch.isEmpty()) {
        return Optional.of(List.of());
      }
      BatchInfo info = job.await(batch.get(), lost.rows());
      if (info.getState() != BatchStateEnum.Completed && info.getNumberRecordsProcessed() == 0) {
        return Optional.of(List.of());
      }
      List<WriteRow> rows =
          IntStream.range(0, lost.rows()).mapToObj(i -> new WriteRow(i, null, Map.of())).toList();
      return Optional.of(Verdict.tie(rows, job.verdicts(batch.get())));
    } catch (ApiException | IOException e) {
      // The org forgets a job after seven days, and a failed batch may have no results.
      return Optional.empty();
    }
  }
}
