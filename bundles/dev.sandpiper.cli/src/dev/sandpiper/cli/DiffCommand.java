package dev.sandpiper.cli;

import dev.sandpiper.engine.diff.Change;
import dev.sandpiper.engine.diff.Diff;
import dev.sandpiper.engine.diff.DiffFilter;
import dev.sandpiper.engine.diff.DiffRequest;
import dev.sandpiper.engine.diff.FieldChange;
import dev.sandpiper.engine.diff.ObjectChanges;
import dev.sandpiper.engine.diff.RowChange;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.FileSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "diff",
    description = "Compare a snapshot with an org or another snapshot. Writes to neither.")
final class DiffCommand implements Action {
  private static final int BAR = 24;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "SNAPSHOT",
      description = "The earlier side: a snapshot, or a Data Export's path.")
  private String from = "";

  @Option(
      names = "--to",
      required = true,
      paramLabel = "ORG",
      description = "The later side: an environment, a snapshot, or a Data Export's path.")
  private String to = "";

  @Option(
      names = "--object",
      paramLabel = "OBJECT",
      split = ",",
      description = "Only these objects.")
  private List<String> objects = new ArrayList<>();

  @Option(
      names = "--change",
      paramLabel = "KIND",
      split = ",",
      description = "Only deleted, merged, restored, changed, added or unseen rows.")
  private Set<Change> changes = new HashSet<>();

  @Option(
      names = "--find",
      paramLabel = "TEXT",
      description = "Only rows whose name or Id holds this text.")
  private String find = "";

  @Option(
      names = "--rows",
      paramLabel = "N",
      description = "List so many rows, with old and new values. Default: 20.")
  private int rows = 20;

  @Option(names = "--out", paramLabel = "FILE", description = "Write all of them as CSV.")
  private @Nullable Path out;

  @Option(
      names = "--other-org",
      description = "Compare with a production org other than the snapshot's own.")
  private boolean otherOrg;

  @Mixin private DiffOptions options = new DiffOptions();

  @Override
  public int perform(Call call) {
    if (rows < 0) {
      throw new RefusedException("--rows takes a number from 0.");
    }
    DiffFilter filter = options.filter().ofChanges(changes).holding(find);
    var request =
        new DiffRequest(
            from,
            to,
            objects.stream().map(String::strip).toList(),
            otherOrg,
            FileSettings.DEFAULT,
            call.folder());
    try (Diff diff = call.sandpiper().diffs().compare(request, call.terminal())) {
      List<ObjectChanges> summary = diff.summary(filter);
      List<RowChange> first = diff.page(filter, 0, rows);
      if (out != null) {
        diff.export(filter, out);
      }
      long total = summary.stream().mapToLong(ObjectChanges::differing).sum();
      return call.output()
          .print(
              Output.object(
                  "from",
                  from,
                  "to",
                  to,
                  "differences",
                  total,
                  "objects",
                  summary.stream().map(DiffCommand::json).toList(),
                  "rows",
                  first.stream().map(row -> json(row, diff.fields(row, filter))).toList(),
                  "notes",
                  diff.findings().stream().filter(Finding::onlyNote).map(Findings::json).toList()),
              (total == 0 ? "" : chart(summary) + "\n")
                  + (first.isEmpty() ? "" : rows(diff, filter, first) + "\n")
                  + diff.findings().stream()
                      .map(finding -> "Note: " + finding.message() + "\n")
                      .collect(Collectors.joining())
                  + String.format(
                      Locale.ROOT,
                      "Rows that differ: %,d. The same: %,d.",
                      total,
                      summary.stream().mapToLong(ObjectChanges::same).sum())
                  + (total > first.size() && out == null ? " --out FILE lists them all." : ""));
    }
  }

  private static Map<String, @Nullable Object> json(ObjectChanges object) {
    Map<String, @Nullable Object> json =
        Output.object("name", object.object(), "same", object.same());
    Stream.of(Change.values()).forEach(change -> json.put(change.word(), object.of(change)));
    return json;
  }

  private static Map<String, @Nullable Object> json(RowChange row, List<FieldChange> fields) {
    return Output.object(
        "object",
        row.object(),
        "id",
        row.id(),
        "name",
        row.name(),
        "change",
        row.change().word(),
        "by",
        row.by(),
        "time",
        Objects.toString(row.time(), null),
        "inRecycleBin",
        row.inRecycleBin(),
        "mergedInto",
        row.mergedInto(),
        "restoredAs",
        row.restoredAs(),
        "fields",
        fields.stream()
            .map(
                field ->
                    Output.object("name", field.field(), "old", field.old(), "new", field.now()))
            .toList());
  }

  private static Table chart(List<ObjectChanges> summary) {
    List<Change> shown =
        Stream.of(Change.values())
            .filter(
                change ->
                    Set.of(Change.DELETED, Change.CHANGED, Change.ADDED).contains(change)
                        || summary.stream().anyMatch(object -> object.of(change) > 0))
            .toList();
    long most = summary.stream().mapToLong(ObjectChanges::differing).max().orElse(1);
    var table =
        new Table(
            Stream.of(Stream.of("object"), shown.stream().map(Change::word), Stream.of("same", ""))
                .flatMap(words -> words)
                .toList());
    for (ObjectChanges object : summary) {
      if (object.differing() > 0) {
        List<Object> cells = new ArrayList<>(List.of(object.object()));
        shown.forEach(change -> cells.add(object.of(change)));
        cells.add(object.same());
        cells.add(
            shown.stream()
                .map(
                    change ->
                        mark(change)
                            .repeat((int) Math.ceil((double) BAR * object.of(change) / most)))
                .collect(Collectors.joining()));
        table.add(cells);
      }
    }
    return table;
  }

  private static String mark(Change change) {
    return switch (change) {
      case DELETED, MERGED -> "-";
      case RESTORED -> "=";
      case CHANGED -> "~";
      case ADDED -> "+";
      case UNSEEN -> "?";
    };
  }

  private static Table rows(Diff diff, DiffFilter filter, List<RowChange> rows) {
    var table = new Table("object", "id", "name", "by", "when", "change");
    for (RowChange row : rows) {
      List<String> lines =
          row.change() == Change.CHANGED
              ? diff.fields(row, filter).stream()
                  .map(
                      field ->
                          field.field() + ": " + quoted(field.old()) + " → " + quoted(field.now()))
                  .toList()
              : List.of(row.words());
      table.add(
          row.object(),
          row.id(),
          Table.clipped(row.name()),
          row.by(),
          row.time() == null ? "" : RunsCommand.TIME.format(row.time()),
          lines.get(0));
      lines.stream().skip(1).forEach(line -> table.add("", "", "", "", "", line));
    }
    return table;
  }

  private static String quoted(@Nullable String value) {
    return value == null ? "(blank)" : Table.clipped(value);
  }
}
