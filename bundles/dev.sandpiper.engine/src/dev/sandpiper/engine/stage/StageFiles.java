package dev.sandpiper.engine.stage;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.Shredder;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.sql.Database;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** Where a request's stages lie. */
public final class StageFiles {
  private static final String CHOSEN = "stage-folder ";

  private final Workspace workspace;
  private final RunRequest request;

  public StageFiles(Workspace workspace, RunRequest request) {
    this.workspace = workspace;
    this.request = request;
  }

  /** Every folder that may hold a stage of the workspace. */
  public static List<Path> folders(Workspace workspace) {
    return Stream.concat(
            Stream.of(workspace.dataFile("")),
            workspace.settings().after(CHOSEN).stream().map(Path::of))
        .filter(Files::isDirectory)
        .toList();
  }

  public Path ofRun(long run) {
    return file("stage-" + run + ".db");
  }

  /** Only a template that has a file keeps the stage of its estimate. */
  public Optional<Path> ofEstimate() {
    return Optional.ofNullable(request.file())
        .map(template -> file("estimate-" + nameFor(template) + ".db"));
  }

  /** A template that has no file shares its place with the others that have none. */
  public Path ofCheck() {
    return file(
        "check-" + nameFor(Objects.requireNonNullElse(request.file(), request.folder())) + ".db");
  }

  /** Keeps a second estimate or check away from a stage that is being filled. */
  public static Lock lock(Workspace workspace, Path file) {
    return workspace
        .tryLock(String.valueOf(file.getFileName()))
        .orElseThrow(
            () ->
                new RefusedException(
                    "This template is being staged already. Wait for that to end."));
  }

  /** One that is not masked holds real data, which is overwritten first. */
  public static void drop(Path file, boolean masked) {
    if (masked) {
      Database.delete(file);
    } else {
      Shredder.remove(file);
    }
  }

  static void move(Path from, Path to) {
    try {
      Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new RefusedException(
          "The stage " + from + " has been reset or is in use. Try again.", e);
    }
  }

  /** A chosen folder may serve several workspaces, so each has one of its own in it. */
  private Path file(String name) {
    Optional<String> chosen = request.template().staging().folder();
    if (chosen.isEmpty()) {
      return workspace.dataFile(name);
    }
    try {
      Path own =
          Files.createDirectories(
              request
                  .folder()
                  .resolve(chosen.get())
                  .resolve("sandpiper-" + nameFor(workspace.folder())));
      Workspace.keepToOwner(own);
      workspace.settings().put(CHOSEN + own.toAbsolutePath().normalize(), "");
      return own.resolve(name);
    } catch (IOException | InvalidPathException e) {
      throw new RefusedException(
          "The staging folder "
              + chosen.get()
              + " is not a folder that you can write to. Choose another.",
          e);
    }
  }

  private static UUID nameFor(Path path) {
    return UUID.nameUUIDFromBytes(path.toString().getBytes(StandardCharsets.UTF_8));
  }
}
