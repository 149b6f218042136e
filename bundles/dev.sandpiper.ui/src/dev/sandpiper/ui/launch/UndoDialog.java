package dev.sandpiper.ui.launch;

import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.ui.widgets.FormDialog;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.OrgKinds;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.Run;
import java.util.Map;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;

/** Says what an undo will do, and has the name of a production org typed. */
final class UndoDialog extends FormDialog {
  private final Run run;
  private final Environment target;
  private final Consumer<Consent> agreed;
  private String typed = "";

  UndoDialog(Shell parent, Run run, Environment target, Consumer<Consent> agreed) {
    super(parent, "Undo Run " + run.id(), "Undo");
    this.run = run;
    this.target = target;
    this.agreed = agreed;
  }

  @Override
  protected void createForm(Composite form) {
    Composite facts = Forms.grid(form, 2);
    Forms.fact(facts, "Run", run.order().title());
    Forms.fact(facts, "Target", target.name() + " (" + target.kind() + ")");
    if (run.order().kind().equals(Runs.METADATA)) {
      Forms.fact(
          facts,
          "To put back",
          "Up to " + Formats.count(run.total().of(Outcome.UPDATED), "component"));
      Forms.hint(
          form,
          "A component stays as it is, and is listed, if it was edited since or the restore added it.");
    } else {
      describeRows(form, facts);
    }
    OrgKinds.askName(
        form,
        target,
        name -> {
          typed = name;
          validate();
        });
  }

  @Override
  protected boolean complete() {
    return !target.production() || typed.equalsIgnoreCase(target.name());
  }

  @Override
  protected void okPressed() {
    super.okPressed();
    agreed.accept(new Consent(target.production() ? target.name() : null, false));
  }

  private void describeRows(Composite form, Composite facts) {
    Map.of(
            Outcome.INSERTED,
            "To delete",
            Outcome.UPDATED,
            "To put back",
            Outcome.DELETED,
            "To undelete")
        .entrySet()
        .stream()
        .filter(work -> run.total().of(work.getKey()) > 0)
        .sorted(Map.Entry.comparingByKey())
        .forEach(
            work ->
                Forms.fact(
                    facts,
                    work.getValue(),
                    "Up to " + Formats.count(run.total().of(work.getKey()), "row")));
    Forms.hint(
        form,
        "A row stays as it is, and is listed, if it was edited since, has gained children, or held real values that a masked run could not keep.");
  }
}
