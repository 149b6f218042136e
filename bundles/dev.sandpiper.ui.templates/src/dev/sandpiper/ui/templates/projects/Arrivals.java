package dev.sandpiper.ui.templates.projects;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.importing.Importer;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.Events;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.e4.core.contexts.IEclipseContext;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.e4.core.di.annotations.Optional;
import org.eclipse.e4.ui.di.UIEventTopic;
import org.eclipse.e4.ui.model.application.MApplication;
import org.eclipse.swt.dnd.DND;
import org.eclipse.swt.dnd.DropTarget;
import org.eclipse.swt.dnd.FileTransfer;
import org.eclipse.swt.widgets.Shell;

/** The ways in which templates arrive: File > Import, drag and drop, and other screens. */
public final class Arrivals {
  /** File > Import. */
  public static final class Import {
    @Execute
    void execute(Shell shell, Sandpiper sandpiper, Editors editors, Changes changes) {
      new ProjectActions(shell, sandpiper, editors, changes).importFrom("");
    }
  }

  @Inject
  @Optional
  void acceptDrops(@UIEventTopic(Events.WORKSPACE_OPENED) Path folder, MApplication application) {
    if (application.getChildren().get(0).getWidget() instanceof Shell shell
        && shell.getData(DND.DROP_TARGET_KEY) == null) {
      var target = new DropTarget(shell, DND.DROP_COPY | DND.DROP_DEFAULT);
      target.setTransfer(FileTransfer.getInstance());
      // A file manager deletes what it takes to have been moved.
      target.addListener(DND.DragEnter, event -> event.detail = DND.DROP_COPY);
      target.addListener(DND.DragOperationChanged, event -> event.detail = DND.DROP_COPY);
      target.addListener(
          DND.Drop,
          event -> {
            if (event.data instanceof String[] names && names.length > 0) {
              // A dialog must wait until the drop has ended.
              shell
                  .getDisplay()
                  .asyncExec(
                      () ->
                          arrive(
                              shell,
                              application.getContext(),
                              Stream.of(names).map(Path::of).toList()));
            }
          });
    }
  }

  @Inject
  @Optional
  void newTemplate(@UIEventTopic(Events.NEW_TEMPLATE) Template ends, MApplication application) {
    actions((Shell) application.getChildren().get(0).getWidget(), application.getContext())
        .newTemplate(dialog -> dialog.between(ends));
  }

  private static ProjectActions actions(Shell shell, IEclipseContext context) {
    return new ProjectActions(
        shell,
        context.get(Sandpiper.class),
        context.get(Editors.class),
        context.get(Changes.class));
  }

  /** Several files stand for their folder. */
  private static void arrive(Shell shell, IEclipseContext context, List<Path> files) {
    ProjectActions actions = actions(shell, context);
    files.stream()
        .filter(Importer::takes)
        .findFirst()
        .ifPresentOrElse(
            configuration -> actions.importFrom(configuration.toString()),
            () ->
                actions.newTemplate(
                    dialog ->
                        dialog.loading(
                            files.size() == 1 ? files.get(0) : files.get(0).resolveSibling(""))));
  }
}
