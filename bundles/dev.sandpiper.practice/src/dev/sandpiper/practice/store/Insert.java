package dev.sandpiper.practice.store;

import dev.sandpiper.soql.Sql;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The form of a statement that inserts several rows. Each value that is bound costs a native call,
 * so empty columns are left out, and a value that all the rows share is bound once.
 *
 * @param shared the columns with one value
 * @param varying the columns in which the rows differ
 */
record Insert(int rows, BitSet shared, BitSet varying) {
  static Insert of(List<SObject> rows) {
    SObject first = rows.get(0);
    BitSet varying = new BitSet();
    // One column at least must make the rows.
    varying.set(0);
    rows.forEach(row -> row.markDifferences(first, varying));
    BitSet shared = first.filled();
    shared.andNot(varying);
    return new Insert(rows.size(), shared, varying);
  }

  /** With OR FAIL, SQLite keeps no journal for the statement; the transaction is undone anyway. */
  String sql(Table table) {
    String start =
        IntStream.concat(shared.stream(), varying.stream())
            .mapToObj(column -> Sql.quote(table.fields().get(column).name()))
            .collect(
                Collectors.joining(
                    ", ", "INSERT OR FAIL INTO " + Sql.quote(table.name()) + " (", ") "));

    return start
        + "SELECT "
        + "?, ".repeat(shared.cardinality())
        + "* FROM (VALUES "
        + String.join(
            ", ", Collections.nCopies(rows, "(?" + ", ?".repeat(varying.cardinality() - 1) + ")"))
        + ")";
  }

  @Nullable Object[] arguments(List<SObject> inserted) {
    @Nullable Object[] arguments = new Object[shared.cardinality() + rows * varying.cardinality()];
    int next = inserted.get(0).copyValues(shared, arguments, 0);
    for (SObject row : inserted) {
      next = row.copyValues(varying, arguments, next);
    }
    return arguments;
  }
}
