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
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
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
  private final IEventBroker events;
  private final Composite details;
  private final Jobs jobs;
  private final Pages pages;
  private final RunCharts charts;
  private final ObjectsTable objects;
  private final Composite errorsPage;

  private final Composite findingsPage;
  private final List<Consumer<Reading>> builtPages = new ArrayList<>();
  private final Runs runs;
  private final RunStore store;
  private final long id;
  private @Nullable StepsTable steps;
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
    this.events = events;
    id = Editors.input(part, Input.class).id();
    runs = sandpiper.runs();
    store = runs.records();
    state = new StatePane(parent);
    header =
        new RunHeader(state.content(), new RunActions(sandpiper, launcher, changes, state), events);
    jobs = sandpiper.runs().jobs();

    details = Forms.fill(Forms.grid(state.content(), 1));
    pages = new Pages(details);
    Composite overview = pages.add("Overview");
    charts = new RunCharts(overview, pages.add("Timeline"));
    objects = new ObjectsTable(overview);
    errorsPage =
        addLazily(
            "Errors",
            body -> {
              var errors = new ErrorsPage(body, sandpiper, launcher, id);
              return reading -> errors.show(reading.run(), reading.causes());
            });
    findingsPage =
        addLazily(
            "Findings",
            body -> {
              var findings = new FindingsTable(body);
              return reading -> findings.show(reading.run().findings());
            });
    addLazily(
        "Stage",
        body -> {
          new SqlConsole(
              body,
              (sql, progress) -> sandpiper.stages().execute(id, sql, progress),
              "changed. Retry the failed rows to load them.");
          return reading -> {};
        });
    state.showLoading("Reading run " + id);
    changes.watch(state, Changes.Topic.RUNS, this::watch);
    watch();
  }

  @Focus
  void focus() {
    state.setFocus();
  }

  /** Built when it first comes forward, as building them all holds the window when a run starts. */
  private Composite addLazily(String title, Function<Composite, Consumer<Reading>> build) {
    Composite body = pages.add(title);
    pages.onShow(
        body,
        () -> {
          if (body.getChildren().length == 0) {
            Consumer<Reading> page = build.apply(body);
            builtPages.add(page);
            Optional.ofNullable(shown).ifPresent(page);
            body.layout(true, true);
          }
        });
    return body;
  }

  /** Only a job has steps. */
  private StepsTable steps() {
    if (steps == null) {
      steps = new StepsTable(state.content(), events);
    }
    return steps;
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
                      step -> steps().open(step),
                      () -> pages.show(reading.causes().isEmpty() ? findingsPage : errorsPage)));
      if (!reading.steps().isEmpty()) {
        steps().show(reading.steps());
      }
      Forms.reveal(details, reading.steps().isEmpty());
      charts.show(run, reading.samples());
      objects.show(run, reading.statusFiles());
      builtPages.forEach(page -> page.accept(reading));
      pages.retitle(errorsPage, "Errors (" + Formats.count(run.total().problems()) + ")");
      pages.retitle(findingsPage, "Findings (" + run.findings().size() + ")");
      state.showContent();
    }
    return true;
  }
}
