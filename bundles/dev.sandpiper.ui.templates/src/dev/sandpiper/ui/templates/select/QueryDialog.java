package dev.sandpiper.ui.templates.select;

import dev.sandpiper.engine.select.Catalog;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.FormDialog;
import dev.sandpiper.ui.widgets.Forms;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Edits a query, or the children of a list of picks. */
final class QueryDialog extends FormDialog {
  private final Catalog catalog;
  private final Root initial;
  private final Consumer<Root> done;
  private Supplier<Root> typed;

  QueryDialog(Shell window, Catalog catalog, Root initial, Consumer<Root> done) {
    super(
        window,
        initial.picked() ? "Children of the Picked " + initial.objects().get(0) + " Rows" : "Query",
        "Apply");
    this.catalog = catalog;
    this.initial = initial;
    this.done = done;
    typed = () -> initial;
  }

  @Override
  protected void createForm(Composite form) {
    Composite grid = Forms.grid(form, 2);
    if (initial.picked()) {
      var family =
          new FamilyForm(
              grid, catalog, () -> initial.objects().get(0), initial.family(), this::fitHeight);
      typed =
          () ->
              new Root(
                  initial.objects(),
                  initial.ids(),
                  initial.criteria(),
                  initial.limit(),
                  family.value());
      return;
    }
    Text objects = Forms.text(grid, "Objects", "One, or several between commas");
    objects.setText(String.join(", ", initial.objects()));
    objects.selectAll();
    Completion.ofNames(
        objects, () -> catalog.walkable().objects().stream().map(ObjectType::name).toList());
    Supplier<String> first = () -> objects.getText().split(",", -1)[0].strip();
    var criteria =
        new CriteriaForm(grid, catalog.schema(), first, initial.criteria(), this::fitHeight);
    Supplier<Optional<Integer>> limit =
        CriteriaForm.limit(grid, "Limit", "All rows", initial.limit());
    var family = new FamilyForm(grid, catalog, first, initial.family(), this::fitHeight);
    objects.addModifyListener(event -> family.objectChanged());
    Forms.hint(
        form,
        "An account's first level of children is its contacts, opportunities, cases and the like; the second is theirs. The parents that any row needs always come along.");
    typed =
        () ->
            new Root(
                CriteriaForm.items(objects.getText()),
                List.of(),
                criteria.value(),
                limit.get(),
                family.value());
  }

  @Override
  protected int widthInCharacters() {
    return 100;
  }

  @Override
  protected void okPressed() {
    try {
      Root root = typed.get();
      if (root.objects().isEmpty()) {
        throw new RefusedException("Name the object whose rows the query selects.");
      }
      root.objects().forEach(object -> catalog.check(object, root.criteria()));
      super.okPressed();
      done.accept(root);
    } catch (RefusedException e) {
      say(Tone.DANGER, Failures.message(e));
    }
  }
}
