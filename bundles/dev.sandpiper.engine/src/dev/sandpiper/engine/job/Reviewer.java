package dev.sandpiper.engine.job;

import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.plan.Guards;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks over a job's steps before the first one starts. */
final class Reviewer {
  private final Workspace workspace;
  private final Environments environments;
  private final Versions versions;

  Reviewer(Workspace workspace, Environments environments, Versions versions) {
    this.versions = versions;
    this.workspace = workspace;
    this.environments = environments;
  }

  /**
   * @param leaving what a step that reads production or a snapshot would let out unmasked, or null
   */
  JobReview review(JobRequest job, Function<RunRequest, @Nullable String> leaving) {
    List<StepDemands> steps = new ArrayList<>();
    for (JobRequest.Item step : job.steps()) {
      RunRequest request = step.request();
      Template template = request.template();
      try {
        boolean real = mayBeProduction(template.from(), steps);
        steps.add(
            new StepDemands(
                request,
                versions.of(request),
                toConfirm(template).orElse(null),
                real && StepDemands.carriesRows(template.kind()) ? leaving.apply(request) : null));
      } catch (RefusedException e) {
        throw new RefusedException(
            "Step " + (steps.size() + 1) + " (" + request.title() + "): " + e.getMessage(), e);
      }
    }
    return new JobReview(job, versions.of(job), List.copyOf(steps));
  }

  private Optional<Environment> toConfirm(Template template) {
    Optional<Environment> written = StepDemands.written(template).map(environments::get);
    written.ifPresent(org -> new Guards(workspace.settings()).checkTarget(template.kind(), org));
    return written.filter(org -> org.production() || StepDemands.destroys(template.kind()));
  }

  /** Refuses a name that is nothing now, and that no earlier step will make. */
  private boolean mayBeProduction(String source, List<StepDemands> earlier) {
    if (RunRequest.isPath(source)) {
      // A Data Export is production's too.
      return true;
    }
    Optional<Environment> org = environments.find(source);
    if (org.isEmpty()
        && (earlier.stream()
                .anyMatch(step -> step.request().template().to().equalsIgnoreCase(source))
            || workspace.catalogue().resolve(source).isPresent())) {
      return true;
    }
    return org.orElseGet(() -> environments.get(source)).production();
  }
}
