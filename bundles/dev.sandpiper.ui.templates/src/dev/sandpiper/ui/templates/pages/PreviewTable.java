package dev.sandpiper.ui.templates.pages;

import dev.sandpiper.engine.preview.Preview;
import dev.sandpiper.engine.template.FieldCoverage;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.RowSource;
import dev.sandpiper.ui.widgets.StatePane;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.jspecify.annotations.Nullable;

/** Source rows and masked rows in pairs, which scroll, sort and filter as one. */
final class PreviewTable {
  private static final int LEAST_WIDTH = 8;
  private static final int MOST_WIDTH = 28;
  private static final int ROWS_MEASURED = 15;

  /** One of the two lines of a row. */
  private record Line(int index, boolean masked, Preview.Rows rows) {
    @Nullable String value(int field) {
      return (masked ? rows.masked() : rows.source()).get(index).values().get(field);
    }

    @Nullable String original(int field) {
      return rows.source().get(index).values().get(field);
    }

    @Nullable RowError error() {
      return masked ? rows.masked().get(index).error() : null;
    }

    Line twin() {
      return new Line(index, !masked, rows);
    }
  }

  private final DataTable<Line> table;
  private volatile Preview.@Nullable Rows rows;
  private List<Integer> order = List.of();
  private List<String> layout = List.of();

  /** How many columns stand before the fields. */
  private int lead;

  PreviewTable(Composite parent, Consumer<String> fieldClicked) {
    table = new DataTable<>(parent, "line", List.of());
    table.identifyBy(line -> List.of(line.index(), line.masked()));
    table.whenEmpty("This object has no rows.");
    table.table().addListener(SWT.MouseDown, event -> fieldAt(event).ifPresent(fieldClicked));
  }

  Composite tools() {
    return table.tools();
  }

  StatePane state() {
    return table.state();
  }

  boolean shows(String object) {
    Preview.Rows current = rows;
    return current != null && current.object().named(object);
  }

  /** In the order of the columns. */
  List<String> fieldNames() {
    List<Field> fields = Objects.requireNonNull(rows).object().fields();
    return order.stream().map(index -> fields.get(index).name()).toList();
  }

  void reveal(String field) {
    table.reveal(lead + fieldNames().indexOf(field));
  }

  /** Keeps the columns and the scroll position while only the masks change. */
  void show(Preview.Rows newRows) {
    rows = newRows;
    order =
        IntStream.range(0, newRows.object().fields().size())
            .boxed()
            .sorted(byInterest(newRows))
            .toList();
    List<Column<Line>> columns = new ArrayList<>();
    columns.add(
        Column.<Line>text(
                "Row", 10, line -> (line.index() + 1) + (line.masked() ? "  Masked" : "  Source"))
            .inked(line -> line.masked() ? Tone.ACCENT : Tone.MUTED)
            .orderedBy(Comparator.comparingInt(Line::index)));
    if (newRows.masked().stream().anyMatch(row -> row.error() != null)) {
      columns.add(
          Column.<Line>text(
                  "Not written",
                  40,
                  line -> Optional.ofNullable(line.error()).map(RowError::message).orElse(""))
              .inked(line -> Tone.DANGER));
    }
    order.forEach(field -> columns.add(column(newRows, field)));
    List<String> newLayout =
        Stream.concat(Stream.of(newRows.object().name()), columns.stream().map(Column::title))
            .toList();
    if (newLayout.equals(layout)) {
      table.reload();
    } else {
      layout = newLayout;
      table.setColumns(columns);
      table.setSource((view, progress) -> pairs(columns, view));
    }
    lead = columns.size() - order.size();
    for (int i = 0; i < order.size(); i++) {
      boolean flagged = coverage(newRows, order.get(i)).exposesText();
      table.mark(lead + i, flagged ? Icon.WARNING : null);
    }
  }

  private RowSource.Rows<Line> pairs(List<Column<Line>> columns, RowSource.View view) {
    Preview.Rows current = Objects.requireNonNull(rows);
    List<Line> all =
        IntStream.range(0, 2 * current.source().size())
            .mapToObj(i -> new Line(i / 2, i % 2 == 1, current))
            .toList();
    RowSource.Rows<Line> matching =
        RowSource.of(columns, progress -> all).open(view, Progress.NONE);
    List<Line> lines =
        matching.pager().read(0, matching.shown()).stream()
            .map(Line::index)
            .distinct()
            .map(index -> new Line(index, false, current))
            .flatMap(source -> Stream.of(source, source.twin()))
            .toList();
    return new RowSource.Rows<>(
        lines.size(),
        all.size(),
        (offset, limit) -> lines.stream().skip(offset).limit(limit).toList());
  }

  private static Column<Line> column(Preview.Rows rows, int field) {
    String name = rows.object().fields().get(field).name();
    int longest =
        Stream.of(rows.source(), rows.masked())
            .flatMap(side -> side.stream().limit(ROWS_MEASURED))
            .mapToInt(row -> Objects.toString(row.values().get(field), "").length())
            .max()
            .orElse(0);
    int width = Math.max(Math.max(LEAST_WIDTH, name.length() + 2), Math.min(MOST_WIDTH, longest));
    return Column.<Line>text(name, width, line -> line.error() == null ? line.value(field) : "")
        .inked(line -> line.masked() ? null : Tone.MUTED)
        .shaded(line -> shade(line, field))
        .orderedBy(
            Comparator.comparing(
                line -> Objects.toString(line.original(field), ""), String.CASE_INSENSITIVE_ORDER));
  }

  private static @Nullable Tone shade(Line line, int field) {
    if (!line.masked()) {
      return null;
    }
    if (line.error() != null) {
      return Tone.DANGER_WASH;
    }
    if (line.value(field) != null && coverage(line.rows(), field).exposesText()) {
      return Tone.WARNING_WASH;
    }
    return Objects.equals(line.value(field), line.original(field)) ? null : Tone.ACCENT_WASH;
  }

  /** Personal fields, then text, then the rest, with blank ones last. No mask changes it. */
  private static Comparator<Integer> byInterest(Preview.Rows rows) {
    return Comparator.<Integer, Boolean>comparing(
            field -> rows.source().stream().allMatch(row -> row.values().get(field) == null))
        .thenComparing(field -> coverage(rows, field).personal().isEmpty())
        .thenComparing(field -> !rows.object().fields().get(field).type().isFreeText())
        .thenComparing(field -> rows.object().fields().get(field).type().isId());
  }

  private static FieldCoverage coverage(Preview.Rows rows, int field) {
    Decision decision = rows.decisions().get(field);
    return new FieldCoverage(decision.object(), decision.field(), decision);
  }

  private Optional<String> fieldAt(Event click) {
    return table.columnAt(click).stream()
        .filter(column -> column >= lead)
        .mapToObj(column -> fieldNames().get(column - lead))
        .findFirst();
  }
}
