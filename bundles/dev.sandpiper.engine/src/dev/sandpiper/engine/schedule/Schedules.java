package dev.sandpiper.engine.schedule;

import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.job.Agreement;
import dev.sandpiper.engine.job.JobRequest;
import dev.sandpiper.engine.job.JobReview;
import dev.sandpiper.engine.job.Jobs;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.job.Approval;
import dev.sandpiper.workspace.job.SavedSchedule;
import dev.sandpiper.workspace.job.Schedule;
import dev.sandpiper.workspace.job.ScheduleStore;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Saves, pauses and deletes the workspace's schedules, and fires those that are due. */
public final class Schedules {
  private final ScheduleStore store;
  private final Jobs jobs;
  private final Mail mail;
  private final Clock clock;
  private final Ticker ticker;

  public Schedules(
      Workspace workspace, Environments environments, Runs runs, Mail mail, Clock clock) {
    store = workspace.schedules();
    jobs = runs.jobs();
    this.mail = mail;
    this.clock = clock;
    ticker = new Ticker(workspace, environments, runs, mail, clock);
  }

  /** Reads their files, to tell which have lapsed. Reaches no org. */
  public List<SavedSchedule> list() {
    return store.list().stream().map(this::withLapse).toList();
  }

  public SavedSchedule get(String name) {
    return store
        .find(name)
        .map(this::withLapse)
        .orElseThrow(
            () ->
                new RefusedException(
                    "There is no schedule "
                        + name
                        + "."
                        + Names.suggestion(
                            name, store.list().stream().map(SavedSchedule::name).toList())
                        + " `sandpiper schedule list` lists them."));
  }

  public void checkNewName(String name) {
    Workspace.checkName(name, "a schedule");
    if (store.find(name).isPresent()) {
      throw new RefusedException(
          "There is already a schedule named " + name + ". Edit it, or choose another name.");
    }
  }

  /** Refuses a schedule that could never run, and finds what its job needs agreed to. */
  public JobReview review(Schedule schedule, Progress progress) {
    if (schedule.attempts() < 1 || schedule.attempts() > Schedule.MOST_ATTEMPTS) {
      throw new RefusedException(
          "A schedule has from 1 to " + Schedule.MOST_ATTEMPTS + " attempts.");
    }
    if (schedule.recurrence().after(settled(schedule)).isEmpty()) {
      throw new RefusedException(
          "All the times of this schedule have passed. Choose a later last day.");
    }
    mail.checkRecipients(schedule.mailTo());
    return jobs.review(JobRequest.of(schedule.file(), schedule.overrides()), progress);
  }

  /** What was confirmed when the schedule was last saved, if that holds for the reviewed job. */
  public Optional<Approval> earlierApproval(Schedule schedule, JobReview review) {
    return store
        .find(schedule.name())
        .map(SavedSchedule::approval)
        .filter(approval -> review.lapse(approval).isEmpty());
  }

  /** Adds the schedule, or replaces the one of its name. */
  public SavedSchedule save(Schedule schedule, JobReview review, Agreement agreement) {
    Approval approval =
        earlierApproval(schedule, review)
            .filter(earlier -> agreement.equals(Agreement.NONE))
            .orElseGet(() -> review.approve(agreement));
    store.save(schedule, approval, settled(schedule));
    return get(schedule.name());
  }

  public SavedSchedule setPaused(String name, boolean paused) {
    store.setPaused(get(name).name(), paused, clock.instant());
    return get(name);
  }

  /** Its runs stay, and one that is under way goes on. */
  public void delete(String name) {
    store.delete(get(name).name());
  }

  public boolean anyDue() {
    return store.list().stream().anyMatch(saved -> saved.dueAt(clock.instant()));
  }

  /** Fires what is due, one after another, and returns how each then stands. */
  public List<SavedSchedule> tick(Progress progress) {
    List<SavedSchedule> touched = new ArrayList<>();
    for (SavedSchedule saved : store.list()) {
      if (saved.dueAt(clock.instant()) && !progress.cancelled()) {
        ticker.fireIfDue(saved.name(), progress).ifPresent(touched::add);
      }
    }
    return touched;
  }

  /** The schedules whose firing has ended since this was last asked, in whichever process. */
  public List<SavedSchedule> takeUnannounced() {
    return store.takeUnannounced();
  }

  private SavedSchedule withLapse(SavedSchedule saved) {
    Schedule schedule = saved.schedule();
    try {
      if (saved.paused() || saved.next().isPresent()) {
        Ticker.approval(saved, jobs.glance(JobRequest.of(schedule.file(), schedule.overrides())));
      }
      return saved;
    } catch (RefusedException e) {
      return saved.lapsed(String.valueOf(e.getMessage()));
    }
  }

  /** New times count from the present minute. An edit that leaves them alone keeps a missed run. */
  private Instant settled(Schedule schedule) {
    return store
        .find(schedule.name())
        .filter(saved -> saved.schedule().recurrence().equals(schedule.recurrence()))
        .map(SavedSchedule::settled)
        .orElse(clock.instant().truncatedTo(ChronoUnit.MINUTES).minusMillis(1));
  }
}
