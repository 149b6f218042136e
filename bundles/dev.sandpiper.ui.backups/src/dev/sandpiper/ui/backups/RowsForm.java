package dev.sandpiper.ui.backups;

import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.Family;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.ui.widgets.Forms;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;

/** Asks for one query, in two columns. */
final class RowsForm {
  private final Text objects;
  private final Text where;
  private final Text children;

  RowsForm(Composite grid, String prompt, Runnable changed) {
    objects = Forms.text(grid, "Object", prompt);
    where = Forms.text(grid, "Condition", "SOQL, such as CreatedDate < LAST_N_YEARS:3");
    children =
        Forms.text(
            grid, "Further children", "None. Or all, a number of levels, or Cases, Contacts");
    objects.addModifyListener(event -> changed.run());
  }

  static List<String> names(Text text) {
    return Stream.of(text.getText().split(","))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /** Whether the form can hold this selection without losing any of it. */
  static boolean canShow(List<Root> roots) {
    return roots.size() <= 1
        && roots.stream()
            .allMatch(
                root ->
                    !root.picked()
                        && root.limit().isEmpty()
                        && root.criteria().filters().isEmpty()
                        && root.criteria().order().isEmpty()
                        && Family.parse(root.family().spelling())
                            .equals(Optional.of(root.family())));
  }

  void show(Root root) {
    objects.setText(String.join(", ", root.objects()));
    where.setText(root.criteria().where().orElse(""));
    children.setText(root.family().isEmpty() ? "" : root.family().spelling());
  }

  boolean isEmpty() {
    return names(objects).isEmpty();
  }

  /** Refuses what cannot be a query. */
  Edit selection() {
    if (isEmpty()) {
      if (!where.getText().isBlank() || !children.getText().isBlank()) {
        throw new RefusedException(
            "Name the object whose rows the condition and the children mean.");
      }
      return SelectSection.SELECT.clear();
    }
    Family family =
        children.getText().isBlank()
            ? Family.NONE
            : Family.parse(children.getText())
                .orElseThrow(
                    () ->
                        new RefusedException(
                            "Give the children as all, a number of levels, or relationships such as Cases, Contacts."));
    return SelectSection.SELECT.set(
        List.of(
            new Root(
                names(objects),
                List.of(),
                where.getText().isBlank() ? Criteria.ALL : Criteria.where(where.getText().strip()),
                Optional.empty(),
                family)));
  }
}
