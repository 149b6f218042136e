package dev.sandpiper.ui.templates.pages;

import dev.sandpiper.engine.template.Coverage;
import dev.sandpiper.engine.template.FieldCoverage;
import dev.sandpiper.engine.template.FieldCoverage.Fate;
import dev.sandpiper.model.org.WriteSettings;
import dev.sandpiper.model.template.Masking;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.Translation;
import dev.sandpiper.model.template.format.MaskSection;
import dev.sandpiper.model.template.format.WriteSection;
import dev.sandpiper.model.yaml.Key;
import dev.sandpiper.ui.templates.editor.KeyForm;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.editor.SidePanel;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** Every object that the template takes, with all its settings in one line. */
final class OverviewPage implements Page {
  private record Line(
      String object,
      @Nullable Long rows,
      List<FieldCoverage> fields,
      Masking.Scope scope,
      long translations,
      WriteSettings writes,
      boolean ownWrites,
      boolean configuration) {
    long count(Predicate<FieldCoverage> which) {
      return fields.stream().filter(which).count();
    }
  }

  private static final List<Column<Line>> COLUMNS =
      List.of(
          Column.text("Object", 19, Line::object),
          Column.<Line>text(
                  "Rows", 6, line -> line.rows() == null ? "" : Formats.count(line.rows()))
              .figure(line -> Objects.requireNonNullElse(line.rows(), 0L)),
          Column.count("Masked Fields", line -> line.count(it -> it.fate() == Fate.MASKED)),
          Column.count(
              "Kept Fields",
              line -> line.count(it -> it.fate() == Fate.KEPT || it.fate() == Fate.PARTLY_KEPT)),
          Column.text("Masking", 19, OverviewPage::masking).inked(OverviewPage::tone),
          Column.<Line>text("Writing", 9, line -> writing(line.writes()))
              .inked(line -> line.ownWrites() ? Tone.ACCENT : Tone.MUTED));

  private final OpenTemplate open;
  private boolean masking = true;
  private final StatePane state;
  private final CoverageBanner banner;
  private final SidePanel side;
  private final DataTable<Line> table;
  private final Label heading;
  private final KeyForm form;
  private String selected = "";

  OverviewPage(Composite parent, OpenTemplate open) {
    this.open = open;
    state = new StatePane(parent);
    banner = new CoverageBanner(state.content(), open);
    side = new SidePanel(state.content(), 29);
    table = new DataTable<>(side.main(), "object", COLUMNS);
    table.identifyBy(Line::object);
    table.whenEmpty(
        "The source has no rows to take.", new Choice("Read it again", open::readAgain));
    table.onSelect(line -> select(line.object()));

    heading = Forms.heading(side.panel(), "");
    form = new KeyForm(side.panel(), open.editing());
    Supplier<String[]> masks = () -> new String[] {MaskSection.OBJECTS.name(), selected};
    form.addOverride("Masks active", MaskSection.ACTIVE, () -> "true", masks);
    form.addOverride("Fields masked", MaskSection.FIELDS, () -> "all", masks);
    override("Bulk API", WriteSection.BULK, WriteSettings::bulk);
    override("Bulk from rows", WriteSection.THRESHOLD, WriteSettings::bulkThreshold);
    override("Serial batches", WriteSection.SERIAL, WriteSettings::serial);
    override("Batch size", WriteSection.BATCH_SIZE, WriteSettings::batchSize);
    Forms.button(
        side.panel(),
        "Keep Whole Object",
        () -> open.editing().edit(MaskSection.keepObjects(List.of(selected))));
  }

  private <T> void override(String label, Key<T> key, Function<WriteSettings, T> inherited) {
    form.addOverride(
        label,
        key,
        () -> key.spellingOf(inherited.apply(open.template().writes())),
        () -> new String[] {WriteSection.OBJECTS.name(), selected});
  }

  @Override
  public void refresh() {
    if (masking != open.template().kind().writesValues()) {
      masking = !masking;
      table.setColumns(masking ? COLUMNS : COLUMNS.subList(0, 2));
      side.revealPanel(masking);
    }
    open.coverageFor(state)
        .ifPresent(
            coverage -> {
              banner.show(coverage);
              table.setRows(
                  coverage.objects().stream().map(it -> line(coverage, it.name())).toList());
              select(coverage.fieldsOf(selected).isEmpty() ? "" : selected);
            });
  }

  private void select(String object) {
    selected = object;
    if (object.isEmpty()
        && open.template().kind().migrates()
        && open.template().selection().roots().isEmpty()) {
      side.showPrompt(
          "With no rows chosen, the template takes them all. Select an object to change how it is masked and written.",
          open.chooseRows());
    } else if (object.isEmpty()) {
      side.showPrompt("Select an object to change how it is masked and written.");
    } else {
      heading.setText(Forms.literal(object));
      form.refresh();
      side.showPanel();
    }
  }

  private Line line(Coverage coverage, String object) {
    Template template = open.template();
    List<FieldCoverage> fields = coverage.fieldsOf(object);
    List<Translation> translations = template.masking().translations();
    return new Line(
        object,
        coverage.rows().get(object),
        fields,
        template.masking().objects().stream()
            .filter(it -> it.object().equalsIgnoreCase(object))
            .map(Masking.ObjectScope::scope)
            .findFirst()
            .orElse(Masking.Scope.ALL_FIELDS),
        translations.stream()
            .filter(
                it ->
                    fields.stream()
                        .anyMatch(field -> it.fields().matches(object, field.field().name())))
            .count(),
        template.writesFor(object),
        !template.writesFor(object).equals(template.writes()),
        coverage.configuration().contains(object));
  }

  private static String masking(Line line) {
    List<String> notes = new ArrayList<>();
    long exposed = line.count(FieldCoverage::exposesPerson);
    if (exposed > 0) {
      notes.add(exposed + " personal kept");
    }
    if (line.scope() != Masking.Scope.ALL_FIELDS) {
      notes.add(Formats.words(line.scope()));
    }
    if (line.configuration()) {
      notes.add("Looks like configuration");
    }
    if (line.translations() > 0) {
      notes.add(Formats.count(line.translations(), "translation"));
    }
    return notes.isEmpty() ? "By the rules" : String.join(", ", notes);
  }

  private static Tone tone(Line line) {
    if (line.count(FieldCoverage::exposesPerson) > 0) {
      return Tone.WARNING;
    }
    return line.scope() == Masking.Scope.ALL_FIELDS
            && !line.configuration()
            && line.translations() == 0
        ? Tone.MUTED
        : Tone.ACCENT;
  }

  private static String writing(WriteSettings writes) {
    List<String> notes = new ArrayList<>();
    if (writes.bulk() != WriteSettings.Bulk.AUTOMATIC) {
      notes.add("Bulk " + WriteSection.BULK.spellingOf(writes.bulk()));
    } else if (writes.bulkThreshold() != WriteSettings.DEFAULT.bulkThreshold()) {
      notes.add("Bulk from " + Formats.count(writes.bulkThreshold()));
    }
    if (!writes.batchSize().equals(WriteSettings.DEFAULT.batchSize())) {
      notes.add("Batch " + WriteSection.BATCH_SIZE.spellingOf(writes.batchSize()));
    }
    if (writes.serial()) {
      notes.add("Serial");
    }
    return notes.isEmpty() ? "Automatic" : String.join(", ", notes);
  }
}
