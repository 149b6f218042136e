package dev.sandpiper.ui.widgets;

import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.jface.layout.RowLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/**
 * A table of any length that sorts, filters and copies. It reads only the pages in sight, off the
 * UI thread, and says how many rows it shows.
 */
public final class DataTable<R> extends Composite {
  private static final int MOST_COPIED = 100_000;
  private static final int TYPING_PAUSE_MILLIS = 50;

  private final String noun;
  private final Composite bar;
  private final Composite tools;
  private final Text filter;
  private final Label tally;
  private final StatePane state;
  private final Table table;
  private final RowWindow window;
  private final Runnable reload = this::reload;
  private final TableColumns<R> columns;
  private RowSource<R> source = RowSource.of(List.of(), progress -> List.of());
  private PageCache<R> cache =
      new PageCache<>(new RowSource.Rows<>(0, 0, (offset, limit) -> List.of()));
  private List<Integer> requested = List.of();
  private Runnable showEmpty;
  private boolean selectsFirst;
  private int rowsInSight;
  private Function<R, Object> identity = row -> row;
  private Function<R, List<Choice>> choices = row -> List.of();

  /**
   * @param noun what a row is, such as "run"
   */
  public DataTable(Composite parent, String noun, List<Column<R>> columns) {
    super(parent, SWT.NONE);
    this.noun = noun;
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(Forms.fill(this));
    bar = Forms.grid(this, 3);
    GridLayoutFactory.fillDefaults().numColumns(3).margins(8, 4).spacing(10, 0).applyTo(bar);
    filter = Forms.named(new Text(bar, SWT.SEARCH | SWT.ICON_CANCEL), "Filter " + noun + "s");
    filter.setMessage("Filter " + noun + "s");
    GridDataFactory.swtDefaults().hint(130, SWT.DEFAULT).applyTo(filter);
    tally = Theme.ink(Forms.wide(Forms.label(bar, "")), Tone.MUTED);

    tools = new Composite(bar, SWT.NONE);
    RowLayoutFactory.fillDefaults().center(true).spacing(6).wrap(false).applyTo(tools);
    tools.setLayoutData(new GridData());
    new Label(tools, SWT.NONE);
    state = new StatePane(this);
    table =
        Forms.named(
            new Table(state.content(), SWT.VIRTUAL | SWT.MULTI | SWT.FULL_SELECTION), noun + "s");
    GridDataFactory.fillDefaults().grab(true, true).hint(100, 60).applyTo(table);
    table.setHeaderVisible(true);
    CellInk.install(table);
    window = new RowWindow(table);
    Combo parts = Forms.named(new Combo(state.content(), SWT.READ_ONLY), "Columns");
    GridDataFactory.swtDefaults().indent(8, 2).applyTo(parts);
    this.columns = new TableColumns<>(table, parts, reload);
    showEmpty = () -> state.showEmpty("No " + noun + "s.");
    filter.addModifyListener(event -> getDisplay().timerExec(TYPING_PAUSE_MILLIS, reload));
    table.addListener(SWT.SetData, event -> fill((TableItem) event.item, window.row(event.index)));
    table.addListener(SWT.KeyDown, this::keyPressed);
    table.addListener(SWT.Resize, event -> rowsInSight = 0);

    Forms.menu(table, this::menu);
    table.getMenu().addListener(SWT.Show, event -> this.columns.offerSorting(table.getMenu()));
    Theme.onChange(table, table::clearAll);
    setColumns(columns);
  }

  /** Replaces the columns, and forgets the rows and their order. */
  public void setColumns(List<Column<R>> newColumns) {
    table.removeAll();
    window.setRows(0);
    cache = new PageCache<>(new RowSource.Rows<>(0, 0, (offset, limit) -> List.of()));
    columns.set(newColumns);
  }

  /** Brings a column into sight, and returns its place among the widget's columns. */
  public int reveal(int column) {
    return columns.reveal(column);
  }

  /** The column of the cell that was clicked, counted among all columns. */
  public OptionalInt columnAt(Event click) {
    return columns.at(new Point(click.x, click.y));
  }

  /** Puts an icon in a column's header, or takes it away. */
  public void mark(int column, @Nullable Icon icon) {
    columns.mark(column, icon);
  }

  /** Shows these rows, keeping the filter, the order and the selection. */
  public void setRows(List<R> rows) {
    List<R> copy = List.copyOf(rows);
    source = RowSource.of(columns.all(), progress -> copy);
    reload();
  }

  /** Shows that it is loading, and then the rows of this source. */
  public void setSource(RowSource<R> newSource) {
    source = newSource;
    tally.setText("");
    state.showLoading("Reading " + noun + "s");
    reload();
  }

  /** What to say when there are no rows at all. */
  public void whenEmpty(String message, Choice... next) {
    showEmpty = () -> state.showEmpty(message, next);
  }

  /** How to know a selected row again after its values have changed. */
  public void identifyBy(Function<R, Object> key) {
    identity = key;
  }

  public void onSelect(Consumer<R> selected) {
    table.addListener(SWT.Selection, event -> selection().ifPresent(selected));
  }

  /** For a double click or Enter. */
  public void onOpen(Consumer<R> opened) {
    table.addListener(SWT.DefaultSelection, event -> selection().ifPresent(opened));
  }

  /** What the context menu offers for a row, above Copy. */
  public void offer(Function<R, List<Choice>> rowChoices) {
    choices = rowChoices;
  }

  public Optional<R> selection() {
    return cache.row(window.selection().nextSetBit(0));
  }

  /** The selected rows among those that have been read. */
  public List<R> selections() {
    return window.selection().stream().boxed().flatMap(index -> cache.row(index).stream()).toList();
  }

  /** Selects the first row until the user selects another. */
  public void selectFirst() {
    selectsFirst = true;
  }

  /** The parent for further controls, in a row to the right of the filter. */
  public Composite tools() {
    return tools;
  }

  /** Leaves out the filter and the count, for a table that is always short. */
  public void hideBar() {
    Forms.reveal(bar, false);
  }

  public StatePane state() {
    return state;
  }

  public Table table() {
    return table;
  }

  @Override
  public boolean setFocus() {
    return table.setFocus() || super.setFocus();
  }

  /** Reads the rows again. */
  public void reload() {
    if (isDisposed()) {
      return;
    }
    RowSource.View view = columns.view(filter.getText().strip());
    RowSource<R> current = source;
    int top = window.top();
    int sight = rowsInSight();
    UiJobs.latest(
        this,
        "Reading " + noun + "s",
        progress -> {
          var opened = new PageCache<>(current.open(view, progress));
          opened.keep(opened.read(opened.missing(top, sight)));
          return opened;
        },
        this::show,
        failure -> state.showFailure(failure, () -> setSource(source)));
  }

  private void show(PageCache<R> opened) {
    Optional<Object> selected = selection().map(identity);
    cache = opened;
    requested = List.of();
    RowSource.Rows<R> rows = opened.rows();
    window.setRows(rows.shown());
    refill();
    if (!selected.equals(selection().map(identity))) {
      window.select(0, 0);
      IntStream.range(0, Math.min(table.getItemCount(), PageCache.PAGE_ROWS))
          .filter(index -> selected.isPresent() && cache.row(index).map(identity).equals(selected))
          .findFirst()
          .ifPresent(row -> window.select(row, row + 1));
    }
    if (selectsFirst && window.selection().isEmpty() && cache.row(0).isPresent()) {
      window.select(0, 1);
      table.notifyListeners(SWT.Selection, new Event());
    }
    Forms.retext(
        tally,
        (rows.shown() == rows.total() ? "" : Formats.count(rows.shown()) + " of ")
            + Formats.count(rows.total(), noun));
    if (rows.shown() > 0) {
      state.showContent();
    } else if (filter.getText().isBlank()) {
      showEmpty.run();
    } else {
      state.showEmpty(
          "No " + noun + " matches the filter.",
          new Choice("Clear the filter", () -> filter.setText("")));
    }
  }

  /** Brings the items in sight up to date, and has the widget ask again for any other. */
  private void refill() {
    int items = table.getItemCount();
    int top = Math.min(table.getTopIndex(), items);
    int end = Math.min(top + rowsInSight(), items);
    table.clear(0, top - 1);
    table.clear(end, items - 1);
    for (int index = top; index < end; index++) {
      TableItem item = table.getItem(index);
      Optional<R> row = cache.row(window.row(index));
      if (row.isEmpty() || item.getData() == null) {
        table.clear(index);
      } else {
        // Reading an item that has been cleared meanwhile makes the widget ask for it first.
        item.getText();
        TableCells.fill(item, columns.shown(), row.get());
      }
    }
  }

  private void fill(TableItem item, int index) {
    TableCells.forget(item);
    cache
        .row(index)
        .ifPresentOrElse(
            row -> TableCells.fill(item, columns.shown(), row),
            () -> getDisplay().asyncExec(this::fetch));
  }

  private void fetch() {
    if (isDisposed()) {
      return;
    }
    PageCache<R> current = cache;
    List<Integer> missing = current.missing(window.top(), rowsInSight());
    if (!missing.isEmpty() && !missing.equals(requested)) {
      requested = missing;
      UiJobs.latest(
          table,
          "Reading " + noun + "s",
          progress -> current.read(missing),
          pages -> {
            current.keep(pages);
            requested = List.of();
            refill();
          },
          failure -> state.showFailure(failure, () -> setSource(source)));
    }
  }

  private int rowsInSight() {
    // GTK measures every column to answer.
    if (rowsInSight == 0) {
      rowsInSight = table.getSize().y / Math.max(1, table.getItemHeight()) + 2;
    }
    return rowsInSight;
  }

  private List<Choice> menu() {
    List<Choice> menu = new ArrayList<>(selection().map(choices).orElse(List.of()));
    menu.add(new Choice("Copy", this::copy));
    return menu;
  }

  private void keyPressed(Event event) {
    if (event.stateMask == SWT.MOD1) {
      switch (event.keyCode) {
        case 'c' -> copy();
        case 'a' -> window.select(0, cache.rows().shown());
        case 'f' -> filter.setFocus();
        default -> {
          return;
        }
      }
      event.doit = false;
    }
  }

  private void copy() {
    BitSet selected = window.selection();
    if (selected.cardinality() > MOST_COPIED) {
      MessageDialog.openInformation(
          getShell(), "Copy", "Select at most " + Formats.count(MOST_COPIED, noun) + " to copy.");
      return;
    }

    var copied = new PageCache<>(cache.rows());
    List<Column<R>> shown = columns.all();
    UiJobs.latest(
        table,
        "Copying " + noun + "s",
        progress -> {
          StringJoiner lines = new StringJoiner(System.lineSeparator());
          for (int index : selected.stream().toArray()) {
            progress.checkCancelled();
            copied.keep(copied.read(copied.missing(index, 1)));
            copied.row(index).ifPresent(row -> lines.add(TableCells.line(shown, row)));
          }
          return lines.toString();
        },
        text -> Forms.copyToClipboard(table, text),
        failure -> Failures.show(getShell(), "Copy", failure));
  }
}
