package dev.sandpiper.ui.templates.select;

import dev.sandpiper.engine.select.Records;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.Picks;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.pages.OpenTemplate;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.jface.fieldassist.IContentProposal;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Pages through an object's rows, and picks some. */
final class RecordsPage implements Page {
  private static final int FIRST_COLUMNS = 6;

  private final OpenTemplate open;
  private final StatePane state;
  private final Text objectName;
  private final Text condition;
  private final Button onlyPicked;
  private final Button previous;
  private final Button next;
  private final Label place;
  private final DataTable<Row> table;
  private final Map<String, List<String>> columnsByObject = Names.map();
  private Schema schema = new Schema(List.of());
  private Schema walkable = schema;
  private Records.@Nullable Search shown;
  private Set<String> picked = Set.of();

  RecordsPage(Composite parent, OpenTemplate open) {
    this.open = open;
    state = SelectionPages.awaitingCatalog(parent, open);
    Composite bar = SelectionPages.bar(state.content(), 6);
    objectName = Forms.text(bar, "Object", "Search objects");
    GridDataFactory.swtDefaults().hint(160, SWT.DEFAULT).applyTo(objectName);
    Completion.ofNames(objectName, () -> walkable.objects().stream().map(ObjectType::name).toList())
        .addContentProposalListener((IContentProposal chosen) -> find(0));
    condition = Forms.text(bar, "Where", "All rows, or a condition such as Name LIKE 'A%'");
    Completion.ofSoql(condition, () -> schema, () -> objectName.getText().strip());
    Stream.of(objectName, condition)
        .forEach(text -> text.addListener(SWT.DefaultSelection, event -> find(0)));
    Forms.button(bar, "Find", () -> find(0));
    Forms.button(bar, "Columns...", this::chooseColumns);

    table = new DataTable<>(state.content(), "record", List.of());
    table.whenEmpty("No row meets the search.");
    table.identifyBy(RecordsPage::key);
    table.onOpen(this::toggle);
    table.table().addListener(SWT.MouseDown, this::clicked);
    table.offer(
        row ->
            List.of(
                new Choice(
                    "Why Is It In or Out?",
                    () -> new WhyDialog(state.getShell(), open, objectShown(), key(row)).open())));
    Composite tools = table.tools();
    place = Theme.ink(Forms.label(tools, ""), Tone.MUTED);
    previous = Forms.button(tools, "Previous", () -> turn(-1));
    next = Forms.button(tools, "Next", () -> turn(1));
    onlyPicked = Forms.check(tools, "Only picked", ticked -> find(0));
    Forms.button(tools, "Pick", Icon.ADD, () -> open.editing().edit(picks().add(selectedKeys())));
    Forms.button(
        tools, "Unpick", Icon.REMOVE, () -> open.editing().edit(picks().remove(selectedKeys())));
  }

  @Override
  public void refresh() {
    showPicks();
    SelectionPages.withCatalog(
        open,
        state,
        catalog -> {
          boolean otherSource = catalog.schema() != schema && !catalog.schema().equals(schema);
          schema = catalog.schema();
          walkable = catalog.walkable();
          if (otherSource) {
            Stream.concat(
                    open.template().selection().roots().stream()
                        .flatMap(root -> root.objects().stream()),
                    Stream.of("Account"))
                .flatMap(name -> walkable.object(name).stream())
                .findFirst()
                .or(() -> walkable.objects().stream().findFirst())
                .ifPresent(first -> objectName.setText(first.name()));
            find(0);
          }
        });
  }

  private void find(int page) {
    ObjectType object;
    try {
      object = schema.requireObject(walkable.requireObject(objectName.getText().strip()).name());
    } catch (RefusedException e) {
      table.state().showEmpty(Failures.message(e));
      return;
    }
    String where = condition.getText();
    read(
        new Records.Search(
            object,
            columns(object).stream().flatMap(name -> object.field(name).stream()).toList(),
            where.isBlank() ? Criteria.ALL : Criteria.where(where),
            Optional.of(new Picks(open.template().selection(), object.name()).ids())
                .filter(ids -> onlyPicked.getSelection()),
            page));
  }

  private void turn(int pages) {
    if (shown != null) {
      read(
          new Records.Search(
              shown.object(),
              shown.columns(),
              shown.criteria(),
              shown.only(),
              shown.page() + pages));
    }
  }

  private void read(Records.Search search) {
    Document<Template> document = open.editing().document();
    table.state().showLoading("Reading " + search.object().name());
    UiJobs.latest(
        table,
        "Reading records",
        progress ->
            open.inspection().withRecords(document, records -> records.find(search, progress)),
        found -> show(search, found),
        failure -> table.state().showFailure(failure, () -> find(0)));
  }

  private void show(Records.Search search, Records.Found found) {
    shown = search;
    List<Column<Row>> columns = new ArrayList<>();
    columns.add(
        Column.<Row>text("Pick", 4, row -> picked.contains(key(row)) ? "☑" : "☐")
            .shaded(this::shade));
    for (int i = 0; i < search.columns().size(); i++) {
      int column = i;
      columns.add(
          Column.<Row>text(
                  search.columns().get(i).name(), i == 0 ? 28 : 15, row -> row.values().get(column))
              .shaded(this::shade));
    }
    showPicks();
    table.setColumns(columns);
    table.setRows(found.rows());
    long before = (long) search.page() * Records.PAGE;
    place.setText(
        found.total() <= Records.PAGE
            ? ""
            : Formats.count(before + 1)
                + "–"
                + Formats.count(before + found.rows().size())
                + " of "
                + Formats.count(found.total()));
    previous.setEnabled(before > 0);
    next.setEnabled(before + found.rows().size() < found.total());
    Forms.reflow(table);
  }

  private void showPicks() {
    picked = Set.copyOf(picks().ids());
    onlyPicked.setText("Only picked (" + Formats.count(picked.size()) + ")");
    onlyPicked.requestLayout();
    table.table().clearAll();
  }

  private @Nullable Tone shade(Row row) {
    return picked.contains(key(row)) ? Tone.ACCENT_WASH : null;
  }

  private void clicked(Event event) {
    Table rows = table.table();
    TableItem item = rows.getItem(new Point(event.x, event.y));
    if (event.button == 1
        && event.count == 1
        && item != null
        && item.getBounds(0).contains(event.x, event.y)) {
      rows.setSelection(item);
      table.selection().ifPresent(this::toggle);
    }
  }

  private void toggle(Row row) {
    List<String> key = List.of(key(row));
    open.editing().edit(picked.contains(key(row)) ? picks().remove(key) : picks().add(key));
  }

  private void chooseColumns() {
    if (shown != null) {
      ObjectType object = shown.object();
      new ColumnsDialog(
              state.getShell(),
              showable(object).map(Field::name).toList(),
              columns(object),
              chosen -> {
                columnsByObject.put(object.name(), chosen);
                find(0);
              })
          .open();
    }
  }

  /** At first, its name and then the fields that people know a row by. */
  private List<String> columns(ObjectType object) {
    return columnsByObject.computeIfAbsent(
        object.name(),
        name ->
            showable(object)
                .sorted(
                    Comparator.comparing((Field field) -> !field.is(FieldFlag.NAME_FIELD))
                        .thenComparing(
                            field ->
                                field.type().isId()
                                    || field.type() == FieldType.BOOLEAN
                                    || field.type() == FieldType.TEXTAREA))
                .limit(FIRST_COLUMNS)
                .map(Field::name)
                .toList());
  }

  private static Stream<Field> showable(ObjectType object) {
    return object.fields().stream()
        .filter(field -> !field.type().isCompound() && field.type() != FieldType.BASE64);
  }

  private String objectShown() {
    return shown == null ? "" : shown.object().name();
  }

  private Picks picks() {
    return new Picks(open.template().selection(), objectShown());
  }

  private List<String> selectedKeys() {
    return table.selections().stream().map(RecordsPage::key).toList();
  }

  private static String key(Row row) {
    return Objects.requireNonNull(row.key());
  }
}
