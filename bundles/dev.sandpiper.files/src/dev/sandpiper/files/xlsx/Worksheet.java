package dev.sandpiper.files.xlsx;

import dev.sandpiper.files.source.Headers;
import dev.sandpiper.files.table.Body;
import dev.sandpiper.files.table.DerivedTable;
import dev.sandpiper.files.table.Layout;
import dev.sandpiper.files.table.Spelling;
import dev.sandpiper.files.table.Table;
import dev.sandpiper.files.table.TableRow;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** A worksheet, whose title rows and footer are found as those of a CSV file are. */
final class Worksheet {
  private final Workbook book;
  private final int index;
  private final String title;
  private final List<TableRow> sample = new ArrayList<>();

  private Worksheet(Workbook book, int index, String title) {
    this.book = book;
    this.index = index;
    this.title = title;
  }

  /** Empty if no cell holds anything. */
  static Optional<Worksheet> of(Workbook book, int index, String title) {
    Worksheet sheet = new Worksheet(book, index, title);
    book.read(
        index,
        (row, texts) -> {
          TableRow read = sheet.read(row, texts, List.of());
          if (read.filled(1) > 0) {
            sheet.sample.add(read);
          }
          return sheet.sample.size() < Layout.SAMPLE;
        });
    return sheet.sample.isEmpty() ? Optional.empty() : Optional.of(sheet);
  }

  String title() {
    return title;
  }

  private String name() {
    return book.file().name() + ", sheet " + title;
  }

  boolean hasOneColumn() {
    return sample.stream().allMatch(row -> row.filled() == 1);
  }

  Layout layout(Headers headers) {
    int width = sample.stream().mapToInt(row -> row.cells().size()).max().orElseThrow();
    return Layout.of(sample.stream().map(row -> padded(row, width)).toList(), headers::recognises);
  }

  Table table(Headers headers) {
    Layout layout = layout(headers);
    if (layout.recognised() == 0) {
      refuseUnsplitLines(headers);
    }
    layout.checkHeader(name());
    List<String> header = layout.header().texts();
    List<FieldType> types =
        header.stream()
            .map(name -> headers.field(name).map(Field::type).orElse(FieldType.STRING))
            .toList();
    return new DerivedTable(
        name(),
        book.file().digest(),
        Spelling.SPREADSHEET,
        header,
        rows -> scan(layout, types, rows));
  }

  /** Excel puts each line of a CSV file into one cell if its separator is not the locale's. */
  private void refuseUnsplitLines(Headers headers) {
    TableRow first = sample.get(0);
    if (Stream.of(first.text(0).split("[,;\t|]")).filter(headers::recognises).count() > 1) {
      throw Table.refusal(
          name(),
          first.line(),
          "one cell holds several column names. Split them with Excel's Text to Columns, or read the CSV file itself.");
    }
  }

  private List<Finding> scan(Layout layout, List<FieldType> types, Consumer<TableRow> rows) {
    Body body = new Body(name(), layout, rows);
    long[] next = {1};
    book.read(
        index,
        (row, texts) -> {
          if (row.getRowNum() > next[0]) {
            // Empty rows are not stored, yet they set a footer apart.
            body.accept(new TableRow(next[0], List.of()));
          }
          next[0] = row.getRowNum() + 1L;
          body.accept(padded(read(row, texts, types), types.size()));
          return true;
        });
    return body.finish();
  }

  private TableRow read(Row row, CellTexts texts, List<FieldType> types) {
    List<@Nullable String> cells = new ArrayList<>();
    for (int i = 0; i < row.getCellCount(); i++) {
      Cell cell = row.getCell(i);
      if (cell != null && cell.getType() == CellType.FORMULA && cell.getValue() == null) {
        throw Table.refusal(
            name(),
            row.getRowNum(),
            "the formula in column "
                + (i + 1)
                + " was never calculated. Open the workbook in Excel and save it.");
      }
      String text =
          cell == null ? "" : texts.of(cell, i < types.size() ? types.get(i) : FieldType.STRING);
      if (!text.isEmpty()) {
        cells.addAll(Collections.nCopies(i - cells.size(), null));
        cells.add(text);
      }
    }
    return new TableRow(row.getRowNum(), cells);
  }

  private static TableRow padded(TableRow row, int width) {
    List<@Nullable String> cells = new ArrayList<>(row.cells());
    cells.addAll(Collections.nCopies(Math.max(0, width - cells.size()), null));
    return new TableRow(row.line(), cells);
  }
}
