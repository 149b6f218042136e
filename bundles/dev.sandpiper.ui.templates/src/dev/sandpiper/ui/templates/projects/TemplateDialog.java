package dev.sandpiper.ui.templates.projects;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.TemplateFormat;
import dev.sandpiper.ui.templates.EndPicker;
import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.widgets.FormDialog;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.workspace.project.Project;
import dev.sandpiper.workspace.project.Projects;
import dev.sandpiper.workspace.project.TemplateClone;
import dev.sandpiper.workspace.project.TemplatePart;
import dev.sandpiper.workspace.project.YamlFile;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Makes a template, from nothing or as a clone of another. */
final class TemplateDialog extends FormDialog {
  private static final String FIRST_PROJECT = "My project";

  /** The template to clone. */
  record Original(YamlFile file, Template template) {}

  private final Sandpiper sandpiper;
  private final List<String> projects;
  private final @Nullable Original original;
  private final Consumer<YamlFile> created;
  private final Set<TemplatePart> parts = EnumSet.allOf(TemplatePart.class);
  private String project;
  private String name = "";
  private Kind kind = Kind.COPY;
  private String from = "";
  private String to = "";

  TemplateDialog(
      Shell parent,
      Sandpiper sandpiper,
      List<Project> known,
      Optional<Project> selected,
      @Nullable Original original,
      Consumer<YamlFile> created) {
    super(
        parent,
        original == null ? "New Template" : "Clone " + original.file().name(),
        original == null ? "Create" : "Clone");
    this.sandpiper = sandpiper;
    this.original = original;
    this.created = created;
    projects = names(known);
    project = selected.map(Project::name).orElse(projects.get(0));
    if (original != null) {
      name = original.file().name() + " copy";
      kind = original.template().kind();
      from = original.template().from();
      to = original.template().to();
    }
  }

  /** The projects to choose from, of which there is always one. */
  static List<String> names(List<Project> known) {
    return known.isEmpty() ? List.of(FIRST_PROJECT) : known.stream().map(Project::name).toList();
  }

  /** Starts as a load of these files. */
  TemplateDialog loading(Path files) {
    kind = Kind.LOAD;
    from = files.toString();
    name = "Load " + String.valueOf(files.getFileName()).replaceFirst("(?<=.)\\.\\w+$", "");
    return this;
  }

  /** Starts with this template's kind and ends. */
  TemplateDialog between(Template ends) {
    kind = ends.kind();
    from = ends.from();
    to = ends.to();
    name = (kind == Kind.COPY ? "Seed" : Formats.words(kind)) + " " + Path.of(to).getFileName();
    return this;
  }

  @Override
  protected void createForm(Composite form) {
    Composite grid = Forms.grid(form, 2);
    Text nameField = Forms.text(grid, "Name", "Seed dev");
    nameField.setText(name);
    nameField.selectAll();
    nameField.addModifyListener(event -> change(() -> name = nameField.getText().strip()));
    Combo projectList = Forms.combo(grid, "Project", projects);
    projectList.select(projects.indexOf(project));
    projectList.addListener(SWT.Selection, event -> project = projectList.getText());
    Combo kinds = original == null ? Forms.combo(grid, "Kind", TemplateFormat.KIND.words()) : null;
    EndPicker source = EndPicker.source(grid, sandpiper, end -> change(() -> from = end));
    source.show(from);
    source.reveal(!kind.inOneOrg());
    EndPicker target = EndPicker.target(grid, sandpiper, end -> change(() -> to = end));
    target.show(to);
    target.reveal(kind != Kind.BACKUP);
    target.askForName(kind == Kind.ARCHIVE);
    if (kinds != null) {
      kinds.select(kind.ordinal());
      kinds.addListener(
          SWT.Selection,
          event -> {
            change(() -> kind = Kind.values()[kinds.getSelectionIndex()]);
            source.reveal(!kind.inOneOrg());
            target.reveal(kind != Kind.BACKUP);
            target.askForName(kind == Kind.ARCHIVE);
          });
    }

    if (original == null) {
      Forms.hint(
          form,
          "A copy masks its rows, and goes to a sandbox or a folder. A load takes them to an org as they are. A mask or a delete works within its target. A backup or an archive keeps rows on this laptop, and a restore brings them back.");
    } else {
      addParts(form);
    }
  }

  private void addParts(Composite form) {
    Composite card = Forms.card(form);
    Forms.label(card, "Parts to take along").setFont(Fonts.BOLD.font());
    for (TemplatePart part : TemplatePart.values()) {
      Forms.check(
              card,
              part.label(),
              on -> {
                if (on) {
                  parts.add(part);
                } else {
                  parts.remove(part);
                }
              })
          .setSelection(true);
    }
  }

  private void change(Runnable change) {
    change.run();
    validate();
  }

  @Override
  protected boolean complete() {
    return !name.isEmpty()
        && (kind.inOneOrg() || !from.isEmpty())
        && (kind == Kind.BACKUP || !to.isEmpty());
  }

  @Override
  protected void okPressed() {
    String projectName = project;
    String templateName = name;
    Template fresh = Template.of(kind, kind.inOneOrg() ? to : from, kind == Kind.BACKUP ? "" : to);
    Set<TemplatePart> chosen = Set.copyOf(parts);
    finish(
        "Saving",
        progress -> {
          Projects all = sandpiper.projects();
          Project into = all.find(projectName).orElseGet(() -> all.create(projectName));
          return original == null
              ? into.templateFolder().create(templateName, TemplateFormat.toYaml(fresh))
              : new TemplateClone(
                      original.file(), into, templateName, fresh.from(), fresh.to(), chosen)
                  .create(all);
        },
        created);
  }
}
