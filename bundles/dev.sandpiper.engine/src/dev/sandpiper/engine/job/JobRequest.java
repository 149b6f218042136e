package dev.sandpiper.engine.job;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.workspace.job.Overrides;
import dev.sandpiper.workspace.project.YamlFile;
import java.nio.file.Path;
import java.util.List;

/**
 * A job to run, with the jobs inside it spelt out. A lone template is a job of one step.
 *
 * @param texts of every job file that was read, its own first
 */
public record JobRequest(
    Path file, Overrides overrides, List<String> texts, List<JobRequest.Item> steps) {
  /**
   * A template as its job and the overrides have changed it.
   *
   * @param skips how many of the steps after it are left out if it fails
   */
  public record Item(RunRequest request, int skips) {}

  public static JobRequest of(Path file, Overrides overrides) {
    return of(Document.textOf(file), file, overrides);
  }

  /** A file's job as an editor holds it, saved or not. */
  public static JobRequest of(String text, Path file, Overrides overrides) {
    return new JobReader(overrides).read(text, file.toAbsolutePath().normalize());
  }

  public String title() {
    return new YamlFile(file).name();
  }
}
