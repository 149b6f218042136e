package dev.sandpiper.ui.hub;

import dev.sandpiper.engine.environment.PracticeOrgs;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.ui.widgets.FormDialog;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.Environment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.jface.dialogs.IDialogConstants;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.Shell;

/** Asks for the two ends of a copy or a load with default settings. */
final class CopyDialog extends FormDialog {
  /** Stands for a practice sandbox that is yet to be made; no environment can have this name. */
  private static final String NEW_SANDBOX = "(a new practice sandbox)";

  private static final int CHOOSE_ROWS = IDialogConstants.CLIENT_ID;

  private final PracticeOrgs practice;
  private final List<Environment> environments;
  private final List<String> datasets;
  private final HubActions actions;
  private Kind kind = Kind.COPY;
  private String from;
  private String to;

  /**
   * @param from an environment's name, a path, or empty
   * @param to an environment's name, or empty
   */
  CopyDialog(
      Shell window,
      PracticeOrgs practice,
      List<Environment> environments,
      List<String> datasets,
      String from,
      String to,
      HubActions actions) {
    super(window, "Copy or Load", "Review...");
    this.practice = practice;
    this.environments = environments;
    this.datasets = datasets;
    this.actions = actions;
    this.from =
        from.isEmpty()
            ? environments.stream()
                .max(Comparator.comparing(Environment::production))
                .map(Environment::name)
                .orElse("")
            : from;
    // Never an org that exists: writing to one is for the user to choose.
    String safe = from.isEmpty() || environment(from).isPresent() ? NEW_SANDBOX : from + "-masked";
    this.to = to.isEmpty() ? safe : to;
  }

  static Optional<String> chooseFolder(Shell shell, String title) {
    DirectoryDialog dialog = new DirectoryDialog(shell);
    dialog.setText(title);
    return dialog.openDialog();
  }

  @Override
  protected void createForm(Composite form) {
    Composite grid = Forms.grid(form, 3);
    List<String> names = environments.stream().map(Environment::name).toList();
    end(
        grid,
        "From",
        Stream.concat(names.stream(), datasets.stream()).toList(),
        from,
        chosen -> from = chosen);
    end(
        grid,
        "To",
        Stream.concat(Stream.of(NEW_SANDBOX), names.stream()).toList(),
        to,
        chosen -> to = chosen);
    Forms.label(grid, "");
    Forms.link(
        grid,
        "Connect another org to copy to...",
        () -> {
          cancelPressed();
          actions.add(added -> actions.copy(from, added.name()));
        });
    Composite kinds = Forms.card(form);
    kind(
        kinds,
        Kind.COPY,
        "Masked copy",
        "Personal data and free text become believable fakes. For sandboxes and files.");
    kind(
        kinds,
        Kind.LOAD,
        "Load as it is",
        "Values arrive unchanged, as a migration needs. For orgs.");
    Forms.hint(
        form,
        "Choose Rows saves this as a template, in which you choose a slice and its masks. Review takes every row, and shows what is to be written before anything is.");
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, CHOOSE_ROWS, "Choose Rows...", false);
    super.createButtonsForButtonBar(parent);
  }

  @Override
  protected void buttonPressed(int button) {
    if (button != CHOOSE_ROWS) {
      super.buttonPressed(button);
    } else {
      finish("Preparing the target", ends(), actions::newTemplate);
    }
  }

  @Override
  protected boolean complete() {
    return !from.isEmpty() && !to.isEmpty();
  }

  @Override
  protected void okPressed() {
    super.okPressed();
    actions.launch(ends().andThen(template -> RunRequest.of(template, Path.of(""))));
  }

  /** Makes the new sandbox, if one is wanted, once however often it is asked. */
  private Function<Progress, Template> ends() {
    var target = new AtomicReference<>(to);
    return progress -> {
      if (NEW_SANDBOX.equals(target.get())) {
        target.set(practice.sandboxFor(environment(from).orElse(null), progress).name());
      }
      return Template.of(kind, from, Objects.requireNonNull(target.get()));
    };
  }

  private void end(
      Composite grid, String label, List<String> names, String first, Consumer<String> changed) {
    List<String> ends = new ArrayList<>(names);
    Combo combo = Forms.combo(grid, label, names.stream().map(this::describe).toList());
    ((GridData) combo.getLayoutData()).widthHint = 100;
    Consumer<String> choose =
        end -> {
          if (!ends.contains(end)) {
            ends.add(end);
            combo.add(end);
          }
          combo.select(ends.indexOf(end));
          changed.accept(end);
          validate();
        };
    combo.addListener(SWT.Selection, event -> choose.accept(ends.get(combo.getSelectionIndex())));
    Forms.button(
        grid,
        "Folder...",
        () -> chooseFolder(getShell(), label + " Which Folder?").ifPresent(choose));
    if (!first.isEmpty()) {
      choose.accept(first);
    }
  }

  private void kind(Composite parent, Kind choice, String label, String help) {
    Button radio = new Button(parent, SWT.RADIO);
    radio.setText(label);
    radio.setSelection(kind == choice);
    radio.addListener(SWT.Selection, event -> kind = radio.getSelection() ? choice : kind);
    ((GridData) Forms.hint(parent, help).getLayoutData()).horizontalIndent = 22;
  }

  private String describe(String name) {
    return environment(name)
        .map(known -> name + "  (" + known.kind() + (known.readOnly() ? ", read-only)" : ")"))
        .orElse(name);
  }

  private Optional<Environment> environment(String name) {
    return environments.stream().filter(known -> known.name().equals(name)).findFirst();
  }
}
