package dev.sandpiper.ui.tasks;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.job.Jobs;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.launch.RunLauncher;
import dev.sandpiper.ui.widgets.FindingsTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.Pages;
import dev.sandpiper.ui.widgets.SqlConsole;
import dev.sandpiper.ui.widgets.StatePane;
import dev.sandpiper.workspace.job.StepRun;
import dev.sandpiper.workspace.run.Cause;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import dev.sandpiper.workspace.run.RunStore;
import dev.sandpiper.workspace.run.Sample;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** One run's monitor, which follows it for as long as it is open. */
public final class RunEditor {
  /** Which run. */
  record Input(long id) {}

  private record Reading(
      Run run,
      List<Sample> samples,
      List<Cause> causes,
      Map<String, Path> statusFiles,
      List<StepRun> steps) {}

  private final MPart part;
  private final StatePane state;
  private final RunHeader header;
  private final StepsTable steps;
  private final Composite details;
  private final Jobs jobs;
  private final Pages pages;
  private final RunCharts charts;
  private final ObjectsTable objects;
  private final Composite errorsPage;
  private final ErrorsPage errors;
  private final Composite findingsPage;
  private final FindingsTable findings;
  private final Runs runs;
  private final RunStore store;
  private final long id;
  private volatile @Nullable Reading shown;

  @Inject
  public RunEditor(
      Composite parent,
      MPart part,
      Sandpiper sandpiper,
      RunLauncher launcher,
      Changes changes,
      IEventBroker events) {
    this.part = part;
    id = Editors.input(part, Input.class).id();
    runs = sandpiper.runs();
    store = runs.records();
    state = new StatePane(parent);
    header =
        new RunHeader(state.content(), new RunActions(sandpiper, launcher, changes, state), events);
    jobs = sandpiper.runs().jobs();
    steps = new StepsTable(state.content(), events);
    details = Forms.fill(Forms.grid(state.content(), 1));
    pages = new Pages(details);
    Composite overview = pages.add("Overview");
    charts = new RunCharts(overview, pages.add("Timeline"));
    objects = new ObjectsTable(overview);
    errorsPage = pages.add("Errors");
    errors = new ErrorsPage(errorsPage, sandpiper, launcher, id);
    findingsPage = pages.add("Findings");
    findings = new FindingsTable(findingsPage);
    new SqlConsole(
        pages.add("Stage"),
        (sql, progress) -> sandpiper.stages().execute(id, sql, progress),
        "changed. Retry the failed rows to load them.");
    state.showLoading("Reading run " + id);
    changes.watch(state, Changes.Topic.RUNS, this::watch);
    watch();
  }

  @Focus
  void focus() {
    state.setFocus();
  }

  /** A finished run is watched too, since the command line may resume it. */
  private void watch() {
    UiJobs.poll(
        state,
        "Watching run " + id,
        Duration.ofMillis(700),
        progress -> read(),
        this::show,
        failure -> {
          shown = null;
          state.showFailure(failure, this::watch);
        });
  }

  private Reading read() {
    Run run = store.get(id);
    Reading last = shown;
    List<StepRun> stepRuns = jobs.steps(id);

    if (run.status() == RunStatus.RUNNING) {
      return new Reading(run, store.samples(id), List.of(), Map.of(), stepRuns);
    }
    return last != null && last.run().equals(run) && last.steps().equals(stepRuns)
        ? last
        : new Reading(run, store.samples(id), store.causes(id), runs.statusFiles(run), stepRuns);
  }

  private boolean show(Reading reading) {
    if (reading != shown) {
      shown = reading;
      Run run = reading.run();
      part.setLabel(run.order().title() + " #" + id);
      header.show(
          run,
          () ->
              reading.steps().stream()
                  .filter(StepRun::failed)
                  .findFirst()
                  .ifPresentOrElse(
                      steps::open,
                      () -> pages.show(reading.causes().isEmpty() ? findingsPage : errorsPage)));
      steps.show(reading.steps());
      Forms.reveal(details, reading.steps().isEmpty());
      charts.show(run, reading.samples());
      objects.show(run, reading.statusFiles());
      errors.show(run, reading.causes());
      findings.show(run.findings());
      pages.retitle(errorsPage, "Errors (" + Formats.count(run.total().problems()) + ")");
      pages.retitle(findingsPage, "Findings (" + run.findings().size() + ")");
      state.showContent();
    }
    return true;
  }
}
