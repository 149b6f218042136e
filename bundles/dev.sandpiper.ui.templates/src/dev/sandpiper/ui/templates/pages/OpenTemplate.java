package dev.sandpiper.ui.templates.pages;

import dev.sandpiper.engine.select.MissingParametersException;
import dev.sandpiper.engine.template.Coverage;
import dev.sandpiper.engine.template.Inspection;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.ui.templates.editor.Editing;
import dev.sandpiper.ui.templates.select.SelectionPages;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.StatePane;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a template editor's pages work on: the document, and what the engine last said of it. */
public final class OpenTemplate {
  private final Editing<Template> editing;
  private final Inspection inspection;
  private final Runnable readAgain;
  private final Consumer<String> showPage;
  private @Nullable Coverage coverage;
  private @Nullable Throwable failure;
  private List<String> rulesets = List.of();

  public OpenTemplate(
      Editing<Template> editing,
      Inspection inspection,
      Runnable readAgain,
      Consumer<String> showPage) {
    this.showPage = showPage;
    this.editing = editing;
    this.inspection = inspection;
    this.readAgain = readAgain;
  }

  public Editing<Template> editing() {
    return editing;
  }

  public Inspection inspection() {
    return inspection;
  }

  /** What the document says, without its faulty settings. */
  public Template template() {
    return editing.document().draft();
  }

  /** Absent while the source is being opened, and if it could not be. */
  public Optional<Coverage> coverage() {
    Template template = template();
    return Optional.ofNullable(coverage)
        .filter(known -> known.request().template().from().equals(template.from()));
  }

  /** The coverage; without one, the pane says why instead of showing its content. */
  public Optional<Coverage> coverageFor(StatePane pane) {
    if (promptsForEnds(pane)) {
      return Optional.empty();
    }
    if (failure instanceof MissingParametersException) {
      pane.showEmpty("This shows once the parameters have values.");
    } else if (failure != null) {
      pane.showFailure(failure, this::readAgain);
    } else if (coverage().isEmpty()) {
      pane.showLoading("Reading " + template().from());
    } else {
      pane.showContent();
    }
    return coverage();
  }

  /** Whether the template lacks an end, which the pane then asks for. */
  public boolean promptsForEnds(StatePane pane) {
    Optional<String> prompt = Inspection.promptForEnds(template());
    prompt.ifPresent(pane::showEmpty);
    return prompt.isPresent();
  }

  /** Leads to the pages that narrow the selection. */
  public Choice chooseRows() {
    return new Choice("Choose rows", () -> showPage.accept(SelectionPages.TITLE));
  }

  /** Why there is no coverage, if it could not be worked out. */
  public Optional<Throwable> failure() {
    return Optional.ofNullable(failure);
  }

  public void readAgain() {
    failure = null;
    coverage = null;
    readAgain.run();
  }

  List<String> rulesets() {
    return rulesets;
  }

  public void found(Coverage found) {
    coverage = found;
    failure = null;
  }

  public void failed(Throwable cause) {
    coverage = null;
    failure = cause;
  }

  public void foundRulesets(List<String> names) {
    rulesets = names;
  }

  /** The work that reads some of a field's values, for a job. */
  public Function<Progress, List<String>> samples(FieldPattern field) {
    Optional<Coverage> known = coverage();
    return progress -> known.map(it -> inspection.samples(it, field)).orElse(List.of());
  }
}
