package dev.sandpiper.ui.hub.add;

import dev.sandpiper.model.Progress;
import dev.sandpiper.model.org.SignIn;
import dev.sandpiper.salesforce.auth.CliOrg;
import dev.sandpiper.salesforce.auth.SignIns;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.hub.add.SignInMethod.Input;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import java.net.URI;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.program.Program;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Text;

/** The fields of one way to sign in. */
final class SignInForm {
  private final Composite grid;
  private final SignInMethod method;
  private final SignIns signIns;
  private final Map<Input, String> former;
  private final Runnable changed;
  private final Consumer<String> nameFound;
  private final Map<Input, String> typed = new EnumMap<>(Input.class);

  SignInForm(
      Composite parent,
      SignInMethod method,
      SignIns signIns,
      Map<Input, String> former,
      Runnable changed,
      Consumer<String> nameFound) {
    this.method = method;
    this.signIns = signIns;
    this.former = former;
    this.changed = changed;
    this.nameFound = nameFound;
    Forms.hint(parent, method.help());
    grid = Forms.grid(parent, 3);
    method.inputs().forEach(this::field);
    if (method == SignInMethod.CLI) {
      typed.put(Input.USERNAME, "");
      listCliOrgs(new StatePane(Forms.fill(grid)));
    }
  }

  boolean complete() {
    return !typed.containsValue("");
  }

  String activity() {
    return method == SignInMethod.BROWSER
        ? "Waiting for you to sign in, in the browser"
        : "Signing in";
  }

  /** Signs in with what the fields hold now. */
  Function<Progress, SignIn> signer() {
    Map<Input, String> values = Map.copyOf(typed);
    Display display = grid.getDisplay();
    return progress ->
        method.signIn(
            signIns,
            input -> Objects.requireNonNull(values.get(input)),
            page -> display.asyncExec(() -> browse(page)),
            progress);
  }

  private void browse(URI page) {
    if (!grid.isDisposed()) {
      Program.launch(page.toString());
      Link link =
          Forms.link(
              grid,
              "No browser opened? Copy the address",
              () -> Forms.copyToClipboard(grid, page.toString()));
      GridDataFactory.swtDefaults().span(3, 1).applyTo(link);
      Forms.reflow(grid);
    }
  }

  private void field(Input input) {
    Text text =
        Forms.text(grid, input.label, input.prompt, input.secret() ? SWT.PASSWORD : SWT.NONE);
    text.setText(former.getOrDefault(input, ""));
    typed.put(input, text.getText());
    text.addModifyListener(
        event -> {
          typed.put(input, text.getText().strip());
          changed.run();
        });
    if (input == Input.KEY_FILE) {
      Forms.button(
          grid,
          "Browse...",
          () -> new FileDialog(grid.getShell(), SWT.OPEN).openDialog().ifPresent(text::setText));
    } else {
      ((GridData) text.getLayoutData()).horizontalSpan = 2;
    }
  }

  private void listCliOrgs(StatePane state) {
    state.showLoading("Asking sf for its orgs");
    UiJobs.latest(
        state,
        "Asking sf for its orgs",
        progress -> signIns.cliOrgs(),
        orgs -> {
          if (orgs.isEmpty()) {
            state.showEmpty(
                "sf knows no org. Run sf org login web, or choose another way to connect above.",
                new Choice("Ask again", () -> listCliOrgs(state)));
            return;
          }
          Combo choice =
              Forms.combo(
                  Forms.grid(state.content(), 2),
                  "Org",
                  orgs.stream().map(org -> alias(org) + "  (" + org.username() + ")").toList());
          choice.select(
              Math.max(
                  0,
                  orgs.stream()
                      .map(CliOrg::username)
                      .toList()
                      .indexOf(former.getOrDefault(Input.USERNAME, ""))));
          Runnable chosen =
              () -> {
                CliOrg org = orgs.get(choice.getSelectionIndex());
                typed.put(Input.USERNAME, org.username());
                nameFound.accept(alias(org));
                changed.run();
              };
          choice.addListener(SWT.Selection, event -> chosen.run());
          chosen.run();
          state.showContent();
          Forms.reflow(state);
        },
        failure ->
            state.showEmpty(
                Failures.message(failure), new Choice("Ask again", () -> listCliOrgs(state))));
  }

  private static String alias(CliOrg org) {
    return org.alias().isEmpty() ? org.username() : org.alias();
  }
}
