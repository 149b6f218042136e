package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.restore.Restores;
import dev.sandpiper.ui.DatasetInput;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.launch.RunLauncher;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.widgets.StatePane;
import jakarta.inject.Inject;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.swt.widgets.Composite;

/** A restore's plan, to be looked through, decided on and then run. */
public final class RestoreEditor {
  /** One editor serves a snapshot and a target, whatever is asked of them. */
  record Input(RunRequest request) implements DatasetInput {
    @Override
    public boolean shows(String dataset) {
      return request.template().from().equals(dataset);
    }
  }

  private final StatePane state;

  @Inject
  RestoreEditor(
      Composite parent,
      MPart part,
      Sandpiper sandpiper,
      Editors editors,
      RunLauncher launcher,
      SnapshotActions actions) {
    RunRequest request = Editors.input(part, Input.class).request();
    state = new StatePane(parent);
    Opened.in(
        state,
        "Planning the restore. Nothing is written yet",
        progress -> {
          Restores.Planned planned = sandpiper.restores().plan(request, progress);
          return new RestorePane.Shown(
              request, planned, planned.steps().groups(), planned.steps().deletions());
        },
        shown -> shown.planned().close(),
        shown ->
            new RestorePane(
                state.content(),
                shown,
                sandpiper,
                launcher,
                () -> actions.change(request),
                next -> parent.getDisplay().asyncExec(() -> open(editors, next))));
  }

  /** Plans afresh, in the place of any earlier plan from that snapshot. */
  static void open(Editors editors, RunRequest request) {
    DatasetInput.closeEditors(
        editors, input -> input instanceof Input && input.shows(request.template().from()));
    editors.open(RestoreEditor.class, new Input(request), request.title(), Icon.RESTORE);
  }

  @Focus
  void focus() {
    state.setFocus();
  }
}
