package dev.sandpiper.ui.window;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.Undoable;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.widgets.TextDialog;
import jakarta.inject.Named;
import java.util.List;
import java.util.Optional;
import org.eclipse.e4.core.di.annotations.CanExecute;
import org.eclipse.e4.core.di.annotations.Execute;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.workbench.modeling.EPartService;
import org.eclipse.swt.widgets.Display;

/** The handlers of the window's own commands. */
public final class Commands {
  private Commands() {}

  /** Opens another client's workspace; an empty folder becomes a new one. */
  public static final class SwitchWorkspace {
    @Execute
    void execute(Desktop desktop) {
      Desktop.chooseWorkspace(desktop.shell()).ifPresent(desktop::switchTo);
    }
  }

  /** Starts a workspace for another client, beside the default one. */
  public static final class NewWorkspace {
    @Execute
    void execute(Desktop desktop) {
      TextDialog.ask(
          desktop.shell(),
          "New Workspace",
          "Create",
          "Client's name",
          "",
          name -> Desktop.open(Sandpiper.newWorkspace(name)),
          desktop::switchTo);
    }
  }

  /** Saves the editor in front. */
  public static final class Save {
    @CanExecute
    boolean canExecute(Editors editors) {
      return editors.front().filter(MPart::isDirty).isPresent();
    }

    @Execute
    void execute(Editors editors, EPartService parts) {
      editors.front().ifPresent(part -> parts.savePart(part, false));
    }
  }

  /** Closes the editor in front. */
  public static final class CloseEditor {
    @Execute
    void execute(Editors editors) {
      editors.front().ifPresent(editors::close);
    }
  }

  /** Quits as closing the window does. */
  public static final class Quit {
    @Execute
    void execute(Desktop desktop) {
      desktop.shell().close();
    }
  }

  /** Undoes in the editor in front. */
  public static final class Undo {
    @CanExecute
    boolean canExecute(Editors editors) {
      return undoable(editors).filter(Undoable::canUndo).isPresent();
    }

    @Execute
    void execute(Editors editors) {
      undoable(editors).ifPresent(Undoable::undo);
    }
  }

  /** Redoes in the editor in front. */
  public static final class Redo {
    @CanExecute
    boolean canExecute(Editors editors) {
      return undoable(editors).filter(Undoable::canRedo).isPresent();
    }

    @Execute
    void execute(Editors editors) {
      undoable(editors).ifPresent(Undoable::redo);
    }
  }

  /** Reads everything again. */
  public static final class Refresh {
    @Execute
    void execute(Changes changes, IEventBroker events) {
      events.post(Events.TEST_ENVIRONMENTS, "refresh");
      changes.announce(Changes.Topic.values());
    }
  }

  /** Moves the focus to the editor in front. */
  public static final class FocusEditor {
    @Execute
    void execute(Editors editors, EPartService parts) {
      editors.front().ifPresent(parts::activate);
    }
  }

  /** Goes round the open editors. */
  public static final class NextEditor {
    @Execute
    void execute(Editors editors, EPartService parts) {
      List<MPart> all = editors.all();
      editors
          .front()
          .ifPresent(front -> parts.activate(all.get((all.indexOf(front) + 1) % all.size())));
    }
  }

  /** Gives the window to the active part, or gives it back. */
  public static final class Maximize {
    @Execute
    void execute(WindowLayout layout, EPartService parts) {
      if (parts.getActivePart() != null) {
        layout.toggleMaximized(parts.getActivePart());
      }
    }
  }

  /** Puts the dividers where they first were. */
  public static final class ResetLayout {
    @Execute
    void execute(WindowLayout layout) {
      layout.reset();
    }
  }

  /** Goes from light to dark, or back. */
  public static final class SwitchTheme {
    @Execute
    void execute(Display display, Settings settings) {
      Theme.use(display, !Theme.dark());
      settings.setDark(Theme.dark());
      settings.save();
    }
  }

  /** Brings a view forward. */
  public static final class ShowView {
    @Execute
    void execute(@Named("view") String id, Editors editors) {
      editors.show(id);
    }
  }

  private static Optional<Undoable> undoable(Editors editors) {
    return editors
        .front()
        .map(MPart::getObject)
        .filter(Undoable.class::isInstance)
        .map(Undoable.class::cast);
  }
}
