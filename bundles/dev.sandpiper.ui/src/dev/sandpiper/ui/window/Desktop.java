package dev.sandpiper.ui.window;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.keychain.Keychain;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.launch.RunLauncher;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.workspace.Workspace;
import java.nio.file.Path;
import java.util.Optional;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.e4.ui.workbench.modeling.EModelService;
import org.eclipse.e4.ui.workbench.modeling.EPartService;
import org.eclipse.e4.ui.workbench.modeling.ISaveHandler;
import org.eclipse.e4.ui.workbench.modeling.IWindowCloseHandler;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.Shell;

/** The window and the one workspace that is open in it. */
final class Desktop {
  private final IEclipseContext context;
  private final MWindow window;
  private final Settings settings;
  private final WindowLayout layout;
  private final Editors editors;
  private final IEventBroker events;
  private boolean reporting;

  Desktop(MApplication application, Sandpiper first) {
    context = application.getContext();
    window = application.getChildren().get(0);
    settings = context.get(Settings.class);
    layout = context.get(WindowLayout.class);
    editors = context.get(Editors.class);
    events = context.get(IEventBroker.class);
    use(first);
  }

  static Sandpiper open(Path folder) {
    return Sandpiper.open(folder, new Keychain());
  }

  /** A slip in a folder dialog must not turn somebody's documents into a workspace. */
  static Sandpiper openChosen(Path folder) {
    Workspace.checkWorkspaceOrEmpty(folder);
    return open(folder);
  }

  static Optional<Path> chooseWorkspace(Shell shell) {
    DirectoryDialog dialog = new DirectoryDialog(shell);
    dialog.setText("Choose a Workspace, or an Empty Folder for a New One");
    dialog.setFilterPath(Sandpiper.defaultWorkspace().resolveSibling("").toString());
    return dialog.openDialog().map(Path::of);
  }

  Shell shell() {
    return (Shell) window.getWidget();
  }

  /** The renderer installs handlers of its own with the window, so these must come after it. */
  void opened() {
    Theme.paper(shell(), Tone.CHROME);
    shell().getDisplay().setRuntimeExceptionHandler(this::report);
    shell().setMinimumSize(900, 560);
    window.getContext().set(ISaveHandler.class, new SavePrompt(shell()));
    window.getContext().set(IWindowCloseHandler.class, closing -> quit());
    var area =
        (CTabFolder) context.get(EModelService.class).find(Editors.STACK, window).getWidget();
    area.addPaintListener(event -> paintEmpty(area, event.gc));
    events.send(Events.WORKSPACE_OPENED, context.get(Sandpiper.class).folder());
  }

  void switchTo(Path folder) {
    UiJobs.start(
        shell(),
        "Opening a workspace",
        progress -> openChosen(folder),
        this::switchTo,
        failure -> Failures.show(shell(), "Open Workspace", failure));
  }

  void switchTo(Sandpiper next) {
    Sandpiper old = context.get(Sandpiper.class);
    if (next.folder().equals(old.folder()) || !leave("Stop and Switch")) {
      next.close();
      return;
    }
    EPartService parts = window.getContext().get(EPartService.class);
    editors.all().forEach(editor -> parts.hidePart(editor, true));
    use(next);
    layout.rebuildViews();
    events.send(Events.WORKSPACE_OPENED, next.folder());
    old.close();
  }

  private void use(Sandpiper sandpiper) {
    context.set(Sandpiper.class, sandpiper);
    Failures.logTo(sandpiper.folder());
    context.set(RunLauncher.class, new RunLauncher(sandpiper, context.get(Changes.class), events));
    window.setLabel(sandpiper.folder().getFileName() + " – Sandpiper");
    settings.addWorkspace(sandpiper.folder());
    settings.save();
  }

  private boolean leave(String action) {
    return window.getContext().get(EPartService.class).saveAll(true)
        && context.get(RunLauncher.class).stopAll(shell(), action);
  }

  private boolean quit() {
    if (!leave("Stop and Quit")) {
      return false;
    }
    layout.remember();
    settings.save();
    Job.getJobManager().cancel(UiJobs.FAMILY);
    return true;
  }

  /** One at a time, since a fault in painting would come again behind its own dialog. */
  private void report(RuntimeException failure) {
    if (!reporting && shell() != null && !shell().isDisposed()) {
      reporting = true;
      shell()
          .getDisplay()
          .asyncExec(
              () -> {
                Failures.show(shell(), "Sandpiper", failure);
                reporting = false;
              });
    }
  }

  private static void paintEmpty(CTabFolder area, GC gc) {
    if (area.getItemCount() == 0) {
      String hint = "Open an environment, a template or a run, or choose Help > Welcome.";
      Point extent = gc.textExtent(hint);
      gc.setForeground(Tone.MUTED.color());
      gc.drawText(hint, (area.getSize().x - extent.x) / 2, area.getSize().y / 2, true);
    }
  }
}
