package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.TemplateFormat;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.Environment;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Asks which rows to move out of which org. */
final class ArchiveDialog extends RequestDialog {
  private final List<Environment> environments;

  ArchiveDialog(Shell window, List<Environment> environments, Consumer<RunRequest> launch) {
    super(window, "Archive", "Review...", launch);
    this.environments = environments;
  }

  @Override
  Answers ask(Composite form) {
    Composite grid = Forms.grid(form, 2);
    var org = new OrgCombo(grid, "Org", environments);
    var rows = new RowsForm(grid, "Such as Case", this::validate);
    Text name = Forms.text(grid, "Archive set", "A name, such as Closed cases");
    name.addModifyListener(event -> validate());
    Button hard = Forms.check(form, "Take them out of the recycle bin too", on -> {});
    Forms.hint(
        form,
        environments.isEmpty()
            ? "Add an environment first."
            : "The rows, their files and all that a delete would take with them move to this laptop, and are then deleted from the org. The archive set will be their only copy.");
    return new Answers(
        () -> org.chosen().isPresent() && !name.getText().isBlank() && !rows.isEmpty(),
        () ->
            org.chosen()
                .map(
                    from ->
                        RunRequest.of(
                                Template.of(Kind.ARCHIVE, from.name(), name.getText().strip()),
                                Path.of(""))
                            .edited(
                                Edit.all(
                                    rows.selection(),
                                    TemplateFormat.HARD_DELETE.set(hard.getSelection())))));
  }
}
