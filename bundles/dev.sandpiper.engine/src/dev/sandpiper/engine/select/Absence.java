package dev.sandpiper.engine.select;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.Selection;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says why a selection leaves a row out: what each query and each of its parents makes of it. */
public final class Absence {
  private final Survey survey;
  private final Selection selection;
  private final ParameterValues parameters;
  private final UnaryOperator<String> standIns;
  private final Extract extract;

  public Absence(
      Survey survey,
      Selection selection,
      ParameterValues parameters,
      UnaryOperator<String> standIns,
      Extract extract) {
    this.survey = survey;
    this.selection = selection;
    this.parameters = parameters;
    this.standIns = standIns;
    this.extract = extract;
  }

  /** Empty if the object has no row with that key. */
  public List<Slice.Reason> explain(ObjectType object, String key) {
    Optional<Exclusion> excluded = survey.exclusions(selection).of(object);
    if (excluded.isPresent()) {
      return List.of(
          new Slice.Reason(
              object.name(), key, "of an object that is left out: " + excluded.get().reason()));
    }
    Schema walkable = new Schema(survey.walkable(selection));
    List<Field> lookups =
        walkable.object(object.name()).stream().flatMap(type -> type.lookups().stream()).toList();
    Map<Root, Restriction> queries = queriesOf(object);
    try (var index =
        new Index(
            survey.source(),
            survey.schema(),
            () -> columns(object, lookups, queries.values()),
            standIns,
            Progress.NONE)) {
      Set<String> keys = index.keysOf(object, List.of(key));
      List<Slice.Reason> reasons = new ArrayList<>();
      for (Row row : index.rows().list(Query.of(object, lookups).among(Index.ID, keys))) {
        queries.forEach(
            (query, rows) -> {
              boolean meets =
                  !index
                      .rows()
                      .list(rows.unordered(object, List.of()).among(Index.ID, keys))
                      .isEmpty();
              reasons.add(new Slice.Reason(object.name(), key, verdict(query, rows, meets)));
            });
        if (queries.isEmpty()) {
          reasons.add(
              new Slice.Reason(object.name(), key, "not picked, and no query names its object"));
        }
        for (int i = 0; i < lookups.size(); i++) {
          Field lookup = lookups.get(i);
          Optional.ofNullable(row.values().get(i))
              .filter(parent -> !parent.isEmpty())
              .ifPresent(
                  parent ->
                      index.owners(lookup, parent).stream()
                          .flatMap(owner -> walkable.object(owner).stream())
                          .map(owner -> parent(object, lookup, owner, parent))
                          .forEach(reasons::add));
        }
      }
      return reasons;
    }
  }

  private Map<Root, Restriction> queriesOf(ObjectType object) {
    Map<Root, Restriction> queries = new LinkedHashMap<>();
    selection.roots().stream()
        .filter(root -> !root.picked() && root.objects().stream().anyMatch(object::named))
        .forEach(
            root ->
                queries.put(
                    root, Restriction.of(root.criteria(), survey.schema(), object, parameters)));
    return queries;
  }

  private static Map<String, Set<String>> columns(
      ObjectType object, List<Field> lookups, Collection<Restriction> queries) {
    Map<String, Set<String>> columns = Names.map();
    columns.put(
        object.name(),
        new HashSet<>(lookups.stream().map(lookup -> Names.fold(lookup.name())).toList()));
    queries.forEach(
        query ->
            query
                .columns()
                .forEach(
                    (name, fields) ->
                        columns.computeIfAbsent(name, any -> new HashSet<>()).addAll(fields)));
    return columns;
  }

  private String verdict(Root query, Restriction rows, boolean meets) {
    String named = "the query " + Objects.requireNonNullElse(rows.where(), "for all rows");
    if (!meets) {
      return "not matched by " + named;
    }
    return Stream.concat(
            query.limit().stream().map(limit -> "the limit of " + limit),
            selection.budget().stream().map(any -> "the budget"))
        .collect(Collectors.joining(" or ", "beyond ", ", though matched by " + named));
  }

  private Slice.Reason parent(ObjectType child, Field lookup, ObjectType parent, String key) {
    List<Slice.Reason> chain = extract.why(parent, key);
    String verdict;
    if (chain.isEmpty()) {
      verdict = "not selected either";
    } else if (Routes.skipsChildren(selection, child, lookup)) {
      verdict = "selected, but the template skips these children";
    } else if (chain.get(0).text().startsWith(Walk.AS_PARENT)) {
      verdict = "selected only as a parent, which brings no children";
    } else {
      verdict = "selected, but this row is beyond the children chosen for it";
    }
    return new Slice.Reason(parent.name(), key, "its " + lookup.name() + ", " + verdict);
  }
}
