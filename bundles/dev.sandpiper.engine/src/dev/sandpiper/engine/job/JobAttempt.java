package dev.sandpiper.engine.job;

import dev.sandpiper.engine.Faults;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.report.Sections;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.engine.stage.Estimates;
import dev.sandpiper.model.CancelledException;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.job.JobStore;
import dev.sandpiper.workspace.job.StepRun;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunRecorder;
import dev.sandpiper.workspace.run.RunStatus;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One pass over a job's steps, which leaves out those that have succeeded. */
record JobAttempt(
    Workspace workspace,
    Runs runs,
    Versions versions,
    Estimates estimates,
    RunRecorder recorder,
    @Nullable Integer apiLimitPercent) {
  void run(Progress progress) {
    String interruption = "";
    try (var watch = new JobWatch(workspace.jobs(), recorder, progress)) {
      int count = steps().size();
      int next = 0;
      while (next < count) {
        watch.checkCancelled();
        StepRun step = steps().get(next);
        if (step.status() != RunStatus.SUCCEEDED) {
          recorder.phase(step.label());
          watch.begin(step, count);
          perform(step, watch);
          step = steps().get(next);
        }
        boolean succeeded = step.status() == RunStatus.SUCCEEDED;
        if (!succeeded && (watch.cancelled() || workspace.jobs().cancelled(recorder.id()))) {
          throw new CancelledException();
        }
        next += succeeded ? 1 : 1 + step.skips();
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      interruption = Faults.describe(e, workspace.folder());
    }
    end(interruption);
  }

  /** A snapshot that is finished never changes, so one with gaps is taken anew. */
  static boolean carriesOn(StepRun step) {
    Run run = step.run();
    return run != null
        && step.begun()
        && !(run.order().kind().equals(Kind.BACKUP.word()) && run.status() == RunStatus.PROBLEMS);
  }

  private void perform(StepRun step, Progress progress) {
    JobStore store = workspace.jobs();
    try {
      Run earlier = step.run();
      RunRequest request = RunRequest.of(step.order());
      Kind kind = request.template().kind();
      if (earlier != null && carriesOn(step)) {
        store.running(recorder.id(), step.number(), earlier.id());
        runs.resume(earlier.id(), apiLimitPercent, progress);
        return;
      }
      if (StepDemands.destroys(kind)
          && steps().stream().skip(step.number()).anyMatch(StepRun::begun)) {
        throw new RefusedException(
            "Later steps have run since, and this one would undo their work. Start a new run.");
      }
      if (store.overrides(recorder.id()).afresh()) {
        estimates.reset(request);
      }
      runs.run(
          request.withApiLimit(apiLimitPercent),
          plan -> StepDemands.consent(step.permit(), request, versions.of(request), plan),
          progress,
          (plan, id) -> store.running(recorder.id(), step.number(), id),
          UnaryOperator.identity());
    } catch (RuntimeException e) {
      store.couldNotStart(
          recorder.id(),
          step.number(),
          e instanceof RefusedException ? RunStatus.REFUSED : RunStatus.STOPPED,
          Faults.describe(e, workspace.folder()));
    }
  }

  private void end(String interruption) {
    List<StepRun> steps = steps();
    List<StepRun> failed = steps.stream().filter(StepRun::failed).toList();
    recorder.findings(
        failed.stream()
            .map(step -> Finding.problem("step-failed", "", step.total().problems(), failure(step)))
            .toList());
    recorder.section(Sections.steps(steps));
    RunStatus status;
    if (steps.stream().allMatch(step -> step.status() == RunStatus.SUCCEEDED)) {
      status = RunStatus.SUCCEEDED;
    } else if (!interruption.isEmpty()
        || failed.stream().anyMatch(step -> step.status() == RunStatus.STOPPED)) {
      status = RunStatus.STOPPED;
    } else if (steps.stream().noneMatch(StepRun::begun)) {
      status = RunStatus.REFUSED;
    } else {
      status =
          steps.stream().anyMatch(step -> step.status() == null)
              ? RunStatus.STOPPED
              : RunStatus.PROBLEMS;
    }
    String why =
        interruption.isEmpty() && !failed.isEmpty()
            ? failure(failed.get(failed.size() - 1)) + wayOn(failed.get(failed.size() - 1))
            : interruption;
    recorder.end(status, status == RunStatus.STOPPED || status == RunStatus.REFUSED ? why : "");
  }

  private static String failure(StepRun step) {
    return step.label()
        + (step.message().isEmpty() ? " finished with problems." : ": " + step.message());
  }

  /** A step that has begun keeps its rows and its template, so resuming cannot mend those. */
  private static String wayOn(StepRun step) {
    return step.status() == RunStatus.PROBLEMS
        ? " Resuming helps if the cause was in the org. If it was in the step's files or template, mend them and start the job again, or give the step onFailure: continue and resume."
        : "";
  }

  private List<StepRun> steps() {
    return workspace.jobs().steps(recorder.id());
  }
}
