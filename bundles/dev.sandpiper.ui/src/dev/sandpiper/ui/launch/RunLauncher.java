package dev.sandpiper.ui.launch;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.job.JobRequest;
import dev.sandpiper.engine.job.Jobs;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.widgets.Confirm;
import dev.sandpiper.workspace.run.Run;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.jface.dialogs.ProgressMonitorDialog;
import org.eclipse.swt.widgets.Shell;
import org.jspecify.annotations.Nullable;

/** The one way in which the window starts runs: plan, show, ask, run, monitor. */
public final class RunLauncher {
  private final Sandpiper sandpiper;
  private final Changes changes;
  private final IEventBroker events;
  private final List<Job> jobs = new ArrayList<>();

  public RunLauncher(Sandpiper sandpiper, Changes changes, IEventBroker events) {
    this.sandpiper = sandpiper;
    this.changes = changes;
    this.events = events;
  }

  /**
   * Shows what a run would do, and starts it if the user agrees.
   *
   * @param request called off the UI thread; it may read a file or create a practice org
   */
  public void launch(Shell window, Function<Progress, RunRequest> request) {
    new RunDialog(
            window,
            sandpiper,
            request,
            () -> changes.announce(Changes.Topic.ENVIRONMENTS, Changes.Topic.PROJECTS),
            (agreed, consent) -> start(window, agreed, consent),
            shown -> {
              if (shown.template().kind() == Kind.MASK) {
                events.post(Events.NEW_TEMPLATE, shown.template());
              } else {
                events.post(Events.SHOW_RESTORE_PLAN, shown);
              }
            })
        .open();
  }

  /**
   * Shows a job's steps, and starts it if the user agrees.
   *
   * @param job called off the UI thread
   */
  public void launchJob(Shell window, Supplier<JobRequest> job) {
    Jobs runner = sandpiper.runs().jobs();
    new JobDialog(
            window,
            progress -> runner.review(job.get(), progress),
            (agreed, approval) ->
                track(
                    window,
                    agreed.title(),
                    progress ->
                        runner.run(
                            agreed, approval, progress, id -> events.post(Events.SHOW_RUN, id))))
        .open();
  }

  /** Fires the schedules that are due. */
  public void tick(Shell window) {
    track(window, "Scheduled runs", sandpiper.schedules()::tick);
  }

  /**
   * @param apiLimitPercent takes the place of the template's
   */
  public void resume(Shell window, Run run, @Nullable Integer apiLimitPercent) {
    events.post(Events.SHOW_RUN, run.id());
    track(
        window,
        run.order().title(),
        progress -> sandpiper.runs().resume(run.id(), apiLimitPercent, progress));
  }

  /** States what taking a template offline costs, and packs it if the user agrees. */
  public void pack(Shell window, Function<Progress, RunRequest> request) {
    new PackDialog(
            window,
            sandpiper.packer(),
            request,
            () -> changes.announce(Changes.Topic.SNAPSHOTS, Changes.Topic.ENVIRONMENTS))
        .open();
  }

  /** Needs no review, as it writes to no org. */
  public void rehearse(Shell window, Function<Progress, RunRequest> request) {
    track(
        window,
        "Rehearsal",
        progress ->
            sandpiper
                .rehearsals()
                .rehearse(
                    request.apply(progress),
                    progress,
                    (plan, id) -> events.post(Events.SHOW_RUN, id)));
  }

  /** Needs no review, as it only reads. */
  public void scan(Shell window, String environment) {
    track(
        window,
        "Scan " + environment,
        progress ->
            sandpiper.runs().scan(environment, progress, id -> events.post(Events.SHOW_RUN, id)));
  }

  /** Shows what an undo of the run would do, and starts it if the user agrees. */
  public void undo(Shell window, Run run) {
    String title = "Undo run " + run.id();
    Consumer<Consent> start =
        consent ->
            track(
                window,
                title,
                progress ->
                    sandpiper
                        .runs()
                        .undo(run.id(), consent, progress, id -> events.post(Events.SHOW_RUN, id)));
    UiJobs.latest(
        window,
        title,
        progress -> sandpiper.environments().get(run.order().to()),
        target -> new UndoDialog(window, run, target, start).open(),
        failure -> Failures.show(window, title, failure));
  }

  /**
   * Asks before ending this window's runs, and waits until they have stopped.
   *
   * @return false if the user would rather let them go on
   */
  public boolean stopAll(Shell window, String action) {
    List<Job> running = jobs.stream().filter(job -> job.getState() != Job.NONE).toList();
    if (running.isEmpty()) {
      return true;
    }
    String names = running.stream().map(Job::getName).collect(Collectors.joining(", "));
    if (!Confirm.ask(
        window,
        "A Run Is in Progress",
        "Still running: "
            + names
            + ".\n\nA run that is stopped loses nothing, and can be resumed from Tasks.",
        action)) {
      return false;
    }
    running.forEach(Job::cancel);
    try {
      new ProgressMonitorDialog(window)
          .run(
              true,
              false,
              monitor -> {
                monitor.beginTask(
                    "Waiting for the rows that are on their way", IProgressMonitor.UNKNOWN);
                for (Job job : running) {
                  job.join();
                }
              });
      return true;
    } catch (InvocationTargetException | InterruptedException e) {
      Failures.show(window, action, e);
      return false;
    }
  }

  private void start(Shell window, RunRequest request, Consent consent) {
    track(
        window,
        request.title(),
        progress ->
            sandpiper
                .runs()
                .run(request, consent, progress, (plan, id) -> events.post(Events.SHOW_RUN, id)));
  }

  private <T> void track(Shell window, String title, Function<Progress, T> work) {
    jobs.removeIf(job -> job.getState() == Job.NONE);
    jobs.add(
        UiJobs.start(
            window,
            title,
            work,
            run -> changes.announce(Changes.Topic.RUNS),
            failure -> Failures.show(window, title, failure)));
  }
}
