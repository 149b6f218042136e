package dev.sandpiper.engine.importing;

import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.Family;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** SFDMU's objects with {@code master: false}, whose rows come as the children of others. */
final class Dependants {
  private final Schema source;
  private final List<Dependant> all = new ArrayList<>();
  private final Set<String> placed = new HashSet<>();

  /**
   * @param queried whether its query has a field, which is then a link to follow
   */
  record Dependant(String object, Predicate<String> queried, Criteria criteria) {}

  Dependants(Schema source) {
    this.source = source;
  }

  void add(Dependant dependant) {
    all.add(dependant);
  }

  /** Each dependant comes once beneath a master, as near to it as its lookups allow. */
  Family familyOf(String master) {
    return beneath(master, new ArrayList<>(all));
  }

  /** Those that no family has taken so far. */
  List<String> unplaced() {
    return all.stream().map(Dependant::object).filter(object -> !placed.contains(object)).toList();
  }

  private Family beneath(String parent, List<Dependant> left) {
    List<Dependant> children =
        left.stream().filter(child -> !links(child, parent).isEmpty()).toList();
    left.removeAll(children);
    List<Family.Branch> branches = new ArrayList<>();
    for (Dependant child : children) {
      placed.add(child.object());
      Family below = beneath(child.object(), left);
      links(child, parent)
          .forEach(link -> branches.add(new Family.Branch(link, child.criteria(), below)));
    }
    return Family.of(branches);
  }

  private List<String> links(Dependant child, String parent) {
    return source.object(child.object()).stream()
        .flatMap(object -> object.lookups().stream())
        .filter(
            lookup ->
                lookup.is(FieldFlag.CREATEABLE)
                    && child.queried().test(lookup.name())
                    && lookup.referenceTo().stream().anyMatch(parent::equalsIgnoreCase))
        .map(lookup -> child.object() + "." + lookup.name())
        .toList();
  }
}
