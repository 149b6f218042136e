package dev.sandpiper.cli;

import dev.sandpiper.engine.preview.Preview;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.model.Wording;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.schema.ObjectType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows before and after masking, as the command line shows them. */
final class PreviewReport {

  private PreviewReport() {}

  /** A few fields across, and each source row above its masked one. */
  static Table table(Preview.Rows rows, List<String> fields, int count) {
    List<Integer> columns =
        fields.stream()
            .map(name -> rows.object().fields().indexOf(rows.object().requireField(name)))
            .toList();
    var table = new Table(Stream.concat(Stream.of(""), fields.stream()).toList());
    BiConsumer<String, Row> add =
        (label, row) ->
            table.add(
                Stream.concat(Stream.of(label), columns.stream().map(column -> cell(row, column)))
                    .toList());
    for (int i = 0; i < Math.min(count, rows.source().size()); i++) {
      add.accept("source", rows.source().get(i));
      add.accept("masked", rows.masked().get(i));
    }
    return table;
  }

  /** Each row down the page, with the fields that have a value. */
  static String records(Preview.Rows rows, int count) {
    var text = new StringJoiner("\n");
    for (int i = 0; i < Math.min(count, rows.source().size()); i++) {
      Row source = rows.source().get(i);
      Row masked = rows.masked().get(i);
      var table = new Table(rows.object().name() + " " + (i + 1), "source", "masked");
      for (int column = 0; column < source.values().size(); column++) {
        if (source.values().get(column) != null || masked.values().get(column) != null) {
          boolean same = Objects.equals(source.values().get(column), masked.values().get(column));
          table.add(
              "  " + rows.object().fields().get(column).name(),
              cell(source, column),
              same ? "(kept)" : cell(masked, column));
        }
      }
      RowError error = masked.error();
      text.add(table + (error == null ? "" : "  This row fails: " + error.message() + "\n"));
    }
    return text.toString();
  }

  static String coverage(Preview.Rows rows) {
    var table = new Table(rows.object().name(), "is", "mask", "decided by", "personal");
    for (Decision decision : rows.decisions()) {
      table.add(
          "  " + decision.field().name(),
          Wording.of(decision.outcome()),
          decision.mask().type(),
          decision.rule(),
          Objects.requireNonNullElse(decision.personal(), ""));
    }
    return table.toString();
  }

  static Map<String, @Nullable Object> json(Preview.Rows rows, int count) {
    return Output.object(
        "name",
        rows.object().name(),
        "fields",
        rows.decisions().stream()
            .map(
                decision ->
                    Output.object(
                        "name",
                        decision.field().name(),
                        "outcome",
                        Wording.of(decision.outcome()),
                        "mask",
                        decision.mask().type(),
                        "rule",
                        decision.rule(),
                        "personal",
                        decision.personal()))
            .toList(),
        "rows",
        IntStream.range(0, Math.min(count, rows.source().size()))
            .mapToObj(
                i ->
                    Output.object(
                        "source", values(rows.object(), rows.source().get(i)),
                        "masked", values(rows.object(), rows.masked().get(i)),
                        "error", rows.masked().get(i).error()))
            .toList());
  }

  private static Map<String, @Nullable String> values(ObjectType object, Row row) {
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    IntStream.range(0, row.values().size())
        .forEach(i -> values.put(object.fields().get(i).name(), row.values().get(i)));
    return values;
  }

  private static String cell(Row row, int column) {
    return Table.clipped(Objects.requireNonNullElse(row.values().get(column), ""));
  }
}
