package dev.sandpiper.cli;

import dev.sandpiper.engine.purge.Holding;
import dev.sandpiper.engine.purge.RealData;
import dev.sandpiper.engine.select.Footprint;
import dev.sandpiper.model.RefusedException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "purge",
    description = "Remove real data from this workspace. Without ORG or --all it only lists it.")
final class PurgeCommand implements Action {
  @Parameters(
      paramLabel = "ORG",
      arity = "0..1",
      description = "Remove what came from this environment, or this Org Id.")
  private @Nullable String org;

  @Option(names = "--all", description = "Remove all of it.")
  private boolean all;

  @Option(names = "--list", description = "Only list what would be removed.")
  private boolean list;

  @Option(
      names = "--only-copies",
      description = "Also remove archive sets, whose rows exist nowhere else.")
  private boolean onlyCopies;

  @Override
  public int perform(Call call) {
    if (org != null && all) {
      throw new RefusedException("Name an org or give --all, but not both.");
    }
    RealData data = call.sandpiper().realData();
    List<Holding> holdings = org == null ? data.all() : data.of(org);
    if (list || org == null && !all) {
      return call.output()
          .print(
              Output.object("holdings", json(holdings)),
              holdings.isEmpty()
                  ? "There is no such real data in this workspace."
                  : table(holdings)
                      + "\nNothing was removed. `sandpiper purge ORG` or `sandpiper purge --all` does that.");
    }
    RealData.Purged purged = data.purge(holdings, onlyCopies, call.terminal());
    long others = data.all().size() - purged.kept().size();
    return call.output()
        .print(
            Output.object("removed", json(purged.removed())),
            (purged.removed().isEmpty()
                    ? "Nothing was removed.\n"
                    : table(purged.removed())
                        + "\nThese were overwritten and removed. Reports stay.\n")
                + Findings.lines(purged.kept())
                + (others > 0
                    ? "The workspace holds other real data, which `sandpiper purge` lists."
                    : ""),
            purged.kept());
  }

  private static List<Map<String, @Nullable Object>> json(List<Holding> holdings) {
    return holdings.stream()
        .map(
            it ->
                Output.object(
                    "kind",
                    it.kind(),
                    "name",
                    it.name(),
                    "bytes",
                    it.bytes(),
                    "since",
                    it.since().toString(),
                    "onlyCopy",
                    it.onlyCopy()))
        .toList();
  }

  private static Table table(List<Holding> holdings) {
    var table = new Table("what", "size", "since", "days old", "");
    holdings.forEach(
        it ->
            table.add(
                it.title(),
                Footprint.spell(it.bytes()),
                RunsCommand.TIME.format(it.since()),
                Duration.between(it.since(), Instant.now()).toDays(),
                it.onlyCopy() ? "the only copy" : ""));
    return table;
  }
}
