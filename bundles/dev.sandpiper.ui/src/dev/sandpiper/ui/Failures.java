package dev.sandpiper.ui;

import dev.sandpiper.engine.Faults;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.model.CancelledException;
import dev.sandpiper.model.SandpiperException;
import dev.sandpiper.ui.widgets.Forms;
import java.nio.file.Path;
import java.util.Objects;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** Puts failures into words. */
public final class Failures {
  private static volatile @Nullable Path workspace;

  private Failures() {}

  /** Names the workspace that is open, whose log takes Sandpiper's own faults. */
  public static void logTo(Path folder) {
    workspace = folder;
  }

  /** Only Sandpiper's own messages are shown or logged, since another's might quote a value. */
  public static String message(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof SandpiperException) {
        return String.valueOf(cause.getMessage());
      }
    }
    return Faults.describe(
        failure, Objects.requireNonNullElseGet(workspace, Sandpiper::defaultWorkspace));
  }

  /** For a failure of something that the user just asked for. A cancel is not one. */
  public static void show(Shell shell, String title, Throwable failure) {
    if (!(failure instanceof CancelledException)) {
      MessageDialog.openError(shell, title, Forms.literal(message(failure)));
    }
  }
}
