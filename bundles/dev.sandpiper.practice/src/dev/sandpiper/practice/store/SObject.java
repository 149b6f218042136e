package dev.sandpiper.practice.store;

import dev.sandpiper.model.schema.Field;
import java.math.BigDecimal;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A record in memory. A field that its object lacks reads as null and ignores writes, so that rules
 * hold in any schema.
 */
public final class SObject {
  private final Table table;
  private final @Nullable String[] values;

  SObject(Table table, @Nullable String[] values) {
    this.table = table;
    this.values = values;
  }

  public Table table() {
    return table;
  }

  public String id() {
    return Objects.requireNonNull(get(Field.ID));
  }

  public @Nullable String get(int column) {
    return values[column];
  }

  public @Nullable String get(String field) {
    int column = table.column(field);
    return column < 0 ? null : values[column];
  }

  public boolean isTrue(String field) {
    return "true".equals(get(field));
  }

  public @Nullable BigDecimal number(String field) {
    String value = get(field);
    return value == null ? null : new BigDecimal(value);
  }

  public boolean deleted() {
    return isTrue(Table.IS_DELETED);
  }

  public void set(int column, @Nullable String value) {
    values[column] = value;
  }

  public void set(String field, @Nullable String value) {
    int column = table.column(field);
    if (column >= 0) {
      values[column] = value;
    }
  }

  public void set(String field, boolean value) {
    set(field, String.valueOf(value));
  }

  public void setIfEmpty(String field, @Nullable String value) {
    if (get(field) == null) {
      set(field, value);
    }
  }

  BitSet filled() {
    BitSet filled = new BitSet(values.length);
    for (int i = 0; i < values.length; i++) {
      if (values[i] != null) {
        filled.set(i);
      }
    }
    return filled;
  }

  void markDifferences(SObject other, BitSet columns) {
    for (int i = 0; i < values.length; i++) {
      if (!Objects.equals(values[i], other.values[i])) {
        columns.set(i);
      }
    }
  }

  /** Copies the values of those columns to a position, and returns the one after them. */
  int copyValues(BitSet columns, @Nullable Object[] into, int position) {
    int next = position;
    for (int i = columns.nextSetBit(0); i >= 0; i = columns.nextSetBit(i + 1)) {
      into[next++] = values[i];
    }
    return next;
  }

  public SObject copy() {
    return new SObject(table, values.clone());
  }
}
