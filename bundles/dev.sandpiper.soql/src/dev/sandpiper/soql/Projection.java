package dev.sandpiper.soql;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.Field;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads what a query selects from rows of one object. Parents and children have their own. */
final class Projection {
  /** Builds a cell from the current row. */
  private interface Slot {
    Cell read(@Nullable String[] row, Statements statements) throws SQLException;
  }

  private static final List<String> ADDRESS_PARTS =
      List.of(
          "city country countryCode geocodeAccuracy latitude longitude postalCode state stateCode street"
              .split(" "));

  private final Scope scope;
  private final List<String> columns = new ArrayList<>();
  private final List<Slot> slots = new ArrayList<>();
  private final Map<String, List<Projection>> parentsByLookup = new HashMap<>();
  private volatile @Nullable Function<String, Fragment> byId;

  Projection(Scope scope) {
    this.scope = scope;
    columns.add(scope.id());
  }

  void add(Scope.Route route) {
    Field field = route.field();
    if (!route.lookups().isEmpty()) {
      Field lookup = route.lookups().get(0);
      parentsByLookup
          .computeIfAbsent(lookup.name(), name -> addParent(lookup))
          .forEach(parent -> parent.add(route.rest()));
    } else if (field.type().isCompound()) {
      addCompound(field);
    } else {
      int column = select(field);
      slots.add((row, statements) -> new Cell.Value(field.name(), field.type(), row[column]));
    }
  }

  /** The clauses follow WHERE, and their first parameter is left for the parent's Id. */
  void addChildren(String name, Projection child, Fragment clauses) {
    Function<String, Fragment> query = child.keyed(clauses);
    slots.add(
        (row, statements) -> {
          String id = row[0];
          return new Cell.Children(
              name, id == null ? List.of() : child.read(statements, query.apply(id)));
        });
  }

  /** Makes the query for a key, once all fields have been added. */
  Function<String, Fragment> keyed(Fragment clauses) {
    String sql =
        "SELECT " + Packed.of(columns) + " FROM " + scope.from() + " WHERE " + clauses.sql();
    return key ->
        new Fragment(sql, Stream.concat(Stream.of(key), clauses.parameters().stream()).toList());
  }

  List<Result> read(Statements statements, Fragment query) throws SQLException {
    return statements.read(query, row -> result(row, statements));
  }

  private Result result(ResultSet packed, Statements statements) throws SQLException {
    @Nullable String[] row = Packed.read(packed, columns.size());
    List<Cell> cells = new ArrayList<>(slots.size());
    for (Slot slot : slots) {
      cells.add(slot.read(row, statements));
    }
    return new Result(scope.object().name(), row[0], cells);
  }

  /** Reads the rows that a JSON array of row numbers names, in its order. */
  String byRowids() {
    return "SELECT "
        + Packed.of(columns)
        + " FROM json_each(?) _wanted CROSS JOIN "
        + scope.from()
        + " WHERE "
        + scope.rowid()
        + " = _wanted.value";
  }

  private Function<String, Fragment> byId() {
    if (byId == null) {
      byId = keyed(Fragment.of(scope.id() + " = ?"));
    }
    return byId;
  }

  private List<Projection> addParent(Field lookup) {
    List<Projection> candidates = scope.parents(lookup).stream().map(Projection::new).toList();
    String name = Objects.requireNonNull(lookup.relationshipName());
    int column = select(lookup);
    slots.add(
        (row, statements) -> new Cell.Parent(name, find(candidates, row[column], statements)));
    return candidates;
  }

  private static @Nullable Result find(
      List<Projection> candidates, @Nullable String id, Statements statements) throws SQLException {
    if (id == null) {
      return null;
    }
    for (Projection candidate : candidates) {
      List<Result> found = candidate.read(statements, candidate.byId().apply(id));
      if (!found.isEmpty()) {
        return found.get(0);
      }
    }
    return null;
  }

  private void addCompound(Field compound) {
    List<Function<@Nullable String[], Cell.Value>> readers = new ArrayList<>();
    for (String part : ADDRESS_PARTS) {
      scope.object().fields().stream()
          .filter(field -> compound.name().equalsIgnoreCase(field.compoundFieldName()))
          .filter(field -> Names.fold(field.name()).replace("__s", "").endsWith(Names.fold(part)))
          .findFirst()
          .ifPresent(field -> readers.add(value(part, field)));
    }
    slots.add(
        (row, statements) -> {
          List<Cell.Value> parts = readers.stream().map(reader -> reader.apply(row)).toList();
          boolean empty = parts.stream().allMatch(part -> part.value() == null);
          return new Cell.Compound(compound.name(), compound.type(), empty ? List.of() : parts);
        });
  }

  private Function<@Nullable String[], Cell.Value> value(String name, Field field) {
    int column = select(field);
    return row -> new Cell.Value(name, field.type(), row[column]);
  }

  private int select(Field field) {
    columns.add(Expression.neverNullIfCheckbox(scope.column(field), field));
    return columns.size() - 1;
  }
}
