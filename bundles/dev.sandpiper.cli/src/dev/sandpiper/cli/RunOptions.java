package dev.sandpiper.cli;

import dev.sandpiper.engine.job.Agreement;
import dev.sandpiper.engine.job.JobRequest;
import dev.sandpiper.engine.job.Jobs;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.preview.Configuration;
import dev.sandpiper.engine.preview.Preview;
import dev.sandpiper.engine.restore.Restores;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.automation.AutomationSettings;
import dev.sandpiper.model.template.InPlaceSettings;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.format.AutomationSection;
import dev.sandpiper.model.template.format.InPlaceSection;
import dev.sandpiper.model.template.format.TemplateFormat;
import dev.sandpiper.workspace.job.Approval;
import dev.sandpiper.workspace.run.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What every command that starts a run takes, and how it starts it. */
final class RunOptions {
  @Option(
      names = "--confirm",
      paramLabel = "NAME",
      description =
          "The org's name, to write to production or to mask in place. A job takes one for each such org, and for each that it deletes in.")
  private List<String> confirmed = new ArrayList<>();

  @Option(
      names = "--count",
      paramLabel = "ROWS",
      description = "The number of rows that a delete is to remove.")
  private @Nullable Long count;

  @Option(names = "--unmasked", description = "Let real values leave production unmasked.")
  private boolean unmasked;

  @Option(
      names = "--insert-again",
      description = "Load the rows of a file that has changed as new rows.")
  private boolean insertAgain;

  @Option(
      names = "--api-limit",
      paramLabel = "PERCENT",
      description = "Pause at this share of an org's daily API calls. Default: 80.")
  private @Nullable Integer apiLimit;

  @Mixin private SelectOptions selection = new SelectOptions();

  @Option(
      names = "--automation",
      paramLabel = "run|all|none",
      description =
          "Whose automation to switch off while loading. Default: run in a sandbox, none in production.")
  private AutomationSettings.@Nullable Scope automation;

  @Option(
      names = "--config",
      paramLabel = "keep|mask",
      description =
          "What to do with objects that look like configuration. `keep` writes their rules into the template. Default: mask, but a mask in place asks.")
  private InPlaceSettings.@Nullable Configuration configuration;

  private RunRequest withConfiguration(Call call, RunRequest request) {
    if (configuration != null && request.template().kind() == Kind.MASK) {
      return request.edited(
          InPlaceSection.CONFIGURATION.set(Optional.of(configuration), InPlaceSection.TASK));
    }
    if (configuration != InPlaceSettings.Configuration.KEEP) {
      return request;
    }
    try (Preview preview = call.sandpiper().preview(request, call.terminal())) {
      return Configuration.keep(preview, request);
    }
  }

  private RunRequest withSettings(RunRequest asked) {
    RunRequest request =
        automation == null
            ? asked
            : asked.edited(
                AutomationSection.SCOPE.set(Optional.of(automation), AutomationSection.NAME));
    RunRequest limited = request.withApiLimit(apiLimit);
    return insertAgain ? limited.edited(TemplateFormat.INSERT_AGAIN.set(true)) : limited;
  }

  private RunRequest asked(Call call, RunRequest request) {
    selection.checkSave();
    return withSettings(withConfiguration(call, selection.apply(request)));
  }

  /** The template is saved now, if it is to be, so that the plan can be run from it. */
  Restores.Planned planRestore(Call call, RunRequest request) {
    RunRequest asked = asked(call, request);
    Restores.Planned planned = call.sandpiper().restores().plan(asked, call.terminal());
    return Planner.closingOnFailure(
        planned::close,
        () -> {
          selection.save(asked);
          return planned;
        });
  }

  Run runJob(Call call, Path file) {
    Jobs jobs = call.sandpiper().runs().jobs();
    JobRequest job = JobRequest.of(file, selection.parameters().forJob());
    Approval approval =
        jobs.review(job, call.terminal()).approve(new Agreement(confirmed, unmasked));
    return jobs.run(
        job,
        approval,
        call.terminal(),
        id -> call.terminal().err().println("Run " + id + ": " + job.title()));
  }

  Run rehearse(Call call, RunRequest request) {
    RunRequest asked = asked(call, request);
    return call.sandpiper()
        .rehearsals()
        .rehearse(asked, call.terminal(), (plan, id) -> selection.save(asked));
  }

  Run run(Call call, RunRequest request) {
    if (confirmed.size() > 1) {
      throw new RefusedException("A template writes to one org, so it takes one --confirm.");
    }
    String confirm = confirmed.isEmpty() ? null : confirmed.get(0);
    RunRequest asked = asked(call, request);
    if (asked.template().kind() == Kind.MASK && confirm == null) {
      RunPlan plan = call.sandpiper().runs().plan(asked, call.terminal());
      Announcement.preflight(call, asked, plan);
      // So that the masks can be previewed and adjusted before anything is confirmed.
      selection.save(asked);
      plan.demands().check(Consent.NONE);
    }
    return call.sandpiper()
        .runs()
        .run(
            asked,
            new Consent(confirm, unmasked, count),
            call.terminal(),
            (plan, id) -> {
              Announcement.starting(call, asked, plan, id);
              selection.save(asked);
            });
  }
}
