package dev.sandpiper.ui.backups;

import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.Environment;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;

/** Asks for one of the environments, in two columns. */
final class OrgCombo {
  private final List<Environment> environments;
  private final Combo combo;

  OrgCombo(Composite grid, String label, List<Environment> environments) {
    this.environments = environments;
    combo =
        Forms.combo(
            grid,
            label,
            environments.stream().map(it -> it.name() + "  (" + it.kind() + ")").toList());
  }

  /** Told of the user's choices, and of those made by {@link #choose}. */
  void onChange(Runnable changed) {
    combo.addListener(SWT.Selection, event -> changed.run());
  }

  Optional<Environment> chosen() {
    return Optional.of(combo.getSelectionIndex())
        .filter(index -> index >= 0)
        .map(environments::get);
  }

  /** Chooses the first that passes the test, or else none. */
  void choose(Predicate<Environment> test) {
    combo.deselectAll();
    environments.stream()
        .filter(test)
        .findFirst()
        .map(environments::indexOf)
        .ifPresent(combo::select);
    combo.notifyListeners(SWT.Selection, null);
  }
}
