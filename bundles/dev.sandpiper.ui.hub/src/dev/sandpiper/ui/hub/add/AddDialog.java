package dev.sandpiper.ui.hub.add;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.environment.PracticeRequest;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.org.SignIn;
import dev.sandpiper.ui.widgets.FormDialog;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.Environment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Adds an environment by any way of signing in, or signs in to a known one again. */
public final class AddDialog extends FormDialog {
  private static final String PRACTICE = "A practice org, simulated on this computer";

  private final Sandpiper sandpiper;
  private final List<Environment> known;
  private final @Nullable Environment again;
  private final Consumer<Environment> done;
  private String name;
  private String suggested = "";
  private @Nullable SignInForm signIn;
  private @Nullable PracticeForm practice;

  /**
   * @param again the environment whose sign-in is to be replaced; null to add one
   */
  public AddDialog(
      Shell window,
      Sandpiper sandpiper,
      List<Environment> known,
      @Nullable Environment again,
      Consumer<Environment> done) {
    super(
        window,
        again == null ? "Add Environment" : "Sign In to " + again.name() + " Again",
        again == null ? "Add" : "Sign In");
    this.sandpiper = sandpiper;
    this.known = known;
    this.again = again;
    this.done = done;
    name = again == null ? "" : again.name();
  }

  @Override
  protected int widthInCharacters() {
    return 88;
  }

  @Override
  protected void createForm(Composite form) {
    List<String> ways =
        new ArrayList<>(Stream.of(SignInMethod.values()).map(SignInMethod::label).toList());
    if (again == null) {
      ways.add(PRACTICE);
    }
    Composite top = Forms.grid(form, 2);
    Combo way = Forms.combo(top, "Connect to", ways);
    if (again != null) {
      way.select(SignInMethod.of(again.signIn()).ordinal());
    }
    Text nameField = Forms.text(top, "Name", "What templates will call it, such as prod or uat");
    nameField.setText(name);
    nameField.setEnabled(again == null);
    nameField.addModifyListener(
        event -> {
          name = nameField.getText().strip();
          validate();
        });
    Composite card = Forms.fill(Forms.card(form));
    ((GridData) card.getLayoutData()).heightHint = convertHeightInCharsToPixels(15);
    Runnable showWay =
        () -> {
          Forms.clear(card);
          int index = way.getSelectionIndex();
          boolean real = index < SignInMethod.values().length;
          practice = real ? null : new PracticeForm(card, known);
          signIn =
              real
                  ? new SignInForm(
                      card,
                      SignInMethod.values()[index],
                      sandpiper.environments().signIns(),
                      again == null ? Map.of() : SignInMethod.inputsOf(again.signIn()),
                      this::validate,
                      alias -> suggest(nameField, alias))
                  : null;
          card.layout(true, true);
          validate();
        };
    way.addListener(SWT.Selection, event -> showWay.run());
    showWay.run();
  }

  @Override
  protected boolean complete() {
    return !name.isEmpty() && (signIn == null || signIn.complete());
  }

  @Override
  protected void okPressed() {
    String chosen = name;
    if (practice != null) {
      PracticeRequest request = practice.request(chosen);
      finish(
          "Creating " + chosen, progress -> sandpiper.practice().create(request, progress), done);
      return;
    }
    SignInForm form = Objects.requireNonNull(signIn);
    Function<Progress, SignIn> signer = form.signer();
    Environments environments = sandpiper.environments();
    finish(
        form.activity(),
        progress -> {
          if (again != null) {
            return environments.signInAgain(chosen, signer.apply(progress), progress);
          }
          environments.checkNewName(chosen);
          return environments.add(chosen, signer.apply(progress), progress);
        },
        done);
  }

  /** Never over a name that the user typed. */
  private void suggest(Text field, String alias) {
    if (again == null && name.equals(suggested)) {
      suggested = Environments.nameFrom(alias);
      field.setText(suggested);
    }
  }
}
