package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.FormDialog;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;

/** A dialog whose answers make a request, which is handed on once they are complete. */
abstract class RequestDialog extends FormDialog {
  /** Reads a form's controls, which exist only once the dialog opens. */
  record Answers(BooleanSupplier complete, Supplier<Optional<RunRequest>> request) {}

  private final Consumer<RunRequest> next;
  private Answers answers = new Answers(() -> false, Optional::empty);

  RequestDialog(Shell window, String title, String action, Consumer<RunRequest> next) {
    super(window, title, action);
    this.next = next;
  }

  /** The request may be refused, and is empty if the user has had second thoughts. */
  abstract Answers ask(Composite form);

  @Override
  protected final void createForm(Composite form) {
    answers = ask(form);
  }

  @Override
  protected final boolean complete() {
    return answers.complete().getAsBoolean();
  }

  @Override
  protected final void okPressed() {
    try {
      answers
          .request()
          .get()
          .ifPresent(
              request -> {
                super.okPressed();
                next.accept(request);
              });
    } catch (RefusedException e) {
      say(Tone.DANGER, Failures.message(e));
    }
  }
}
