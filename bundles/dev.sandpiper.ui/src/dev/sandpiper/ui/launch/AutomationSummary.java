package dev.sandpiper.ui.launch;

import dev.sandpiper.engine.automation.Forecast;
import dev.sandpiper.model.automation.Step;
import dev.sandpiper.model.automation.Switch;
import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.Pages;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Text;

/** The pages of a run's confirmation that say what happens to the target's automation. */
final class AutomationSummary {
  private record Line(Switch item, boolean goesOff) {
    String fate() {
      return goesOff ? "Off, then on again" : ("Stays on. " + item.lock()).strip();
    }
  }

  private AutomationSummary() {}

  /** Steps come forward, since agreeing to the run is agreeing to them. */
  static void addTo(Pages pages, Forecast forecast) {
    List<Line> lines =
        Stream.concat(
                forecast.staying().stream().map(item -> new Line(item, false)),
                forecast.going().stream().map(item -> new Line(item, true)))
            .toList();
    if (!lines.isEmpty()) {
      DataTable<Line> table =
          new DataTable<>(
              pages.add(
                  "Automation ("
                      + forecast.going().size()
                      + " off, "
                      + forecast.staying().size()
                      + " on)"),
              "component",
              List.of(
                  Column.<Line>text("Kind", 18, line -> line.item().kind().label())
                      .withIcon(line -> line.goesOff() ? Icon.DONE : Icon.WARNING),
                  Column.text("Name", 28, line -> line.item().name()),
                  Column.text("During the run", 48, Line::fate)));
      table.hideBar();
      table.setRows(lines);
    }
    int steps = forecast.before().size() + forecast.after().size();
    if (steps > 0) {
      Composite page = pages.add("Steps (" + steps + ")");
      Text text =
          Forms.named(
              Forms.fill(new Text(page, SWT.MULTI | SWT.READ_ONLY | SWT.WRAP | SWT.V_SCROLL)),
              "Steps");
      text.setFont(Fonts.CODE.font());
      text.setText(
          (spelt("Before the load", forecast.before()) + spelt("After the load", forecast.after()))
              .strip());
      pages.show(page);
    }
  }

  private static String spelt(String title, List<Step> steps) {
    return steps.isEmpty()
        ? ""
        : title
            + "\n"
            + steps.stream().map(step -> step.description().indent(2)).collect(Collectors.joining())
            + "\n";
  }
}
