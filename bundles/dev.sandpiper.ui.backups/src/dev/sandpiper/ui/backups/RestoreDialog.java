package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.automation.AutomationSettings;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.RestoreSettings;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.AutomationSection;
import dev.sandpiper.model.template.format.RestoreSection;
import dev.sandpiper.model.template.format.TemplateFormat;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.model.yaml.Key;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Confirm;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.catalogue.Provenance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Asks what to restore, from where and to where. */
final class RestoreDialog extends RequestDialog {
  private static final String TIME = "yyyy-mm-dd hh:mm";

  private final CompareDialog.Sides sides;
  private final RunRequest start;

  /**
   * @param start gives the first answers, and keeps whatever is not asked about
   */
  RestoreDialog(
      Shell window, CompareDialog.Sides sides, RunRequest start, Consumer<RunRequest> plan) {
    super(window, "Restore", "Show the Plan", plan);
    this.sides = sides;
    this.start = start;
  }

  @Override
  protected int widthInCharacters() {
    return 92;
  }

  @Override
  Answers ask(Composite form) {
    Template template = start.template();
    List<Entry> snapshots = sides.snapshots();
    Composite grid = Forms.grid(form, 2);
    Combo from = Forms.combo(grid, "From", snapshots.stream().map(RestoreDialog::label).toList());
    from.select(snapshots.stream().map(Entry::name).toList().indexOf(template.from()));
    var to = new OrgCombo(grid, "To", sides.environments());
    to.onChange(this::validate);
    to.choose(it -> it.name().equals(template.to()));
    from.addListener(
        SWT.Selection,
        event -> to.choose(it -> isHome(it, snapshots.get(from.getSelectionIndex()))));

    List<Supplier<Edit>> answers = new ArrayList<>();
    askWhat(grid, template.restore(), answers);
    askWhich(grid, template, answers);

    Forms.label(grid, "");
    Button pause =
        Forms.check(
            grid, "Switch triggers, flows and rules off meanwhile, in production too", on -> {});
    pause.setSelection(template.automation().scopeIn(true) != AutomationSettings.Scope.NONE);
    boolean paused = pause.getSelection();
    answers.add(
        () ->
            pause.getSelection() == paused
                ? Edit.all()
                : AutomationSection.SCOPE.set(
                    Optional.of(AutomationSettings.Scope.RUN).filter(it -> pause.getSelection()),
                    AutomationSection.NAME));

    Forms.hint(
        form,
        "Nothing is written until you have seen the plan. To try it first, choose a sandbox, which gets masked rows unless they are its own.");
    return new Answers(
        () -> to.chosen().isPresent() && from.getSelectionIndex() >= 0,
        () -> {
          Entry source = snapshots.get(from.getSelectionIndex());
          Environment target = to.chosen().orElseThrow();
          RunRequest request =
              start
                  .edited(
                      Edit.all(
                          TemplateFormat.FROM.set(source.name()),
                          TemplateFormat.TO.set(target.name()),
                          undecided()))
                  .edited(Edit.all(answers.stream().map(Supplier::get).toList()));
          return forTarget(getShell(), request, source, target);
        });
  }

  /** All of a snapshot's missing rows, back into the org that it was taken of. */
  static RunRequest fresh(Entry from, List<Environment> environments) {
    Environment to =
        environments.stream()
            .filter(it -> isHome(it, from))
            .findFirst()
            .orElse(environments.get(0));
    return RunRequest.of(Template.of(Kind.RESTORE, from.name(), to.name()), Path.of(""));
  }

  /** Asks before rows go to a production org that is not their own; empty if the user declines. */
  static Optional<RunRequest> forTarget(
      Shell window, RunRequest request, Entry from, Environment to) {
    if (!to.production() || isHome(to, from)) {
      return Optional.of(request);
    }
    return Confirm.ask(
            window,
            "Another Org",
            "The "
                + from.title()
                + " did not come from "
                + to.name()
                + ", which is a production org.",
            "Plan Anyway")
        ? Optional.of(request.edited(RestoreSection.OTHER_ORG.set(true, RestoreSection.NAME)))
        : Optional.empty();
  }

  /** What was decided of one plan's conflicts does not hold for another's. */
  private static Edit undecided() {
    return Edit.all(
        RestoreSection.CONFLICTS.set(RestoreSettings.Conflicts.ASK, RestoreSection.NAME),
        RestoreSection.OVERWRITE.set(List.of(), RestoreSection.NAME),
        RestoreSection.REENTERED.set(RestoreSettings.Reentered.ASK, RestoreSection.NAME));
  }

  private static void askWhat(
      Composite grid, RestoreSettings settings, List<Supplier<Edit>> answers) {
    Forms.label(grid, "Bring back");
    Button missing = Forms.check(grid, "Deleted rows, with their children and links", on -> {});
    missing.setSelection(settings.bringsBackRows());
    Text fields =
        Forms.text(
            grid, "Old values of", "Overwritten fields, such as Phone, Account.Site; or all");
    fields.setText(String.join(", ", settings.fields()));
    answers.add(() -> RestoreSection.FIELDS.set(RowsForm.names(fields), RestoreSection.NAME));
    answers.add(
        () ->
            RestoreSection.MISSING.set(
                Optional.of(missing.getSelection())
                    .filter(on -> on != RowsForm.names(fields).isEmpty()),
                RestoreSection.NAME));
  }

  private void askWhich(Composite grid, Template template, List<Supplier<Edit>> answers) {
    RestoreSettings settings = template.restore();
    GridDataFactory.fillDefaults()
        .span(2, 1)
        .indent(0, 8)
        .applyTo(
            Theme.ink(
                Forms.label(
                    grid, "Narrow it to the incident. A row must meet all that you fill in."),
                Tone.MUTED));

    Forms.label(grid, "List of Ids");
    Composite file = Forms.grid(grid, 2);
    Text ids = Forms.named(Forms.wide(new Text(file, SWT.BORDER)), "List of Ids");
    ids.setMessage("A file, such as Data Loader's success file or a report");
    Forms.button(
        file,
        "Browse...",
        () -> new FileDialog(getShell(), SWT.OPEN).openDialog().ifPresent(ids::setText));
    answers.add(answer(ids, RestoreSection.ID_FILE, settings.idFile()));

    Forms.label(grid, "Since");
    Composite times = Forms.grid(grid, 3);
    Text since = Forms.named(Forms.wide(new Text(times, SWT.BORDER)), "Since");
    since.setMessage(TIME);
    answers.add(answer(since, RestoreSection.SINCE, settings.since()));
    answers.add(answer(Forms.text(times, "Until", TIME), RestoreSection.UNTIL, settings.until()));
    answers.add(
        answer(
            Forms.text(grid, "By", "The name or username of whoever did it"),
            RestoreSection.BY,
            settings.by()));

    List<Root> roots = template.selection().roots();
    if (RowsForm.canShow(roots)) {
      var rows = new RowsForm(grid, "All objects", () -> {});
      roots.forEach(rows::show);
      answers.add(rows::selection);
    } else {
      Forms.fact(
          grid,
          "Rows",
          "As chosen before, of "
              + roots.stream()
                  .flatMap(root -> root.objects().stream())
                  .distinct()
                  .collect(Collectors.joining(", ")));
    }
  }

  private static Supplier<Edit> answer(Text text, Key<String> key, String first) {
    text.setText(first);
    return () -> key.set(text.getText().strip(), RestoreSection.NAME);
  }

  private static String label(Entry entry) {
    Provenance from = entry.provenance();
    return entry.name()
        + "  ("
        + (from.fromExport() ? "Data Export" : entry.kind().words() + " of " + from.source())
        + ", "
        + Formats.moment(from.taken())
        + ")";
  }

  private static boolean isHome(Environment environment, Entry snapshot) {
    return environment.identity().orgId().equals(snapshot.provenance().origin().orgId());
  }
}
