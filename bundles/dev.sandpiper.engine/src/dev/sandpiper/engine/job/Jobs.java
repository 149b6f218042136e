package dev.sandpiper.engine.job;

import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.engine.stage.Estimates;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.SandpiperException;
import dev.sandpiper.model.template.Job;
import dev.sandpiper.model.template.format.TemplateFormat;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.job.Approval;
import dev.sandpiper.workspace.job.JobStore;
import dev.sandpiper.workspace.job.Permit;
import dev.sandpiper.workspace.job.StepRun;
import dev.sandpiper.workspace.project.Projects;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunOrder;
import dev.sandpiper.workspace.run.RunRecorder;
import dev.sandpiper.workspace.run.RunStatus;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reviews, starts and resumes jobs. A job is one run, whose steps are ordinary runs. */
public final class Jobs {
  private final Workspace workspace;
  private final JobStore store;
  private final Runs runs;
  private final Reviewer reviewer;
  private final Versions versions;
  private final Estimates estimates;

  public Jobs(Runs runs, Planner planner) {
    workspace = planner.workspace();
    this.runs = runs;
    store = workspace.jobs();
    versions = new Versions(new Projects(workspace.folder()));
    reviewer = new Reviewer(workspace, planner.environments(), versions);
    estimates = new Estimates(planner);
  }

  public static boolean isJob(Run run) {
    return run.order().kind().equals(Job.KIND);
  }

  /** None for a run that is no job. */
  public List<StepRun> steps(long run) {
    return store.steps(run);
  }

  /** The job of an earlier run, as its files are now. */
  public JobRequest again(Run run) {
    return JobRequest.of(
        Path.of(Objects.requireNonNull(run.order().file())), store.overrides(run.id()));
  }

  /** Plans the steps that may let real data out. */
  public JobReview review(JobRequest job, Progress progress) {
    return reviewer.review(job, step -> leaving(step, progress));
  }

  /** Goes by what the workspace knows, and reaches no org. */
  public JobReview glance(JobRequest job) {
    return reviewer.review(job, step -> null);
  }

  /**
   * @param started told the run's number before its first step
   */
  public Run run(JobRequest job, Approval approval, Progress progress, LongConsumer started) {
    List<RunOrder> orders = job.steps().stream().map(Jobs::order).toList();
    var order =
        new RunOrder(
            Job.KIND,
            job.title(),
            orders.get(0).from(),
            orders.get(orders.size() - 1).to(),
            String.join("---\n", job.texts()),
            job.file().toString(),
            job.file().resolveSibling("").toString(),
            null,
            false);
    LongConsumer addSteps =
        id -> {
          for (int i = 0; i < orders.size(); i++) {
            store.put(
                id, i + 1, orders.get(i), job.steps().get(i).skips(), approval.permits().get(i));
          }
        };
    try (RunRecorder recorder = store.start(order, job.overrides(), addSteps)) {
      started.accept(recorder.id());
      return attempt(recorder, null, progress);
    }
  }

  /** The steps that have not begun are read again, so that a mended template counts. */
  public Run resume(Run run, @Nullable Integer apiLimitPercent, Progress progress) {
    List<JobRequest.Item> now = again(run).steps();
    List<StepRun> steps = store.steps(run.id());
    if (now.size() != steps.size()
        || steps.stream()
            .anyMatch(
                step ->
                    step.begun()
                        && !Objects.equals(
                            step.order().file(), order(now.get(step.number() - 1)).file()))) {
      throw new RefusedException(
          run.order().title()
              + " has other steps than when run "
              + run.id()
              + " began. Put them back, or start a new run.");
    }
    steps.forEach(step -> checkUnchanged(step, now.get(step.number() - 1).request()));
    try (RunRecorder recorder = workspace.runs().reopen(run.id())) {
      for (StepRun step : steps) {
        JobRequest.Item current = now.get(step.number() - 1);
        store.put(
            run.id(),
            step.number(),
            JobAttempt.carriesOn(step) ? step.order() : order(current),
            current.skips(),
            step.permit());
      }
      return attempt(recorder, apiLimitPercent, progress);
    }
  }

  /** A step that is part-way has staged its rows, so a mend to its template would go unheeded. */
  private static void checkUnchanged(StepRun step, RunRequest now) {
    if (step.status() != RunStatus.SUCCEEDED
        && JobAttempt.carriesOn(step)
        && !TemplateFormat.toYaml(RunRequest.of(step.order()).template())
            .equals(TemplateFormat.toYaml(now.template()))) {
      throw new RefusedException(
          step.label()
              + " has been changed since it began, and can only carry on as it was. Start the job again to use the change, or take the change back and resume.");
    }
  }

  private Run attempt(RunRecorder recorder, @Nullable Integer apiLimitPercent, Progress progress) {
    new JobAttempt(workspace, runs, versions, estimates, recorder, apiLimitPercent).run(progress);
    return workspace.runs().get(recorder.id());
  }

  private @Nullable String leaving(RunRequest step, Progress progress) {
    try {
      return runs.plan(step, progress).demands().unmasked();
    } catch (SandpiperException notYet) {
      // Its source may be one that an earlier step makes. Its turn will tell.
      progress.checkCancelled();
      return Permit.ANYTHING;
    }
  }

  private static RunOrder order(JobRequest.Item step) {
    return step.request().order(null, step.request().template().kind().masksEverything());
  }
}
