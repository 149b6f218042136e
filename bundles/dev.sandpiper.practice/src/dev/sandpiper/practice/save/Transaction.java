package dev.sandpiper.practice.save;

import dev.sandpiper.model.data.Values;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.practice.Unverified;
import dev.sandpiper.practice.store.Catalog;
import dev.sandpiper.practice.store.Counters;
import dev.sandpiper.practice.store.Identity;
import dev.sandpiper.practice.store.SObject;
import dev.sandpiper.practice.store.Sqlite;
import dev.sandpiper.practice.store.Storage;
import dev.sandpiper.practice.store.Store;
import dev.sandpiper.practice.store.Table;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The org as one write sees it. What is written through here is not checked. */
public final class Transaction {

  private final Sqlite sql;
  private final Counters counters;
  private final Identity identity;
  private final SavePlans plans;
  private final ServerSettings settings;
  private final Map<Table, Set<String>> searched = new HashMap<>();
  private final Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
  private final String nowText = Values.of(now);

  Transaction(Sqlite sql, Store store, SavePlans plans, ServerSettings settings) {
    this.sql = sql;
    this.counters = store.database().counters();
    this.identity = store.identity();
    this.plans = plans;
    this.settings = settings;
  }

  public Sqlite sql() {
    return sql;
  }

  public Catalog catalog() {
    return plans.catalog();
  }

  public Identity identity() {
    return identity;
  }

  public Instant now() {
    return now;
  }

  public boolean switched(Unverified behaviour) {
    return settings.switched(behaviour);
  }

  /** Whether the running user has a permission, such as {@code ViewAllData}. */
  public boolean permitted(String permission) {
    return catalog().permits(sql, permission);
  }

  /** A value as an error message shows it. */
  public String echo(String value) {
    return switched(Unverified.ERROR_ECHO) ? "(value)" : value;
  }

  public Optional<SObject> find(@Nullable String id) {
    return catalog().find(sql, id);
  }

  /** One field of a row of any object. */
  public Optional<String> value(@Nullable String id, String field) {
    return id == null
        ? Optional.empty()
        : catalog().tableOf(id).flatMap(table -> table.value(sql, id, field));
  }

  public List<String> idsWhere(String object, String field, String value, int most) {
    return catalog()
        .table(object)
        .map(table -> idsWhere(table, field, value, most))
        .orElse(List.of());
  }

  List<String> idsWhere(Table table, String field, String value, int most) {
    if (searched.computeIfAbsent(table, key -> new HashSet<>()).add(field)) {
      table.index(sql, field);
    }
    return table.idsWhere(sql, field, value, most);
  }

  public boolean isTrue(@Nullable String id, String field) {
    return value(id, field).filter("true"::equals).isPresent();
  }

  /** The Ids of the other rows that have this one's parent, and its value in one more field. */
  public List<String> sharing(SObject row, String lookup, String field) {
    String value = row.get(field);
    boolean exact = row.table().type().requireField(field).lookup();
    return Stream.ofNullable(row.get(lookup))
        .flatMap(parent -> idsWhere(row.table().name(), lookup, parent, Integer.MAX_VALUE).stream())
        .filter(
            id ->
                !id.equals(row.id())
                    && value(id, field)
                        .filter(
                            other -> exact ? other.equals(value) : other.equalsIgnoreCase(value))
                        .isPresent())
        .toList();
  }

  public SObject blank(String object) {
    return catalog().requireTable(object).blank();
  }

  /** For a row that the org is about to make, and that the one being saved points at. */
  public String newId(String object) {
    return newId(catalog().requireTable(object));
  }

  /** Deletes a row as a side effect of a write to another, and for good. */
  public void delete(SObject row) {
    new RecycleBin(this).discard(row);
  }

  public void merge(SObject winner, SObject loser) {
    new RecycleBin(this).merge(winner, loser);
  }

  public void expire(SObject deleted) {
    new RecycleBin(this).expire(deleted);
  }

  /** Adds a row that the org makes by itself, with its defaults. */
  public void add(SObject row) {
    Change change = new Change(null, row, new BitSet());
    plan(row.table()).defaults().fill(change, this);
    plan(row.table()).formulas().calculate(change, this);
    write(change);
  }

  /** Changes a row as a side effect of saving another. */
  public void edit(SObject before, Consumer<SObject> edit) {
    Change change = new Change(before, before.copy(), new BitSet());
    edit.accept(change.row());
    stamp(change.row());
    plan(before.table()).formulas().calculate(change, this);
    write(change);
  }

  void write(Change change) {
    SObject row = change.row();
    SObject before = change.before();
    if (before == null) {
      row.table().insert(sql, row);
    } else {
      row.table().update(sql, before, row);
      if (!before.deleted()) {
        Storage.count(counters, before, -1);
      }
    }
    if (!row.deleted()) {
      Storage.count(counters, row, 1);
    }
  }

  void stamp(SObject row) {
    row.set("LastModifiedDate", nowText);
    row.set("LastModifiedById", identity.userId());
    row.set("SystemModstamp", nowText);
  }

  String nowText() {
    return nowText;
  }

  String newId(Table table) {
    String prefix = Objects.requireNonNull(table.type().keyPrefix());
    return identity
        .series()
        .id(prefix, counters.add(table.idCounter(), 1), switched(Unverified.ID_ORDER));
  }

  Counters counters() {
    return counters;
  }

  SavePlan plan(Table table) {
    return plans.of(table);
  }
}
