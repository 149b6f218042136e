package dev.sandpiper.engine.delete;

import dev.sandpiper.engine.load.Load;
import dev.sandpiper.engine.load.Loader;
import dev.sandpiper.engine.run.Pipeline;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.ledger.Ledger;
import dev.sandpiper.workspace.sql.Pages;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Deletes every row of a stage from the org that it came from, children first. */
public final class Deletion {
  private static final int PURGED_AT_ONCE = 2_000;

  private final Load load;

  private Deletion(Load load) {
    this.load = load;
  }

  /** The stage's keys are the org's Ids, and it holds the rows' lookups. */
  public static void run(Pipeline pipeline) {
    pipeline.stageThenDeliver(
        delivery -> {
          Load load = delivery.load();
          delivery.begin(load.stage().selected().keySet());
          var deletion = new Deletion(load);
          deletion.perform();
          if (load.template().hardDelete()) {
            try (Ledger ledger =
                Ledger.open(pipeline.planner().workspace(), load.org().identity().orgId())) {
              delivery.attempt().found(deletion.emptyRecycleBin(ledger));
            }
          }
        });
  }

  /** May be repeated, since a row that has gone already counts as deleted. */
  private void perform() {
    Stage stage = load.stage();
    stage
        .schema()
        .objects()
        .forEach(object -> stage.aims().aimAtOwnIds(object.name(), Write.Operation.DELETE));
    new Loader(load).delete();
    if (stage.problems().findAny().isPresent()) {
      // Some rows, such as a person account's contact, go only with their parent.
      new Loader(load).delete();
    }
  }

  /** Takes what was deleted out of the recycle bin, and tells what the org would not let go. */
  private List<Finding> emptyRecycleBin(Ledger ledger) {
    List<Finding> findings = new ArrayList<>();
    for (ObjectType object : load.stage().schema().objects()) {
      if (object.is(ObjectFlag.UNDELETABLE)) {
        load.tracker()
            .report("Removing " + object.name() + " from the recycle bin", 0, Progress.UNKNOWN);
        long staying =
            Pages.chunks(load.stage().rows(object).written().map(StagedRow::key), PURGED_AT_ONCE)
                .mapToLong(ids -> purge(load.org(), ledger, ids))
                .sum();
        staysInBin(object, staying).ifPresent(findings::add);
      }
    }
    return findings;
  }

  /**
   * The org shows purged rows for a day more, so the ledger tells a scan that they are no leak.
   *
   * @return how many stay in the recycle bin
   */
  public static int purge(Org org, Ledger ledger, List<String> ids) {
    Set<String> refused = Set.copyOf(org.housekeeping().emptyRecycleBin(ids));
    ledger.notePurged(ids.stream().filter(id -> !refused.contains(id)).toList());
    return refused.size();
  }

  public static Optional<Finding> staysInBin(ObjectType object, long rows) {
    return Optional.of(
            Finding.problem(
                "left-in-recycle-bin",
                object.name(),
                rows,
                "Deleted rows of "
                    + object.name()
                    + " are still in the recycle bin, as this user may not remove them. Empty the org's recycle bin as an administrator."))
        .filter(finding -> rows > 0);
  }
}
