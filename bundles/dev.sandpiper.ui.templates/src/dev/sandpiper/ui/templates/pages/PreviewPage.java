package dev.sandpiper.ui.templates.pages;

import dev.sandpiper.engine.template.Coverage;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.editor.SidePanel;
import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Badge;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import java.util.Objects;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** An object's first rows, each as the source has it and, beneath that, as a run would write it. */
final class PreviewPage implements Page {
  private final OpenTemplate open;
  private final StatePane state;
  private final PreviewTable table;
  private final NameList objects;
  private final NameList fields;
  private final FieldPanel panel;
  private @Nullable Coverage shown;

  PreviewPage(Composite parent, OpenTemplate open) {
    this.open = open;
    state = new StatePane(parent);
    SidePanel side = new SidePanel(state.content(), 29);
    table = new PreviewTable(side.main(), this::fieldClicked);
    objects = new NameList(table.tools(), "Object", this::read);
    fields = new NameList(table.tools(), "Field", this::fieldChosen);
    panel = new FieldPanel(side, open, "Click a cell to change its field's mask.");
    Composite legend = Forms.grid(side.main(), 3);
    GridLayoutFactory.fillDefaults().numColumns(3).margins(8, 3).applyTo(legend);
    new Badge(legend).show("Changed", Tone.ACCENT);
    new Badge(legend).show("Text kept as it is", Tone.WARNING);
    Forms.hint(legend, "In another org, Ids and lookups become its own.")
        .setFont(Fonts.SMALL.font());
  }

  @Override
  public void refresh() {
    open.coverageFor(state)
        .ifPresent(
            coverage -> {
              if (coverage.objects().isEmpty()) {
                state.showEmpty(
                    "The source has no rows to take.",
                    new Choice("Read it again", open::readAgain));
              } else if (coverage != shown) {
                shown = coverage;
                objects.setNames(coverage.objects().stream().map(ObjectType::name).toList());
                read();
              }
              panel.refresh();
            });
  }

  private void read() {
    Coverage coverage = Objects.requireNonNull(shown);
    String object = objects.chosen();
    if (!table.shows(object)) {
      table.state().showLoading("Reading " + object);
    }
    UiJobs.latest(
        state,
        "Previewing",
        progress -> open.inspection().rows(coverage, object),
        rows -> {
          boolean other = !table.shows(object);
          table.show(rows);
          fields.setNames(table.fieldNames());
          if (other) {
            fieldClicked(table.fieldNames().get(0));
          }
        },
        failure -> table.state().showFailure(failure, open::readAgain));
  }

  private void fieldClicked(String field) {
    fields.choose(field);
    panel.select(new FieldPattern(objects.chosen(), field));
  }

  private void fieldChosen() {
    table.reveal(fields.chosen());
    fieldClicked(fields.chosen());
  }
}
