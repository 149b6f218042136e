package dev.sandpiper.engine.job;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.select.ParameterValues;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Job;
import dev.sandpiper.model.template.Selection;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.JobFormat;
import dev.sandpiper.model.template.format.TemplateFormat;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.workspace.job.Overrides;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Reads one job and all the files that it names. */
final class JobReader {
  private static final int MOST_STEPS = 200;
  private static final int DEEPEST = 10;

  private final Overrides overrides;
  private final List<String> texts = new ArrayList<>();
  private final List<Path> open = new ArrayList<>();
  private int templates;

  /** A step whose failure has either been settled by a job around it, or still stops everything. */
  private record Found(RunRequest request, Optional<Integer> skips) {}

  JobReader(Overrides overrides) {
    this.overrides = overrides;
  }

  JobRequest read(String text, Path file) {
    var whole =
        new Job.Entry(
            file.toString(),
            Optional.empty(),
            Optional.empty(),
            overrides.parameters(),
            Optional.empty());
    List<Found> found = step(text, file, whole);
    List<JobRequest.Item> steps = new ArrayList<>();
    for (Found each : found) {
      RunRequest request = Overriding.apply(overrides, each.request());
      Selection selection = request.template().selection();
      for (String name : ParameterValues.of(selection, request.folder()).missingFor(selection)) {
        throw new RefusedException(
            request.title()
                + " has no value for $$"
                + name
                + ". Give it one under params, or with --param.");
      }
      steps.add(new JobRequest.Item(request, each.skips().orElse(found.size() - steps.size() - 1)));
    }
    return new JobRequest(file, overrides, List.copyOf(texts), List.copyOf(steps));
  }

  private List<Found> step(String text, Path file, Job.Entry entry) {
    List<Found> found =
        JobFormat.isJob(text)
            ? job(text, file, entry)
            : List.of(new Found(template(text, file, entry), Optional.empty()));
    List<String> named =
        found.stream().flatMap(each -> each.request().parameters().stream()).toList();
    RunRequest.checkParameters(entry.parameters(), named, String.valueOf(file.getFileName()));
    return found.stream()
        .map(each -> new Found(each.request().withParameters(entry.parameters()), each.skips()))
        .toList();
  }

  private List<Found> job(String text, Path file, Job.Entry asked) {
    if (asked.from().isPresent() || asked.to().isPresent()) {
      throw new RefusedException(
          file.getFileName()
              + " is a job, which has no one source or target. Put from and to on its own steps.");
    }
    Job job = JobFormat.open(text, file.toString()).value();
    if (job.steps().isEmpty()) {
      throw new RefusedException(
          file.getFileName() + " has no steps. Add one, as in steps: [{template: FILE}].");
    }
    enter(file);
    texts.add(text);
    List<Found> all = new ArrayList<>();
    for (Job.Entry entry : job.steps()) {
      Path inner = path(file, entry.template());
      List<Found> found = step(Document.textOf(inner), inner, withPathsFrom(file, entry));
      boolean goesOn = entry.onFailure().orElse(job.onFailure()) == Job.OnFailure.CONTINUE;
      for (int i = 0; i < found.size(); i++) {
        Found each = found.get(i);
        all.add(
            goesOn && each.skips().isEmpty()
                ? new Found(each.request(), Optional.of(found.size() - i - 1))
                : each);
      }
    }
    open.remove(open.size() - 1);
    return all;
  }

  private void enter(Path file) {
    Path real;
    try {
      real = Files.exists(file) ? file.toRealPath() : file;
    } catch (IOException e) {
      throw new RefusedException("Cannot read " + file + ": " + e.getMessage(), e);
    }
    boolean circle = open.contains(real);
    open.add(real);
    if (circle) {
      throw new RefusedException(
          "The job "
              + file.getFileName()
              + " includes itself: "
              + open.stream()
                  .map(each -> String.valueOf(each.getFileName()))
                  .collect(Collectors.joining(" > "))
              + ". Remove that step.");
    }
    if (open.size() > DEEPEST) {
      throw new RefusedException(
          "Jobs lie more than " + DEEPEST + " deep at " + file + ", which is the limit.");
    }
  }

  private RunRequest template(String text, Path file, Job.Entry entry) {
    if (++templates > MOST_STEPS) {
      throw new RefusedException(
          "The job has more than " + MOST_STEPS + " steps, which is the limit. Split it.");
    }
    Document<Template> document = TemplateReader.open(text, file.toString());
    List<Edit> ends = new ArrayList<>();
    if (document.draft().kind().inOneOrg() && entry.from().or(entry::to).isPresent()) {
      ends.addAll(List.of(TemplateFormat.FROM.clear(), TemplateFormat.TO.clear()));
    }
    entry.from().map(TemplateFormat.FROM::set).ifPresent(ends::add);
    entry.to().map(TemplateFormat.TO::set).ifPresent(ends::add);
    return RunRequest.of(ends.isEmpty() ? text : document.apply(Edit.all(ends)).text(), file);
  }

  /** A path in a job starts from the job's folder, and its template may lie in another. */
  private static Job.Entry withPathsFrom(Path job, Job.Entry entry) {
    UnaryOperator<String> end =
        typed -> RunRequest.isPath(typed) ? path(job, typed).toString() : typed;
    return new Job.Entry(
        entry.template(),
        entry.from().map(end),
        entry.to().map(end),
        entry.parameters(),
        entry.onFailure());
  }

  private static Path path(Path job, String typed) {
    return RunRequest.path(
            job.resolveSibling(""), RunRequest.isPath(typed) ? typed : typed + ".yaml")
        .orElseThrow();
  }
}
