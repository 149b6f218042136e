package dev.sandpiper.ui.templates.pages;

import dev.sandpiper.engine.template.FieldCoverage;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.InPlaceSettings;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.InPlaceSection;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.ui.templates.editor.KeyForm;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.editor.SidePanel;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import dev.sandpiper.ui.widgets.TextDialog;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Text;

/** Which objects and rows a mask in place takes, and in what ranges. */
final class InPlacePage implements Page {
  private record Line(
      String object, long rows, boolean masked, boolean removed, InPlaceSettings.Rows settings) {}

  private final OpenTemplate open;
  private final StatePane state;
  private final SidePanel side;
  private final DataTable<Line> table;
  private final KeyForm task;
  private final KeyForm own;
  private final Label heading;
  private final Button taken;
  private final Text users;
  private String selected = "";

  InPlacePage(Composite parent, OpenTemplate open) {
    this.open = open;
    state = new StatePane(parent);
    SidePanel whole = new SidePanel(state.content(), 33);
    side = new SidePanel(whole.main(), 49);
    table =
        new DataTable<>(
            side.main(),
            "object",
            List.of(
                Column.text("Object", 19, Line::object),
                Column.count("Rows", Line::rows),
                Column.<Line>text("Masks", 16, InPlacePage::takes)
                    .inked(line -> line.removed() ? Tone.WARNING : Tone.TEXT)));
    table.identifyBy(Line::object);
    table.whenEmpty("The org has no rows to mask.");
    table.onSelect(line -> select(line.object()));
    Forms.button(table.tools(), "Add...", this::addObject);

    heading = Forms.heading(side.panel(), "");
    taken = Forms.check(side.panel(), "Mask this object", this::take);
    own = new KeyForm(side.panel(), open.editing());
    Supplier<String[]> object = () -> new String[] {InPlaceSection.OBJECTS.name(), selected};
    own.addOverride("Condition", InPlaceSection.WHERE, () -> "all rows", object);
    addRowKeys(own, "Its ", () -> open.template().inPlace().rows(), object);
    Forms.hint(
        side.panel(),
        "Incremental takes the rows that changed since the last run, and full takes all. A range is what is read and written at a time; the defaults suit most orgs.");

    Forms.heading(whole.panel(), "All objects");
    task = new KeyForm(whole.panel(), open.editing());
    Supplier<String[]> inPlace = () -> new String[] {InPlaceSection.TASK};
    addRowKeys(task, "", () -> InPlaceSettings.Rows.UNSET, inPlace);
    task.addOverride("Configuration", InPlaceSection.CONFIGURATION, () -> "ask", inPlace);
    task.add("Empty recycle bin", InPlaceSection.EMPTY_BIN, InPlaceSection.TASK);
    users = Forms.text(Forms.grid(whole.panel(), 2), "Keep users", "usernames, with commas");
    users.addModifyListener(event -> keepUsers());
    Forms.hint(whole.panel(), "You, active administrators and integration users are always kept.");
    whole.showPanel();
  }

  @Override
  public void refresh() {
    open.coverageFor(state)
        .ifPresent(
            coverage -> {
              table.setRows(
                  coverage.objects().stream()
                      .map(ObjectType::name)
                      .map(
                          name ->
                              new Line(
                                  name,
                                  coverage.rows().getOrDefault(name, 0L),
                                  coverage.fieldsOf(name).stream()
                                      .map(FieldCoverage::decision)
                                      .anyMatch(
                                          it ->
                                              it != null && it.outcome() != Decision.Outcome.KEPT),
                                  isRemoved(name),
                                  open.template().inPlace().rowsOf(name)))
                      .toList());
              select(coverage.fieldsOf(selected).isEmpty() ? "" : selected);
            });
    task.refresh();
    if (!typedUsers().equals(open.template().inPlace().keepUsers())) {
      users.setText(String.join(", ", open.template().inPlace().keepUsers()));
    }
  }

  private static void addRowKeys(
      KeyForm form,
      String whose,
      Supplier<InPlaceSettings.Rows> inherited,
      Supplier<String[]> parents) {
    UnaryOperator<String> label = name -> whose.isEmpty() ? name : whose + Names.fold(name);
    form.addOverride(
        label.apply("Mode"),
        InPlaceSection.MODE,
        () -> Names.fold(inherited.get().mode().orElse(InPlaceSettings.Mode.INCREMENTAL).name()),
        parents);
    form.addOverride(
        label.apply("Start date"),
        InPlaceSection.SINCE,
        () -> inherited.get().since().map(String::valueOf).orElse("YYYY-MM-DD"),
        parents);
    form.addOverride(
        label.apply("Range minutes"),
        InPlaceSection.RANGE_MINUTES,
        () -> inherited.get().rangeMinutes().map(String::valueOf).orElse("by Id"),
        parents);
    form.addOverride(
        label.apply("Range rows"),
        InPlaceSection.RANGE_ROWS,
        () -> String.valueOf(inherited.get().rangeRows().orElse(InPlaceSettings.RANGE_ROWS)),
        parents);
  }

  private void select(String object) {
    selected = object;
    if (object.isEmpty()) {
      side.showPrompt(
          "Select an object to leave it out, or to give it a condition or ranges of its own.");
    } else {
      heading.setText(Forms.literal(object));
      taken.setSelection(!isRemoved(object));
      own.refresh();
      side.showPanel();
    }
  }

  private boolean isRemoved(String object) {
    return open.template().selection().exclude().stream().anyMatch(object::equalsIgnoreCase);
  }

  private void take(boolean wanted) {
    List<String> excluded = new ArrayList<>(open.template().selection().exclude());
    excluded.removeIf(selected::equalsIgnoreCase);
    if (!wanted) {
      excluded.add(selected);
    }
    open.editing().edit(SelectSection.EXCLUDE.set(excluded));
  }

  private void addObject() {
    Document<Template> document = open.editing().document();
    TextDialog.ask(
        state.getShell(),
        "Add Object",
        "Add",
        "Name of an object that is left out by default",
        "",
        name -> open.inspection().catalog(document).schema().requireObject(name.strip()).name(),
        name ->
            open.editing()
                .edit(
                    SelectSection.INCLUDE.set(
                        Stream.concat(
                                open.template().selection().include().stream(), Stream.of(name))
                            .distinct()
                            .toList())));
  }

  private List<String> typedUsers() {
    return Stream.of(users.getText().split("[,;\\s]+")).filter(name -> !name.isEmpty()).toList();
  }

  private void keepUsers() {
    if (!typedUsers().equals(open.template().inPlace().keepUsers())) {
      open.editing().edit(InPlaceSection.KEEP_USERS.set(typedUsers(), InPlaceSection.TASK), users);
    }
  }

  private static String takes(Line line) {
    if (line.removed()) {
      return "Left out";
    }
    if (!line.masked()) {
      return "Nothing to mask";
    }
    InPlaceSettings.Rows rows = line.settings();
    return rows.where().orElse("All rows") + rows.since().map(day -> ", from " + day).orElse("");
  }
}
