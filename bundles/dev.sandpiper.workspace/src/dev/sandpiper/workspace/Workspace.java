package dev.sandpiper.workspace;

import dev.sandpiper.model.RefusedException;
import dev.sandpiper.workspace.catalogue.Catalogue;
import dev.sandpiper.workspace.job.JobStore;
import dev.sandpiper.workspace.job.ScheduleStore;
import dev.sandpiper.workspace.run.RunStore;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.sql.Damage;
import dev.sandpiper.workspace.sql.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** One client's folder: environments, runs, datasets and the mask key. */
public final class Workspace implements AutoCloseable {
  private static final String DATABASE = "workspace.db";

  /** No dot and no slash, which mark a path. */
  private static final Pattern NAME =
      Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_ -]{0,63}(?<! )");

  private final Path folder;
  private final Path data;
  private final Path claims;
  private final Database database;
  private final EnvironmentStore environments;
  private final RunStore runs;
  private final Settings settings;
  private final Catalogue catalogue;

  private Workspace(Path folder, Clock clock) {
    this.folder = folder;
    data = folder.resolve("data");
    claims = lockFolder();
    database = Database.open(folder.resolve(DATABASE), migrations());
    environments = new EnvironmentStore(database);
    runs = new RunStore(database, this, clock);
    settings = new Settings(database);
    catalogue = new Catalogue(database, this);
  }

  /** See {@link Scratch}. */
  Workspace(Workspace outer, Path own) {
    folder = outer.folder;
    data = own;
    claims = own;
    database = Database.inMemory(migrations());
    environments = new EnvironmentStore(database);
    runs = outer.runs;
    settings = new Settings(database);
    catalogue = outer.catalogue;
  }

  private static List<String> migrations() {
    return List.of(Columns.script(Workspace.class, "workspace-1.sql"));
  }

  /** Creates the workspace if it is not there. */
  public static Workspace open(Path folder, Clock clock) {
    try {
      Files.createDirectories(folder);
      keepToOwner(folder);
      String[] data = folder.resolve("data").toFile().list((parent, name) -> name.endsWith(".db"));
      if (data != null && data.length > 0) {
        Damage.checkThere(
            folder.resolve(DATABASE),
            "The files in data/ mean nothing without it. Restore it from a copy, or use another workspace.");
      }
      var workspace = new Workspace(folder.toRealPath(), clock);
      try {
        Damage.checkPages(workspace.database);
        for (String part : List.of("data", "locks", "logs", "projects", "reports")) {
          Files.createDirectories(folder.resolve(part));
        }
        Scratch.sweep(workspace);
      } catch (IOException | RuntimeException e) {
        workspace.close();
        throw e;
      }
      return workspace;
    } catch (IOException e) {
      throw new RefusedException(
          "The workspace "
              + folder
              + " is not a folder that you own and can write to. Choose another.",
          e);
    }
  }

  /** Shuts other users out. On Windows, the user's own folders do that already. */
  public static void keepToOwner(Path path) throws IOException {
    var permissions = Files.getFileAttributeView(path, PosixFileAttributeView.class);
    if (permissions != null) {
      permissions.setPermissions(
          PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwx------" : "rw-------"));
    }
  }

  /** Refuses a folder that holds other files and no workspace. */
  public static void checkWorkspaceOrEmpty(Path folder) {
    String[] names = folder.toFile().list((parent, name) -> !name.startsWith("."));
    if (names != null && names.length > 0 && !Files.exists(folder.resolve(DATABASE))) {
      throw new RefusedException(
          folder + " holds other files. Choose a workspace, or an empty folder for a new one.");
    }
  }

  /**
   * Refuses what cannot be the name of a template's end.
   *
   * @param what such as "an environment"
   */
  public static void checkName(String name, String what) {
    if (!NAME.matcher(name).matches()) {
      throw new RefusedException(
          "\""
              + name
              + "\" cannot name "
              + what
              + ". Use up to 64 letters, digits, spaces, hyphens and underscores.");
    }
  }

  public Path folder() {
    return folder;
  }

  public Path dataFile(String name) {
    return data.resolve(name);
  }

  public Path lockFolder() {
    return folder.resolve("locks");
  }

  public Optional<Lock> tryLock(String name) {
    return Lock.tryAcquire(claims.resolve(name));
  }

  public boolean isLocked(String name) {
    return Lock.isHeld(claims.resolve(name));
  }

  public EnvironmentStore environments() {
    return environments;
  }

  public RunStore runs() {
    return runs;
  }

  public JobStore jobs() {
    return new JobStore(database, runs);
  }

  public ScheduleStore schedules() {
    return new ScheduleStore(database);
  }

  public Catalogue catalogue() {
    return catalogue;
  }

  public Settings settings() {
    return settings;
  }

  @Override
  public void close() {
    database.close();
  }
}
