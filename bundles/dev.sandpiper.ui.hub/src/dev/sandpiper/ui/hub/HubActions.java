package dev.sandpiper.ui.hub;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.hub.add.AddDialog;
import dev.sandpiper.ui.launch.RunLauncher;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Confirm;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.TextDialog;
import dev.sandpiper.workspace.Environment;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.e4.core.di.annotations.Creatable;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Shell;

/** What can be done with environments, the same from every screen. */
@Creatable
final class HubActions {
  private final Sandpiper sandpiper;
  private final RunLauncher launcher;
  private final Editors editors;
  private final Changes changes;
  private final OrgStatuses statuses;
  private final IEventBroker events;
  private final Shell window;

  @Inject
  HubActions(
      Sandpiper sandpiper,
      RunLauncher launcher,
      Editors editors,
      Changes changes,
      OrgStatuses statuses,
      IEventBroker events,
      MWindow window) {
    this.events = events;
    this.sandpiper = sandpiper;
    this.launcher = launcher;
    this.editors = editors;
    this.changes = changes;
    this.statuses = statuses;
    this.window = (Shell) window.getWidget();
  }

  List<Choice> of(Environment environment) {
    List<Choice> choices =
        new ArrayList<>(
            List.of(
                new Choice("Open", () -> open(environment)),
                new Choice("Copy from Here...", () -> copyFrom(environment)),
                new Choice("Back Up...", () -> launch(Kind.BACKUP, environment)),
                new Choice("Scan for Leaks", () -> launcher.scan(window, environment.name())),
                new Choice("Test", () -> test(environment)),
                new Choice("Sync Schema", () -> sync(environment)),
                new Choice(
                    environment.readOnly() ? "Allow Writing" : "Make Read-Only",
                    () -> setReadOnly(environment, !environment.readOnly())),
                new Choice("Save Empty Mirror...", () -> mirror(environment)),
                new Choice("Export Id Map...", () -> exportIds(environment)),
                new Choice("Import Id Map...", () -> importIds(environment)),
                new Choice("Rename...", () -> rename(environment)),
                new Choice("Remove...", () -> remove(environment))));
    if (!environment.practice()) {
      choices.add(4, new Choice("Sign In Again...", () -> signInAgain(environment)));
    }
    if (!environment.production()) {
      choices.add(2, new Choice("Mask in Place...", () -> maskInPlace(environment)));
    }
    return choices;
  }

  void open(Environment environment) {
    EnvironmentEditor.open(editors, environment.name());
  }

  void showRealData() {
    RealDataEditor.open(editors);
  }

  void demo() {
    launcher.launch(window, sandpiper.demo()::prepareProject);
  }

  void add(Consumer<Environment> then) {
    withEnvironments(
        known ->
            new AddDialog(
                    window,
                    sandpiper,
                    known,
                    null,
                    added -> {
                      changed();
                      then.accept(added);
                    })
                .open());
  }

  void signInAgain(Environment environment) {
    new AddDialog(window, sandpiper, List.of(), environment, this::test).open();
  }

  void maskInPlace(Environment sandbox) {
    launch(Kind.MASK, sandbox);
  }

  void copyFrom(Environment environment) {
    copy(Optional.of(environment.name()));
  }

  /**
   * @param from an environment's name, or a path
   */
  void copy(Optional<String> from) {
    copy(from.orElse(""), "");
  }

  void copy(String from, String to) {
    UiJobs.latest(
        window,
        "Reading the sources",
        progress ->
            Map.entry(
                sandpiper.environments().list(), sandpiper.snapshots().catalogue().sourceNames()),
        known ->
            new CopyDialog(
                    window, sandpiper.practice(), known.getKey(), known.getValue(), from, to, this)
                .open(),
        failure -> Failures.show(window, "Copy or Load", failure));
  }

  void newTemplate(Template ends) {
    changed();
    events.post(Events.NEW_TEMPLATE, ends);
  }

  void launch(Function<Progress, RunRequest> request) {
    launcher.launch(window, request);
  }

  private void launch(Kind kind, Environment org) {
    launch(progress -> RunRequest.of(Template.of(kind, org.name(), org.name()), Path.of("")));
  }

  void test(Environment environment) {
    statuses.test(window, sandpiper.environments(), environment);
  }

  void sync(Environment environment) {
    UiJobs.change(
        window,
        "Syncing the schema of " + environment.name(),
        progress -> sandpiper.environments().sync(environment.name(), progress),
        this::changed);
  }

  void setReadOnly(Environment environment, boolean readOnly) {
    UiJobs.change(
        window,
        "Changing " + environment.name(),
        progress -> sandpiper.environments().setReadOnly(environment.name(), readOnly),
        this::changed);
  }

  void rename(Environment environment) {
    TextDialog.ask(
        window,
        "Rename " + environment.name(),
        "Rename",
        "New name",
        environment.name(),
        name -> sandpiper.environments().rename(environment.name(), name),
        renamed -> {
          if (EnvironmentEditor.close(editors, environment.name())) {
            open(renamed);
          }
          changed();
        });
  }

  void remove(Environment environment) {
    String effect =
        environment.practice()
            ? "This practice org is deleted, with all its rows."
            : "Sandpiper forgets its sign-in and its saved schema. Nothing changes in the org.";
    if (Confirm.ask(
        window,
        "Remove Environment",
        "Remove " + environment.name() + "?\n\n" + effect,
        "Remove")) {
      EnvironmentEditor.close(editors, environment.name());
      UiJobs.change(
          window,
          "Removing " + environment.name(),
          progress -> sandpiper.environments().remove(environment.name()),
          this::changed);
    }
  }

  private void mirror(Environment environment) {
    withFile(
        "Save Empty Mirror",
        SWT.SAVE,
        environment.name() + ".db",
        file ->
            "Wrote "
                + Formats.count(
                    sandpiper.stages().mirror(environment.name(), List.of(), file), "table")
                + " to "
                + file
                + ". Fill them, and choose the file as a template's source.");
  }

  private void exportIds(Environment environment) {
    withFile(
        "Export Id Map",
        SWT.SAVE,
        environment.name() + ".idmap",
        file ->
            "Wrote "
                + Formats.count(sandpiper.idMaps().export(environment.name(), file), "Id")
                + " to "
                + file
                + ".");
  }

  private void importIds(Environment environment) {
    withFile(
        "Import Id Map",
        SWT.OPEN,
        environment.name() + ".idmap",
        file -> sandpiper.idMaps().importFrom(environment.name(), file).describe());
  }

  /**
   * @param work runs off the UI thread, and says what it has done
   */
  private void withFile(String title, int style, String name, Function<Path, String> work) {
    var dialog = new FileDialog(window, style);
    dialog.setText(title);
    dialog.setFileName(name);
    String file = dialog.open();
    if (file != null) {
      UiJobs.start(
          window,
          title,
          progress -> work.apply(Path.of(file)),
          done -> MessageDialog.openInformation(window, title, Forms.literal(done)),
          failure -> Failures.show(window, title, failure));
    }
  }

  private void withEnvironments(Consumer<List<Environment>> use) {
    UiJobs.latest(
        window,
        "Reading the environments",
        progress -> sandpiper.environments().list(),
        use,
        failure -> Failures.show(window, "Environments", failure));
  }

  private void changed() {
    changes.announce(Changes.Topic.ENVIRONMENTS);
  }
}
