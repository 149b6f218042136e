package dev.sandpiper.workspace.dataset;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.schema.SchemaJson;
import dev.sandpiper.soql.Sql;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.sql.Pages;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One SQLite file that mirrors a schema: a table per object, a text column per field. */
public final class Dataset implements QueryableSource {
  /** Numbers the rows of all objects in one series. No field of Salesforce can have this name. */
  public static final String NUMBER = "_sandpiper_row";

  private static final String SCHEMA = "schema";
  private static final String ORIGIN = "origin";
  private static final int PAGE_CHARACTERS = 16_000_000;
  private static final int PAGE_ROWS = 2_000;

  private final Database database;
  private volatile Schema schema;

  /** An {@link Origin}, in a form that JSON can hold. */
  private record Whose(Origin.@Nullable Org org, Origin.@Nullable Files files) {}

  private Dataset(Database database) {
    this.database = database;
    // A dataset that lost its last commits is still whole, and says how far it had come.
    database.script("PRAGMA synchronous = NORMAL");
    database.expectMuch();
    database.call(
        connection -> {
          Sql.register(connection);
          return true;
        });
    schema = SchemaJson.read(property(SCHEMA).orElse("[]"), database.file().toString());
  }

  /** Creates an empty dataset if there is none. */
  public static Dataset open(Path file) {
    return new Dataset(Database.open(file, migrations()));
  }

  public static Dataset readOnly(Path file) {
    return new Dataset(Database.readOnly(file, migrations()));
  }

  /** An empty dataset that ends when it is closed, or with its process. */
  public static Dataset temporary() {
    return new Dataset(Database.temporary(migrations()));
  }

  /** An empty dataset of which nothing ever reaches the disk. */
  public static Dataset inMemory() {
    return new Dataset(Database.inMemory(migrations()));
  }

  private static List<String> migrations() {
    return List.of(Columns.script(Dataset.class, "dataset-1.sql"));
  }

  public Database database() {
    return database;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Origin origin() {
    Whose whose =
        property(ORIGIN, Whose.class)
            .orElseThrow(
                () -> new RefusedException(database.file() + " does not say whose rows it holds."));
    return whose.org() == null ? Objects.requireNonNull(whose.files()) : whose.org();
  }

  public void setOrigin(Origin origin) {
    setProperty(
        ORIGIN,
        Columns.json(
            origin instanceof Origin.Org org
                ? new Whose(org, null)
                : new Whose(null, (Origin.Files) origin)));
  }

  /** Takes every row of these objects, with the fields that they list, and the source's origin. */
  public void fill(Source source, List<ObjectType> objects, Progress progress) {
    setOrigin(source.origin());
    add(objects);
    objects.forEach(
        object -> append(object, rows -> source.read(object, object.fields(), rows), progress));
  }

  /**
   * Adds rows to an object that has been added, a page at a time. A row is known by its Id field.
   *
   * @param rows hands each row, with a value for each of the object's fields, to the consumer
   */
  public void append(ObjectType object, Consumer<Consumer<Row>> rows, Progress progress) {
    var gauge = new PageGauge();
    List<Row> page = new ArrayList<>();
    rows.accept(
        row -> {
          page.add(row);
          if (gauge.filledBy(row)) {
            progress.report("Reading " + object.name(), write(object, page), Progress.UNKNOWN);
            progress.checkCancelled();
            page.clear();
          }
        });
    write(object, page);
    object.fields().stream()
        .filter(field -> field.type().isId())
        .forEach(
            field ->
                database.script(
                    "CREATE INDEX IF NOT EXISTS %s ON %s (%s)"
                        .formatted(
                            Sql.quote("_" + object.name() + "." + field.name()),
                            Sql.quote(object.name()),
                            Sql.quote(field.name()))));
  }

  @Override
  public void query(Query query, Consumer<Row> rows) {
    database.call(
        connection -> {
          new DatasetQueries(connection, schema, query).read(rows);
          return true;
        });
  }

  @Override
  public long count(Query query) {
    return database.call(connection -> new DatasetQueries(connection, schema, query).count());
  }

  @Override
  public Map<String, Long> count(List<ObjectType> objects) {
    Map<String, Long> counts = Names.map();
    objects.stream()
        .filter(object -> schema.object(object.name()).isPresent())
        .forEach(object -> counts.put(object.name(), count(Query.of(object, List.of()))));
    counts.values().removeIf(rows -> rows == 0);
    return counts;
  }

  /** Adds an empty table for each object. */
  public void add(List<ObjectType> objects) {
    database.transaction(
        () -> {
          objects.forEach(this::createTable);
          schema = new Schema(Stream.concat(schema.objects().stream(), objects.stream()).toList());
          setProperty(SCHEMA, SchemaJson.write(schema));
        });
  }

  /** Takes out those of the objects that it has, with their rows. */
  public void drop(List<ObjectType> objects) {
    var gone = new Schema(objects);
    database.transaction(
        () -> {
          for (ObjectType object : objects) {
            database.script("DROP TABLE IF EXISTS " + Sql.quote(object.name()));
            database.update("DELETE FROM _errors WHERE object = ?", object.name());
          }
          schema =
              new Schema(
                  schema.objects().stream()
                      .filter(object -> gone.object(object.name()).isEmpty())
                      .toList());
          setProperty(SCHEMA, SchemaJson.write(schema));
        });
  }

  public Optional<String> property(String name) {
    return database.first(
        "SELECT value FROM _properties WHERE name = ?", row -> row.getString(1), name);
  }

  public <T> Optional<T> property(String name, Class<T> type) {
    return database.first(
        "SELECT value FROM _properties WHERE name = ?",
        row -> Columns.json(row, "value", type),
        name);
  }

  public void setProperty(String name, String value) {
    database.update("INSERT OR REPLACE INTO _properties VALUES (?, ?)", name, value);
  }

  /** The Ids of an object's rows, without those marked as deleted, so many at a time. */
  public Stream<List<String>> ids(ObjectType object, int page) {
    boolean marked = schema.requireObject(object.name()).field("IsDeleted").isPresent();
    String sql =
        "SELECT %1$s, Id FROM %2$s WHERE %1$s > ? AND Id IS NOT NULL AND %3$s ORDER BY 1 LIMIT ?"
            .formatted(NUMBER, Sql.quote(object.name()), marked ? "IsDeleted IS NOT 'true'" : "1");
    return Pages.chunks(
        Pages.of(
                after ->
                    database.list(
                        sql, row -> Map.entry(row.getLong(1), row.getString(2)), after, page),
                Map.Entry::getKey)
            .map(Map.Entry::getValue),
        page);
  }

  /** The number of rows that have a value in the field. */
  public long countFilled(ObjectType object, Field field) {
    return database.number(
        "SELECT count(*) FROM %s WHERE %s <> ''"
            .formatted(Sql.quote(object.name()), Sql.quote(field.name())));
  }

  /**
   * How many rows have each value of a field.
   *
   * @param condition SQL on the object's table as {@code t}
   */
  public Map<String, Long> countValues(ObjectType object, Field field, String condition) {
    return database
        .list(
            "SELECT %2$s, count(*) FROM %1$s t WHERE %2$s <> '' AND (%3$s) GROUP BY 1"
                .formatted(Sql.quote(object.name()), Sql.quote(field.name()), condition),
            row -> Map.entry(row.getString(1), row.getLong(2)))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** How many of an object's rows fit in memory at once, however full they are. */
  public static int pageRows(ObjectType object) {
    long characters = 1;
    for (Field field : object.fields()) {
      characters +=
          field.type() == FieldType.BASE64 ? PAGE_CHARACTERS : Math.max(field.length(), 100);
    }
    return (int) Math.max(1, Math.min(PAGE_ROWS, PAGE_CHARACTERS / characters));
  }

  /**
   * Writes rows under consecutive numbers, inside a transaction. That is undone whole, so OR FAIL
   * can spare SQLite a journal for each statement.
   */
  public void insert(ObjectType object, long first, List<Row> rows) {
    int width = 1 + object.fields().size();
    database.insert(
        "INSERT OR FAIL INTO " + Sql.quote(object.name()) + " VALUES *",
        width,
        rows.size(),
        i -> {
          var values = new Object[width];
          values[0] = first + i;
          System.arraycopy(rows.get(i).values().toArray(), 0, values, 1, width - 1);
          return values;
        });
  }

  @Override
  public void close() {
    database.close();
  }

  /** Returns the number of the last row. */
  private long write(ObjectType object, List<Row> page) {
    return database.transaction(
        () -> {
          long last =
              database.number("SELECT max(%s) FROM %s".formatted(NUMBER, Sql.quote(object.name())));
          insert(object, last + 1, page);
          for (int i = 0; i < page.size(); i++) {
            RowError error = page.get(i).error();
            if (error != null) {
              database.update(
                  "INSERT OR REPLACE INTO _errors VALUES (?, ?, ?)",
                  object.name(),
                  last + 1 + i,
                  Columns.json(error));
            }
          }
          return last + page.size();
        });
  }

  private void createTable(ObjectType object) {
    if (object.name().startsWith("_") || Names.fold(object.name()).startsWith("sqlite_")) {
      throw new RefusedException(
          object.name()
              + " cannot be the name of an object. Rename its file, or move it out of the folder.");
    }
    String columns =
        object.fields().stream()
            .map(field -> ", " + Sql.quote(field.name()) + " TEXT")
            .collect(Collectors.joining());
    database.script(
        "CREATE TABLE %s (%s INTEGER PRIMARY KEY%s)"
            .formatted(Sql.quote(object.name()), NUMBER, columns));
  }
}
