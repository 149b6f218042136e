package dev.sandpiper.ui.templates;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Badge;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.TextDialog;
import dev.sandpiper.workspace.Environment;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;

/**
 * Picks a template's source or target: an environment, a folder or, for a source, a snapshot or a
 * file.
 */
public final class EndPicker {
  private static final String FOLDER = "Folder...";
  private static final String FILE = "File...";

  private static final String NAME = "Name...";

  private final Label label;
  private final Combo combo;
  private final Badge badge;
  private final List<String> browsers;
  private final Consumer<String> picked;
  private List<Environment> environments = List.of();
  private List<String> datasets = List.of();
  private String value = "";
  private boolean naming;

  private EndPicker(
      Composite parent,
      String name,
      List<String> browsers,
      Sandpiper sandpiper,
      Consumer<String> picked) {
    this.browsers = browsers;
    this.picked = picked;
    label = Forms.label(parent, name);
    Composite row = Forms.grid(parent, 2);
    ((GridLayout) row.getLayout()).horizontalSpacing = 6;
    combo = Forms.named(Forms.wide(new Combo(row, SWT.READ_ONLY)), name);
    ((GridData) combo.getLayoutData()).widthHint = 120;
    combo.addListener(SWT.MouseWheel, event -> event.doit = false);
    badge = new Badge(row);
    badge.setLayoutData(new GridData());
    combo.addListener(SWT.Selection, event -> pick());
    reload(sandpiper);
  }

  /** Adds a label and the picker, in two columns. */
  public static EndPicker source(Composite parent, Sandpiper sandpiper, Consumer<String> picked) {
    return new EndPicker(parent, "Source", List.of(FOLDER, FILE), sandpiper, picked);
  }

  public static EndPicker target(Composite parent, Sandpiper sandpiper, Consumer<String> picked) {
    return new EndPicker(parent, "Target", List.of(FOLDER), sandpiper, picked);
  }

  /** Makes it ask for the name of a dataset that is to be made, or stop doing so. */
  public void askForName(boolean wanted) {
    naming = wanted;
    show(value);
  }

  public void reveal(boolean visible) {
    Forms.reveal(label, visible);
    Forms.reveal(combo.getParent(), visible);
  }

  public void reload(Sandpiper sandpiper) {
    UiJobs.latest(
        combo,
        "Listing environments",
        progress ->
            Map.entry(
                sandpiper.environments().list(), sandpiper.snapshots().catalogue().sourceNames()),
        found -> {
          environments = found.getKey();
          datasets = browsers.contains(FILE) ? found.getValue() : List.of();
          show(value);
        },
        failure -> Failures.show(combo.getShell(), "Environments", failure));
  }

  public void show(String end) {
    value = end;
    boolean badged = naming || !end.isEmpty();
    ((GridData) combo.getLayoutData()).horizontalSpan = badged ? 1 : 2;
    Forms.reveal(badge, badged);
    if (naming) {
      combo.setItems(end.isEmpty() ? new String[] {NAME} : new String[] {end, NAME});
      combo.select(end.isEmpty() ? -1 : 0);
      badge.show("ON THIS LAPTOP", Tone.MUTED);
      return;
    }
    Optional<Environment> environment =
        environments.stream().filter(it -> it.name().equalsIgnoreCase(end)).findFirst();
    List<String> items = new ArrayList<>(environments.stream().map(Environment::name).toList());
    items.addAll(datasets);
    if (environment.isEmpty() && !end.isEmpty() && !datasets.contains(end)) {
      items.add(end);
    }
    items.addAll(browsers);
    if (!items.equals(List.of(combo.getItems()))) {
      combo.setItems(items.toArray(String[]::new));
    }
    int chosen = items.indexOf(environment.map(Environment::name).orElse(end));
    if (chosen != combo.getSelectionIndex()) {
      combo.deselectAll();
      combo.select(chosen);
    }
    combo.setToolTipText(Forms.literal(end));
    if (environment.isPresent()) {
      boolean production = environment.get().production();
      badge.show(production ? "PRODUCTION" : "SANDBOX", production ? Tone.DANGER : Tone.INFO);
    } else if (datasets.contains(end)) {
      badge.show("SNAPSHOT", Tone.MUTED);
    } else if (RunRequest.isPath(end)) {
      badge.show("FILES", Tone.MUTED);
    } else {
      badge.show("UNKNOWN", Tone.WARNING);
    }
  }

  private void pick() {
    if (naming && combo.getText().equals(NAME)) {
      show(value);
      TextDialog.ask(
          combo.getShell(),
          "Name",
          "Use Name",
          "Name on this laptop",
          value,
          String::strip,
          name -> {
            show(name);
            picked.accept(name);
          });
      return;
    }
    String end =
        switch (combo.getText()) {
          case FOLDER -> new DirectoryDialog(combo.getShell()).open();
          case FILE -> new FileDialog(combo.getShell(), SWT.OPEN).open();
          default -> combo.getText();
        };
    show(end == null ? value : end);
    picked.accept(value);
  }
}
