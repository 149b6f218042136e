package dev.sandpiper.engine.select;

import dev.sandpiper.engine.shape.SourceShapes;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Relationship;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Selection;
import dev.sandpiper.salesforce.ApiCalls;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells a large selection that is simply every row of some objects. Those can be streamed, where a
 * walk would read each row twice and find nothing more.
 */
final class WholeObjects {
  static final String REASON = "selected by the query for all rows";

  private WholeObjects() {}

  /** The objects, if the selection is all of their rows and no other. */
  static Optional<List<String>> of(Survey survey, Selection selection) {
    if (survey.ofFiles() || !asksForNothingElse(selection)) {
      return Optional.empty();
    }
    var walkable = new Schema(survey.walkable(selection));
    List<String> named =
        selection.roots().stream().flatMap(root -> root.objects().stream()).toList();
    List<ObjectType> objects =
        named.stream().flatMap(name -> walkable.object(name).stream()).toList();
    if (objects.size() < named.size()) {
      return Optional.empty();
    }
    long rows = survey.counts().of(objects).values().stream().mapToLong(Long::longValue).sum();
    List<ObjectType> others =
        objects.stream()
            .flatMap(object -> broughtAlong(walkable, object))
            .filter(other -> named.stream().noneMatch(other::named))
            .toList();
    return rows >= ApiCalls.BULK_READ_FROM && survey.counts().of(others).isEmpty()
        ? Optional.of(objects.stream().map(ObjectType::name).distinct().toList())
        : Optional.empty();
  }

  private static boolean asksForNothingElse(Selection selection) {
    return selection.budget().isEmpty()
        && selection.discoverChildren().isEmpty()
        && selection.skipParents().isEmpty()
        && selection.skipChildren().isEmpty()
        && selection.roots().stream()
            .allMatch(
                root ->
                    !root.picked()
                        && root.criteria().takesAll()
                        && root.criteria().order().isEmpty()
                        && root.limit().isEmpty()
                        && root.family().isEmpty());
  }

  private static Stream<ObjectType> broughtAlong(Schema walkable, ObjectType object) {
    return Stream.concat(
        object.lookups().stream()
            .flatMap(lookup -> lookup.referenceTo().stream())
            .flatMap(parent -> walkable.object(parent).stream()),
        walkable.children(object.name()).stream()
            .filter(SourceShapes::isPart)
            .map(Relationship::child));
  }
}
