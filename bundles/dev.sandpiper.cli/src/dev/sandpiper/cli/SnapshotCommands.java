package dev.sandpiper.cli;

import dev.sandpiper.engine.select.Footprint;
import dev.sandpiper.engine.snapshot.Snapshot;
import dev.sandpiper.engine.snapshot.Snapshots;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.template.FileSettings;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.catalogue.Provenance;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "snapshots",
    aliases = "snapshot",
    description = "List snapshots and archive sets, or look into one, offline.",
    subcommands = {
      SnapshotCommands.Add.class,
      SnapshotCommands.Verify.class,
      SnapshotCommands.Remove.class,
      BrowseCommands.Show.class,
      BrowseCommands.Search.class,
      BrowseCommands.Ask.class,
      BrowseCommands.Export.class,
      BrowseCommands.Past.class
    })
final class SnapshotCommands implements Action {
  @Override
  public int perform(Call call) {
    List<Entry> entries = call.sandpiper().snapshots().catalogue().all();
    var table = new Table("name", "kind", "of", "taken", "rows", "size");
    entries.forEach(
        entry ->
            table.add(
                entry.name(),
                entry.kind().words(),
                entry.provenance().describe(),
                RunsCommand.TIME.format(entry.provenance().taken()),
                entry.totalRows(),
                entry.whole() ? Footprint.spell(entry.bytes()) : "unfinished"));
    return call.output()
        .print(
            Output.object("snapshots", entries.stream().map(SnapshotCommands::json).toList()),
            entries.isEmpty()
                ? "No snapshots yet. Take one with `sandpiper backup ORG`."
                : table.toString());
  }

  private static Map<String, @Nullable Object> json(Entry entry) {
    Provenance from = entry.provenance();
    return Output.object(
        "name",
        entry.name(),
        "kind",
        entry.kind().words(),
        "definition",
        from.definition(),
        "source",
        from.source(),
        "orgId",
        from.origin().orgId(),
        "production",
        from.origin().production(),
        "taken",
        from.taken().toString(),
        "encoding",
        from.exportEncoding(),
        "whole",
        entry.whole(),
        "sha256",
        entry.checksum(),
        "bytes",
        entry.bytes(),
        "rows",
        entry.rows());
  }

  /** Prints what a dataset holds, and returns the exit code that its findings call for. */
  static int describe(Call call, Entry entry) {
    try (Snapshot snapshot = call.sandpiper().snapshots().look(entry)) {
      List<Finding> findings = snapshot.findings();
      var table = new Table("object", "rows", "");
      entry
          .rows()
          .forEach(
              (object, rows) ->
                  table.add(
                      object, rows, entry.provenance().holdsAllOf(object) ? "" : "not all rows"));
      return call.output()
          .print(
              json(entry),
              "The "
                  + entry.title()
                  + ": "
                  + entry.provenance().describe()
                  + ", "
                  + entry.provenance().origin().orgId()
                  + ", "
                  + RunsCommand.TIME.format(entry.provenance().taken())
                  + "\n\n"
                  + table
                  + "\n"
                  + Findings.lines(findings),
              findings);
    }
  }

  @Command(
      name = "add",
      description = "Keep a Data Export as a snapshot. Its files are left as they are.")
  static final class Add implements Action {
    @Parameters(paramLabel = "PATH", description = "One of its parts, or their folder.")
    private Path path = Path.of("");

    @Option(
        names = "--name",
        required = true,
        paramLabel = "SNAPSHOT",
        description = "What to call it.")
    private String name = "";

    @Option(
        names = "--encoding",
        paramLabel = "CHARSET",
        description = "The one that was chosen for the export. Default: detected.")
    private @Nullable Charset encoding;

    @Override
    public int perform(Call call) {
      FileSettings plain = FileSettings.DEFAULT;
      return describe(
          call,
          call.sandpiper()
              .snapshots()
              .addExport(
                  path,
                  name,
                  new FileSettings(encoding, plain.dates(), plain.decimal(), plain.zone()),
                  call.terminal()));
    }
  }

  @Command(name = "verify", description = "Check snapshots against their checksums.")
  static final class Verify implements Action {
    @Parameters(paramLabel = "SNAPSHOT", arity = "0..*", description = "Default: all.")
    private List<String> names = new ArrayList<>();

    @Override
    public int perform(Call call) {
      Snapshots snapshots = call.sandpiper().snapshots();
      List<Entry> entries =
          names.isEmpty()
              ? snapshots.catalogue().all()
              : names.stream().map(snapshots.catalogue()::get).toList();
      List<Finding> faults = snapshots.verify(entries, call.terminal());
      return call.output()
          .print(
              Output.object("verified", entries.size() - faults.size()),
              Findings.lines(faults)
                  + "Intact: "
                  + (entries.size() - faults.size())
                  + " of "
                  + entries.size()
                  + ".",
              faults);
    }
  }

  @Command(name = "remove", description = "Overwrite and remove one. No other depends on it.")
  static final class Remove implements Action {
    @Parameters(paramLabel = "SNAPSHOT", description = "Its full name.")
    private String name = "";

    @Option(
        names = "--only-copies",
        description = "Needed for an archive set, whose rows exist nowhere else.")
    private boolean onlyCopies;

    @Override
    public int perform(Call call) {
      Entry entry = call.sandpiper().snapshots().remove(name, onlyCopies);
      return call.output()
          .print(Output.object("removed", entry.name()), "Removed the " + entry.title() + ".");
    }
  }
}
