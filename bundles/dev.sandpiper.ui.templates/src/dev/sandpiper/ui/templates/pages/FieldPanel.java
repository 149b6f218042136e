package dev.sandpiper.ui.templates.pages;

import dev.sandpiper.engine.preview.Preview;
import dev.sandpiper.engine.template.FieldCoverage;
import dev.sandpiper.engine.template.FieldCoverage.Fate;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.model.template.MaskRule;
import dev.sandpiper.model.template.format.MaskSection;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.masks.MaskForm;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.editor.ProblemLabel;
import dev.sandpiper.ui.templates.editor.SidePanel;
import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.jspecify.annotations.Nullable;

/** Edits the mask of one field, beside the coverage or the preview. */
final class FieldPanel implements Page {
  private final SidePanel side;
  private final OpenTemplate open;
  private final String prompt;
  private final Label heading;
  private final Label verdict;
  private final Label facts;
  private final Composite controls;
  private final Button keep;
  private final Button remove;
  private final MaskForm form;
  private final ProblemLabel problem;
  private final Button active;
  private final Link showSamples;
  private final Label samples;
  private FieldPattern selected = new FieldPattern("", "");

  FieldPanel(SidePanel side, OpenTemplate open, String prompt) {
    this.side = side;
    this.open = open;
    this.prompt = prompt;
    Composite panel = side.panel();
    heading = Forms.paragraph(panel, "");
    heading.setFont(Fonts.HEADING.font());
    verdict = Forms.paragraph(panel, "");
    facts = Forms.hint(panel, "");
    controls = Forms.grid(panel, 1);
    form =
        new MaskForm(
            controls, mask -> edit(MaskSection.setRule(selected, mask, isActive()), selected));
    problem = new ProblemLabel(controls);
    Composite buttons = Forms.grid(controls, 3);
    keep = Forms.button(buttons, "Keep", () -> edit(MaskSection.keep(List.of(selected)), null));
    keep.setToolTipText("Copy this field's values as they are");
    remove =
        Forms.button(buttons, "Remove Rule", () -> edit(MaskSection.removeRule(selected), null));
    active =
        Forms.check(
            buttons, "Active", on -> edit(MaskSection.setRule(selected, form.mask(), on), null));
    showSamples = Forms.link(panel, "Show sample values", this::readSamples);
    samples = Forms.paragraph(panel, "");
    samples.setFont(Fonts.SMALL.font());
  }

  static Tone tone(FieldCoverage field) {
    if (field.exposesText()) {
      return Tone.WARNING;
    }
    return field.fate() == Fate.MASKED ? Tone.GOOD : Tone.MUTED;
  }

  void select(FieldPattern field) {
    if (!field.equals(selected)) {
      selected = field;
      samples.setText("");
    }
    refresh();
  }

  @Override
  public void refresh() {
    open.coverage()
        .flatMap(coverage -> coverage.field(selected))
        .ifPresentOrElse(this::show, () -> side.showPrompt(prompt));
  }

  private void show(FieldCoverage field) {
    boolean reworded = Forms.retext(heading, Forms.literal(selected.toString()));
    reworded |=
        Forms.retext(
            Theme.ink(verdict, tone(field)),
            Forms.literal(
                Formats.words(field.fate())
                    + (field.isLocked() ? " and locked. " : ". ")
                    + field.why()
                    + "."));
    heading.setToolTipText(
        Forms.literal(field.field().label() + " (" + field.field().type().apiName() + ")"));
    reworded |= Forms.retext(facts, Forms.literal(field.personal() + "."));
    Forms.reveal(facts, !field.personal().isEmpty());
    Decision decision = field.decision();
    Forms.reveal(controls, decision != null);
    Forms.reveal(showSamples, decision != null && samples.getText().isEmpty());
    if (decision != null) {
      Optional<MaskRule> own = ownRule().filter(rule -> !field.isLocked());
      form.show(own.map(MaskRule::mask).orElse(decision.mask()), field.field().type());
      form.setEditable(!field.isLocked());
      problem.show(open.editing().problemsAt(MaskSection.MASKS.name(), selected.toString()));
      keep.setEnabled(!field.isLocked() && field.fate() != Fate.KEPT);
      Forms.reveal(remove, ownRule().isPresent());
      Forms.reveal(active, own.isPresent());
      active.setSelection(isActive());
    }
    if (reworded || !heading.isVisible()) {
      side.showPanel();
    }
  }

  private Optional<MaskRule> ownRule() {
    return open.template().masking().rules().stream()
        .filter(rule -> rule.fields().toString().equalsIgnoreCase(selected.toString()))
        .findFirst();
  }

  private boolean isActive() {
    return ownRule().map(MaskRule::active).orElse(true);
  }

  private void edit(Edit edit, @Nullable Object author) {
    open.editing().edit(edit, author);
  }

  private void readSamples() {
    FieldPattern asked = selected;
    Consumer<String> show =
        text -> {
          if (asked.equals(selected)) {
            samples.setText(Forms.literal(text));
            Forms.reflow(samples);
            refresh();
          }
        };
    UiJobs.latest(
        samples,
        "Reading samples",
        open.samples(asked),
        values ->
            show.accept(
                values.isEmpty()
                    ? "Blank in the first " + Preview.MOST_ROWS + " rows."
                    : values.stream()
                        .limit(5)
                        .map(FieldPanel::brief)
                        .collect(Collectors.joining("\n"))),
        failure -> show.accept(Failures.message(failure)));
  }

  private static String brief(String value) {
    return value.replaceAll("\\s+", " ").replaceFirst("^(.{33}).+", "$1…");
  }
}
