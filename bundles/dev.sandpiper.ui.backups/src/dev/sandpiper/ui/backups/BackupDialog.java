package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.template.BackupSettings;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.BackupSection;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.Environment;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Asks which org to back up, and how. */
final class BackupDialog extends RequestDialog {
  private final List<Environment> productionFirst;

  BackupDialog(Shell window, List<Environment> known, Consumer<RunRequest> launch) {
    super(window, "Back Up", "Review...", launch);
    productionFirst =
        known.stream().sorted(Comparator.comparing(Environment::production).reversed()).toList();
  }

  @Override
  Answers ask(Composite form) {
    Composite grid = Forms.grid(form, 2);
    var org = new OrgCombo(grid, "Org", productionFirst);
    Text name = Forms.text(grid, "Name", "The org's name and the day");
    Button files = Forms.check(form, "Take the bodies of files and attachments", on -> {});
    files.setSelection(true);
    Button metadata =
        Forms.check(form, "Keep metadata: objects, fields, layouts, rules and flows", on -> {});
    Button recycleBin = Forms.check(form, "Take the rows in the recycle bin too", on -> {});
    Button incremental =
        Forms.check(form, "Incremental: take unchanged rows from the last snapshot", on -> {});
    Forms.hint(
        form,
        productionFirst.isEmpty()
            ? "Add an environment first."
            : "A snapshot holds real data, unmasked, on this laptop. For conditions and retention, make a backup template under Projects.");
    return new Answers(
        () -> org.chosen().isPresent(),
        () -> {
          boolean dated = name.getText().isBlank();
          var settings =
              new BackupSettings(
                  incremental.getSelection(),
                  dated,
                  files.getSelection(),
                  metadata.getSelection(),
                  recycleBin.getSelection(),
                  Optional.empty(),
                  Optional.empty());
          return org.chosen()
              .map(
                  from ->
                      RunRequest.of(
                              Template.of(
                                  Kind.BACKUP,
                                  from.name(),
                                  dated ? from.name() : name.getText().strip()),
                              Path.of(""))
                          .edited(BackupSection.BACKUP.set(settings)));
        });
  }
}
