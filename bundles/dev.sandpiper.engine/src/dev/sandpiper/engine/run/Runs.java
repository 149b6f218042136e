package dev.sandpiper.engine.run;

import dev.sandpiper.engine.job.Jobs;
import dev.sandpiper.engine.metadata.MetadataRestore;
import dev.sandpiper.engine.metadata.MetadataRuns;
import dev.sandpiper.engine.offline.Rehearsals;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.report.ProblemFile;
import dev.sandpiper.engine.report.Report;
import dev.sandpiper.engine.report.StatusFiles;
import dev.sandpiper.engine.scan.Scans;
import dev.sandpiper.engine.undo.Undos;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Job;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.run.Cause;
import dev.sandpiper.workspace.run.ObjectResult;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunOrder;
import dev.sandpiper.workspace.run.RunStatus;
import dev.sandpiper.workspace.run.RunStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The fronts' way to runs of every kind. What goes wrong before a run has started is thrown; from
 * then on it is the run's status and message.
 */
public final class Runs {
  /** The kind of a run that only scans. */
  public static final String SCAN = "scan";

  /** The kind of a run that restores metadata. */
  public static final String METADATA = "metadata";

  /** The code of the note in which a leak scan sums itself up. */
  public static final String SCANNED = "scanned";

  private final Workspace workspace;
  private final RunStore store;
  private final Planner planner;

  private final Jobs jobs;

  public Runs(Planner planner) {
    workspace = planner.workspace();
    store = workspace.runs();
    this.planner = planner;
    jobs = new Jobs(this, planner);
  }

  public Jobs jobs() {
    return jobs;
  }

  /** Past and running runs, their samples, causes and problem rows; and cancelling. */
  public RunStore records() {
    return store;
  }

  public RunPlan plan(RunRequest request, Progress progress) {
    return recipe(request).plan(request, progress);
  }

  public Run run(RunRequest request, Consent consent, Progress progress) {
    return run(request, consent, progress, (plan, id) -> {});
  }

  /**
   * @param started told the plan and the run's number before the first row is read
   */
  public Run run(
      RunRequest request, Consent consent, Progress progress, BiConsumer<RunPlan, Long> started) {
    return run(request, plan -> consent, progress, started, UnaryOperator.identity());
  }

  /**
   * @param consent asked for the very plan that runs
   * @param recorded changes what the run's record says it was asked to do
   */
  public Run run(
      RunRequest request,
      Function<RunPlan, Consent> consent,
      Progress progress,
      BiConsumer<RunPlan, Long> started,
      UnaryOperator<RunOrder> recorded) {
    return recipe(request)
        .start(
            request, consent, started, new Launch(workspace, planner.clock(), recorded, progress));
  }

  /**
   * Searches an org for the originals that masks have replaced, and for deliverable e-mail
   * addresses.
   *
   * @param started told the run's number
   */
  public Run scan(String environment, Progress progress, LongConsumer started) {
    return new Scans(planner).start(environment, started, launch(progress));
  }

  /**
   * @param started told the run's number
   */
  public Run restoreMetadata(
      MetadataRestore request, Consent consent, Progress progress, LongConsumer started) {
    return new MetadataRuns(planner).start(request, consent, started, launch(progress));
  }

  /**
   * Takes back what a run wrote, as a new run.
   *
   * @param started told the undo's own number
   */
  public Run undo(long id, Consent consent, Progress progress, LongConsumer started) {
    return new Undos(planner).start(store.get(id), consent, started, launch(progress));
  }

  /**
   * Carries on with a stopped run, or tries the problem rows of a finished one again.
   *
   * @param apiLimitPercent takes the place of the template's
   */
  public Run resume(long id, @Nullable Integer apiLimitPercent, Progress progress) {
    Run run = store.get(id);
    if (run.status() == RunStatus.SUCCEEDED) {
      return run;
    }
    if (run.status() == RunStatus.REFUSED) {
      throw new RefusedException(
          "Run "
              + id
              + " was refused, so there is nothing to resume. Mend the cause and run it again.");
    }
    if (store.undoOf(id).isPresent()) {
      throw new RefusedException(
          "Run " + id + " has been undone, so it cannot carry on. Start a new run.");
    }
    return switch (run.order().kind()) {
      case Job.KIND -> jobs.resume(run, apiLimitPercent, progress);
      case SCAN -> new Scans(planner).resume(run, launch(progress));
      case METADATA -> new MetadataRuns(planner).resume(run, launch(progress));
      case Undos.KIND -> new Undos(planner).resume(run, launch(progress));
      case Rehearsals.KIND ->
          throw new RefusedException(
              "Run "
                  + id
                  + " was a rehearsal, whose practice org is gone. Rehearse again, or run the template.");
      default -> {
        RunRequest request = RunRequest.of(run.order()).withApiLimit(apiLimitPercent);
        yield recipe(request).resume(run, request, launch(progress));
      }
    };
  }

  /** What a run counts. Only runs on rows have a template. */
  public static String unit(Run run) {
    return run.order().kind().equals(METADATA) || isUndo(run) && run.order().template().isBlank()
        ? "component"
        : "row";
  }

  public static boolean isUndo(Run run) {
    return run.order().kind().equals(Undos.KIND);
  }

  /** Why the run cannot be undone; empty if it can. */
  public static Optional<String> whyNoUndo(Run run) {
    return Undos.obstacle(run);
  }

  /** Refuses a run that has not reached all its rows, whose errors would pass for mended. */
  public RunComparison compare(Run first, Run second) {
    for (Run run : List.of(first, second)) {
      if (!run.status().finished()) {
        throw new RefusedException(
            "Run "
                + run.id()
                + " has not finished, so it cannot be compared. Choose one that has.");
      }
    }
    return new RunComparison(first, second, store.changes(first.id(), second.id()));
  }

  /** The folder of the run's status files, which is there only if it has written any. */
  public Path statusFiles(long id) {
    return StatusFiles.folder(workspace.folder(), id);
  }

  /**
   * Writes the run's report, and returns its file.
   *
   * @param file null for one in the workspace
   */
  public Path report(long id, @Nullable Path file) {
    Path page =
        file == null ? workspace.folder().resolve("reports").resolve("run-" + id + ".html") : file;
    Report.write(store, id, page);
    return page;
  }

  /** The status file of each of the run's objects that has one. */
  public Map<String, Path> statusFiles(Run run) {
    Path folder = StatusFiles.folder(workspace.folder(), run.id());
    return run.objects().stream()
        .map(ObjectResult::name)
        .filter(name -> Files.exists(StatusFiles.file(folder, name)))
        .collect(Collectors.toMap(name -> name, name -> StatusFiles.file(folder, name)));
  }

  /** What a cause means, and what to do about it. */
  public static String explain(Cause cause) {
    return Explanations.of(cause.code());
  }

  /** Writes the rows of these causes as CSV that is safe to open in a spreadsheet. */
  public void exportProblems(long id, List<Cause> causes, Path file) {
    ProblemFile.write(store, id, causes, file);
  }

  private Recipe recipe(RunRequest request) {
    return Recipe.of(request.template().kind(), planner);
  }

  private Launch launch(Progress progress) {
    return new Launch(workspace, planner.clock(), UnaryOperator.identity(), progress);
  }
}
