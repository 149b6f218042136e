package dev.sandpiper.cli;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.select.ParameterValues;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Budget;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.workspace.job.Overrides;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The values of a template's parameters, and its budget, for one command. */
final class ParameterOptions {
  @Option(
      names = "--param",
      paramLabel = "NAME=VALUE",
      description = "The value of a $$$$parameter in a condition.")
  private List<String> values = new ArrayList<>();

  @Option(
      names = "--params",
      paramLabel = "FILE",
      description = "A file of parameters, one to a line.")
  private @Nullable Path file;

  @Option(
      names = "--budget",
      paramLabel = "SIZE|fit",
      description =
          "Take as many rows, each with its family, as fit in this data storage (150MB), or in the target with a fifth left free.")
  private @Nullable String budget;

  Overrides forJob() {
    return Overrides.of(
        ParameterValues.assignments(values),
        file == null ? null : file.toAbsolutePath().toString());
  }

  RunRequest apply(RunRequest request) {
    List<Edit> edits = new ArrayList<>();
    Map<String, String> given = ParameterValues.assignments(values);
    RunRequest.checkParameters(given, request.parameters(), request.title());
    if (file != null) {
      edits.add(SelectSection.PARAMS_FILE.set(Optional.of(file.toAbsolutePath().toString())));
    }
    if (budget != null) {
      edits.add(
          SelectSection.BUDGET.set(
              Optional.of(
                  Budget.parse(budget)
                      .orElseThrow(
                          () ->
                              new RefusedException(
                                  "--budget takes a size such as 150MB, or fit.")))));
    }
    return request.withParameters(given).edited(Edit.all(edits));
  }
}
