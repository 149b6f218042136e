package dev.sandpiper.ui.hub;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.model.Names;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.OrgKinds;
import dev.sandpiper.ui.widgets.Pages;
import dev.sandpiper.ui.widgets.StatePane;
import dev.sandpiper.workspace.Environment;
import jakarta.inject.Inject;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** One environment: who it is, what it has used, its schema and its rows. */
public final class EnvironmentEditor {
  private record Input(String foldedName) {}

  private final Environments environments;
  private final HubActions actions;
  private final OrgStatuses statuses;
  private final String name;
  private final StatePane state;
  private final Composite header;
  private final Pages pages;
  private final OverviewPage overview;
  private final ObjectsPage objects;
  private final AutomationPage automation;
  private @Nullable Environment shown;

  @Inject
  EnvironmentEditor(
      Composite parent,
      MPart part,
      Sandpiper sandpiper,
      HubActions actions,
      OrgStatuses statuses,
      Changes changes) {
    this.environments = sandpiper.environments();
    this.actions = actions;
    this.statuses = statuses;
    name = Editors.input(part, Input.class).foldedName();
    state = new StatePane(parent);
    header = Forms.grid(state.content(), 1);
    GridLayoutFactory.fillDefaults().numColumns(10).margins(16, 8).spacing(8, 0).applyTo(header);
    Banner overdue = new Banner(state.content());
    pages = new Pages(state.content());
    overview = new OverviewPage(pages.add("Overview"), actions);
    objects = new ObjectsPage(pages.add("Objects"), environments, actions);
    Composite switches = pages.add("Automation");
    automation = new AutomationPage(switches, overdue, sandpiper.automation(), changes);
    pages.onShow(switches, automation::opened);
    changes.watch(state, Changes.Topic.ENVIRONMENTS, this::read);
    changes.watch(state, Changes.Topic.RUNS, this::retest);
    state.showLoading("Reading");
    read();
  }

  static void open(Editors editors, String name) {
    editors.open(EnvironmentEditor.class, new Input(Names.fold(name)), name, Icon.ENVIRONMENT);
  }

  /** Returns whether one was open. */
  static boolean close(Editors editors, String name) {
    return editors.find(new Input(Names.fold(name))).map(editors::close).orElse(false);
  }

  @Focus
  void focus() {
    state.setFocus();
  }

  private void retest() {
    if (shown != null && state.isVisible()) {
      actions.test(shown);
    }
  }

  private void read() {
    UiJobs.latest(
        state,
        "Reading " + name,
        progress -> environments.get(name),
        this::show,
        failure -> state.showFailure(failure, this::read));
  }

  private void show(Environment environment) {
    if (shown == null) {
      // The figures from the window's first test may be hours old.
      actions.test(environment);
    }
    if (!environment.equals(shown)) {
      shown = environment;
      Forms.clear(header);
      Forms.heading(header, environment.name());
      OrgKinds.badges(header, environment);
      Forms.wide(Forms.label(header, ""));
      Forms.button(header, "Copy from Here...", Icon.RUN, () -> actions.copyFrom(environment));
      if (!environment.production()) {
        Forms.button(header, "Mask in Place...", () -> actions.maskInPlace(environment));
      }
      Forms.button(header, "Test", () -> actions.test(environment));
      Forms.button(header, "Sync Schema", () -> actions.sync(environment));
      Forms.button(header, "Rename...", () -> actions.rename(environment));
      Forms.button(header, "Remove...", () -> actions.remove(environment));
      Forms.reflow(header);
      objects.show(environment);
    }
    automation.show(environment);
    overview.show(environment, statuses.of(state.getShell(), environments, environment));
    state.showContent();
  }
}
