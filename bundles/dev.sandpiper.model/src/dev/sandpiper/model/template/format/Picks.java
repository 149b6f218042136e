package dev.sandpiper.model.template.format;

import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.template.Family;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.Selection;
import dev.sandpiper.model.yaml.Edit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One object's picked rows in a selection, and the edits that change them. */
public record Picks(Selection selection, String object) {

  public List<String> ids() {
    return selection.roots().stream()
        .filter(this::holds)
        .flatMap(root -> root.ids().stream())
        .map(Ids::widen)
        .distinct()
        .toList();
  }

  /** New picks get the children of the object's first list of them, or else of its first query. */
  public Edit add(Collection<String> more) {
    Set<String> fresh = new LinkedHashSet<>(more);
    ids().forEach(fresh::remove);
    List<Root> roots = new ArrayList<>(selection.roots());
    Optional<Root> first = roots.stream().filter(this::holds).findFirst();
    if (first.isPresent()) {
      roots.set(
          roots.indexOf(first.get()),
          with(first.get(), Stream.concat(first.get().ids().stream(), fresh.stream()).toList()));
    } else if (!fresh.isEmpty()) {
      Family family =
          roots.stream()
              .filter(root -> root.objects().stream().allMatch(object::equalsIgnoreCase))
              .map(Root::family)
              .findFirst()
              .orElse(Family.NONE);
      roots.add(Root.picks(object, List.copyOf(fresh), family));
    }
    return SelectSection.SELECT.set(roots);
  }

  /** A list that loses its last pick goes, for without Ids it would mean every row. */
  public Edit remove(Collection<String> unwanted) {
    Set<String> gone = Set.copyOf(unwanted);
    return SelectSection.SELECT.set(
        selection.roots().stream()
            .flatMap(
                root ->
                    holds(root)
                        ? Stream.of(
                                with(
                                    root,
                                    root.ids().stream()
                                        .filter(id -> !gone.contains(Ids.widen(id)))
                                        .toList()))
                            .filter(Root::picked)
                        : Stream.of(root))
            .toList());
  }

  private boolean holds(Root root) {
    return root.picked() && root.objects().stream().allMatch(object::equalsIgnoreCase);
  }

  private static Root with(Root root, List<String> ids) {
    return new Root(root.objects(), ids, root.criteria(), root.limit(), root.family());
  }
}
