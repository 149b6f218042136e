package dev.sandpiper.files.source;

import dev.sandpiper.files.table.Table;
import dev.sandpiper.files.table.TableRow;
import dev.sandpiper.files.value.CellReader;
import dev.sandpiper.files.value.CellReaders;
import dev.sandpiper.files.value.UnreadableCell;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.data.Values;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.FileSettings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table read as rows of one object. */
public final class Sheet {
  /** Starts the name of a column that only serves to find a row by several of its fields. */
  public static final String COMPOSITE_KEY = "$$";

  /** Far more than any field holds. Masking a longer text could take minutes. */
  private static final int LONGEST_TEXT = 1_000_000;

  private static final Pattern PLAIN_FRACTION = Pattern.compile("-?(0|[1-9]\\d*)\\.\\d+");

  private final Table table;
  private final ObjectType object;
  private final FileSettings settings;
  private final Headers headers;
  private final CellReaders readers;
  private final NullMarks nulls;

  /** Of several columns for one lookup, the first whose cell holds something counts. */
  private final List<Column> columns = new ArrayList<>();

  private final @Nullable Column id;
  private @Nullable String madeKeyPrefix;
  private long rows;

  /**
   * @param object defines the fields that the columns may name
   * @param verbatim the fields whose cells are already in the spelling of {@link Values}
   */
  public Sheet(Table table, ObjectType object, Set<Field> verbatim, FileSettings settings) {
    this.table = table;
    this.object = object;
    this.settings = settings;
    headers = new Headers(object);
    readers = new CellReaders(table, settings);
    nulls = new NullMarks(table);
    headers
        .fields(table)
        .forEach(
            (index, field) ->
                columns.add(
                    verbatim.contains(field)
                        ? new Column(index, field, Column.Kind.VERBATIM, verbatimReader(field))
                        : new Column(
                            index,
                            field,
                            CellReaders.takesAnyText(field) ? Column.Kind.TEXT : Column.Kind.TYPED,
                            readers.of(index, field))));
    id = columns.stream().filter(column -> column.field().named(Field.ID)).findFirst().orElse(null);
  }

  /** A number may have kept its zeros when it was written. */
  private static CellReader verbatimReader(Field field) {
    return field.type().isNumber()
        ? cell -> Values.parse(field.type(), cell).orElse(cell)
        : cell -> cell;
  }

  public Table table() {
    return table;
  }

  public ObjectType object() {
    return object;
  }

  FileSettings settings() {
    return settings;
  }

  Headers headers() {
    return headers;
  }

  List<Column> columns() {
    return List.copyOf(columns);
  }

  long rows() {
    return rows;
  }

  boolean hasIds() {
    return id != null;
  }

  /** In the file's order, led by an Id if keys are made for it. */
  public List<Field> fields() {
    Stream<Field> made = makesKeys() ? Stream.of(headers.id()) : Stream.empty();
    return Stream.concat(
            made,
            columns.stream().sorted(Comparator.comparingInt(Column::index)).map(Column::field))
        .filter(field -> !field.name().startsWith(COMPOSITE_KEY))
        .distinct()
        .toList();
  }

  /** The one pass that counts the rows, checks their shape and settles how the columns read. */
  public List<Finding> survey(BiConsumer<TableRow, @Nullable String> keyedRows) {
    List<Finding> findings =
        new ArrayList<>(
            table.scan(
                row -> {
                  rows++;
                  nulls.see(row, columns);
                  readers.see(row);
                  keyedRows.accept(row, ownKey(row));
                }));
    readers.settle();
    nulls.finding(object.name()).ifPresent(findings::add);
    List<String> header = table.header();
    String byLabel =
        columns.stream()
            .filter(column -> !column.field().named(header.get(column.index())))
            .filter(column -> column.field().type() != FieldType.BASE64)
            .map(column -> header.get(column.index()) + " as " + column.field().name())
            .collect(Collectors.joining(", "));
    if (!byLabel.isEmpty()) {
      findings.add(
          Finding.note(
              "columns-matched-by-label",
              object.name(),
              0,
              table.name() + ": read " + byLabel + "."));
    }
    return findings;
  }

  /** Fills a field from what lies elsewhere under each row's Id, and only when it is asked for. */
  public void attach(Field field, CellReader byId) {
    if (id != null) {
      columns.removeAll(columnsOf(field));
      columns.add(new Column(id.index(), field, Column.Kind.TYPED, byId));
    }
  }

  /** Gives each row without an Id a key, so that children can point at it. */
  void makeKeys(String prefix) {
    madeKeyPrefix = prefix;
  }

  /**
   * @param preferred whether the new column beats the others of its field
   */
  void replace(Column old, Column column, boolean preferred) {
    columns.remove(old);
    columns.add(preferred ? 0 : columns.size(), column);
  }

  void retype(Column column, Field field) {
    replace(
        column,
        new Column(column.index(), field, Column.Kind.TYPED, readers.of(column.index(), field)),
        false);
  }

  /**
   * From now on, a number field gives {@code 1.10} where its cell says so, in place of {@code 1.1}.
   */
  void keepZeros(Field field) {
    columns.replaceAll(
        column ->
            column.field().named(field.name()) && field.type().isNumber()
                ? new Column(
                    column.index(),
                    column.field(),
                    column.kind(),
                    cell -> withZeros(cell, column.reader().read(cell)))
                : column);
  }

  private static @Nullable String withZeros(String cell, @Nullable String number) {
    // Where the point stands between thousands, 1.100 is another number.
    return PLAIN_FRACTION.matcher(cell).matches()
            && Values.parse(FieldType.DOUBLE, cell).equals(Optional.ofNullable(number))
        ? cell
        : number;
  }

  /** Streams the rows, each with its key. */
  void scan(BiConsumer<TableRow, @Nullable String> keyedRows) {
    long[] ordinal = {0};
    table.scan(
        row -> {
          ordinal[0]++;
          String key = ownKey(row);
          keyedRows.accept(
              row, key == null && madeKeyPrefix != null ? madeKeyPrefix + ordinal[0] : key);
        });
  }

  public void read(List<Field> fields, Consumer<Row> out) {
    List<List<Column>> sources = fields.stream().map(this::columnsOf).toList();
    int idAt = fields.stream().map(field -> field.named(Field.ID)).toList().indexOf(true);
    scan(
        (row, key) -> {
          List<@Nullable String> values = new ArrayList<>(sources.size());
          RowError error = row.error();
          for (int i = 0; i < sources.size(); i++) {
            try {
              values.add(i == idAt ? key : value(row, sources.get(i)));
            } catch (UnreadableCell e) {
              values.add(null);
              String name = fields.get(i).name();
              String message =
                  table.name()
                      + ", line "
                      + row.line()
                      + ", column "
                      + name
                      + ": the cell "
                      + e.getMessage()
                      + ".";
              error = withFault(error, e.code(), message, name);
            }
          }
          out.accept(new Row(key, values, error));
        });
  }

  /** The first fault speaks for the row, but it names every field that has lost its value. */
  static RowError withFault(@Nullable RowError earlier, String code, String message, String field) {
    return earlier == null
        ? new RowError(code, message, List.of(field))
        : new RowError(
            earlier.code(),
            earlier.message(),
            Stream.concat(earlier.fields().stream(), Stream.of(field)).toList());
  }

  /** Whether its rows are known by their places only because children point at them. */
  boolean makesKeys() {
    return id == null && madeKeyPrefix != null;
  }

  List<Column> columnsOf(Field field) {
    return columns.stream().filter(column -> column.field().named(field.name())).toList();
  }

  @Nullable String content(TableRow row, Column column) {
    return nulls.content(row, column);
  }

  @Nullable String value(TableRow row, List<Column> sources) throws UnreadableCell {
    for (Column column : sources) {
      String cell = nulls.content(row, column);
      if (cell != null) {
        if (cell.length() > LONGEST_TEXT
            && column.field().type() != FieldType.BASE64
            && !column.field().named(Field.ID)) {
          throw new UnreadableCell(
              "STRING_TOO_LONG", "is longer than the limit of 1,000,000 characters");
        }
        return column.reader().read(cell);
      }
    }
    return null;
  }

  private @Nullable String ownKey(TableRow row) {
    try {
      return id == null ? null : value(row, List.of(id));
    } catch (UnreadableCell e) {
      throw new IllegalStateException("Any text is a key", e);
    }
  }
}
