package dev.sandpiper.cli;

import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.select.Footprint;
import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.select.Slice;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.model.Wording;
import dev.sandpiper.model.org.OrgLimits;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "estimate",
    description =
        "Stage a template's rows and show their number and size. The next run loads that stage.")
final class EstimateCommand implements Action {
  @Parameters(paramLabel = "FILE")
  private Path file = Path.of("");

  @Mixin private ParameterOptions parameters = new ParameterOptions();

  @Override
  public int perform(Call call) {
    RunPlan plan =
        call.sandpiper()
            .estimates()
            .estimate(parameters.apply(RunRequest.of(file)), call.terminal());
    return call.output().print(json(plan), text(plan), plan.findings());
  }

  private static Map<String, @Nullable Object> json(RunPlan plan) {
    Scope scope = plan.scope();
    Storage storage = plan.storage();
    return Output.object(
        "objects",
            scope.parts().stream()
                .map(
                    part ->
                        Output.object(
                            "name",
                            part.object(),
                            "total",
                            total(scope, part),
                            "selected",
                            part.rows(),
                            "dataBytes",
                            part.size().dataBytes(),
                            "fileBytes",
                            part.size().fileBytes()))
                .toList(),
        "data", json(storage.data(), storage.adding().dataBytes()),
        "files", json(storage.files(), storage.adding().fileBytes()),
        "fits", !storage.overflows(),
        "joins", scope.joins(),
        "apiCalls", plan.apiCalls(),
        "staged", plan.staged() == null ? null : plan.staged().toString());
  }

  private static Map<String, @Nullable Object> json(OrgLimits.@Nullable Usage usage, long adding) {
    return Output.object(
        "used",
        usage == null ? null : usage.used(),
        "adding",
        adding,
        "max",
        usage == null ? null : usage.max());
  }

  private static String text(RunPlan plan) {
    Scope scope = plan.scope();
    Storage storage = plan.storage();
    var table = new Table("Object", "Total", "Selected", "Data", "Files");
    scope
        .parts()
        .forEach(
            part ->
                table.add(
                    part.object(),
                    total(scope, part),
                    part.rows(),
                    Footprint.spell(part.size().dataBytes()),
                    part.size().fileBytes() == 0 ? "" : Footprint.spell(part.size().fileBytes())));
    var text = new StringBuilder(table + "\n");
    text.append("Data   " + Storage.describe(storage.data(), storage.adding().dataBytes()) + "\n");
    text.append("Files  " + Storage.describe(storage.files(), storage.adding().fileBytes()) + "\n");
    text.append(
        Wording.count(scope.joins(), "join")
            + ", and about "
            + Wording.count(plan.apiCalls(), "API call")
            + " to come\n\n");
    return text + Findings.lines(plan.findings());
  }

  private static long total(Scope scope, Slice.Part part) {
    return scope.totals().getOrDefault(part.object(), 0L);
  }
}
