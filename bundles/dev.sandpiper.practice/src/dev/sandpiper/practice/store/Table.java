package dev.sandpiper.practice.store;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.soql.Packed;
import dev.sandpiper.soql.Sql;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stored rows of one object: a text column for each field that is not compound. */
public final class Table {
  public static final String IS_DELETED = "IsDeleted";

  /** Nearly every row points at one of a few of these, and they are never deleted. */
  private static final Set<String> UNINDEXED_PARENTS = Set.of("User", "Group", "RecordType");

  private static final int MOST_SPELLINGS = 4_000;
  private static final int MOST_STATEMENTS = 200;

  private final ObjectType type;
  private final List<Field> fields;

  /** By each spelling that has been asked for, with -1 where there is no such field. */
  private final Map<String, Integer> columns = new ConcurrentHashMap<>();

  private final Map<Insert, String> inserts = new ConcurrentHashMap<>();
  private final Map<BitSet, String> updates = new ConcurrentHashMap<>();
  private final String rowCounter;
  private final String idCounter;
  private final String quoted;
  private final String live;
  private final String selectRow;
  private final String selectLive;

  Table(ObjectType type) {
    this.type = type;
    fields = type.fields().stream().filter(field -> !field.type().isCompound()).toList();
    for (int i = 0; i < fields.size(); i++) {
      columns.put(fields.get(i).name(), i);
      columns.put(Names.fold(fields.get(i).name()), i);
    }
    rowCounter = Storage.rowCounter(type.name());
    idCounter = "ids " + type.name();
    quoted = Sql.quote(type.name());
    live = has(IS_DELETED) ? " AND IsDeleted = 'false'" : "";
    // A file's body is left where it is; an update writes only the columns that it changes.
    List<String> read =
        fields.stream()
            .map(
                field ->
                    field.type() == FieldType.BASE64
                        ? "substr(" + Sql.quote(field.name()) + ", 1, 1)"
                        : Sql.quote(field.name()))
            .toList();
    selectRow = "SELECT " + Packed.of(read) + " FROM " + quoted + " WHERE Id = ?";
    selectLive = "SELECT 1" + live + " FROM " + quoted + " WHERE Id = ?";
  }

  public ObjectType type() {
    return type;
  }

  public String name() {
    return type.name();
  }

  /** In the order of the columns. */
  public List<Field> fields() {
    return fields;
  }

  /** The position of a field named in any letter case, or -1. */
  public int column(String field) {
    Integer column = columns.get(field);
    if (column == null) {
      column = columns.getOrDefault(Names.fold(field), -1);
      if (columns.size() < MOST_SPELLINGS && field.length() < 100) {
        columns.put(field, column);
      }
    }
    return column;
  }

  public boolean has(String field) {
    return column(field) >= 0;
  }

  public SObject blank() {
    return new SObject(this, new String[fields.size()]);
  }

  /**
   * The row, deleted or not. Its base64 fields only tell whether they are empty: see {@link
   * #value}.
   */
  public Optional<SObject> find(Sqlite sql, String id) {
    return sql.firstOf(
        name(), selectRow, row -> new SObject(this, Packed.read(row, fields.size())), id);
  }

  /** One field of one row, which is far quicker to read than the row. */
  public Optional<String> value(Sqlite sql, String id, String field) {
    if (!has(field)) {
      return Optional.empty();
    }
    String column = Sql.quote(field);
    return sql.firstOf(
        name(),
        "SELECT " + column + " FROM " + quoted + " WHERE Id = ? AND " + column + " IS NOT NULL",
        row -> row.getString(1),
        id);
  }

  /** Whether the row is outside the recycle bin, or empty if there is no such row. */
  public Optional<Boolean> isLive(Sqlite sql, String id) {
    return sql.firstOf(name(), selectLive, row -> row.getBoolean(1), id);
  }

  /** The Ids of up to so many live rows that hold the value, by the field's own case rule. */
  public List<String> idsWhere(Sqlite sql, String field, String value, int most) {
    int column = column(field);
    return column < 0
        ? List.of()
        : sql.texts(
            "SELECT Id FROM "
                + quoted
                + " WHERE "
                + collated(fields.get(column))
                + " = ?"
                + live
                + " LIMIT ?",
            value,
            most);
  }

  public void insert(Sqlite sql, SObject row) {
    sql.insert(row.copy());
  }

  public void update(Sqlite sql, SObject before, SObject after) {
    BitSet changed = new BitSet(fields.size());
    after.markDifferences(before, changed);
    if (!changed.isEmpty()) {
      @Nullable Object[] arguments = new Object[changed.cardinality() + 1];
      arguments[after.copyValues(changed, arguments, 0)] = after.id();
      sql.update(statement(updates, changed, this::updateOf), arguments);
    }
  }

  public void remove(Sqlite sql, String id) {
    sql.update("DELETE FROM " + quoted + " WHERE Id = ?", id);
  }

  /** Whether two live rows hold one value, by the field's own case rule. */
  public boolean hasDuplicates(Sqlite sql, String field) {
    return !sql.texts(
            "SELECT Id FROM "
                + quoted
                + " WHERE "
                + Sql.quote(field)
                + " IS NOT NULL"
                + live
                + " GROUP BY "
                + collated(fields.get(column(field)))
                + " HAVING count(*) > 1 LIMIT 1")
        .isEmpty();
  }

  /** Whether there is such a field, and Salesforce indexes it as a key. */
  public boolean isKey(String field) {
    return has(field)
        && Stream.of(FieldFlag.UNIQUE, FieldFlag.EXTERNAL_ID, FieldFlag.ID_LOOKUP)
            .anyMatch(fields.get(column(field))::is);
  }

  /**
   * Makes sure of an index. Only lookups start with one: on values in no order, such as e-mail
   * addresses, it costs a page of the file for every row written, so it waits for the first search.
   */
  public void index(Sqlite sql, String field) {
    if (has(field) && !field.equalsIgnoreCase(Field.ID)) {
      sql.update(
          "CREATE INDEX IF NOT EXISTS "
              + Sql.quote(indexName(field))
              + " ON "
              + quoted
              + " ("
              + collated(fields.get(column(field)))
              + ") WHERE "
              + Sql.quote(field)
              + " IS NOT NULL");
    }
  }

  /** The same for a reader, who waits for the writer only if the index is missing. */
  public void index(Database database, String field) {
    if (has(field)
        && !field.equalsIgnoreCase(Field.ID)
        && database.read(
                sql ->
                    sql.number(
                        "SELECT 1 FROM pragma_index_list(?) WHERE name = ?",
                        name(),
                        indexName(field)))
            == 0) {
      database.change(sql -> index(sql, field));
    }
  }

  /** Adds the columns that the object did not have before. */
  void widen(Sqlite sql, ObjectType before) {
    fields.stream()
        .filter(field -> before.field(field.name()).isEmpty())
        .forEach(
            field ->
                sql.update(
                    "ALTER TABLE " + quoted + " ADD COLUMN " + Sql.quote(field.name()) + " TEXT"));
  }

  void create(Sqlite sql) {
    sql.update(
        fields.stream()
            .map(
                field ->
                    Sql.quote(field.name())
                        + (field.named(Field.ID) ? " TEXT PRIMARY KEY" : " TEXT"))
            .collect(Collectors.joining(", ", "CREATE TABLE " + quoted + " (", ")")));
    for (Field field : fields) {
      if (!UNINDEXED_PARENTS.containsAll(field.referenceTo())) {
        index(sql, field.name());
      }
    }
  }

  /** The name under which its Ids are counted out. */
  public String idCounter() {
    return idCounter;
  }

  String statement(Insert insert) {
    return statement(inserts, insert, form -> form.sql(this));
  }

  String rowCounter() {
    return rowCounter;
  }

  private String indexName(String field) {
    return name() + "." + fields.get(column(field)).name();
  }

  private static <K> String statement(Map<K, String> known, K form, Function<K, String> make) {
    if (known.size() > MOST_STATEMENTS) {
      known.clear();
    }
    return known.computeIfAbsent(form, make);
  }

  private String updateOf(BitSet changed) {
    return changed.stream()
        .mapToObj(i -> Sql.quote(fields.get(i).name()) + " = ?")
        .collect(Collectors.joining(", ", "UPDATE " + quoted + " SET ", " WHERE Id = ?"));
  }

  private static String collated(Field field) {
    boolean exact = !field.type().isFreeText() || field.is(FieldFlag.CASE_SENSITIVE);
    return Sql.quote(field.name()) + (exact ? "" : " COLLATE NOCASE");
  }
}
