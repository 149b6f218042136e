package dev.sandpiper.engine.run;

import dev.sandpiper.engine.Faults;
import dev.sandpiper.engine.automation.Pause;
import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.stage.StageFiles;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.automation.AutomationSettings;
import dev.sandpiper.model.template.Staging;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.run.RunRecorder;
import dev.sandpiper.workspace.run.RunStatus;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * One attempt at a run of any kind. The kind does the work; the attempt gathers its findings, puts
 * automation back, turns its end into the run's status, and drops the stage.
 */
public final class Attempt {
  private final Workspace workspace;
  private final RunRecorder recorder;
  private final Tracker tracker;
  private final List<Finding> findings = new ArrayList<>();
  private Consumer<RunStatus> afterwards = status -> {};
  private boolean committed;

  Attempt(Workspace workspace, RunRecorder recorder, Tracker tracker) {
    this.workspace = workspace;
    this.recorder = recorder;
    this.tracker = tracker;
  }

  public RunRecorder recorder() {
    return recorder;
  }

  public Tracker tracker() {
    return tracker;
  }

  public void found(Finding finding) {
    findings.add(finding);
  }

  public void found(List<Finding> more) {
    findings.addAll(more);
    recorder.findings(findings);
  }

  /** Takes back the findings of a code, where the run has come to know better. */
  void withdraw(String code) {
    findings.removeIf(finding -> finding.code().equals(code));
  }

  public void refuseOnBlocker() {
    Finding.refuseOnBlocker(findings);
  }

  /** Whether no row and no finding so far is a problem. */
  public boolean clean() {
    return outcome() == RunStatus.SUCCEEDED;
  }

  /** From here on the run may have changed something, so even a refusal leaves it to be resumed. */
  public void commit() {
    committed = true;
    recorder.findings(findings);
  }

  boolean committed() {
    return committed;
  }

  /** Does work that may switch automation off, which is on again however the work ends. */
  public void pausing(Destination to, AutomationSettings settings, Consumer<Pause> work) {
    try (var pause = new Pause(workspace, to, settings, recorder, tracker, this::found)) {
      work.accept(pause);
    }
  }

  /** A run that stops part-way needs its stage, whatever the template says. */
  void dropAtEnd(Path stage, Staging.Drop drop, boolean masked) {
    afterwards =
        status -> {
          boolean drops =
              switch (status) {
                case REFUSED -> true;
                case SUCCEEDED -> drop != Staging.Drop.NEVER;
                case PROBLEMS -> drop == Staging.Drop.ALWAYS;
                case STOPPED, RUNNING -> false;
              };
          if (drops) {
            StageFiles.drop(stage, masked);
          }
        };
  }

  void perform(Consumer<Attempt> work) {
    RunStatus status;
    String message = "";
    try (tracker) {
      work.accept(this);
      status = outcome();
    } catch (RuntimeException | OutOfMemoryError e) {
      status = e instanceof RefusedException && !committed ? RunStatus.REFUSED : RunStatus.STOPPED;
      message = Faults.describe(e, workspace.folder());
    }
    recorder.findings(findings);
    recorder.end(status, message);
    afterwards.accept(status);
  }

  private RunStatus outcome() {
    return RunStatus.of(findings, !workspace.runs().causes(recorder.id()).isEmpty());
  }
}
