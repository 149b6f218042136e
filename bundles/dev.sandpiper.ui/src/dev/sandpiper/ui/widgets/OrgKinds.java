package dev.sandpiper.ui.widgets;

import dev.sandpiper.model.data.Origin;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.workspace.Environment;
import java.util.function.Consumer;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;

/** How production and sandboxes look, wherever an environment is named. */
public final class OrgKinds {
  private OrgKinds() {}

  public static String word(Environment environment) {
    return environment.production() ? "PRODUCTION" : "SANDBOX";
  }

  public static Tone tone(Environment environment) {
    return environment.production() ? Tone.DANGER : Tone.INFO;
  }

  /** Adds two badges to a grid; the second is blank for a real org. */
  /** For rows that were taken from an org. */
  public static void badge(Composite parent, Origin.Org org) {
    new Badge(parent)
        .show(
            org.production() ? "PRODUCTION" : "SANDBOX",
            org.production() ? Tone.DANGER : Tone.INFO);
  }

  public static void badges(Composite parent, Environment environment) {
    new Badge(parent).show(word(environment), tone(environment));
    new Badge(parent).show(environment.practice() ? "PRACTICE" : "", Tone.ACCENT);
  }

  /** Has the name of a production org typed; adds nothing for another. */
  public static void askName(Composite form, Environment target, Consumer<String> typed) {
    if (target.production()) {
      new Banner(form)
          .show(Tone.DANGER, target.name() + " is a PRODUCTION org. Type its name to write to it.");
      Text name = Forms.text(Forms.grid(form, 2), "Name of the target", "");
      name.addModifyListener(event -> typed.accept(name.getText().strip()));
      name.getDisplay()
          .asyncExec(
              () -> {
                if (!name.isDisposed()) {
                  name.setFocus();
                }
              });
    }
  }
}
