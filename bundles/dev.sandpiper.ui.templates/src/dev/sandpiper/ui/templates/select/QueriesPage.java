package dev.sandpiper.ui.templates.select;

import dev.sandpiper.engine.select.Catalog;
import dev.sandpiper.engine.select.MissingParametersException;
import dev.sandpiper.engine.select.ParameterValues;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.Family;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.launch.ParametersDialog;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.pages.OpenTemplate;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** The template's queries and lists of picks. */
final class QueriesPage implements Page {
  private record Line(int index, Root root) {}

  private final OpenTemplate open;
  private final StatePane state;
  private final Banner banner;
  private final DataTable<Line> table;
  private final Button parameters;
  private final List<Button> forOne;
  private @Nullable Catalog catalog;

  QueriesPage(Composite parent, OpenTemplate open) {
    this.open = open;
    state = SelectionPages.awaitingCatalog(parent, open);
    banner = new Banner(state.content());
    table =
        new DataTable<>(
            state.content(),
            "selection",
            List.of(
                Column.text("Object", 16, line -> String.join(", ", line.root().objects())),
                Column.text(
                    "Rows",
                    44,
                    line ->
                        line.root().picked()
                            ? Formats.count(line.root().ids().size(), "picked row")
                            : CriteriaForm.summary(line.root().criteria())),
                Column.text("Order", 14, line -> line.root().criteria().order().orElse("")),
                Column.text("Limit", 6, line -> line.root().limit().map(Formats::count).orElse("")),
                Column.text("Children", 26, line -> FamilyForm.summary(line.root().family()))));
    table.identifyBy(Line::index);
    table.whenEmpty(
        "With no query and no picked row, the template takes everything. A query says where to start, such as with one region's accounts, and which children come along.",
        new Choice("Add a query", this::add));
    table.onOpen(this::edit);
    table.selectFirst();
    Composite tools = table.tools();
    Forms.button(tools, "Add Query...", Icon.ADD, this::add);
    forOne =
        List.of(
            Forms.button(tools, "Edit...", () -> table.selection().ifPresent(this::edit)),
            Forms.button(
                tools,
                "Pin as Records",
                () -> table.selection().filter(line -> !line.root().picked()).ifPresent(this::pin)),
            Forms.button(
                tools,
                "Delete",
                () -> table.selection().ifPresent(line -> replace(line, List.of()))),
            Forms.button(tools, "Clear", () -> open.editing().edit(SelectSection.SELECT.clear())));
    forOne.get(1).setToolTipText("Replace the query with the rows that it gives today");
    parameters = Forms.button(tools, "Parameters...", this::askParameters);
  }

  @Override
  public void refresh() {
    List<Root> roots = open.template().selection().roots();
    table.setRows(
        IntStream.range(0, roots.size()).mapToObj(i -> new Line(i, roots.get(i))).toList());
    forOne.forEach(button -> button.setEnabled(!roots.isEmpty()));
    parameters.setEnabled(!ParameterValues.namedIn(open.template().selection()).isEmpty());
    open.failure()
        .filter(failure -> !(failure instanceof MissingParametersException))
        .ifPresentOrElse(banner::showFailure, banner::hide);
    SelectionPages.withCatalog(open, state, read -> catalog = read);
  }

  private void add() {
    ask(
        Root.query(
            Objects.requireNonNull(catalog)
                .walkable()
                .object("Account")
                .filter(any -> open.template().selection().roots().isEmpty())
                .map(ObjectType::name)
                .orElse(""),
            Criteria.ALL,
            Optional.empty(),
            Family.NONE),
        root -> open.editing().edit(SelectSection.append(SelectSection.SELECT, root)));
  }

  private void edit(Line line) {
    ask(line.root(), root -> replace(line, List.of(root)));
  }

  private void ask(Root root, Consumer<Root> done) {
    new QueryDialog(state.getShell(), Objects.requireNonNull(catalog), root, done).open();
  }

  private void pin(Line line) {
    Document<Template> document = open.editing().document();
    UiJobs.latest(
        table,
        "Pinning the query's rows",
        progress ->
            open.inspection().withRecords(document, records -> records.pin(line.root(), progress)),
        picks -> replace(line, picks),
        failure -> Failures.show(state.getShell(), "Pin as Records", failure));
  }

  /** Does nothing if the entry has changed meanwhile. */
  private void replace(Line line, List<Root> with) {
    List<Root> roots = new ArrayList<>(open.template().selection().roots());
    if (line.index() < roots.size() && roots.remove(line.index()).equals(line.root())) {
      roots.addAll(line.index(), with);
      open.editing().edit(SelectSection.SELECT.set(roots));
    }
  }

  private void askParameters() {
    new ParametersDialog(
            state.getShell(),
            ParameterValues.namedIn(open.template().selection()),
            Objects.requireNonNull(catalog).parameters().values(),
            open.editing()::edit)
        .open();
  }
}
