package dev.sandpiper.practice.query;

import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.practice.Unverified;
import dev.sandpiper.practice.store.ApiException;
import dev.sandpiper.practice.store.Identity;
import dev.sandpiper.practice.store.Sqlite;
import dev.sandpiper.practice.store.Store;
import dev.sandpiper.practice.store.Table;
import dev.sandpiper.soql.Cell;
import dev.sandpiper.soql.Context;
import dev.sandpiper.soql.Fragment;
import dev.sandpiper.soql.NullRule;
import dev.sandpiper.soql.Plan;
import dev.sandpiper.soql.Result;
import dev.sandpiper.soql.Soql;
import dev.sandpiper.soql.SoqlCompiler;
import dev.sandpiper.soql.SoqlException;
import dev.sandpiper.soql.Sql;
import dev.sandpiper.soql.syntax.Condition;
import dev.sandpiper.soql.syntax.Select;
import java.time.Clock;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs SOQL as the running user. */
public final class Queries {
  private static final int LONGEST_STATEMENT = 100_000;
  private static final int MOST_GROUPS = 2000;
  private static final int ROWS_A_FETCH = 200;

  private final Store store;
  private final ServerSettings settings;

  public Queries(Store store, ServerSettings settings) {
    this.store = store;
    this.settings = settings;
  }

  /** Whether one row meets a condition. */
  public static boolean matches(
      Sqlite sql,
      Schema schema,
      Identity identity,
      ObjectType object,
      String id,
      String condition) {
    Context context = Context.of(schema, Clock.systemUTC(), Identity.TIME_ZONE, identity.userId());
    Fragment where =
        sql.call(
            connection ->
                new SoqlCompiler(connection, context)
                    .where(object, "t", Soql.condition(condition)));
    Object[] arguments = Stream.concat(Stream.of(id), where.parameters().stream()).toArray();
    return sql.number(
            "SELECT 1 FROM "
                + Sql.quote(object.name())
                + " t WHERE t.Id = ? AND ("
                + where.sql()
                + ")",
            arguments)
        == 1;
  }

  /**
   * @param all whether deleted and archived rows count
   */
  public Plan compile(String soql, boolean all) {
    if (soql.length() > LONGEST_STATEMENT) {
      throw new ApiException(
          "MALFORMED_QUERY", "SOQL statements can not be longer than 100000 characters.");
    }
    Context context = context(all);
    try {
      Select select = Soql.query(soql);
      Plan plan = read(connection -> new SoqlCompiler(connection, context).query(select));
      if (plan.object().named("ContentDocumentLink")
          && !namesAnEnd(select.where())
          && !store.database().read(sql -> store.catalog().permits(sql, "QueryAllFiles"))) {
        throw new ApiException(
            "MALFORMED_QUERY",
            "Implementation restriction: ContentDocumentLink requires a filter by Id, ContentDocumentId or LinkedEntityId using the equals or IN operator.");
      }
      if (!plan.object().is(ObjectFlag.QUERYABLE)) {
        throw new ApiException(
            "INVALID_TYPE_FOR_OPERATION",
            "entity type " + plan.object().name() + " does not support query");
      }
      indexKeys(plan.object(), select.where());
      return plan;
    } catch (SoqlException e) {
      throw new ApiException(
          e.code(), "\nERROR at Row:" + e.line() + ":Column:" + e.column() + "\n" + e.reason());
    }
  }

  /** The named fields of live rows, in the order of the Ids. */
  public List<Optional<Result>> retrieve(ObjectType object, String fields, List<String> ids) {
    Predicate<String> possible =
        id -> Ids.isId(id) && id.startsWith(String.valueOf(object.keyPrefix()));
    String list = ids.stream().filter(possible).map(Soql::quote).collect(Collectors.joining(","));
    String live = object.field(Table.IS_DELETED).isPresent() ? " AND IsDeleted = false" : "";
    Plan plan =
        compile(
            "SELECT "
                + fields
                + " FROM "
                + object.name()
                + " WHERE Id "
                + (list.isEmpty() ? "= null" : "IN (" + list + ")")
                + live,
            true);
    if (!(plan instanceof Plan.Rows rows)) {
      throw new ApiException("MALFORMED_QUERY", "Only fields can be retrieved");
    }
    Map<String, Result> byId = new HashMap<>();
    forEach(rows, result -> byId.put(String.valueOf(result.id()), result));
    return ids.stream().map(id -> Optional.ofNullable(byId.get(Ids.widen(id)))).toList();
  }

  public long count(Plan.Count plan) {
    return read(plan::count);
  }

  public List<Result> groups(Plan.Groups plan) {
    List<Result> groups = read(plan::fetch);
    if (groups.size() > MOST_GROUPS) {
      throw new ApiException(
          "EXCEEDED_ID_LIMIT",
          "Aggregate query does not support queryMore(), use LIMIT to restrict the results to a single batch");
    }
    return groups;
  }

  /**
   * All that a query finds, each record by its dotted column names. A count is one record with the
   * column {@code count}.
   */
  public List<Map<String, @Nullable String>> table(String soql, boolean all) {
    List<Map<String, @Nullable String>> table = new ArrayList<>();
    BiConsumer<Result, Stream<String>> add =
        (record, columns) -> {
          Map<String, @Nullable String> row = new LinkedHashMap<>();
          columns.forEach(column -> row.put(column, record.value(column)));
          table.add(row);
        };
    Plan plan = compile(soql, all);
    if (plan instanceof Plan.Rows rows) {
      forEach(rows, record -> add.accept(record, rows.columns().stream()));
    } else if (plan instanceof Plan.Groups groups) {
      groups(groups).forEach(group -> add.accept(group, group.cells().stream().map(Cell::name)));
    } else {
      table.add(Collections.singletonMap("count", Long.toString(count((Plan.Count) plan))));
    }
    return table;
  }

  /** Streams every record. */
  public void forEach(Plan.Rows plan, Consumer<Result> action) {
    read(
        connection -> {
          plan.forEach(connection, rowsAFetch(plan), action);

          return true;
        });
  }

  public static boolean hasBinary(Plan.Rows plan) {
    return selected(plan).anyMatch(field -> field.type() == FieldType.BASE64);
  }

  static Stream<Field> selected(Plan.Rows plan) {
    return plan.columns().stream().flatMap(column -> plan.object().field(column).stream());
  }

  static int rowsAFetch(Plan.Rows plan) {
    return hasBinary(plan) ? 1 : ROWS_A_FETCH;
  }

  void forEachRowid(Plan.Rows plan, LongConsumer action) {
    read(
        connection -> {
          plan.rowids(connection, action);
          return true;
        });
  }

  List<Result> fetch(Plan.Rows plan, long[] rowids) {
    return read(connection -> plan.fetch(connection, rowids));
  }

  /** Gives an index to each key by whose values a query seeks rows. */
  private void indexKeys(ObjectType object, @Nullable Condition where) {
    store
        .catalog()
        .table(object.name())
        .ifPresent(
            table ->
                Stream.ofNullable(where)
                    .flatMap(Soql::checks)
                    .filter(Queries::listsValues)
                    .map(check -> check.operand().field().text())
                    .filter(table::isKey)
                    .distinct()
                    .forEach(field -> table.index(store.database(), field)));
  }

  private static boolean listsValues(@Nullable Condition test) {
    return test instanceof Condition.In
        || test instanceof Condition.SemiJoin
        || test instanceof Condition.Comparison comparison
            && comparison.operator().symbol().equals("=");
  }

  /** In one transaction, or else each row would lock and unlock the file. */
  private <T> T read(Sqlite.Work<T> work) {
    return store
        .database()
        .read(
            sql -> {
              sql.update("SAVEPOINT reading");
              try {
                return sql.call(work);
              } finally {
                sql.update("RELEASE reading");
              }
            });
  }

  private Context context(boolean all) {
    ZoneId zone = settings.switched(Unverified.LITERAL_ZONE) ? ZoneOffset.UTC : Identity.TIME_ZONE;
    Context context =
        Context.of(store.catalog().queryable(), Clock.systemUTC(), zone, store.identity().userId())
            .showingHidden(all)
            .requiringIds();
    return settings.switched(Unverified.TWO_VALUED_NULL)
        ? context.with(NullRule.NEGATION_SKIPS_NULL).with(NullRule.EMPTY_TEXT_IS_A_VALUE)
        : context;
  }

  private static boolean namesAnEnd(@Nullable Condition where) {
    if (where instanceof Condition.Junction junction) {
      return junction.all() && junction.parts().stream().anyMatch(Queries::namesAnEnd);
    }

    return where != null
        && listsValues(where)
        && Soql.paths(where).stream()
            .anyMatch(path -> path.matches("(?i)Id|ContentDocumentId|LinkedEntityId"));
  }
}
