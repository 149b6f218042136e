package dev.sandpiper.workspace.project;

import dev.sandpiper.model.FreeNames;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Ruleset;
import dev.sandpiper.model.template.format.RulesetReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's projects and rulesets, as plain files. Under {@code projects/} a folder is a
 * project, and a file {@code <name>.link} holds the path of one that lies elsewhere.
 */
public final class Projects {
  private static final String LINK = ".link";

  private final Path workspace;
  private final Path folder;

  public Projects(Path workspaceFolder) {
    workspace = workspaceFolder.toAbsolutePath().normalize();
    folder = workspace.resolve("projects");
  }

  public List<Project> all() {
    List<Project> projects = new ArrayList<>();
    for (Path entry : Disk.children(folder)) {
      String name = Disk.name(entry);
      if (Files.isDirectory(entry)) {
        projects.add(new Project(name, entry, false));
      } else if (name.endsWith(LINK)) {
        Path outside = Path.of(Disk.attempt("read", entry, () -> Files.readString(entry)));
        projects.add(new Project(name.substring(0, name.length() - LINK.length()), outside, true));
      }
    }
    return projects;
  }

  public Optional<Project> find(String name) {
    return all().stream().filter(project -> project.name().equalsIgnoreCase(name)).findFirst();
  }

  /** The innermost project that holds a file, at any depth. */
  public Optional<Project> holding(Path file) {
    Path real = real(file);
    return all().stream()
        .filter(project -> real.startsWith(real(project.folder())))
        .max(Comparator.comparingInt(project -> real(project.folder()).getNameCount()));
  }

  /** Why a project cannot have this name; {@code renamed} is the one that would give up its own. */
  public Optional<String> objection(String name, @Nullable Project renamed) {
    return FileNames.objection(
        name, "project", all().stream().filter(it -> !it.equals(renamed)).map(Project::name));
  }

  public Project create(String name) {
    objection(name, null).ifPresent(FileNames::refuse);
    Path created = folder.resolve(name);
    return new Project(
        name, Disk.attempt("create", created, () -> Files.createDirectories(created)), false);
  }

  /** Takes an existing folder, such as a git checkout, as a project, and leaves it where it is. */
  public Project open(Path outside) {
    if (!Files.isDirectory(outside)) {
      throw new RefusedException("There is no folder " + outside + ". Check the path.");
    }
    Path real = real(outside);
    return all().stream()
        .filter(project -> real(project.folder()).equals(real))
        .findFirst()
        .orElseGet(() -> link(real));
  }

  /** An outside project changes only its name in this workspace. */
  public Project rename(Project project, String name) {
    objection(name, project).ifPresent(FileNames::refuse);
    Path renamed = Disk.rename(entry(project), project.outside() ? name + LINK : name);
    return new Project(name, project.outside() ? project.folder() : renamed, project.outside());
  }

  /** Deletes a project with its files; an outside one is only forgotten. */
  public void delete(Project project) {
    Disk.delete(entry(project));
  }

  public YamlFolder workspaceRulesetFolder() {
    return YamlFolder.rulesetsOf(workspace);
  }

  /** The rulesets' folder of a template's project, or the one beside a template that has none. */
  public YamlFolder rulesetFolderFor(Path templateFile) {
    return holding(templateFile)
        .map(Project::rulesetFolder)
        .orElseGet(() -> YamlFolder.rulesetsOf(real(templateFile).resolve("..").normalize()));
  }

  public List<Ruleset> workspaceRulesets() {
    return read(workspaceRulesetFolder());
  }

  public List<Ruleset> projectRulesetsFor(Path templateFile) {
    return read(rulesetFolderFor(templateFile));
  }

  /** One faulty ruleset refuses all, since it may be an enforced one. */
  private static List<Ruleset> read(YamlFolder rulesets) {
    return rulesets.files().stream().map(file -> RulesetReader.read(file.path())).toList();
  }

  private Project link(Path outside) {
    String wish = Disk.name(outside).replaceFirst("^\\.+", "");
    String name = FreeNames.first(wish, " ", it -> find(it).isPresent());
    objection(name, null).ifPresent(FileNames::refuse);
    Project project = new Project(name, outside, true);
    Disk.attempt("create", folder, () -> Files.createDirectories(folder));
    Disk.attempt("write", folder, () -> Files.writeString(entry(project), outside.toString()));
    return project;
  }

  private Path entry(Project project) {
    return folder.resolve(project.outside() ? project.name() + LINK : project.name());
  }

  private static Path real(Path path) {
    return Files.exists(path)
        ? Disk.attempt("read", path, path::toRealPath)
        : path.toAbsolutePath().normalize();
  }
}
