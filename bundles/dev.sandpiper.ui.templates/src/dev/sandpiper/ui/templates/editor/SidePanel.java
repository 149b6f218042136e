package dev.sandpiper.ui.templates.editor;

import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;

/** Splits a page into its content and a panel that edits what is selected there. */
public final class SidePanel {
  private final SashForm split;
  private final Composite main;
  private final StatePane state;
  private final Composite panel;

  public SidePanel(Composite parent, int percent) {
    split = Forms.fill(new SashForm(parent, SWT.HORIZONTAL));
    main = new Composite(split, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(main);
    state = Theme.paper(new StatePane(split), Tone.CARD);
    panel = Forms.scrollingPage(state.content());
    GridLayoutFactory.fillDefaults().margins(12, 10).spacing(10, 6).applyTo(panel);
    split.setWeights(100 - percent, percent);
  }

  /** One column without margins. */
  public Composite main() {
    return main;
  }

  /** One column that scrolls. */
  public Composite panel() {
    return panel;
  }

  /** Without the panel, the content has the whole page. */
  public void revealPanel(boolean visible) {
    split.setMaximizedControl(visible ? null : main);
  }

  public void showPanel() {
    state.showContent();
    Forms.reflow(panel);
  }

  /** Says what to select, in the panel's place. */
  public void showPrompt(String prompt, Choice... next) {
    state.showEmpty(prompt, next);
  }
}
