package dev.sandpiper.engine.job;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.automation.AutomationSettings;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.AutomationSection;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.template.format.ShapeSection;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.workspace.job.Overrides;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Lays overrides over one template, as far as they mean something for its kind. */
final class Overriding {
  private Overriding() {}

  static RunRequest apply(Overrides overrides, RunRequest request) {
    Template template = request.template();
    List<Edit> edits = new ArrayList<>();
    if (overrides.parameterFile() != null && !request.parameters().isEmpty()) {
      edits.add(SelectSection.PARAMS_FILE.set(Optional.of(overrides.parameterFile())));
    }
    List<Root> roots = template.selection().roots();
    if (overrides.clearPinned() && roots.stream().anyMatch(Root::picked)) {
      if (roots.stream().allMatch(Root::picked)) {
        throw new RefusedException(
            request.title()
                + " selects only pinned records, and without them it would take everything. Keep them, or give it a query.");
      }
      edits.add(SelectSection.removeIf(SelectSection.SELECT, Root::picked));
    }
    if (overrides.automationOff() && template.kind() != Kind.BACKUP) {
      edits.add(
          root ->
              AutomationSection.SCOPE
                      .find(root, AutomationSection.NAME)
                      .equals(Optional.of(Optional.of(AutomationSettings.Scope.ALL)))
                  ? root
                  : AutomationSection.SCOPE
                      .set(Optional.of(AutomationSettings.Scope.RUN), AutomationSection.NAME)
                      .applyTo(root));
    }
    if (StepDemands.carriesRows(template.kind())) {
      if (!overrides.fallbackOwner().isEmpty()) {
        edits.add(
            ShapeSection.FALLBACK_OWNER.set(overrides.fallbackOwner(), ShapeSection.USERS.name()));
      }
      if (overrides.defaultRecordTypes()) {
        edits.add(ShapeSection.USE_DEFAULT.set(true, ShapeSection.RECORD_TYPES.name()));
      }
    }
    return request.edited(Edit.all(edits));
  }
}
