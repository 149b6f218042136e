package dev.sandpiper.cli;

import dev.sandpiper.engine.check.CheckProblem;
import dev.sandpiper.engine.check.CheckReport;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.workspace.run.Outcome;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description =
        "Find what a template's run would stumble over. It writes to no org, and works offline.")
final class CheckCommand implements Action {
  @Parameters(paramLabel = "FILE")
  private Path file = Path.of("");

  @Option(
      names = "--fix",
      paramLabel = "N",
      split = ",",
      description = "Write the fixes of these causes into the template, and check again.")
  private List<Integer> fixes = new ArrayList<>();

  @Option(names = "--unmasked", description = "Let real values of production be staged.")
  private boolean unmasked;

  @Mixin private ParameterOptions parameters = new ParameterOptions();

  @Override
  public int perform(Call call) {
    CheckReport report = check(call);
    if (!fixes.isEmpty()) {
      List<CheckProblem> problems = report.problems();
      RunRequest.of(file)
          .rewrite(
              Edit.all(fixes.stream().distinct().map(number -> fix(problems, number)).toList()));
      report = check(call);
    }
    call.output().print(json(report), text(report));
    return report.status().exitCode();
  }

  private CheckReport check(Call call) {
    return call.sandpiper()
        .checks()
        .check(parameters.apply(RunRequest.of(file)), unmasked, call.terminal());
  }

  private static Edit fix(List<CheckProblem> problems, int number) {
    return (number < 1 || number > problems.size()
            ? Optional.<CheckProblem.Fix>empty()
            : problems.get(number - 1).fix())
        .orElseThrow(
            () ->
                new RefusedException(
                    "There is no fix " + number + ". Check without --fix to see them."))
        .edit();
  }

  private static Map<String, @Nullable Object> json(CheckReport report) {
    return Output.object(
        "status",
        report.status().word(),
        "objects",
        report.objects().entrySet().stream()
            .map(
                it ->
                    Output.object(
                        "name",
                        it.getKey(),
                        "selected",
                        it.getValue().selected(),
                        "failed",
                        it.getValue().of(Outcome.FAILED),
                        "skipped",
                        it.getValue().of(Outcome.SKIPPED)))
            .toList(),
        "findings",
        json(report.problems(), false),
        "notes",
        json(report.problems(), true));
  }

  private static List<Map<String, @Nullable Object>> json(
      List<CheckProblem> problems, boolean notes) {
    return problems.stream()
        .filter(problem -> notes == problem.finding().onlyNote())
        .map(
            problem -> {
              Map<String, @Nullable Object> json = Findings.json(problem.finding());
              json.putAll(
                  Output.object(
                      "number",
                      problems.indexOf(problem) + 1,
                      "firstRows",
                      problem.firstRows(),
                      "query",
                      problem.query().orElse(null),
                      "fix",
                      problem.fix().map(CheckProblem.Fix::label).orElse(null)));
              return json;
            })
        .toList();
  }

  private static String text(CheckReport report) {
    var table = new Table("Object", "Rows", "Would fail", "Would be skipped");
    report
        .objects()
        .forEach(
            (object, counts) ->
                table.add(
                    object,
                    counts.selected(),
                    counts.of(Outcome.FAILED),
                    counts.of(Outcome.SKIPPED)));
    var text = new StringBuilder(table + "\n");
    int number = 0;
    for (CheckProblem problem : report.problems()) {
      Finding finding = problem.finding();
      number++;
      if (finding.onlyNote()) {
        text.append(number + ". Note: " + finding.message() + "\n");
      } else {
        text.append(
            number
                + ". "
                + (finding.severity() == Finding.Severity.BLOCKER ? "Refuses the run: " : "")
                + (finding.subject() + " " + finding.code()).strip()
                + rows(problem)
                + "\n");
        text.append("   " + (finding.message() + " " + problem.advice()).strip() + "\n");
      }
      if (problem.fix().isPresent()) {
        text.append("   --fix " + number + ": " + problem.fix().get().label() + "\n");
      }
    }
    return text + "\n" + report.verdict();
  }

  private static String rows(CheckProblem problem) {
    long rows = problem.finding().rows();
    List<Long> first = problem.firstRows();
    String listed = first.stream().map(String::valueOf).collect(Collectors.joining(", "));
    return first.isEmpty()
        ? ""
        : rows == 1
            ? ", row " + listed
            : String.format(
                Locale.ROOT, ", %,d rows: %s%s", rows, listed, rows > first.size() ? ", …" : "");
  }
}
