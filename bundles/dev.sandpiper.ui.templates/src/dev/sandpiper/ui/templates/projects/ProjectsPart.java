package dev.sandpiper.ui.templates.projects;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import dev.sandpiper.workspace.project.Projects;
import jakarta.inject.Inject;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.viewers.ITreeContentProvider;
import org.eclipse.jface.viewers.LabelProvider;
import org.eclipse.jface.viewers.TreeViewer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Listener;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.ToolBar;
import org.jspecify.annotations.Nullable;

/** The workspace's projects, with their templates and rulesets. */
public final class ProjectsPart {
  private final Projects projects;
  private final ProjectActions actions;
  private final IEventBroker events;
  private final StatePane state;
  private final TreeViewer viewer;
  private Outline outline = Outline.EMPTY;

  @Inject
  public ProjectsPart(
      Composite parent,
      Sandpiper sandpiper,
      Editors editors,
      Changes changes,
      IEventBroker events) {
    this.events = events;
    projects = sandpiper.projects();
    actions = new ProjectActions(parent, sandpiper, editors, changes);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(parent);
    ToolBar bar = new ToolBar(parent, SWT.FLAT);
    Forms.tool(bar, "New Template...", Icon.ADD, this::newTemplate);
    Forms.tool(bar, "New Ruleset...", Icon.MASK, this::newRuleset);
    Forms.tool(bar, "New Project...", Icon.PROJECT, actions::newProject);
    Forms.tool(bar, "Open Folder as Project...", Icon.OPEN, actions::openFolder);
    state = new StatePane(parent);
    viewer = new TreeViewer(state.content(), SWT.SINGLE);
    Forms.named(Forms.fill(viewer.getTree()), "Projects");
    viewer.setContentProvider(new Content());
    viewer.setLabelProvider(
        LabelProvider.createTextImageProvider(
            node -> ((Node) node).label(), node -> ((Node) node).icon().image()));
    viewer.setInput(this);
    viewer.getTree().addListener(SWT.DefaultSelection, event -> selection().ifPresent(this::open));
    viewer.getTree().addListener(SWT.KeyDown, this::keyPressed);
    Forms.menu(viewer.getTree(), this::menu);

    changes.watch(parent, Changes.Topic.PROJECTS, this::reload);
    // Files change behind the window, as with a git pull.
    Listener reload = event -> reload();
    Shell shell = parent.getShell();
    shell.addListener(SWT.Activate, reload);
    parent.addDisposeListener(event -> shell.removeListener(SWT.Activate, reload));
    reload();
  }

  @Focus
  void focus() {
    state.setFocus();
  }

  private void reload() {
    UiJobs.latest(
        state,
        "Reading projects",
        progress -> Outline.read(projects),
        this::show,
        failure -> state.showFailure(failure, this::reload));
  }

  private void show(Outline read) {
    Outline before = outline;
    outline = read;
    viewer.refresh();
    read.branches().keySet().stream()
        .filter(node -> !read.children(node).equals(before.children(node)))
        .forEach(node -> viewer.setExpandedState(node, true));
    if (read.branches().isEmpty()) {
      state.showEmpty(
          "A template says what to copy, where to, and how to mask it.",
          new Choice("Create a template", this::newTemplate),
          new Choice("Import from another tool", () -> actions.importFrom("")),
          new Choice("Open a project folder", actions::openFolder));
    } else {
      state.showContent();
    }
  }

  private Optional<Node> selection() {
    return Optional.ofNullable((Node) viewer.getStructuredSelection().getFirstElement());
  }

  private void newTemplate() {
    actions.newTemplate(outline.projects(), selection().flatMap(outline::projectOf));
  }

  private void newRuleset() {
    actions.newRuleset(outline.projects(), selection().flatMap(outline::projectOf));
  }

  private void open(Node node) {
    if (node instanceof Node.OfFile file) {
      actions.open(file);
    } else {
      viewer.setExpandedState(node, !viewer.getExpandedState(node));
    }
  }

  private void keyPressed(Event event) {
    if (event.keyCode == SWT.F2) {
      selection().ifPresent(node -> actions.rename(node, outline.children(node)));
    } else if (event.keyCode == SWT.DEL) {
      selection().ifPresent(node -> actions.delete(node, outline.children(node)));
    }
  }

  private List<Choice> menu() {
    List<Choice> menu = new ArrayList<>();
    Node node = selection().orElse(null);
    if (node instanceof Node.OfFile file) {
      menu.add(new Choice("Open", () -> actions.open(file)));
    }
    if (node instanceof Node.OfTemplate template) {
      menu.add(new Choice("Clone...", () -> actions.clone(template, outline.projects())));
    }
    if (node instanceof Node.OfFile file && !(file instanceof Node.OfRuleset)) {
      menu.add(
          new Choice("Schedule...", () -> events.post(Events.SCHEDULE_FILE, file.file().path())));
    }
    if (node instanceof Node.OfFile || node instanceof Node.OfProject) {
      boolean outside = node instanceof Node.OfProject it && it.project().outside();
      menu.add(new Choice("Rename...", () -> actions.rename(node, outline.children(node))));
      menu.add(
          new Choice(
              outside ? "Forget..." : "Delete...",
              () -> actions.delete(node, outline.children(node))));
    }
    menu.add(new Choice("New Template...", this::newTemplate));
    selection()
        .flatMap(outline::projectOf)
        .ifPresent(project -> menu.add(new Choice("New Job...", () -> actions.newJob(project))));
    menu.add(new Choice("Import from Another Tool...", () -> actions.importFrom("")));
    menu.add(new Choice("New Ruleset...", this::newRuleset));
    menu.add(new Choice("New Project...", actions::newProject));
    return menu;
  }

  private final class Content implements ITreeContentProvider {
    @Override
    public Object[] getElements(Object input) {
      return outline.branches().keySet().toArray();
    }

    @Override
    public Object[] getChildren(Object parent) {
      return outline.children(parent).toArray();
    }

    @Override
    public @Nullable Object getParent(Object element) {
      return null;
    }

    @Override
    public boolean hasChildren(Object element) {
      return !outline.children(element).isEmpty();
    }
  }
}
