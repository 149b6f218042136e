package dev.sandpiper.engine.report;

import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Wording;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.job.StepRun;
import dev.sandpiper.workspace.run.Cause;
import dev.sandpiper.workspace.run.Counts;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.ReportSection;
import dev.sandpiper.workspace.run.Run;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The sections of a report. */
public final class Sections {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private Sections() {}

  /** As they were at the time, since an environment can be renamed or refreshed. */
  public static ReportSection ends(End from, End to) {
    return orgs("Source and target", List.of(end("Source", from), end("Target", to)));
  }

  public static ReportSection steps(List<StepRun> steps) {
    return new ReportSection(
        "Steps",
        "Each step's run has a report of its own.",
        List.of("Step", "Run", "Status", "Rows", "Problems"),
        steps.stream()
            .map(
                step ->
                    List.of(
                        step.label(),
                        step.runNumber(),
                        step.statusWord(),
                        Long.toString(step.total().selected()),
                        Long.toString(step.total().problems())))
            .toList());
  }

  public static ReportSection target(End to) {
    return orgs("Target", List.of(end("Target", to)));
  }

  public static ReportSection masks(MaskPlan masks, boolean masked) {
    List<List<String>> rows =
        masks.decisions().stream()
            .filter(
                decision ->
                    masked
                        && (decision.outcome() != Decision.Outcome.KEPT
                            || decision.personal() != null))
            .map(
                decision ->
                    List.of(
                        decision.subject(),
                        words(decision.outcome()),
                        decision.mask().type(),
                        decision.rule()))
            .toList();
    return new ReportSection(
        "Masks",
        masked
            ? "These fields were masked before they were stored or sent, or are personal and were kept. All others were copied as they are."
            : "The rows were not masked.",
        List.of("Field", "Result", "Mask", "Decided by"),
        rows);
  }

  static ReportSection summary(Run run) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "Result",
            (run.status().word() + (run.message().isEmpty() ? "" : ": " + run.message()))));
    rows.add(List.of("Started", TIME.format(run.started())));
    Optional.ofNullable(run.finished())
        .ifPresent(time -> rows.add(List.of("Ended", TIME.format(time))));
    rows.add(List.of("API calls", Wording.count(run.apiCalls())));
    return new ReportSection("Run " + run.id(), "", List.of(), rows);
  }

  static ReportSection counts(Run run) {
    Function<Counts, Stream<String>> numbers =
        counts ->
            Stream.concat(Stream.of(counts.selected()), Stream.of(Outcome.values()).map(counts::of))
                .map(Wording::count);
    List<List<String>> rows = new ArrayList<>();
    run.objects()
        .forEach(
            object ->
                rows.add(
                    Stream.concat(Stream.of(object.name()), numbers.apply(object.counts()))
                        .toList()));
    rows.add(Stream.concat(Stream.of("Total"), numbers.apply(run.total())).toList());
    long pending = run.total().pending();
    return new ReportSection(
        "Rows",
        pending == 0
            ? "Every selected row is accounted for."
            : Wording.count(pending) + " rows have no outcome yet.",
        Stream.concat(
                Stream.of("Object", "Selected"), Stream.of(Outcome.values()).map(Sections::words))
            .toList(),
        rows);
  }

  static ReportSection errors(List<Cause> causes) {
    return new ReportSection(
        "Errors",
        causes.isEmpty() ? "No row failed, was skipped or is in doubt." : "",
        List.of("Object", "Outcome", "Rows", "Cause", "Example", "What to do"),
        causes.stream()
            .map(
                cause ->
                    List.of(
                        cause.object(),
                        words(cause.outcome()),
                        Wording.count(cause.rows()),
                        (cause.code() + " " + String.join(", ", cause.fields())).strip(),
                        cause.example(),
                        Runs.explain(cause)))
            .toList());
  }

  static ReportSection findings(Run run) {
    return new ReportSection(
        "Findings",
        run.findings().isEmpty() ? "None." : "",
        List.of("Kind", "Rows", "Finding"),
        run.findings().stream()
            .sorted(Comparator.comparing(Finding::severity).reversed())
            .map(
                finding ->
                    List.of(
                        words(finding.severity()),
                        finding.rows() == 0 ? "" : Wording.count(finding.rows()),
                        finding.message()))
            .toList());
  }

  private static ReportSection orgs(String title, List<List<String>> ends) {
    return new ReportSection(
        title,
        "Started by " + System.getProperty("user.name") + ".",
        List.of("End", "Name", "Org Id", "Signed in as"),
        ends);
  }

  private static List<String> end(String role, End end) {
    if (end instanceof End.InOrg org) {
      Environment environment = org.environment();
      return List.of(
          role,
          environment.name() + " (" + environment.kind() + ")",
          environment.identity().orgId(),
          environment.identity().username());
    }
    return List.of(role, end.description(), "", "");
  }

  private static String words(Enum<?> constant) {
    return Wording.capitalised(Wording.of(constant));
  }
}
