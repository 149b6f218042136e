package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.metadata.MetadataRestore;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.FormDialog;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.run.Run;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** Asks which org gets some components, and for the name of a production one. */
final class MetadataDialog extends FormDialog {
  private static final int MOST_NAMED = 8;

  private final Sandpiper sandpiper;
  private final List<Environment> environments;
  private final MetadataRestore asked;
  private final Consumer<Run> deployed;
  private Optional<Environment> target = Optional.empty();
  private String typed = "";
  private boolean otherOrg;

  MetadataDialog(
      Shell window,
      Sandpiper sandpiper,
      List<Environment> environments,
      MetadataRestore asked,
      Consumer<Run> deployed) {
    super(window, "Restore Metadata", "Deploy");
    this.sandpiper = sandpiper;
    this.environments = environments;
    this.asked = asked;
    this.deployed = deployed;
  }

  @Override
  protected void createForm(Composite form) {
    List<String> keys = asked.components();
    Forms.paragraph(
        Forms.card(form),
        keys.stream().limit(MOST_NAMED).collect(Collectors.joining("\n"))
            + (keys.size() > MOST_NAMED ? "\nand " + (keys.size() - MOST_NAMED) + " more" : ""));

    Composite grid = Forms.grid(form, 2);
    var orgs = new OrgCombo(grid, "Into", environments);
    Text name = Forms.text(grid, "Name of the target", "Production asks for it");
    name.addModifyListener(
        event -> {
          typed = name.getText().strip();
          validate();
        });
    Button other =
        Forms.check(
            form,
            "It is not the production org that the snapshot was taken of",
            on -> otherOrg = on);
    orgs.onChange(
        () -> {
          target = orgs.chosen();
          Stream.of(name, other)
              .forEach(
                  control ->
                      control.setEnabled(target.filter(Environment::production).isPresent()));
          validate();
        });
    orgs.choose(it -> it.name().equals(asked.to()));

    Forms.hint(
        form,
        "They are deployed dry first, and for real only if that passes: all of them or none. What they replace is kept, so that the run can be undone.");
    Forms.link(form, "Only Deploy Dry", this::deployDry);
  }

  @Override
  protected boolean complete() {
    return target.filter(it -> !it.production() || it.name().equalsIgnoreCase(typed)).isPresent();
  }

  @Override
  protected void okPressed() {
    MetadataRestore request = request(target.orElseThrow());
    var consent = new Consent(typed, false);
    finish(
        "Deploying",
        progress -> sandpiper.runs().restoreMetadata(request, consent, progress, id -> {}),
        deployed);
  }

  private void deployDry() {
    target
        .map(this::request)
        .ifPresent(
            request -> {
              say(Tone.INFO, "Deploying dry…");
              UiJobs.latest(
                  getShell(),
                  "Deploying dry",
                  progress -> sandpiper.metadata().plan(request, progress),
                  keys ->
                      say(
                          Tone.GOOD,
                          "The dry deploy of "
                              + Formats.count(keys.size(), "component")
                              + " passed. Nothing was changed."),
                  failure -> say(Tone.DANGER, Failures.message(failure)));
            });
  }

  private MetadataRestore request(Environment into) {
    return new MetadataRestore(asked.from(), into.name(), asked.components(), otherOrg);
  }
}
