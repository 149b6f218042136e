package dev.sandpiper.engine.inplace;

import dev.sandpiper.engine.run.Tracker;
import dev.sandpiper.engine.target.OrgClock;
import dev.sandpiper.mask.Fingerprints;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.model.org.Journal;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteResult;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.ledger.Entries;
import dev.sandpiper.workspace.ledger.Ledger;
import dev.sandpiper.workspace.run.Counts;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.RunRecorder;
import dev.sandpiper.workspace.stage.Stage;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the parts of one attempt to mask an org share. */
record Site(
    Template template,
    Org org,
    OrgClock clock,
    Stage stage,
    Ledger ledger,
    Fingerprints fingerprints,
    MaskPlan masks,
    RunRecorder recorder,
    Tracker tracker,
    Path statusFolder,
    Runnable checkGoing) {
  long run() {
    return recorder.id();
  }

  /**
   * Updates and deletes by Id can be sent again, so the stage is all the journal that they need.
   */
  void write(Write write, Stream<WriteRow> rows, Consumer<List<WriteResult>> settle) {
    Iterator<WriteRow> sent =
        rows.map(
                row -> {
                  checkGoing.run();
                  return row;
                })
            .iterator();
    if (!sent.hasNext()) {
      return;
    }
    org.write(
        write,
        sent,
        new Journal() {
          private long batches;

          @Override
          public long sending(List<WriteRow> batch, @Nullable String bulkJobId) {
            return ++batches;
          }

          @Override
          public void queued(long batch, String bulkBatchId) {
            // Nobody will ask after it: an unanswered row stays in the stage.
          }

          @Override
          public void settled(long batch, List<WriteResult> results) {
            settle.accept(results);
          }
        });
  }

  /** Several objects are at work at once, so progress is that of the whole run. */
  void report(String doing, String object) {
    tracker.reportOverall(doing + " " + object);
  }

  /** Moves a row of the counts to its new outcome. */
  void count(String object, Entries.@Nullable Entry before, @Nullable Outcome after) {
    tracker.count(object, before != null && before.run() == run() ? before.outcome() : null, after);
  }

  /**
   * Takes an object's counts from the ledger.
   *
   * @param expected the rows that it is to have in the end, while more are to come
   */
  void recount(String object, long expected) {
    Map<Outcome, Long> outcomes = new HashMap<>(ledger.entries(object).outcomes(run()));
    outcomes.put(Outcome.DELETED, Tally.in(stage, object).deleted());
    tracker.recount(
        object, new Counts(Math.max(expected, new Counts(0, outcomes).settled()), outcomes));
  }
}
