package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.diff.Change;
import dev.sandpiper.engine.diff.Diff;
import dev.sandpiper.engine.diff.DiffFilter;
import dev.sandpiper.engine.diff.DiffRequest;
import dev.sandpiper.engine.diff.FieldChange;
import dev.sandpiper.engine.diff.ObjectChanges;
import dev.sandpiper.engine.diff.RowChange;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.ChartCanvas;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.Pages;
import dev.sandpiper.ui.widgets.RowSource;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.catalogue.Entry;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** Shows a finished diff. */
final class DiffPane {
  /**
   * A diff, with what its filters can be set to.
   *
   * @param org the later side, if it is one and so can be restored to
   */
  record Compared(
      DiffRequest request,
      Entry from,
      Diff diff,
      List<ObjectChanges> summary,
      List<String> fields,
      List<String> users,
      Optional<Environment> org) {}

  private static final List<Diff.Order> ORDERS =
      List.of(
          Diff.Order.OBJECT, Diff.Order.NAME, Diff.Order.CHANGE, Diff.Order.USER, Diff.Order.TIME);

  private final Compared compared;
  private final Diff diff;
  private final Editors editors;
  private final Label gist;
  private final Banner trouble;
  private final DiffFilterBar filters;
  private final ChartCanvas chart;
  private final DataTable<RowChange> rows;
  private final DataTable<FieldChange> values;
  private final Ticks ticks = new Ticks();
  private @Nullable DiffFilter filter;
  private volatile DiffFilter inSight = DiffFilter.ALL;

  DiffPane(Composite parent, Compared compared, Editors editors) {
    this.compared = compared;
    this.editors = editors;
    diff = compared.diff();
    DiffRequest request = compared.request();
    Composite bar = SnapshotEditor.header(parent, 4);
    Forms.title(bar, request.from() + " → " + request.to());
    gist = Forms.hint(bar, "");
    Forms.button(
        bar,
        "Compare Again",
        Icon.REFRESH,
        () -> parent.getDisplay().asyncExec(() -> DiffEditor.open(editors, request)));
    Forms.button(bar, "Export as CSV...", this::export);
    if (!diff.findings().isEmpty()) {
      new Banner(parent)
          .show(
              Tone.INFO,
              diff.findings().stream()
                      .limit(3)
                      .map(Finding::message)
                      .collect(Collectors.joining("\n"))
                  + (diff.findings().size() > 3
                      ? "\n" + Formats.count(diff.findings().size() - 3, "more note") + "."
                      : ""));
    }
    List<ObjectChanges> differing = differing(compared.summary());
    filters =
        new DiffFilterBar(
            parent,
            differing.stream().map(ObjectChanges::object).toList(),
            compared.fields(),
            compared.users(),
            this::refilter);
    trouble = new Banner(parent);
    var pages = new Pages(parent);
    SashForm sash = Forms.sash(pages.add("Rows"));
    chart = Forms.fill(new ChartCanvas(pages.add("By Object"), "Rows that differ, by object"));
    Column<RowChange> object = Column.text("Object", 14, RowChange::object);
    rows =
        new DataTable<>(
            sash,
            "row",
            List.of(
                compared.org().isPresent() ? ticks.decorate(object) : object,
                Column.text("Record", 18, row -> row.name().isEmpty() ? row.id() : row.name()),
                Column.<RowChange>text(
                        "Change",
                        13,
                        row -> Formats.words(row.change()) + (row.inRecycleBin() ? ", in bin" : ""))
                    .inked(row -> DiffChart.tone(row.change())),
                Column.text("By", 11, RowChange::by),
                Column.text(
                    "When",
                    14,
                    row -> Optional.ofNullable(row.time()).map(Formats::moment).orElse(""))));
    values =
        new DataTable<>(
            sash,
            "field",
            List.of(
                Column.text("Field", 10, FieldChange::field),
                Column.text("Old", 13, FieldChange::old).shaded(cell -> Tone.DANGER_WASH),
                Column.text("New", 13, FieldChange::now).shaded(cell -> Tone.GOOD_WASH)));
    sash.setWeights(64, 36);
    rows.whenEmpty(differing.isEmpty() ? "Nothing differs." : "No difference meets the filters.");
    rows.selectFirst();
    rows.onSelect(this::showValues);
    rows.onOpen(this::openRecord);
    compared
        .org()
        .ifPresent(
            org ->
                new TickBar(
                    rows,
                    ticks,
                    most -> diff.page(inSight, Diff.Order.NUMBER, false, 0, most),
                    () ->
                        RestoreDialog.forTarget(
                                parent.getShell(),
                                ticks.request(request, inSight),
                                compared.from(),
                                org)
                            .ifPresent(restore -> RestoreEditor.open(editors, restore))));

    refilter();
  }

  private void refilter() {
    DiffFilter next;
    try {
      next = filters.filter();
      trouble.hide();
    } catch (RefusedException e) {
      trouble.showFailure(e);
      return;
    }
    if (next.equals(filter)) {
      return;
    }
    filter = next;
    values.state().showEmpty("Select a row to see its values.");
    rows.setSource(
        (view, progress) -> {
          DiffFilter narrowed = next.holding(view.filter());
          inSight = narrowed;
          Diff.Order order =
              view.sortColumn() < 0 ? Diff.Order.NUMBER : ORDERS.get(view.sortColumn());
          return new RowSource.Rows<>(
              (int) diff.count(narrowed),
              diff.count(next),
              (offset, limit) -> diff.page(narrowed, order, view.descending(), offset, limit));
        });
    UiJobs.latest(
        gist,
        "Counting differences",
        progress -> diff.summary(next),
        this::showSummary,
        trouble::showFailure);
  }

  private void showSummary(List<ObjectChanges> summary) {
    Stream<String> counts =
        Stream.of(Change.values())
            .flatMap(
                change -> {
                  long count = summary.stream().mapToLong(object -> object.of(change)).sum();
                  return count == 0
                      ? Stream.empty()
                      : Stream.of(Formats.count(count) + " " + change.word());
                });
    gist.setText(
        Stream.concat(
                counts,
                Stream.of(
                    Formats.count(summary.stream().mapToLong(ObjectChanges::same).sum())
                        + " the same"))
            .collect(Collectors.joining(" · ")));
    gist.requestLayout();
    chart.show(() -> DiffChart.of(differing(summary)));
  }

  private void showValues(RowChange row) {
    UiJobs.latest(
        values.table(),
        "Reading values",
        progress -> diff.fields(row, DiffFilter.ALL),
        cells -> {
          Choice[] next =
              row.change() == Change.ADDED
                  ? new Choice[0]
                  : new Choice[] {
                    new Choice("See it in " + compared.from().name(), () -> openRecord(row))
                  };
          values.whenEmpty(row.id() + ": " + row.words() + ".", next);
          values.setRows(cells);
        },
        trouble::showFailure);
  }

  private void openRecord(RowChange row) {
    if (row.change() != Change.ADDED) {
      RecordEditor.open(editors, compared.from(), row.id(), row.name());
    }
  }

  private void export() {
    DiffFilter chosen = Objects.requireNonNull(filter);
    SnapshotActions.saveCsv(gist, "differences", (file, progress) -> diff.export(chosen, file));
  }

  private static List<ObjectChanges> differing(List<ObjectChanges> summary) {
    return summary.stream()
        .filter(object -> object.differing() > 0)
        .sorted(Comparator.comparing(ObjectChanges::differing).reversed())
        .toList();
  }
}
