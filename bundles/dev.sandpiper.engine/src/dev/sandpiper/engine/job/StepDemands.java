package dev.sandpiper.engine.job;

import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.Demands;
import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.job.Permit;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the user must agree to for one step. Nobody may be there at its turn, and the number of rows
 * to delete is not known before it, so the org's name stands for all that a lone run would ask.
 *
 * @param version of the step, when this was worked out
 * @param confirm the org whose name must be typed
 * @param unmasked what would leave production unmasked, or {@link Permit#ANYTHING} if that cannot
 *     be known yet
 */
public record StepDemands(
    RunRequest request, String version, @Nullable Environment confirm, @Nullable String unmasked) {
  /** Whether a run of this kind removes or overwrites the rows that it finds in an org. */
  static boolean destroys(Kind kind) {
    return kind.readsItsTarget();
  }

  /** Whether a run of this kind brings rows from one place to another that others can read. */
  static boolean carriesRows(Kind kind) {
    return kind != Kind.BACKUP && !destroys(kind);
  }

  /** The name of the org that a step changes, if it changes one. */
  public static Optional<String> written(Template template) {
    return template.kind() == Kind.BACKUP
        ? Optional.empty()
        : Optional.of(destroys(template.kind()) ? template.from() : template.to())
            .filter(end -> !RunRequest.isPath(end));
  }

  /** The consent for a step whose turn has come, if its permit covers what it is about to do. */
  static Consent consent(Permit permit, RunRequest request, String version, RunPlan plan) {
    if (permit.grantsSomething() && !permit.version().equals(version)) {
      throw new RefusedException(
          request.title()
              + " has changed since it was confirmed. Start the job again, and confirm it.");
    }
    Demands demands = plan.demands();
    if (permit.orgId() != null
        || demands.confirm() != null
        || demands.deletions() != null
        || destroys(request.template().kind())) {
      End end = plan.to() instanceof End.InOrg ? plan.to() : plan.from();
      if (!(end instanceof End.InOrg org
          && org.environment().identity().orgId().equals(permit.orgId()))) {
        throw new RefusedException(
            end.description()
                + " is not an org that was confirmed for "
                + request.title()
                + "; it may have been refreshed. Confirm it again.");
      }
    }
    String leaving = demands.unmasked();
    if (leaving != null && !permit.letsOut(leaving)) {
      throw new RefusedException(
          leaving
              + " That has not been agreed to for this job. If you mean it, confirm again with --unmasked.");
    }
    return demands.met();
  }

  /** Why the org's name is asked for, as a sentence; empty if it is not. */
  public String warning() {
    if (confirm == null) {
      return "";
    }
    Kind kind = request.template().kind();
    String deed =
        kind == Kind.MASK
            ? " masks the rows of "
            : destroys(kind) ? " deletes whatever it selects in " : " writes to ";
    return request.title()
        + deed
        + (confirm.production() ? "the production org " : "")
        + confirm.name()
        + ".";
  }

  /** What is known to leave production unmasked. */
  public Optional<String> leaving() {
    return Optional.ofNullable(unmasked).filter(words -> !words.equals(Permit.ANYTHING));
  }

  Optional<String> refusal(Agreement agreement) {
    if (confirm != null
        && agreement.confirmed().stream().noneMatch(confirm.name()::equalsIgnoreCase)) {
      return Optional.of(warning() + " To let it, add --confirm " + confirm.name() + ".");
    }
    return leaving()
        .filter(words -> !agreement.unmasked())
        .map(
            words -> request.title() + ": " + words + " If that is what you mean, add --unmasked.");
  }

  Permit permit(Agreement agreement) {
    return new Permit(version, orgId(), agreement.unmasked() ? unmasked : null);
  }

  boolean coveredBy(Permit permit) {
    return Objects.equals(orgId(), permit.orgId()) && leaving().map(permit::letsOut).orElse(true);
  }

  private @Nullable String orgId() {
    return confirm == null ? null : confirm.identity().orgId();
  }
}
