package dev.sandpiper.cli;

import dev.sandpiper.engine.diff.Change;
import dev.sandpiper.engine.metadata.ComponentChange;
import dev.sandpiper.engine.metadata.MetadataRestore;
import dev.sandpiper.engine.metadata.TextDiff;
import dev.sandpiper.engine.plan.Consent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "metadata",
    description = "Compare and restore the metadata that a snapshot keeps.",
    subcommands = {MetadataCommands.Compare.class, MetadataCommands.Restore.class})
final class MetadataCommands {
  private static final int LINES_AROUND = 2;

  private MetadataCommands() {}

  @Command(name = "diff", description = "Show, as text, the components that differ.")
  static final class Compare implements Action {
    @Option(
        names = "--from",
        required = true,
        paramLabel = "SNAPSHOT",
        description = "The earlier side.")
    private String from = "";

    @Option(
        names = "--to",
        required = true,
        paramLabel = "ORG",
        description = "An environment, or another snapshot.")
    private String to = "";

    @Override
    public int perform(Call call) {
      List<ComponentChange> changes =
          call.sandpiper().metadata().compare(from, to, call.terminal());
      return call.output()
          .print(
              Output.object(
                  "components",
                  changes.stream()
                      .map(
                          it ->
                              Output.object(
                                  "component",
                                  it.key(),
                                  "change",
                                  it.change().word(),
                                  "old",
                                  it.old(),
                                  "new",
                                  it.now()))
                      .toList()),
              changes.stream().map(MetadataCommands::text).collect(Collectors.joining())
                  + "Components that differ: "
                  + changes.size()
                  + ".");
    }
  }

  @Command(name = "restore", description = "Put chosen components into an org, after a dry deploy.")
  static final class Restore implements Action {
    @Option(
        names = "--from",
        required = true,
        paramLabel = "SNAPSHOT",
        description = "The snapshot that keeps them.")
    private String from = "";

    @Option(
        names = "--to",
        required = true,
        paramLabel = "ORG",
        description = "The environment to deploy to.")
    private String to = "";

    @Option(
        names = "--component",
        required = true,
        paramLabel = "TYPE:NAME",
        description = "Such as CustomField:Account.Tier__c. Repeat it for several.")
    private List<String> components = new ArrayList<>();

    @Option(names = "--plan", description = "Stop after the dry deploy.")
    private boolean plan;

    @Option(
        names = "--confirm",
        paramLabel = "NAME",
        description = "Write to the production org of this name.")
    private @Nullable String confirm;

    @Option(
        names = "--other-org",
        description = "Write to a production org other than the snapshot's own.")
    private boolean otherOrg;

    @Override
    public int perform(Call call) {
      var request = new MetadataRestore(from, to, components, otherOrg);
      if (!plan) {
        return RunReport.print(
            call,
            call.sandpiper()
                .runs()
                .restoreMetadata(request, new Consent(confirm, false), call.terminal(), id -> {}));
      }
      List<String> keys = call.sandpiper().metadata().plan(request, call.terminal());
      return call.output()
          .print(
              Output.object("components", keys),
              keys.isEmpty()
                  ? to + " has them as the snapshot does."
                  : String.join("\n", keys) + "\n\nThe dry deploy passed. Nothing was changed.");
    }
  }

  private static String text(ComponentChange change) {
    var text = new StringBuilder(change.key() + ": " + change.change().word() + "\n");
    List<TextDiff.Line> lines = change.change() == Change.CHANGED ? change.lines() : List.of();
    for (int i = 0; i < lines.size(); i++) {
      if (lines
          .subList(Math.max(0, i - LINES_AROUND), Math.min(lines.size(), i + LINES_AROUND + 1))
          .stream()
          .anyMatch(line -> line.mark() != ' ')) {
        text.append("  ")
            .append(lines.get(i).mark())
            .append(' ')
            .append(lines.get(i).text())
            .append('\n');
      }
    }
    return text.append('\n').toString();
  }
}
