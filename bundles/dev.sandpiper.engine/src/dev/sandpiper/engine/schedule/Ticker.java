package dev.sandpiper.engine.schedule;

import dev.sandpiper.engine.Faults;
import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.environment.OrgStatus;
import dev.sandpiper.engine.job.Agreement;
import dev.sandpiper.engine.job.JobRequest;
import dev.sandpiper.engine.job.JobReview;
import dev.sandpiper.engine.job.StepDemands;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.job.Approval;
import dev.sandpiper.workspace.job.Firing;
import dev.sandpiper.workspace.job.SavedSchedule;
import dev.sandpiper.workspace.job.Schedule;
import dev.sandpiper.workspace.job.ScheduleStore;
import dev.sandpiper.workspace.job.StepRun;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/**
 * Fires a schedule. It holds the schedule's lock from deciding that it is due to the end, and
 * records the firing before the first step, so neither a second tick nor a crash starts it twice.
 */
record Ticker(Workspace workspace, Environments environments, Runs runs, Mail mail, Clock clock) {
  /** Empty if another tick has it, or has had it. */
  Optional<SavedSchedule> fireIfDue(String name, Progress progress) {
    Optional<Lock> claim =
        workspace.tryLock(
            "schedule-"
                + UUID.nameUUIDFromBytes(Names.fold(name).getBytes(StandardCharsets.UTF_8)));
    if (claim.isEmpty()) {
      return Optional.empty();
    }
    try (Lock firing = claim.get()) {
      Optional<SavedSchedule> due =
          store().find(name).filter(saved -> saved.dueAt(clock.instant()));
      due.ifPresent(saved -> fire(saved, progress));
      return due.flatMap(saved -> store().find(name));
    }
  }

  private void fire(SavedSchedule saved, Progress progress) {
    Schedule schedule = saved.schedule();
    Optional<Firing> unfinished = saved.unfinished();
    Run earlier = unfinished.map(Firing::run).map(runs.records()::get).orElse(null);
    int made = unfinished.map(Firing::attempts).orElse(0);
    if (earlier != null && earlier.status() == RunStatus.RUNNING) {
      return;
    }
    if (earlier != null && !worthResuming(earlier, made, schedule)) {
      end(
          schedule,
          new Firing(clock.instant(), earlier.id(), made, earlier.status(), earlier.message()));
      return;
    }
    try {
      JobRequest job = JobRequest.of(schedule.file(), schedule.overrides());
      checkReady(job, progress);
      Approval approval = approval(saved, runs.jobs().glance(job));
      LongConsumer started =
          id -> store().fired(schedule.name(), new Firing(clock.instant(), id, made + 1, null, ""));
      Run run =
          earlier == null
              ? runs.jobs().run(job, approval, progress, started)
              : resume(earlier, job, progress, started);
      // Closing Sandpiper is no failure of the run, and costs it no attempt.
      int attempts = progress.cancelled() ? made : made + 1;
      if (worthResuming(run, attempts, schedule)) {
        store()
            .fired(
                schedule.name(),
                new Firing(clock.instant(), run.id(), attempts, null, run.message()));
      } else {
        end(schedule, new Firing(clock.instant(), run.id(), made + 1, run.status(), run.message()));
      }
    } catch (StoppedException notNow) {
      store().waiting(schedule.name(), String.valueOf(notNow.getMessage()));
    } catch (RuntimeException e) {
      end(
          schedule,
          new Firing(
              clock.instant(),
              earlier == null ? null : earlier.id(),
              made,
              earlier == null ? RunStatus.REFUSED : earlier.status(),
              Faults.describe(e, workspace.folder())));
    }
  }

  private Run resume(Run earlier, JobRequest job, Progress progress, LongConsumer started) {
    if (!job.file().toString().equals(earlier.order().file())) {
      throw new RefusedException(
          "The schedule now runs another file, so run " + earlier.id() + " is left as it stopped.");
    }
    started.accept(earlier.id());
    return runs.resume(earlier.id(), null, progress);
  }

  /** An outage or a crash passes. A refusal, a failed row or the user's cancel would come again. */
  private boolean worthResuming(Run run, int attempts, Schedule schedule) {
    List<StepRun> failed = runs.jobs().steps(run.id()).stream().filter(StepRun::failed).toList();
    return run.status() == RunStatus.STOPPED
        && attempts < schedule.attempts()
        && !workspace.jobs().cancelled(run.id())
        && (failed.isEmpty()
            || failed.stream().anyMatch(step -> step.status() == RunStatus.STOPPED));
  }

  /** Stops while an org is out of reach or busy. Reaching one also brings its Org Id up to date. */
  private void checkReady(JobRequest job, Progress progress) {
    List<Template> templates = job.steps().stream().map(step -> step.request().template()).toList();
    List<String> orgs =
        templates.stream()
            .flatMap(
                template ->
                    Stream.concat(
                        Stream.of(template.from()), StepDemands.written(template).stream()))
            .flatMap(end -> environments.find(end).stream())
            .map(Environment::name)
            .distinct()
            .toList();
    for (String name : orgs) {
      OrgStatus status = environments.test(name, progress);
      if (status instanceof OrgStatus.Offline offline) {
        throw new StoppedException(name + " cannot be reached: " + offline.reason());
      } else if (status instanceof OrgStatus.Refused refused) {
        throw new RefusedException(refused.reason());
      } else if (environments.isBeingWritten(environments.get(name))) {
        throw new StoppedException("Another run is writing to " + name + ".");
      }
    }
  }

  /** A job that needed no confirmation may change, as long as it still needs none. */
  static Approval approval(SavedSchedule saved, JobReview review) {
    if (!saved.approval().grantsSomething() && review.metBy(Agreement.NONE)) {
      return review.approve(Agreement.NONE);
    }
    review
        .lapse(saved.approval())
        .ifPresent(
            why -> {
              throw new RefusedException(
                  why + " Edit the schedule " + saved.name() + " to confirm it again.");
            });
    return saved.approval();
  }

  private void end(Schedule schedule, Firing firing) {
    store().fired(schedule.name(), firing);
    if (schedule.mailTo().isEmpty()) {
      return;
    }
    var summary = new Summary(schedule, firing, runs);
    try {
      mail.send(schedule.mailTo(), summary.subject(), summary.body());
    } catch (RuntimeException e) {
      String message =
          firing.message() + " The mail was not sent. " + Faults.describe(e, workspace.folder());
      store()
          .fired(
              schedule.name(),
              new Firing(
                  firing.at(), firing.run(), firing.attempts(), firing.outcome(), message.strip()));
    }
  }

  private ScheduleStore store() {
    return workspace.schedules();
  }
}
