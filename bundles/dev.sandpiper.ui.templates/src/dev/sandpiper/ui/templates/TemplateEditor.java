package dev.sandpiper.ui.templates;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.template.Inspection;
import dev.sandpiper.engine.template.Review;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.MaskSpec;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.MaskSection;
import dev.sandpiper.model.template.format.TemplateFormat;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.model.yaml.Problem;
import dev.sandpiper.model.yaml.Yaml;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.Events;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.launch.RunLauncher;
import dev.sandpiper.ui.masks.MaskTarget;
import dev.sandpiper.ui.templates.editor.DocumentEditor;
import dev.sandpiper.ui.templates.editor.Editing;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.migrate.ProblemsPage;
import dev.sandpiper.ui.templates.pages.OpenTemplate;
import dev.sandpiper.ui.templates.pages.TemplatePages;
import dev.sandpiper.ui.templates.select.StorageBars;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.project.YamlFile;
import jakarta.inject.Inject;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.e4.core.services.events.IEventBroker;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Link;
import org.jspecify.annotations.Nullable;

/** Edits a template, and shows what it would do to its source as it changes. */
public final class TemplateEditor extends DocumentEditor<Template> implements MaskTarget {
  private record Reviewed(List<String> rulesets, List<Problem> problems) {}

  private final Sandpiper sandpiper;
  private final Changes changes;
  private final Editors editors;
  private final RunLauncher launcher;
  private final Inspection inspection;
  private @Nullable OpenTemplate open;
  private List<Problem> reviewed = List.of();

  @Inject
  public TemplateEditor(
      Composite parent,
      MPart part,
      Sandpiper sandpiper,
      Changes changes,
      Editors editors,
      RunLauncher launcher,
      IEventBroker events) {
    super(parent, part, changes);
    this.sandpiper = sandpiper;
    this.changes = changes;
    this.editors = editors;
    this.launcher = launcher;
    inspection =
        new Inspection(
            sandpiper, file().path(), () -> events.post(Events.TEST_ENVIRONMENTS, "source lost"));
    changes.watch(parent, Changes.Topic.PROJECTS, this::recheck);
    changes.watch(parent, Changes.Topic.ENVIRONMENTS, this::readAgain);
    parent.addDisposeListener(
        event ->
            UiJobs.change(parent, "Closing " + name(), progress -> inspection.close(), () -> {}));
  }

  public static void open(Editors editors, YamlFile file) {
    editors.open(TemplateEditor.class, file, file.name(), Icon.TEMPLATE);
  }

  @Override
  protected Document<Template> open(String text) {
    return TemplateReader.open(text, file().fileName());
  }

  @Override
  protected Page createHeader(Composite parent, Editing<Template> shared) {
    Composite bar = Forms.grid(parent, 7);
    GridLayoutFactory.fillDefaults().numColumns(7).margins(10, 5).spacing(6, 0).applyTo(bar);
    Combo kind = Forms.combo(bar, "Kind", TemplateFormat.KIND.words());
    kind.setLayoutData(new GridData());
    kind.setToolTipText(TemplateFormat.KIND.help());
    kind.addListener(
        SWT.Selection,
        event ->
            shared.edit(
                TemplateFormat.changeKind(
                    shared.document().draft(), Kind.values()[kind.getSelectionIndex()])));
    EndPicker source =
        EndPicker.source(bar, sandpiper, end -> shared.edit(TemplateFormat.FROM.set(end)));
    EndPicker target =
        EndPicker.target(
            bar,
            sandpiper,
            end ->
                shared.edit(
                    Edit.all(
                        TemplateFormat.TO.set(end),
                        shared.document().draft().kind().inOneOrg()
                            ? TemplateFormat.FROM.clear()
                            : Edit.all())));
    changes.watch(
        bar,
        Changes.Topic.ENVIRONMENTS,
        () -> List.of(source, target).forEach(it -> it.reload(sandpiper)));
    Button run = Forms.button(bar, "Run...", Icon.RUN, () -> run(shared.document()));
    run.setText("&Run...");
    open = new OpenTemplate(shared, inspection, this::readAgain, this::show);
    // A line of their own leaves the pickers room for their names.
    Composite trials = Forms.grid(parent, 4);
    GridLayoutFactory.fillDefaults().numColumns(4).margins(10, 1).spacing(14, 0).applyTo(trials);
    Page storage = new StorageBars(Forms.grid(trials, 1), new Banner(parent), open);
    Link check =
        Forms.link(trials, "Check", () -> ((ProblemsPage) show(ProblemsPage.TITLE)).check());
    Link rehearse =
        Forms.link(
            trials,
            "Rehearse",
            () -> launcher.rehearse(bar.getShell(), request(shared.document())));
    Link pack =
        Forms.link(
            trials,
            "Take Offline...",
            () -> launcher.pack(bar.getShell(), request(shared.document())));
    return () -> {
      storage.refresh();
      Template template = shared.document().draft();
      // Half-typed YAML says nothing, and would make the pickers blink.
      if (shared.document().isWellFormed()) {
        kind.select(template.kind().ordinal());
        source.show(template.from());
        source.reveal(!template.kind().inOneOrg());
        target.askForName(template.kind() == Kind.ARCHIVE);
        target.show(template.to());
        target.reveal(template.kind() != Kind.BACKUP);
        Forms.reveal(trials, template.kind().migrates());
      }
      run.setEnabled(shared.problems().isEmpty());
      List.of(pack, rehearse).forEach(it -> it.setEnabled(shared.problems().isEmpty()));
      check.setEnabled(shared.document().problems().isEmpty());
    };
  }

  @Override
  protected boolean isPromptedFor(Problem problem) {
    Yaml.Mapping typed = opened().editing().document().root();
    return Stream.of(TemplateFormat.FROM.name(), TemplateFormat.TO.name())
        .anyMatch(end -> problem.isUnder(end) && typed.at(end).map(Yaml::isBlank).orElse(true));
  }

  @Override
  protected List<Page.Tab> tabs(Editing<Template> shared) {
    return TemplatePages.of(opened());
  }

  /** Two jobs, so that a slow org does not hold back what the text alone shows. */
  @Override
  protected void check(Document<Template> document, Consumer<List<Problem>> checked) {
    OpenTemplate template = opened();
    Runnable tell =
        () ->
            checked.accept(
                Review.inOrder(
                    Stream.concat(
                            reviewed.stream(),
                            template.coverage().stream().flatMap(it -> it.problems().stream()))
                        .toList()));
    UiJobs.latest(
        control(),
        "Checking " + name(),
        progress -> {
          List<String> rulesets = inspection.rulesets();
          return new Reviewed(rulesets, Review.ofTemplate(document, rulesets));
        },
        result -> {
          reviewed = result.problems();
          template.foundRulesets(result.rulesets());
          tell.run();
        },
        failure -> checked.accept(document.problems()));
    UiJobs.latest(
        control(),
        "Reading the source of " + name(),
        progress -> inspection.coverage(document, progress),
        coverage -> {
          template.found(coverage);
          tell.run();
        },
        failure -> {
          template.failed(failure);
          tell.run();
        });
  }

  @Override
  public String name() {
    return file().name();
  }

  @Override
  public List<Decision> fields() {
    return Optional.ofNullable(open).flatMap(OpenTemplate::coverage).stream()
        .flatMap(coverage -> coverage.fields().stream())
        .flatMap(field -> Stream.ofNullable(field.decision()))
        .toList();
  }

  @Override
  public Function<Progress, List<String>> samples(Decision field) {
    return opened().samples(pattern(field));
  }

  @Override
  public void setMask(Decision field, MaskSpec mask) {
    if (field.locked()) {
      MessageDialog.openInformation(
          control().getShell(),
          "Apply to Field",
          Forms.literal(field.subject() + " is locked. " + field.rule() + "."));
    } else {
      open(editors, file());
      opened().editing().edit(MaskSection.setRule(pattern(field), mask, true));
    }
  }

  private OpenTemplate opened() {
    return Objects.requireNonNull(open);
  }

  private static FieldPattern pattern(Decision field) {
    return new FieldPattern(field.object(), field.field().name());
  }

  private void readAgain() {
    inspection.forget();
    recheck();
  }

  /** Runs what is on the screen, saved or not; the run keeps its own copy of the text. */
  private void run(Document<Template> document) {
    launcher.launch(control().getShell(), request(document));
  }

  private Function<Progress, RunRequest> request(Document<Template> document) {
    Path path = file().path();
    return progress -> RunRequest.of(document.text(), path);
  }
}
