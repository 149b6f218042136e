package dev.sandpiper.ui.templates.editor;

import dev.sandpiper.engine.template.Draft;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.model.yaml.Problem;
import dev.sandpiper.ui.Changes;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.Undoable;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Confirm;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import dev.sandpiper.workspace.project.ChangedOnDiskException;
import dev.sandpiper.workspace.project.YamlFile;
import jakarta.annotation.PostConstruct;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.eclipse.e4.ui.di.Focus;
import org.eclipse.e4.ui.di.Persist;
import org.eclipse.e4.ui.model.application.ui.basic.MPart;
import org.eclipse.e4.ui.workbench.modeling.EPartService;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.jspecify.annotations.Nullable;

/**
 * What the editors of all YAML files do alike: load, save, undo, notice outside changes, and keep
 * their pages in step with the text, which is the only state.
 */
public abstract class DocumentEditor<T> implements Undoable {
  private static final String YAML = "YAML";
  private static final Duration BETWEEN_LOOKS_AT_THE_DISK = Duration.ofSeconds(1);

  /** What a look at the file found, and what was known of it when the look began. */
  private record Look(String known, Optional<String> found) {}

  private final MPart part;
  private final Changes changes;
  private final YamlFile file;
  private final StatePane state;
  private final List<Page> visible = new ArrayList<>();
  private @Nullable Editing<T> editing;
  private @Nullable Tabs allPages;

  protected DocumentEditor(Composite parent, MPart part, Changes changes) {
    this.part = part;
    this.changes = changes;
    file = Editors.input(part, YamlFile.class);
    part.setTooltip(file.path().toString());
    GridLayoutFactory.fillDefaults().applyTo(parent);
    state = new StatePane(parent);
  }

  /** Reads the file's text. Called off the UI thread. */
  protected abstract Document<T> open(String text);

  /** Builds what stands above the pages. */
  protected abstract Page createHeader(Composite parent, Editing<T> shared);

  /** The pages before the YAML page. */
  protected abstract List<Page.Tab> tabs(Editing<T> shared);

  /** Starts checking the document, and hands over all its problems on the UI thread. */
  protected abstract void check(Document<T> document, Consumer<List<Problem>> checked);

  /** Whether a problem is only a choice yet to be made, for which the pages ask. */
  protected boolean isPromptedFor(Problem problem) {
    return false;
  }

  protected final YamlFile file() {
    return file;
  }

  protected final Control control() {
    return state;
  }

  /** Absent until the file has been read. */
  protected final Optional<Editing<T>> editing() {
    return Optional.ofNullable(editing);
  }

  /** Brings a page forward, and builds it if it has not been shown yet. */
  protected final Page show(String title) {
    return Objects.requireNonNull(allPages).show(title);
  }

  protected final void recheck() {
    editing()
        .ifPresent(
            shared ->
                check(
                    shared.document(),
                    problems -> {
                      shared.checked(problems);
                      refresh();
                    }));
  }

  @PostConstruct
  final void load() {
    state.showLoading("Opening " + file.name());
    UiJobs.latest(
        state,
        "Opening " + file.name(),
        progress -> new Draft<>(file, open(file.read())),
        this::build,
        failure -> state.showFailure(failure, this::load));
  }

  /** Leaves the editor dirty if the user would rather not overwrite an outside change. */
  @Persist
  protected final void save() {
    Draft<T> draft = editing().orElseThrow().draft();
    try {
      draft.save();
    } catch (ChangedOnDiskException changed) {
      String theirs = file.read();
      String question = file.fileName() + " has changed on disk. Overwrite it with your version?";
      if (Confirm.ask(state.getShell(), "Changed on Disk", question, "Overwrite")) {
        draft.overrule(theirs);
        draft.save();
      }
    }
    part.setDirty(draft.isDirty());
    changes.announce(Changes.Topic.PROJECTS);
  }

  @Focus
  final void focus() {
    if (allPages == null) {
      state.setFocus();
    } else {
      allPages.setFocus();
    }
  }

  @Override
  public final boolean canUndo() {
    return editing != null && editing.draft().canUndo();
  }

  @Override
  public final boolean canRedo() {
    return editing != null && editing.draft().canRedo();
  }

  @Override
  public final void undo() {
    editing().orElseThrow().draft().undo();
    changed();
  }

  @Override
  public final void redo() {
    editing().orElseThrow().draft().redo();
    changed();
  }

  private void build(Draft<T> draft) {
    Editing<T> shared = new Editing<>(draft, state, this::changed);
    editing = shared;
    Composite body = state.content();
    visible.add(createHeader(body, shared));
    watchDisk(draft, new Banner(body));
    List<Page.Tab> all = new ArrayList<>(tabs(shared));
    all.add(new Page.Tab(YAML, parent -> new YamlPage(parent, shared)));
    Tabs pages = new Tabs(body, all);
    allPages = pages;
    visible.add(new ProblemLine(body, shared, this::isPromptedFor, () -> pages.show(YAML)));
    // No form can change text that is not YAML.
    visible.add(
        () -> pages.enable(title -> title.equals(YAML) || shared.document().isWellFormed()));
    visible.add(pages);
    if (!draft.document().isWellFormed()) {
      pages.show(YAML);
    }
    state.showContent();
    Forms.reflow(body);
    changed();
    // The focus has gone to the header's first list, where an arrow key would change the file.
    if (part.getContext().get(EPartService.class).getActivePart() == part) {
      state
          .getDisplay()
          .asyncExec(
              () -> {
                if (!state.isDisposed()) {
                  pages.setFocus();
                }
              });
    }
  }

  private void changed() {
    part.setDirty(editing().orElseThrow().draft().isDirty());
    recheck();
    refresh();
  }

  private void refresh() {
    visible.forEach(Page::refresh);
  }

  private void watchDisk(Draft<T> draft, Banner banner) {
    UiJobs.poll(
        banner,
        "Looking for outside changes",
        BETWEEN_LOOKS_AT_THE_DISK,
        progress ->
            new Look(draft.onDisk(), file.exists() ? Optional.of(file.read()) : Optional.empty()),
        look -> {
          // A look that a save overtook would take our own old text for someone else's.
          if (look.known().equals(draft.onDisk())) {
            compare(draft, look.found(), banner);
          }
          return true;
        },
        banner::showFailure);
  }

  private void compare(Draft<T> draft, Optional<String> found, Banner banner) {
    if (found.isEmpty()) {
      banner.show(
          Tone.WARNING,
          file.fileName() + " is no longer on disk.",
          new Choice("Save it again", this::save));
    } else if (found.get().equals(draft.onDisk())) {
      banner.hide();
    } else if (!draft.isDirty()) {
      settle(() -> draft.takeTheirs(found.get()), banner);
    } else {
      banner.show(
          Tone.WARNING,
          file.fileName() + " has changed on disk, and you have unsaved changes here.",
          new Choice("Load from disk", () -> settle(() -> draft.takeTheirs(found.get()), banner)),
          new Choice("Keep mine", () -> settle(() -> draft.overrule(found.get()), banner)));
    }
  }

  private void settle(Runnable decision, Banner banner) {
    decision.run();
    banner.hide();
    changed();
  }
}
