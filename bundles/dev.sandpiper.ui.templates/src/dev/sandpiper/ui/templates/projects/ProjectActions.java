package dev.sandpiper.ui.templates.projects;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.model.template.format.JobFormat;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.templates.TemplateEditor;
import dev.sandpiper.ui.templates.jobs.JobEditor;
import dev.sandpiper.ui.templates.rules.RulesetEditor;
import dev.sandpiper.ui.widgets.Confirm;
import dev.sandpiper.ui.widgets.TextDialog;
import dev.sandpiper.workspace.project.Project;
import dev.sandpiper.workspace.project.Projects;
import dev.sandpiper.workspace.project.YamlFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.DirectoryDialog;

/** What the Projects view does to projects and files, and to the editors that are open on them. */
final class ProjectActions {
  private final Control owner;
  private final Sandpiper sandpiper;
  private final Projects projects;
  private final Editors editors;
  private final Changes changes;

  ProjectActions(Control owner, Sandpiper sandpiper, Editors editors, Changes changes) {
    this.owner = owner;
    this.sandpiper = sandpiper;
    this.editors = editors;
    this.changes = changes;
    projects = sandpiper.projects();
  }

  void newProject() {
    TextDialog.ask(
        owner.getShell(),
        "New Project",
        "Create",
        "Name",
        "",
        projects::create,
        created -> changed());
  }

  void openFolder() {
    DirectoryDialog dialog = new DirectoryDialog(owner.getShell());
    dialog.setText("Open Folder as Project");
    String folder = dialog.open();
    if (folder != null) {
      UiJobs.change(
          owner, "Opening the folder", progress -> projects.open(Path.of(folder)), this::changed);
    }
  }

  void newTemplate(List<Project> known, Optional<Project> selected) {
    new TemplateDialog(owner.getShell(), sandpiper, known, selected, null, this::templateCreated)
        .open();
  }

  /**
   * @param start fills in what is known already
   */
  void newTemplate(UnaryOperator<TemplateDialog> start) {
    withProjects(
        known ->
            start
                .apply(
                    new TemplateDialog(
                        owner.getShell(),
                        sandpiper,
                        known,
                        Optional.empty(),
                        null,
                        this::templateCreated))
                .open());
  }

  /**
   * @param file empty to let the user choose
   */
  void importFrom(String file) {
    withProjects(
        known ->
            new ImportDialog(owner.getShell(), sandpiper, known, file, this::templateCreated)
                .open());
  }

  void clone(Node.OfTemplate original, List<Project> known) {
    UiJobs.latest(
        owner,
        "Reading " + original.label(),
        progress -> TemplateReader.open(original.file().read(), original.file().fileName()).draft(),
        template ->
            new TemplateDialog(
                    owner.getShell(),
                    sandpiper,
                    known,
                    Optional.of(original.project()),
                    new TemplateDialog.Original(original.file(), template),
                    this::templateCreated)
                .open(),
        failure -> Failures.show(owner.getShell(), "Clone Template", failure));
  }

  void newJob(Project project) {
    TextDialog.ask(
        owner.getShell(),
        "New Job",
        "Create",
        "Name",
        "",
        name -> project.jobFolder().create(name, JobFormat.EMPTY),
        file -> {
          changed();
          JobEditor.open(editors, file);
        });
  }

  void newRuleset(List<Project> known, Optional<Project> selected) {
    new RulesetDialog(
            owner.getShell(),
            projects,
            known,
            selected,
            file -> {
              changed();
              RulesetEditor.open(editors, file);
            })
        .open();
  }

  void open(Node.OfFile node) {
    node.open(editors, node.file());
  }

  /** An editor is tied to its file's path, so those that would lose it close first. */
  void rename(Node node, List<Node> children) {
    if (node instanceof Node.OfFile file) {
      boolean wasOpen = editors.find(file.file()).isPresent();
      if (close(List.of(node))) {
        askName(
            node.label(),
            name -> file.folder().rename(file.file(), name),
            renamed -> {
              if (wasOpen) {
                file.open(editors, renamed);
              }
            });
      }
    } else if (node instanceof Node.OfProject it && (it.project().outside() || close(children))) {
      askName(it.project().name(), name -> projects.rename(it.project(), name), renamed -> {});
    }
  }

  void delete(Node node, List<Node> children) {
    if (node instanceof Node.OfFile file) {
      if (confirm(
          "Delete",
          "Delete the %s %s? This cannot be undone."
              .formatted(file.folder().noun(), node.label()))) {
        remove(List.of(node), () -> file.folder().delete(file.file()));
      }
    } else if (node instanceof Node.OfProject it) {
      Project project = it.project();
      boolean confirmed =
          project.outside()
              ? confirm(
                      "Forget",
                      "Forget the project %s? Its folder %s stays as it is."
                          .formatted(project.name(), project.folder()))
                  && close(children)
              : confirm(
                  "Delete",
                  "Delete the project %s and everything in its folder? This cannot be undone."
                      .formatted(project.name()));
      if (confirmed) {
        remove(children, () -> projects.delete(project));
      }
    }
  }

  private void withProjects(Consumer<List<Project>> use) {
    UiJobs.latest(
        owner,
        "Listing the projects",
        progress -> projects.all(),
        use,
        failure -> Failures.show(owner.getShell(), "Projects", failure));
  }

  private <T> void askName(String name, Function<String, T> rename, Consumer<T> done) {
    TextDialog.ask(
        owner.getShell(),
        "Rename " + name,
        "Rename",
        "Name",
        name,
        rename,
        done.andThen(it -> changed()));
  }

  private void remove(List<Node> gone, Runnable removal) {
    UiJobs.change(
        owner,
        "Deleting",
        progress -> removal.run(),
        () -> {
          files(gone).forEach(editors::discard);
          changed();
        });
  }

  private boolean close(List<Node> nodes) {
    return files(nodes).flatMap(file -> editors.find(file).stream()).allMatch(editors::close);
  }

  private static Stream<YamlFile> files(List<Node> nodes) {
    return nodes.stream()
        .flatMap(node -> node instanceof Node.OfFile it ? Stream.of(it.file()) : Stream.empty());
  }

  private boolean confirm(String action, String question) {
    return Confirm.ask(owner.getShell(), action, question, action);
  }

  private void templateCreated(YamlFile file) {
    changed();
    TemplateEditor.open(editors, file);
  }

  private void changed() {
    changes.announce(Changes.Topic.PROJECTS);
  }
}
