package dev.sandpiper.soql;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.Relationship;
import dev.sandpiper.soql.syntax.Condition;
import dev.sandpiper.soql.syntax.Operand;
import dev.sandpiper.soql.syntax.Operator;
import dev.sandpiper.soql.syntax.Position;
import dev.sandpiper.soql.syntax.Select;
import dev.sandpiper.soql.syntax.Selected;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compiles a query for records, as opposed to counts or groups. */
final class RowQuery {
  private static final int MOST_PARENTS = 55;
  private static final int MOST_SUB_QUERIES = 20;
  private static final int MOST_LEVELS = 5;
  private static final int MOST_ROWS_WITH_ALL_FIELDS = 200;

  private final Scope scope;
  private final Select select;
  private final int level;
  private final Projection projection;
  private final Set<String> columns = new LinkedHashSet<>();
  private final Set<List<Field>> parents = new HashSet<>();
  private final Set<String> children = new HashSet<>();
  private boolean flat = true;

  private RowQuery(Scope scope, Select select, int level) {
    this.scope = scope;
    this.select = select;
    this.level = level;
    this.projection = new Projection(scope);
    select.items().forEach(this::add);
  }

  static Plan.Rows compile(Scope scope, Select select) {
    RowQuery query = new RowQuery(scope, select, 1);
    return new Plan.Rows(
        scope, query.clauses(), query.projection, List.copyOf(query.columns), query.flat);
  }

  private Fragment clauses() {
    return Fragment.format(
        "%s ORDER BY %s %s",
        Conditions.of(scope, select),
        Sorting.rows(scope, select.orderBy()),
        Sorting.window(select));
  }

  private void add(Selected item) {
    if (item instanceof Selected.FieldSet set) {
      addFields(set);
    } else if (item instanceof Selected.SubQuery subQuery) {
      addChildren(subQuery);
    } else if (item instanceof Selected.Single single
        && single.operand() instanceof Operand.FieldName name) {
      if (single.alias() != null) {
        throw SoqlException.malformed(
            item.at(),
            "only aggregate expressions use field aliasing. Is a comma missing after "
                + name.text()
                + "?");
      }
      addField(scope.resolve(name), item.at());
    } else {
      throw SoqlException.malformed(item.at(), "A function here needs a main query with GROUP BY.");
    }
  }

  private void addField(Scope.Route route, Position at) {
    if (!columns.add(route.name())) {
      throw SoqlException.invalidField(at, "duplicate field selected: " + route.name());
    }
    for (int steps = 1; steps <= route.lookups().size(); steps++) {
      parents.add(route.lookups().subList(0, steps));
    }
    if (parents.size() > MOST_PARENTS) {
      throw SoqlException.malformed(at, "A query can follow at most 55 relationships to parents.");
    }
    flat &= !route.field().type().isCompound();
    projection.add(route);
  }

  private void addFields(Selected.FieldSet set) {
    if (set.group() != Selected.Group.STANDARD && !bounded()) {
      throw SoqlException.malformed(
          set.at(), "The SOQL FIELDS function must have a LIMIT of at most 200.");
    }
    for (Field field : scope.object().fields()) {
      if (set.group() == Selected.Group.ALL
          || field.is(FieldFlag.CUSTOM) == (set.group() == Selected.Group.CUSTOM)) {
        addField(new Scope.Route(List.of(), field), set.at());
      }
    }
  }

  private boolean bounded() {
    if (select.limit().orElse(Integer.MAX_VALUE) <= MOST_ROWS_WITH_ALL_FIELDS) {
      return true;
    }
    if (!(select.where() instanceof Condition.Check check)
        || !check.operand().field().text().equalsIgnoreCase(Field.ID)) {
      return false;
    }
    return check instanceof Condition.In in
        ? !in.negated() && in.values().size() <= MOST_ROWS_WITH_ALL_FIELDS
        : check instanceof Condition.Comparison comparison
            && comparison.operator() == Operator.EQUAL;
  }

  private void addChildren(Selected.SubQuery subQuery) {
    Select inner = subQuery.select();
    Relationship relationship = relationship(inner.object());
    if (!children.add(relationship.name())) {
      throw SoqlException.malformed(
          subQuery.at(), "The relationship " + relationship.name() + " is selected twice.");
    }
    if (children.size() > MOST_SUB_QUERIES || level == MOST_LEVELS || !inner.groupBy().isEmpty()) {
      throw SoqlException.malformed(
          subQuery.at(),
          "A query can have at most 20 sub-queries, on 5 levels in all, without GROUP BY.");
    }
    Scope childScope = scope.inner(relationship.child(), inner.object().alias());
    RowQuery child = new RowQuery(childScope, inner, level + 1);
    Fragment clauses =
        Fragment.format(
            "%s = ? AND %s",
            Fragment.of(childScope.column(relationship.lookup())), child.clauses());
    projection.addChildren(relationship.name(), child.projection, clauses);
    flat = false;
  }

  private Relationship relationship(Select.From from) {
    String name = String.join(".", scope.withoutPrefix(from.text()));
    Map<String, Relationship> known = Names.map();
    scope.context().schema().children(scope.object().name()).stream()
        .filter(child -> child.lookup().childRelationshipName() != null)
        .forEach(child -> known.putIfAbsent(child.name(), child));
    Relationship found = known.get(name);
    if (found == null) {
      throw SoqlException.invalidType(
          from.at(),
          "Didn't understand relationship '%s' in FROM part of query call.%s"
              .formatted(name, Names.suggestion(name, known.keySet())));
    }
    return found;
  }
}
