package dev.sandpiper.practice.save;

import dev.sandpiper.model.data.RowError;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.practice.store.Catalog;
import dev.sandpiper.practice.store.Sqlite;
import dev.sandpiper.practice.store.Store;
import dev.sandpiper.practice.store.Table;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The one way in for rows, whichever API they come by. */
public final class Saver {
  private static final SaveResult ROLLED_BACK =
      new SaveResult(
          null,
          false,
          new RowError(
              "ALL_OR_NONE_OPERATION_ROLLED_BACK",
              "Record rolled back because not all records were valid and the request was using AllOrNone header",
              List.of()));

  private final Store store;
  private final List<ObjectRule> rules;
  private final ServerSettings settings;

  /** Guarded by the database's write lock. */
  private @Nullable SavePlans plans;

  public Saver(Store store, List<ObjectRule> rules, ServerSettings settings) {
    this.store = store;
    this.rules = rules;
    this.settings = settings;
  }

  /** Returns a result for each row, in their order. */
  public List<SaveResult> save(WriteCall call) {
    Predicate<List<SaveResult>> keep =
        results ->
            !call.options().contains(SaveOption.ALL_OR_NONE)
                || results.stream().allMatch(SaveResult::success);
    Supplier<List<SaveResult>> work =
        () ->
            store
                .database()
                .join(sql -> new CallRun(transaction(sql), store.database(), call).run());
    List<SaveResult> results =
        call.options().contains(SaveOption.ALL_OR_NONE)
            ? store.database().attempt(work, keep)
            : work.get();
    return keep.test(results)
        ? results
        : results.stream().map(result -> result.success() ? ROLLED_BACK : result).toList();
  }

  public <T> T inTransaction(Function<Transaction, T> work) {
    return store.database().write(sql -> work.apply(transaction(sql)));
  }

  private Transaction transaction(Sqlite sql) {
    Catalog catalog = store.catalog();
    SavePlans current =
        plans != null && plans.catalog() == catalog ? plans : new SavePlans(catalog, rules);
    plans = current;
    return new Transaction(sql, store, current, settings);
  }

  /** Whether a client may name this in a record of the table, be it writable or not. */
  public static boolean knows(Catalog catalog, Table table, String name) {
    return catalog.visibleColumn(table, name) >= 0
        || ParentKey.parse(catalog, table, name).isPresent()
        || table.type().field(name).filter(field -> field.type().isCompound()).isPresent();
  }

  public static String noSuchColumn(Table table, String name) {
    return "No such column '" + name + "' on sobject of type " + table.name();
  }
}
