package dev.sandpiper.workspace.dataset;

import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.soql.Context;
import dev.sandpiper.soql.Fragment;
import dev.sandpiper.soql.Soql;
import dev.sandpiper.soql.SoqlCompiler;
import dev.sandpiper.soql.Sql;
import dev.sandpiper.soql.syntax.Condition;
import dev.sandpiper.soql.syntax.Literal;
import dev.sandpiper.soql.syntax.Operand;
import dev.sandpiper.soql.syntax.Position;
import dev.sandpiper.workspace.sql.Columns;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Answers queries from a dataset's tables, by Salesforce's rules. Days begin in UTC. */
final class DatasetQueries {
  private static final String ALIAS = "t";

  private final Connection connection;
  private final SoqlCompiler compiler;
  private final ObjectType object;
  private final Query query;
  private final StringBuilder sql = new StringBuilder();
  private final List<String> parameters = new ArrayList<>();

  DatasetQueries(Connection connection, Schema schema, Query query) {
    this.connection = connection;
    this.query = query;
    compiler =
        new SoqlCompiler(connection, Context.of(schema, Clock.systemUTC(), ZoneOffset.UTC, null));
    object = schema.requireObject(query.object().name());
  }

  long count() throws SQLException {
    sql.append("SELECT count(*)");
    fromWhere();
    try (PreparedStatement statement = prepare();
        ResultSet result = statement.executeQuery()) {
      result.next();
      return Math.min(result.getLong(1), query.limit().orElse(Long.MAX_VALUE));
    }
  }

  void read(Consumer<Row> rows) throws SQLException {
    sql.append("SELECT ").append(object.field(Field.ID).map(this::column).orElse("NULL"));
    sql.append(
        ", (SELECT error FROM _errors WHERE object = ? AND number = t.%s) AS _error"
            .formatted(Dataset.NUMBER));
    parameters.add(object.name());
    query.fields().forEach(field -> sql.append(", ").append(column(field)));
    fromWhere();
    String order = query.orderBy();
    append(
        " ORDER BY ",
        compiler.orderBy(object, ALIAS, order == null ? List.of() : Soql.order(order)));
    query.limit().ifPresent(limit -> sql.append(" LIMIT ").append(limit));
    try (PreparedStatement statement = prepare();
        ResultSet result = statement.executeQuery()) {
      while (result.next()) {
        rows.accept(
            new Row(
                result.getString(1),
                Columns.texts(result, 3, query.fields().size()),
                result.getString(2) == null
                    ? null
                    : Columns.json(result, "_error", RowError.class)));
      }
    }
  }

  private void fromWhere() {
    sql.append(" FROM ").append(Sql.quote(object.name())).append(" t WHERE ");
    sql.append(object.field("IsDeleted").map(this::column).orElse("NULL"))
        .append(query.recycleBin() ? " IS 'true'" : " IS NOT 'true'");
    String where = query.where();
    if (where != null) {
      and(compiler.where(object, ALIAS, Soql.condition(where)));
    }
    Query.Among among = query.among();
    if (among != null) {
      and(among(among));
    }
  }

  /** Only text has spellings that differ and yet are equal. */
  private Fragment among(Query.Among among) {
    Field field = among.field();
    if (!field.type().isFreeText() && !field.type().isPicklist() || among.values().isEmpty()) {
      // By their numbers, so that the rows come in order without being sorted whole.
      return new Fragment(
          "t.%1$s IN (SELECT %1$s FROM %2$s t WHERE %3$s IN (SELECT value FROM json_each(?)))"
              .formatted(Dataset.NUMBER, Sql.quote(object.name()), column(field)),
          List.of(Columns.json(among.values())));
    }
    var at = new Position(1, 1);
    return compiler.where(
        object,
        ALIAS,
        new Condition.In(
            new Operand.FieldName(field.name(), at),
            false,
            among.values().stream()
                .<Literal>map(value -> new Literal.Constant(FieldType.STRING, value, at))
                .toList()));
  }

  private void and(Fragment condition) {
    append(" AND (", condition);
    sql.append(')');
  }

  private void append(String lead, Fragment fragment) {
    sql.append(lead).append(fragment.sql());
    parameters.addAll(fragment.parameters());
  }

  private String column(Field field) {
    return ALIAS + "." + Sql.quote(object.requireField(field.name()).name());
  }

  private PreparedStatement prepare() throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql.toString());
    new Fragment("", parameters).bind(statement, 1);
    return statement;
  }
}
