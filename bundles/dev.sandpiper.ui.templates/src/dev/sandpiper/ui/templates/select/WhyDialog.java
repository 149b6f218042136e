package dev.sandpiper.ui.templates.select;

import dev.sandpiper.engine.select.Slice;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.templates.pages.OpenTemplate;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.FormDialog;
import dev.sandpiper.ui.widgets.Forms;
import java.util.List;
import java.util.Objects;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** What brings a row into the selection, or what leaves it out. */
final class WhyDialog extends FormDialog {
  private final OpenTemplate open;
  private final @Nullable String object;
  private String key;
  private @Nullable DataTable<Slice.Reason> chain;

  /**
   * @param object null for whichever has the key
   */
  WhyDialog(Shell window, OpenTemplate open, @Nullable String object, String key) {
    super(window, "Why Is It In or Out?", "Explain");
    this.open = open;
    this.object = object;
    this.key = key;
  }

  @Override
  protected void createForm(Composite form) {
    Text id = Forms.text(Forms.grid(form, 2), "Id in the source", "");
    id.setText(key);
    id.addModifyListener(
        event -> {
          key = id.getText().strip();
          validate();
        });
    chain =
        new DataTable<>(
            form,
            "step",
            List.of(
                Column.text("Object", 18, Slice.Reason::object),
                Column.text("Id", 21, Slice.Reason::key),
                Column.text("Is", 60, Slice.Reason::text)));
    ((GridData) chain.getLayoutData()).heightHint = convertHeightInCharsToPixels(11);
    chain.hideBar();
    chain.state().showEmpty("Type a row's Id to see what brings it.");
    chain.whenEmpty("Nothing is known of that row.");
    if (complete()) {
      okPressed();
    }
  }

  @Override
  protected void createButtonsForButtonBar(Composite parent) {
    super.createButtonsForButtonBar(parent);
    getButton(CANCEL).setText("Close");
  }

  @Override
  protected int widthInCharacters() {
    return 130;
  }

  @Override
  protected boolean complete() {
    return !key.isEmpty() && open.coverage().isPresent();
  }

  @Override
  protected void okPressed() {
    DataTable<Slice.Reason> table = Objects.requireNonNull(chain);
    String asked = key;
    open.coverage()
        .ifPresent(
            coverage ->
                UiJobs.latest(
                    table,
                    "Tracing the row",
                    progress -> open.inspection().why(coverage, object, asked),
                    why -> {
                      table.setRows(why.reasons());
                      say(why.selected() ? Tone.GOOD : Tone.INFO, why.verdict());
                    },
                    failure -> table.state().showEmpty(Failures.message(failure))));
  }
}
