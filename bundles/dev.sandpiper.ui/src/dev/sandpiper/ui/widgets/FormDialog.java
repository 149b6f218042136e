package dev.sandpiper.ui.widgets;

import dev.sandpiper.model.Progress;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Tone;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.jface.dialogs.Dialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** A dialog with a heading, a form, a place for what is wrong, and one main button. */
public abstract class FormDialog extends Dialog {
  private final String title;
  private final String action;
  private @Nullable Banner banner;

  /**
   * @param action the main button's label
   */
  protected FormDialog(Shell parent, String title, String action) {
    super(parent);
    this.title = title;
    this.action = action;
  }

  /** Fills the form, which is one column. */
  protected abstract void createForm(Composite form);

  /** Whether the main button can be pressed. Call {@link #validate} when that may have changed. */
  protected boolean complete() {
    return true;
  }

  protected int widthInCharacters() {
    return 80;
  }

  protected final void validate() {
    Button main = getButton(OK);
    if (main != null) {
      main.setEnabled(complete());
    }
  }

  /** Does what the dialog is for. It closes on success, and stays with the reason on failure. */
  protected final <T> void finish(String name, Function<Progress, T> work, Consumer<T> done) {
    getButton(OK).setEnabled(false);
    say(Tone.INFO, name + "…");
    UiJobs.latest(
        getShell(),
        name,
        work,
        result -> {
          super.okPressed();
          done.accept(result);
        },
        failure -> {
          say(Tone.DANGER, Failures.message(failure));
          validate();
        });
  }

  protected final void say(Tone tone, String message) {
    Objects.requireNonNull(banner).show(tone, message);
    fitHeight();
  }

  /** Grows or shrinks to the form's present content. */
  protected final void fitHeight() {
    Shell shell = getShell();
    Rectangle bounds = shell.getBounds();
    bounds.height = shell.computeSize(shell.getClientArea().width, SWT.DEFAULT, true).y;
    shell.setBounds(getConstrainedShellBounds(bounds));
    shell.layout(true, true);
  }

  @Override
  protected final Control createDialogArea(Composite parent) {
    getShell().setText(title);
    Composite form = Forms.page(parent);
    ((GridData) form.getLayoutData()).widthHint = convertWidthInCharsToPixels(widthInCharacters());
    Forms.heading(form, title);
    // On GTK a dialog that starts with a drop-down list would open with the focus nowhere.
    // This is queued first, so that a form can move the focus on.
    form.getDisplay()
        .asyncExec(
            () -> {
              if (!form.isDisposed()) {
                form.setFocus();
              }
            });
    createForm(form);
    banner = new Banner(form);
    return form;
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    createButton(parent, OK, action, true);
    createButton(parent, CANCEL, "Cancel", false);
    validate();
  }

  @Override
  protected Point getInitialLocation(Point size) {
    Rectangle window = getParentShell().getBounds();
    return new Point(
        window.x + (window.width - size.x) / 2, window.y + (window.height - size.y) / 3);
  }

  @Override
  protected boolean isResizable() {
    return true;
  }
}
