package dev.sandpiper.practice.save;

import dev.sandpiper.model.CancelledException;
import dev.sandpiper.model.Names;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.practice.Tally;
import dev.sandpiper.practice.store.ApiException;
import dev.sandpiper.practice.store.Catalog;
import dev.sandpiper.practice.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Saves as a server does: within the limits of one call, and in contention with other calls. */
public final class Writes {
  public static final int MOST_ROWS = 200;

  private static final int MOST_CHUNKS = 10;
  private static final Set<String> SETUP_OBJECTS = Set.of("user", "userrole", "group", "profile");

  private final Store store;
  private final Saver saver;
  private final ServerSettings settings;
  private final RowLocks locks = new RowLocks();
  private final Semaphore workers;
  private final Tally tally;
  private final Random dice;

  /**
   * What saving has really taken. The next write waits that much less, so a row costs what is set.
   */
  private final AtomicLong overrunNanos = new AtomicLong();

  public Writes(Store store, Saver saver, ServerSettings settings, Tally tally) {
    this.tally = tally;
    workers = new Semaphore(settings.pace().batchWorkers(), true);
    this.store = store;
    this.saver = saver;
    this.settings = settings;
    dice = settings.dice("locks");
  }

  public List<SaveResult> save(WriteCall call) {
    return save(call, results -> {});
  }

  /**
   * @param record what it writes commits with the rows
   */
  public List<SaveResult> save(WriteCall call, Consumer<List<SaveResult>> record) {
    checkLimits(call.rows());
    Catalog catalog = store.catalog();
    // A composite request has the whole org to itself, and would wait for those who wait for it.
    boolean alone = store.database().inWrite();
    List<List<String>> needs =
        call.rows().stream()
            .map(row -> alone ? List.<String>of() : RowLocks.neededBy(row, catalog))
            .toList();
    Set<String> taken = Set.of();
    int working = 0;
    try {
      if (!alone) {
        workers.acquire();
        working = 1;
      }
      taken =
          locks.take(
              needs.stream().flatMap(List::stream).collect(Collectors.toSet()),
              settings.pace().lockWait());
      List<Submitted> rows = new ArrayList<>(call.rows());
      for (int i = 0; i < rows.size(); i++) {
        if (!rows.get(i).object().equals(rows.get(0).object())
            && isSetup(rows.get(i)) != isSetup(rows.get(0))) {
          rows.set(
              i,
              rows.get(i)
                  .refused(
                      "MIXED_DML_OPERATION",
                      "DML operation on setup object is not permitted after you have updated a non-setup object (or vice versa)"));
        } else if (!taken.containsAll(needs.get(i))
            || dice.nextDouble() < settings.faults().rowLock()) {
          tally.rowsRefusedForLocks().increment();
          rows.set(
              i,
              rows.get(i)
                  .refused(
                      "UNABLE_TO_LOCK_ROW", "unable to obtain exclusive access to this record"));
        }
      }
      tally.rowsWritten().add(rows.size());
      long cost = settings.pace().rowCost().toNanos() * rows.size();
      long due = System.nanoTime() + cost - overrunNanos.getAndSet(0);
      TimeUnit.NANOSECONDS.sleep(due - System.nanoTime());
      List<SaveResult> saved =
          store
              .database()
              .write(
                  sql -> {
                    List<SaveResult> results = saver.save(call.withRows(rows));
                    record.accept(results);
                    return results;
                  });
      overrunNanos.addAndGet(Math.min(cost, System.nanoTime() - due));
      return saved;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancelledException();
    } finally {
      locks.release(taken);
      workers.release(working);
    }
  }

  private static void checkLimits(List<Submitted> rows) {
    if (rows.size() > MOST_ROWS) {
      throw new ApiException(
          "EXCEEDED_ID_LIMIT",
          "record limit reached. cannot submit more than 200 records into this call");
    }
    long chunks =
        1
            + IntStream.range(1, rows.size())
                .filter(i -> !rows.get(i).object().equalsIgnoreCase(rows.get(i - 1).object()))
                .count();
    if (chunks > MOST_CHUNKS) {
      throw new ApiException(
          "EXCEEDED_MAX_TYPES_LIMIT",
          "Cannot have more than 10 chunks in a single operation. Please rearrange the data to reduce chunking.");
    }
  }

  private static boolean isSetup(Submitted row) {
    return SETUP_OBJECTS.contains(Names.fold(row.object()));
  }
}
