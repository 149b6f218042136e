package dev.sandpiper.files.csv;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.sandpiper.files.table.DataFile;
import dev.sandpiper.files.table.Table;
import dev.sandpiper.files.table.TableRow;
import dev.sandpiper.files.table.TextFile;
import dev.sandpiper.model.RefusedException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Parses a file into records of any width, empty lines included.
 *
 * @param spaced whether spaces around separators are layout, and not data
 */
record CsvRecords(TextFile text, char separator, boolean spaced) {
  private static final int MOST_COLUMNS = 20_000;

  /** The quoting is broken, at least with this separator. */
  static final class Malformed extends RefusedException {
    private static final long serialVersionUID = 1L;

    Malformed(RefusedException refusal) {
      super(String.valueOf(refusal.getMessage()));
    }
  }

  void read(long limit, Consumer<TableRow> records) {
    Cells cells = new Cells(spaced);
    try (BufferedReader in = text.open();
        CsvReader<TableRow> reader =
            CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(spaced)
                .skipEmptyLines(false)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .maxBufferSize(Table.LONGEST_CELL)
                .build(cells, in)) {
      Iterator<TableRow> rows = reader.iterator();
      for (long count = 0; count < limit && hasNext(rows, cells); count++) {
        records.accept(rows.next());
      }
    } catch (CharacterCodingException e) {
      throw text.undecodable();
    } catch (IOException e) {
      throw DataFile.unreadable(text.file().path(), e);
    }
  }

  private boolean hasNext(Iterator<TableRow> rows, Cells cells) throws IOException {
    try {
      return rows.hasNext();
    } catch (UncheckedIOException e) {
      throw Objects.requireNonNull(e.getCause());
    } catch (CsvParseException e) {
      // The parser's own message may quote the cell, so it is not kept as the cause.
      throw new Malformed(text.file().refusal(cells.line, cause(e, cells.row.size())));
    }
  }

  private static String cause(CsvParseException e, int cellsRead) {
    if (cellsRead == MOST_COLUMNS) {
      return "the row has more than " + MOST_COLUMNS + " cells. Check that this is a CSV file.";
    }
    return (e.getMessage() + e.getCause()).contains("maximum buffer size")
        ? "the cell in column "
            + (cellsRead + 1)
            + " is longer than the limit of 40,000,000 characters. Shorten it, or close its quote."
        : "the quote that opens column "
            + (cellsRead + 1)
            + " is not closed where the cell ends. Close it, and double each quote inside the cell.";
  }

  private static final class Cells extends AbstractBaseCsvCallbackHandler<TableRow> {
    private final boolean spaced;
    private List<@Nullable String> row = new ArrayList<>();
    private long line = 1;

    Cells(boolean spaced) {
      this.spaced = spaced;
    }

    @Override
    protected void handleBegin(long startingLine) {
      line = startingLine;
      row = new ArrayList<>(row.size());
    }

    @Override
    protected void handleField(int index, char[] buffer, int offset, int length, boolean quoted) {
      if (index == MOST_COLUMNS) {
        throw new CsvParseException("Too many cells");
      }
      String written = length == 0 ? "" : new String(buffer, offset, length);
      String cell = spaced && !quoted ? written.strip() : written;
      row.add(cell.isEmpty() && !quoted ? null : cell);
    }

    @Override
    protected void handleEmpty() {
      row.add(null);
    }

    @Override
    protected TableRow buildRecord() {
      return new TableRow(line, row);
    }
  }
}
