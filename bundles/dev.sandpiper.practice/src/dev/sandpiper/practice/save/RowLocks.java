package dev.sandpiper.practice.save;

import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.practice.store.Catalog;
import dev.sandpiper.practice.store.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows that writes in progress hold: their own, and the parents that Salesforce locks with
 * them.
 */
final class RowLocks {
  private static final Set<String> LOCKING_LOOKUPS =
      Set.of("Contact.AccountId", "Opportunity.AccountId", "Case.AccountId", "Case.ContactId");

  private final Set<String> held = new HashSet<>();

  static List<String> neededBy(Submitted row, Catalog catalog) {
    List<String> ids = new ArrayList<>(2);
    Table table = catalog.table(row.object()).orElse(null);
    for (Map.Entry<String, @Nullable String> sent : row.values().entrySet()) {
      String value = sent.getValue();
      if (value != null
          && Ids.isId(value)
          && (sent.getKey().equalsIgnoreCase(Field.ID)
              || table != null && locksParent(table, sent.getKey()))) {
        ids.add(Ids.widen(value));
      }
    }
    return ids;
  }

  /** Waits for all of them at once, which cannot deadlock, and then takes those that are free. */
  synchronized Set<String> take(Set<String> wanted, Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!Collections.disjoint(held, wanted) && deadline - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
    }
    return wanted.stream().filter(held::add).collect(Collectors.toSet());
  }

  synchronized void release(Set<String> taken) {
    held.removeAll(taken);
    notifyAll();
  }

  private static boolean locksParent(Table table, String name) {
    if (!table.has(name)) {
      return false;
    }
    Field field = table.fields().get(table.column(name));
    boolean detail =
        field.is(FieldFlag.MASTER_DETAIL) || field.required() && field.is(FieldFlag.CASCADE_DELETE);
    return field.lookup()
        && (detail || LOCKING_LOOKUPS.contains(table.name() + "." + field.name()));
  }
}
