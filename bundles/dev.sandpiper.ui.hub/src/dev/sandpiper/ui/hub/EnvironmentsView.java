package dev.sandpiper.ui.hub;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.automation.Automation;
import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.environment.OrgStatus;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Badge;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.OrgKinds;
import dev.sandpiper.ui.widgets.StatePane;
import dev.sandpiper.workspace.Environment;
import jakarta.inject.Inject;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.di.UIEventTopic;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.ToolBar;

/** The workspace's orgs at a glance. */
public final class EnvironmentsView {
  private record Line(Environment environment, Optional<OrgStatus> status, boolean automationOff) {
    String details() {
      return (automationOff ? "automation off · " : "")
          + (environment.practice() ? "practice · " : "")
          + OrgStatuses.word(status)
          + (environment.readOnly() ? " · read-only" : "");
    }
  }

  private record Reading(List<Environment> all, List<Environment> withAutomationOff) {}

  private final Environments environments;
  private final Automation automation;
  private final HubActions actions;
  private final OrgStatuses statuses;
  private final StatePane state;
  private final Table table;
  private List<Line> lines = List.of();

  @Inject
  EnvironmentsView(
      Composite parent,
      Sandpiper sandpiper,
      HubActions actions,
      OrgStatuses statuses,
      Changes changes) {
    this.environments = sandpiper.environments();
    this.automation = sandpiper.automation();
    this.actions = actions;
    this.statuses = statuses;
    state = new StatePane(parent);
    ToolBar bar = Forms.wide(new ToolBar(state.content(), SWT.FLAT));
    Forms.tool(bar, "Add Environment", Icon.ADD, () -> actions.add(actions::open));
    Forms.tool(
        bar, "Copy or Load", Icon.COPY, () -> actions.copy(selection().map(Environment::name)));
    Forms.tool(bar, "Test All", Icon.REFRESH, this::testAll);
    Forms.tool(bar, "Real Data on This Laptop", Icon.LOCK, actions::showRealData);
    table =
        Forms.named(
            Forms.fill(
                new Table(
                    state.content(),
                    SWT.SINGLE | SWT.FULL_SELECTION | SWT.NO_SCROLL | SWT.V_SCROLL)),
            "Environments");
    TableColumn column = new TableColumn(table, SWT.NONE);
    table.addListener(SWT.Resize, event -> column.setWidth(table.getClientArea().width));
    table.addListener(
        SWT.MeasureItem, event -> event.height = 2 * event.gc.getFontMetrics().getHeight() + 12);
    table.addListener(SWT.EraseItem, event -> event.detail &= ~SWT.FOREGROUND);
    table.addListener(SWT.PaintItem, this::paint);
    table.addListener(SWT.DefaultSelection, event -> selection().ifPresent(actions::open));
    table.addListener(SWT.KeyDown, this::keyPressed);
    Forms.menu(
        table,
        () ->
            selection()
                .map(actions::of)
                .orElse(
                    List.of(new Choice("Add Environment...", () -> actions.add(actions::open)))));
    changes.watch(state, Changes.Topic.ENVIRONMENTS, this::watch);
    state.showLoading("Reading");
    watch();
  }

  @Focus
  void focus() {
    if (!table.setFocus()) {
      state.setFocus();
    }
  }

  @Inject
  @org.eclipse.e4.core.di.annotations.Optional
  void asked(@UIEventTopic(Events.TEST_ENVIRONMENTS) String cause) {
    testAll();
  }

  private void testAll() {
    lines.forEach(line -> actions.test(line.environment()));
  }

  /** The command line may add or remove one at any time. */
  private void watch() {
    UiJobs.poll(
        state,
        "Reading the environments",
        Duration.ofSeconds(3),
        progress -> new Reading(environments.list(), automation.heldIn()),
        this::show,
        failure -> state.showFailure(failure, this::watch));
  }

  private boolean show(Reading reading) {
    List<Environment> all = reading.all();
    List<Line> next =
        all.stream()
            .map(
                environment ->
                    new Line(
                        environment,
                        statuses.of(state.getShell(), environments, environment),
                        reading.withAutomationOff().contains(environment)))
            .toList();
    if (!next.equals(lines)) {
      Optional<String> selected = selection().map(Environment::name);
      lines = next;
      table.removeAll();
      for (Line line : lines) {
        TableItem item = new TableItem(table, SWT.NONE);
        item.setData(line);
        // Not painted, but spoken.
        item.setText(
            line.environment().name()
                + ", "
                + OrgKinds.word(line.environment())
                + ", "
                + line.details());
        if (selected.equals(Optional.of(line.environment().name()))) {
          table.setSelection(item);
        }
      }
    }
    if (all.isEmpty()) {
      state.showEmpty(
          "No org is connected yet.",
          new Choice("Add an environment", () -> actions.add(actions::open)),
          new Choice("Try the demo", actions::demo));
    } else {
      state.showContent();
    }
    return true;
  }

  private Optional<Environment> selection() {
    return Stream.of(table.getSelection())
        .findFirst()
        .map(item -> ((Line) item.getData()).environment());
  }

  private void keyPressed(Event event) {
    if (event.keyCode == SWT.F2) {
      selection().ifPresent(actions::rename);
    } else if (event.keyCode == SWT.DEL) {
      selection().ifPresent(actions::remove);
    }
  }

  private void paint(Event event) {
    if (!(event.item.getData() instanceof Line line)) {
      return;
    }
    GC gc = event.gc;
    int middle = event.y + event.height / 2;
    String kind = OrgKinds.word(line.environment());
    int badge = table.getClientArea().width - Badge.size(gc, kind).x - 10;
    gc.drawImage(OrgStatuses.icon(line.status()).image(), 10, middle - 8);
    gc.setFont(Fonts.SMALL.font());
    gc.setForeground((line.automationOff() ? Tone.WARNING : Tone.MUTED).color());
    gc.drawText(line.details(), 34, middle + 1, true);
    gc.setFont(Fonts.BOLD.font());
    gc.setForeground(Tone.TEXT.color());
    int height = gc.getFontMetrics().getHeight();
    String name = line.environment().name();
    while (name.length() > 2 && gc.textExtent(name).x > badge - 38) {
      name = name.substring(0, name.length() - 2) + "…";
    }
    gc.drawText(name, 34, middle - height, true);
    Badge.paint(gc, kind, OrgKinds.tone(line.environment()), badge, middle - height / 2);
  }
}
