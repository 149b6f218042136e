package dev.sandpiper.ui.templates.select;

import dev.sandpiper.engine.select.Catalog;
import dev.sandpiper.engine.select.Exclusion;
import dev.sandpiper.engine.select.Exclusions;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.SettingException;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.pages.OpenTemplate;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.RowData;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** Every object and field of the source, with what is left out and why. */
final class ExclusionsPage implements Page {
  private static final List<String> VIEWS =
      List.of("Objects", "Fields of all objects", "All that is excluded");

  private record Line(String name, String label, Optional<Exclusion> exclusion) {}

  private final OpenTemplate open;
  private final StatePane state;
  private final Banner banner;
  private final DataTable<Line> table;
  private final Combo view;
  private @Nullable Catalog catalog;

  ExclusionsPage(Composite parent, OpenTemplate open) {
    this.open = open;
    state = SelectionPages.awaitingCatalog(parent, open);
    banner = new Banner(state.content());
    table =
        new DataTable<>(
            state.content(),
            "name",
            List.of(
                Column.text("Name", 32, Line::name),
                Column.text("Label", 24, Line::label),
                Column.<Line>text("Status", 18, ExclusionsPage::status).inked(ExclusionsPage::tone),
                Column.text(
                    "Why", 44, line -> line.exclusion().map(Exclusion::reason).orElse(""))));
    table.identifyBy(Line::name);
    table.onOpen(line -> change(List.of(line), line.exclusion().isEmpty()));
    view = Forms.named(new Combo(table.tools(), SWT.READ_ONLY), "Show");
    view.setLayoutData(new RowData(230, SWT.DEFAULT));
    view.setItems(VIEWS.toArray(String[]::new));
    view.select(0);
    view.addListener(SWT.Selection, event -> show());
    table.onSelect(this::offerFields);
    Forms.button(table.tools(), "Exclude", Icon.REMOVE, () -> change(table.selections(), true));
    Forms.button(table.tools(), "Include", Icon.ADD, () -> change(table.selections(), false));
  }

  @Override
  public void refresh() {
    SelectionPages.withCatalog(
        open,
        state,
        read -> {
          catalog = read;

          show();
        });
  }

  /** Only for the selected object: a list of all takes seconds to fill in a large org. */
  private void offerFields(Line line) {
    if (view.getSelectionIndex() < VIEWS.size()
        && Objects.requireNonNull(catalog).walkable().object(line.name()).isPresent()) {
      if (view.getItemCount() > VIEWS.size()) {
        view.remove(VIEWS.size());
      }
      view.add("Fields of " + line.name());
    }
  }

  private void show() {
    Catalog known = Objects.requireNonNull(catalog);
    Exclusions exclusions = known.exclusions();
    Stream<Line> objects =
        known.schema().objects().stream()
            .map(object -> new Line(object.name(), object.label(), exclusions.of(object)));
    int chosen = view.getSelectionIndex();
    Stream<Line> fields =
        known.walkable().objects().stream()
            .filter(
                object ->
                    chosen < VIEWS.size() || view.getText().equals("Fields of " + object.name()))
            .map(object -> known.schema().requireObject(object.name()))
            .flatMap(
                object ->
                    object.fields().stream()
                        .map(
                            field ->
                                new Line(
                                    object.name() + "." + field.name(),
                                    field.label(),
                                    exclusions.of(object, field))));
    table.setRows(
        (chosen == 0
                ? objects
                : chosen == 2
                    ? Stream.concat(objects, fields).filter(line -> line.exclusion().isPresent())
                    : fields)
            .toList());
  }

  private void change(List<Line> lines, boolean exclude) {
    Edit edit =
        Edit.all(
            lines.stream()
                .filter(line -> line.exclusion().isEmpty() == exclude)
                .map(
                    line ->
                        exclude
                            ? excluding(line.name())
                            : including(line.exclusion().orElseThrow()))
                .toList());
    try {
      Objects.requireNonNull(catalog)
          .checkExclusions(
              open.editing().document().apply(edit).draft().selection(),
              open.coverage().map(coverage -> coverage.rows().keySet()).orElse(Set.of()));
      banner.hide();
      open.editing().edit(edit);
    } catch (RefusedException e) {
      banner.show(
          Tone.WARNING,
          e instanceof SettingException placed ? placed.reason() : Failures.message(e));
    }
  }

  private Edit excluding(String name) {
    return names(open.template().selection().include(), name)
        ? SelectSection.removeIf(SelectSection.INCLUDE, name::equalsIgnoreCase)
        : SelectSection.append(SelectSection.EXCLUDE, name);
  }

  /** What a default or a wildcard leaves out is brought back by name. */
  private Edit including(Exclusion exclusion) {
    String name = exclusion.name();
    return names(open.template().selection().exclude(), name)
        ? SelectSection.removeIf(SelectSection.EXCLUDE, name::equalsIgnoreCase)
        : SelectSection.append(SelectSection.INCLUDE, name);
  }

  private static boolean names(List<String> list, String name) {
    return list.stream().anyMatch(name::equalsIgnoreCase);
  }

  private static String status(Line line) {
    return line.exclusion()
        .map(
            exclusion ->
                switch (exclusion.cause()) {
                  case TEMPLATE -> "Excluded";
                  case DEFAULT -> "Excluded by default";
                  case PLATFORM -> "Cannot be copied";
                })
        .orElse("Included");
  }

  private static Tone tone(Line line) {
    return line.exclusion()
        .map(exclusion -> exclusion.cause() == Exclusion.Cause.TEMPLATE ? Tone.WARNING : Tone.MUTED)
        .orElse(Tone.GOOD);
  }
}
