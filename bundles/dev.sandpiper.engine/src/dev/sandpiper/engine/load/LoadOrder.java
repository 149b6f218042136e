package dev.sandpiper.engine.load;

import dev.sandpiper.engine.shape.Shapes;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.stage.Levels;
import dev.sandpiper.workspace.stage.Links;
import dev.sandpiper.workspace.stage.Stage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.KosarajuStrongConnectivityInspector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.traverse.TopologicalOrderIterator;

/**
 * The order in which a stage's rows load: objects parents first, and rows level by level where
 * objects point at each other. Only lookups that have values count.
 *
 * @param groups objects that load together, each group after all that it points at
 * @param dangling how many rows point outside the stage, by lookup
 */
record LoadOrder(List<Group> groups, Map<Lookup, Long> dangling) {
  /**
   * One object, or several that point at each other.
   *
   * @param parents the objects that must have loaded before it begins
   */
  record Group(List<String> objects, List<Levels.Wave> waves, Set<String> parents) {}

  /** A lookup of a staged object. */
  record Lookup(String object, Field field) {}

  static LoadOrder of(Stage stage, Map<String, Mapping> mappings, Shapes shapes) {
    Graph<String, DefaultEdge> parentToChild = new DefaultDirectedGraph<>(DefaultEdge.class);
    mappings.keySet().forEach(parentToChild::addVertex);
    Map<Lookup, Long> dangling = new LinkedHashMap<>();
    Links links = stage.links();
    links.clear();
    for (Mapping mapping : mappings.values()) {
      ObjectType object = mapping.staged();
      for (Field column : object.fields()) {
        Optional<Field> lookup = mapping.writable(column.name()).filter(Field::lookup);
        if (lookup.isPresent()) {
          long outside = links.link(object, column, parents(stage, lookup.get()));
          if (outside > 0) {
            dangling.put(new Lookup(object.name(), lookup.get()), outside);
          }
        }
      }
    }
    shapes.order();
    mappings
        .keySet()
        .forEach(
            object ->
                links.parents(object).forEach(parent -> parentToChild.addEdge(parent, object)));
    var cycles = new KosarajuStrongConnectivityInspector<>(parentToChild).getCondensation();
    List<Group> groups = new ArrayList<>();
    new TopologicalOrderIterator<>(
            cycles, Comparator.comparing(cycle -> Collections.min(cycle.vertexSet())))
        .forEachRemaining(
            cycle -> {
              List<String> objects = cycle.vertexSet().stream().sorted().toList();
              if (!cycle.edgeSet().isEmpty()) {
                Levels.assign(stage, objects, lookups -> cheapestToDefer(lookups, mappings));
              }
              groups.add(
                  new Group(
                      objects,
                      Levels.waves(stage, objects),
                      objects.stream()
                          .flatMap(object -> parentToChild.incomingEdgesOf(object).stream())
                          .map(parentToChild::getEdgeSource)
                          .collect(Collectors.toSet())));
            });
    return new LoadOrder(groups, dangling);
  }

  List<String> objects() {
    return groups.stream().flatMap(group -> group.objects().stream()).toList();
  }

  private static List<String> parents(Stage stage, Field lookup) {
    return lookup.referenceTo().stream()
        .flatMap(name -> stage.schema().object(name).stream())
        .map(ObjectType::name)
        .toList();
  }

  /**
   * A custom lookup goes first, since standard ones such as a contact's account carry sharing and
   * rules.
   */
  private static Optional<Levels.CyclicLookup> cheapestToDefer(
      List<Levels.CyclicLookup> lookups, Map<String, Mapping> mappings) {
    Function<Levels.CyclicLookup, Optional<Field>> deferrable =
        lookup ->
            Objects.requireNonNull(mappings.get(lookup.object()))
                .writable(lookup.field())
                .filter(field -> field.is(FieldFlag.NILLABLE) && field.is(FieldFlag.UPDATEABLE));
    return lookups.stream()
        .filter(lookup -> deferrable.apply(lookup).isPresent())
        .min(
            Comparator.comparing(
                    (Levels.CyclicLookup lookup) ->
                        !deferrable.apply(lookup).orElseThrow().is(FieldFlag.CUSTOM))
                .thenComparingLong(Levels.CyclicLookup::rows));
  }
}
