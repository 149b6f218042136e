package dev.sandpiper.ui.templates.editor;

import dev.sandpiper.model.yaml.Problem;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Choice;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.swt.widgets.Composite;

/** Names the document's first problem under every page, so that none goes unseen. */
final class ProblemLine implements Page {
  private final Editing<?> editing;
  private final Banner banner;
  private final Predicate<Problem> prompted;
  private final Runnable showYaml;

  ProblemLine(
      Composite parent, Editing<?> editing, Predicate<Problem> prompted, Runnable showYaml) {
    this.prompted = prompted;
    this.editing = editing;
    this.showYaml = showYaml;
    banner = new Banner(parent);
  }

  @Override
  public void refresh() {
    List<Problem> problems = editing.problems().stream().filter(prompted.negate()).toList();
    if (problems.isEmpty()) {
      banner.hide();
      return;
    }
    Problem first = problems.get(0);
    String more = problems.size() == 1 ? "" : " (and " + (problems.size() - 1) + " more)";
    banner.show(
        Tone.DANGER,
        "Line " + first.place().line() + ": " + first.message() + more,
        new Choice("Show in YAML", showYaml));
  }
}
