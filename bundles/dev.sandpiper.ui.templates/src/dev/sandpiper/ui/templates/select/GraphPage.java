package dev.sandpiper.ui.templates.select;

import dev.sandpiper.engine.select.Lookup;
import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.template.Coverage;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Selection;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.editor.SidePanel;
import dev.sandpiper.ui.templates.pages.OpenTemplate;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.FileDialog;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** The selected objects and the lookups between them, each of which can be followed or skipped. */
final class GraphPage implements Page {
  private final OpenTemplate open;
  private final StatePane state;
  private final DiagramCanvas canvas;
  private final Combo lookups;
  private final Button children;
  private final Button parents;
  private final Button discover;
  private final Label hint;
  private List<Lookup> links = List.of();
  private @Nullable Coverage shown;

  private record Drawn(List<Lookup> links, Diagram diagram) {}

  GraphPage(Composite parent, OpenTemplate open) {
    this.open = open;
    state = new StatePane(parent);
    SidePanel side = new SidePanel(state.content(), 27);
    canvas = new DiagramCanvas(side.main(), this::toggle);
    Composite panel = side.panel();
    Composite view = Forms.grid(panel, 4);
    Forms.button(view, "−", () -> canvas.zoom(1 / 1.3)).setToolTipText("Zoom out");
    Forms.button(view, "+", () -> canvas.zoom(1.3)).setToolTipText("Zoom in");
    Forms.button(view, "Fit", canvas::fit);
    Forms.button(view, "Export...", this::export).setToolTipText("Save as SVG or PNG");
    lookups = Forms.named(new Combo(panel, SWT.READ_ONLY), "Relationship");
    GridDataFactory.fillDefaults().grab(true, false).hint(60, SWT.DEFAULT).applyTo(lookups);
    lookups.addListener(SWT.Selection, event -> showChosen());
    children =
        Forms.check(
            panel,
            "Brings children",
            ticked -> change(link -> link.follow(link.bringsParents(), ticked)));
    parents =
        Forms.check(
            panel,
            "Brings parents",
            ticked -> change(link -> link.follow(ticked, link.bringsChildren())));
    discover =
        Forms.check(
            panel,
            "Parents bring their children",
            ticked -> change(link -> discovery(link, ticked)));
    discover.setToolTipText(
        "Every selected row of the parent's object brings one level of children, as across a junction");
    hint = Forms.hint(panel, "");
    side.showPanel();
  }

  @Override
  public void refresh() {
    open.coverageFor(state)
        .ifPresent(
            coverage -> {
              Optional<Scope> scope =
                  coverage.sized().map(Coverage.Sized::scope).filter(it -> !it.parts().isEmpty());
              if (scope.isEmpty()) {
                state.showEmpty(
                    coverage.offline()
                        ? open.template().from() + " is offline, so its rows cannot be counted."
                        : "No row is selected.",
                    new Choice("Read it again", open::readAgain));
              } else if (coverage != shown) {
                shown = coverage;
                layOut(scope.get());
              }
            });
  }

  private void layOut(Scope scope) {
    Document<Template> document = open.editing().document();
    UiJobs.latest(
        canvas,
        "Laying out the graph",
        progress -> {
          List<Lookup> found =
              Lookup.around(
                  scope.rows().keySet(),
                  open.inspection().catalog(document).walkable(),
                  document.draft().selection());
          return new Drawn(found, Diagram.of(scope, found));
        },
        drawn -> {
          String chosen = lookups.getText();
          links = drawn.links();
          lookups.setItems(
              links.stream().map(link -> link.field().toString()).toArray(String[]::new));
          lookups.select(Math.max(0, lookups.indexOf(chosen)));
          canvas.show(drawn.diagram());
          showChosen();
        },
        failure -> state.showFailure(failure, open::readAgain));
  }

  private void showChosen() {
    Optional<Lookup> link = chosen();
    Selection selection = open.template().selection();
    canvas.mark(lookups.getText());
    children.setSelection(link.filter(Lookup::bringsChildren).isPresent());
    parents.setSelection(link.filter(Lookup::bringsParents).isPresent());
    discover.setSelection(
        link.filter(
                it ->
                    it.parents().stream()
                        .allMatch(
                            parent ->
                                selection.discoverChildren().stream()
                                    .anyMatch(parent::equalsIgnoreCase)))
            .isPresent());
    boolean walked = link.isPresent() && walks();
    children.setEnabled(walked);
    discover.setEnabled(walked);
    parents.setEnabled(walked && !link.orElseThrow().lookup().required());
    hint.setText(
        walks()
            ? "Arrows point at parents. Click one to skip it, or to follow it again. A sub-query is followed in any case."
            : "The template takes everything. Relationships matter once it has a query or a picked row.");
    Forms.reflow(hint);
  }

  private boolean walks() {
    Selection selection = open.template().selection();
    return !selection.roots().isEmpty() || selection.budget().isPresent();
  }

  private void toggle(Lookup link) {
    lookups.select(links.indexOf(link));
    showChosen();
    boolean skipped = !link.bringsChildren() || !link.bringsParents();
    if (walks()) {
      open.editing().edit(link.follow(skipped, skipped));
    }
  }

  private static Edit discovery(Lookup link, boolean on) {
    Edit off =
        SelectSection.removeIf(
            SelectSection.DISCOVER_CHILDREN,
            object -> link.parents().stream().anyMatch(object::equalsIgnoreCase));
    return on
        ? Edit.all(
            off,
            Edit.all(
                link.parents().stream()
                    .map(parent -> SelectSection.append(SelectSection.DISCOVER_CHILDREN, parent))
                    .toList()))
        : off;
  }

  private void change(Function<Lookup, Edit> edit) {
    chosen().map(edit).ifPresent(open.editing()::edit);
  }

  private Optional<Lookup> chosen() {
    return lookups.getSelectionIndex() < 0
        ? Optional.empty()
        : Optional.of(links.get(lookups.getSelectionIndex()));
  }

  private void export() {
    var dialog = new FileDialog(state.getShell(), SWT.SAVE);
    dialog.setText("Export the Graph, as .svg or .png");
    dialog.setFilterExtensions(new String[] {"*.svg;*.png"});
    dialog.setFileName("graph.svg");
    dialog.setOverwrite(true);
    dialog
        .openDialog()
        .ifPresent(
            file -> {
              byte[] picture =
                  Names.fold(file).endsWith(".png")
                      ? ScreenPen.pngOf(canvas.diagram(), canvas.getDisplay())
                      : SvgPen.svgOf(canvas.diagram()).getBytes(StandardCharsets.UTF_8);
              UiJobs.change(
                  canvas,
                  "Exporting the graph",
                  progress -> write(Path.of(file), picture),
                  () -> {});
            });
  }

  private static void write(Path file, byte[] picture) {
    try {
      Files.write(file, picture);
    } catch (IOException e) {
      throw new RefusedException(
          "Could not write " + file + ". Choose a folder that you can write to.", e);
    }
  }
}
