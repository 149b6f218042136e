package dev.sandpiper.engine.inplace;

import dev.sandpiper.engine.delete.Deletion;
import dev.sandpiper.engine.load.OrgTexts;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteResult;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.InPlaceSettings;
import dev.sandpiper.soql.Soql;
import dev.sandpiper.workspace.ledger.Entries;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.stage.Stage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Deletes what cannot be masked, and empties the recycle bin. */
final class Sweeper {
  private static final int AT_ONCE = 2_000;

  private final Site site;
  private final Stage stage;
  private long position;

  Sweeper(Site site) {
    this.site = site;
    stage = site.stage();
  }

  /**
   * @param masked whether other rows of the object are masked, whose passes have settled its old
   *     failures
   */
  void sweep(Sweep sweep, boolean masked) {
    ObjectType object = sweep.object();
    Entries entries = site.ledger().entries(object.name());
    if (!masked) {
      for (List<String> owed = entries.owedAfter("", AT_ONCE);
          !owed.isEmpty();
          owed = entries.owedAfter("", AT_ONCE)) {
        entries.writeOff(owed);
      }
      stage.schema().object(object.name()).ifPresent(stage::replace);
    }
    position = stage.rows(object).lastPosition();
    Instant start = site.tracker().now();
    for (List<String> ids = range(sweep, "");
        !ids.isEmpty();
        ids =
            ids.size() < InPlaceSettings.RANGE_ROWS
                ? List.of()
                : range(sweep, ids.get(ids.size() - 1))) {
      if (stage.schema().object(object.name()).isEmpty()) {
        stage.replace(object.withFields(List.of()));
        site.recount(object.name(), ids.size());
      }
      delete(object, ids);
      site.tracker().workedOn(object.name(), start);
    }
  }

  Optional<Finding> emptyRecycleBin(ObjectType object) {
    site.tracker().report("Emptying the recycle bin of " + object.name(), 0, Progress.UNKNOWN);
    List<String> ids = new ArrayList<>();
    var staying = new AtomicLong();
    Runnable purge =
        () -> {
          site.checkGoing().run();
          staying.addAndGet(Deletion.purge(site.org(), site.ledger(), ids));
          ids.clear();
        };
    site.org()
        .query(
            Query.of(object, List.of()).deleted(),
            row -> {
              String id = Objects.requireNonNull(row.key());
              if (!site.ledger().isPurged(id)) {
                ids.add(id);
              }
              if (ids.size() == AT_ONCE) {
                purge.run();
              }
            });
    purge.run();
    return Deletion.staysInBin(object, staying.get());
  }

  private List<String> range(Sweep sweep, String lastId) {
    String after = lastId.isEmpty() ? null : "Id > " + Soql.quote(lastId);
    return site
        .org()
        .list(
            sweep
                .query()
                .where(Conditions.all(sweep.where(), after))
                .limit(InPlaceSettings.RANGE_ROWS))
        .stream()
        .map(Row::key)
        .toList();
  }

  private void delete(ObjectType object, List<String> ids) {
    String name = object.name();
    ObjectType staged = stage.schema().requireObject(name);
    site.write(
        new Write(
            object, Write.Operation.DELETE, List.of(), ids.size(), site.template().writesFor(name)),
        IntStream.range(0, ids.size()).mapToObj(i -> new WriteRow(i, ids.get(i), Map.of())),
        results -> {
          List<Row> failed = new ArrayList<>();
          for (WriteResult result : results) {
            if (result instanceof WriteResult.Rejected rejected) {
              failed.add(
                  new Row(
                      ids.get((int) result.number()),
                      Collections.nCopies(staged.fields().size(), null),
                      OrgTexts.safe(rejected.error(), object)));
            }
            site.tracker()
                .count(
                    name,
                    null,
                    result instanceof WriteResult.Rejected ? Outcome.FAILED : Outcome.DELETED);
          }
          stage.append(
              staged,
              LongStream.rangeClosed(position + 1, position + failed.size()).boxed().toList(),
              failed);
          position += failed.size();
          site.ledger()
              .entries(name)
              .settle(failed.stream().map(Row::key).toList(), site.run(), Outcome.FAILED);
          Tally.add(stage, name, results.size() - failed.size(), List.of());
          site.report("Deleting", name);
        });
  }
}
