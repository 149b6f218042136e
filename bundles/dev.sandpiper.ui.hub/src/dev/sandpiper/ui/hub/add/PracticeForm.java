package dev.sandpiper.ui.hub.add;

import dev.sandpiper.engine.environment.PracticeRequest;
import dev.sandpiper.schema.OrgFeature;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.Environment;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.DirectoryDialog;
import org.eclipse.swt.widgets.Spinner;
import org.eclipse.swt.widgets.Text;

/** The choices for a new practice org. */
final class PracticeForm {
  private final List<String> models;
  private final Combo kind;
  private final Combo like;
  private final Text folder;
  private final Spinner rows;
  private final Map<OrgFeature, Button> features = new EnumMap<>(OrgFeature.class);

  PracticeForm(Composite parent, List<Environment> known) {
    models =
        known.stream()
            .filter(environment -> environment.schemaSynced() != null)
            .map(Environment::name)
            .toList();
    Forms.hint(parent, "It answers as Salesforce does, and needs no account or network.");
    Composite grid = Forms.grid(parent, 2);
    kind =
        Forms.combo(
            grid,
            "Acts as",
            List.of("A sandbox", "A Developer sandbox, with 200 MB", "Production"));
    like =
        Forms.combo(
            grid,
            "Objects",
            Stream.concat(
                    Stream.of("The standard objects"),
                    models.stream().map(name -> "Those of " + name))
                .toList());
    Forms.label(grid, "More objects");
    Composite line = Forms.grid(grid, 2);
    folder = Forms.named(Forms.wide(new Text(line, SWT.BORDER)), "More objects");
    folder.setMessage("Optional: a folder of SFDX source or metadata");
    Forms.button(
        line,
        "Browse...",
        () -> new DirectoryDialog(parent.getShell()).openDialog().ifPresent(folder::setText));
    Forms.label(grid, "Features");
    Composite boxes = Forms.grid(grid, 2);
    for (OrgFeature feature : OrgFeature.values()) {
      Button box = new Button(boxes, SWT.CHECK);
      box.setText(feature.label());
      features.put(feature, box);
    }
    Forms.label(grid, "Made-up rows");
    rows = Forms.named(new Spinner(grid, SWT.BORDER), "Made-up rows");
    rows.setValues(0, 0, 10_000_000, 0, 1_000, 10_000);
  }

  PracticeRequest request(String name) {
    return new PracticeRequest(
        name,
        PracticeRequest.Role.values()[kind.getSelectionIndex()],
        folder.getText().isBlank() ? List.of() : List.of(Path.of(folder.getText().strip())),
        like.getSelectionIndex() == 0 ? null : models.get(like.getSelectionIndex() - 1),
        features.entrySet().stream()
            .filter(box -> box.getValue().getSelection())
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet()),
        rows.getSelection());
  }
}
