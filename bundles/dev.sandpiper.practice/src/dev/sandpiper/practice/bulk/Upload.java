package dev.sandpiper.practice.bulk;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.FieldModifier;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.practice.Unverified;
import dev.sandpiper.practice.save.Submitted;
import dev.sandpiper.practice.store.Spool;
import dev.sandpiper.practice.wire.Json;
import dev.sandpiper.practice.wire.JsonRecords;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Streams the rows of a batch's data. */
final class Upload {
  private static final int LONGEST_FIELD = 131_072;

  /**
   * @param cells the row as it was uploaded, if that was as CSV
   */
  record Line(Submitted row, List<String> cells) {}

  private final JobSpec spec;
  private final Spool data;
  private final ServerSettings settings;

  Upload(JobSpec spec, Spool data, ServerSettings settings) {
    this.spec = spec;
    this.data = data;
    this.settings = settings;
  }

  /** Empty for JSON. */
  List<String> header() {
    return spec.json()
        ? List.of()
        : readCsv(
            new BitSet(), records -> records.hasNext() ? records.next().getFields() : List.of());
  }

  void forEach(Consumer<Line> action) {
    if (spec.json()) {
      readJson(action);
      return;
    }
    BitSet quoted = new BitSet();
    readCsv(
        quoted,
        records -> {
          List<String> header = records.hasNext() ? records.next().getFields() : List.of();
          records.forEachRemaining(
              record -> action.accept(line(header, record.getFields(), quoted)));
          return true;
        });
  }

  /** Version 2.0 does not guess the line ending. */
  void checkLineEnding() {
    for (byte[] start : data.range(0, 1)) {
      String text = new String(start, StandardCharsets.ISO_8859_1);
      int end = text.indexOf('\n');
      if (end > 0 && text.charAt(end - 1) == '\r' == spec.dialect().lineEnding().equals("LF")) {
        throw BulkError.CLIENT_INPUT_ERROR.of(
            "LineEnding is invalid on user data. Current LineEnding setting is "
                + spec.dialect().lineEnding());
      }
    }
  }

  private Line line(List<String> header, List<String> cells, BitSet quoted) {
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(header.size(), cells.size()); i++) {
      String cell = cells.get(i);
      boolean clears =
          cell.equals(CsvDialect.NULL)
              && !(quoted.get(i) && settings.switched(Unverified.QUOTED_NA));
      if (!cell.isEmpty()) {
        values.put(header.get(i), clears ? null : cell);
      }
    }
    Submitted row = limited(new Submitted(spec.object(), values));
    return new Line(
        cells.size() == header.size()
            ? row
            : row.refused(
                "INVALID_FIELD",
                "The row has " + cells.size() + " columns, but the header has " + header.size()),
        cells);
  }

  private static Submitted limited(Submitted row) {
    for (String value : row.values().values()) {
      if (value != null && value.length() > LONGEST_FIELD) {
        return row.refused(
            "STRING_TOO_LONG", "A field has more than " + LONGEST_FIELD + " characters");
      }
    }
    return row;
  }

  private <T> T readCsv(BitSet quoted, Function<Iterator<CsvRecord>, T> reader) {
    FieldModifier noteQuotes =
        new FieldModifier() {
          @Override
          public String modify(long line, int column, boolean wasQuoted, String cell) {
            quoted.set(column, wasQuoted);
            return cell;
          }
        };
    try (CsvReader<CsvRecord> csv =
        CsvReader.builder()
            .fieldSeparator(spec.dialect().separator())
            .allowUnclosedQuote(false)
            .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
            .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
            .build(
                CsvRecordHandler.of(handler -> handler.fieldModifier(noteQuotes)),
                data.open(),
                StandardCharsets.UTF_8)) {
      return reader.apply(csv.iterator());
    } catch (CsvParseException | IOException e) {
      throw BulkError.CLIENT_INPUT_ERROR.of("Failed to parse CSV. " + e.getMessage());
    }
  }

  private void readJson(Consumer<Line> action) {
    try (JsonParser parser = Json.MAPPER.createParser(data.open())) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        throw BulkError.INVALID_BATCH.of("The records must be a JSON array");
      }
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        action.accept(
            new Line(limited(JsonRecords.read(spec.object(), parser, settings)), List.of()));
      }
    } catch (JsonProcessingException e) {
      throw BulkError.INVALID_BATCH.of("Failed to parse JSON. " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
