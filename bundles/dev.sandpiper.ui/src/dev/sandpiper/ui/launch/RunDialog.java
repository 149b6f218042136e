package dev.sandpiper.ui.launch;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.automation.Forecast;
import dev.sandpiper.engine.inplace.MaskPlanner;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.select.MissingParametersException;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.automation.AutomationSettings;
import dev.sandpiper.model.template.InPlaceSettings;
import dev.sandpiper.model.template.format.AutomationSection;
import dev.sandpiper.model.template.format.InPlaceSection;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.FormDialog;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;
import org.jspecify.annotations.Nullable;

/** Plans a run, shows the plan, and gathers the consent that it needs. */
final class RunDialog extends FormDialog {
  private record Planned(RunRequest request, RunPlan plan, Optional<Forecast> automation) {
    /** Why the target's automation cannot be switched, if it cannot. */
    Optional<String> refusal() {
      return automation.map(Forecast::refusal).filter(why -> !why.isEmpty());
    }
  }

  private final Sandpiper sandpiper;
  private Function<Progress, RunRequest> request;
  private final Runnable prepared;
  private final BiConsumer<RunRequest, Consent> agreed;
  private final Consumer<RunRequest> lookCloser;
  private @Nullable Planned planned;
  private Consent consent = Consent.NONE;
  private boolean mailSettled;

  RunDialog(
      Shell window,
      Sandpiper sandpiper,
      Function<Progress, RunRequest> request,
      Runnable prepared,
      BiConsumer<RunRequest, Consent> agreed,
      Consumer<RunRequest> lookCloser) {
    super(window, "Review the Run", "Run");
    this.sandpiper = sandpiper;
    this.request = request;
    this.prepared = prepared;
    this.agreed = agreed;
    this.lookCloser = lookCloser;
  }

  @Override
  protected int widthInCharacters() {
    return 112;
  }

  @Override
  protected void createForm(Composite form) {
    StatePane state = new StatePane(form);
    ((GridData) state.getLayoutData()).heightHint = convertHeightInCharsToPixels(30);
    plan(state);
  }

  @Override
  protected boolean complete() {
    return planned != null
        && !planned.plan().blocked()
        && planned.refusal().isEmpty()
        && mailSettled
        && planned.plan().demands().metBy(consent);
  }

  @Override
  protected void okPressed() {
    Planned shown = Objects.requireNonNull(planned);
    super.okPressed();
    agreed.accept(shown.request(), consent);
  }

  private void plan(StatePane state) {
    state.showLoading("Looking at the source and the target. Nothing is written yet");
    UiJobs.latest(
        state,
        "Planning",
        progress -> {
          RunRequest asked = request.apply(progress);
          RunPlan plan = sandpiper.runs().plan(asked, progress);
          return new Planned(asked, plan, sandpiper.automation().forecast(asked, plan, progress));
        },
        result -> {
          planned = result;
          mailSettled = message(result.plan(), MaskPlanner.MAIL_DELIVERY).isEmpty();
          Composite content = state.content();
          Forms.clear(content);
          GridLayoutFactory.fillDefaults().spacing(0, 10).applyTo(content);
          PlanSummary.create(
              content,
              result.request(),
              result.plan(),
              result.automation(),
              () -> {
                close();
                lookCloser.accept(result.request());
              });
          result
              .refusal()
              .ifPresent(
                  why ->
                      new Banner(content)
                          .show(
                              Tone.DANGER,
                              why,
                              new Choice("Leave Automation On", () -> leaveAutomationOn(state))));
          askConsent(content, result.plan(), state);
          state.showContent();
          content.layout(true, true);
          validate();
          prepared.run();
          if (complete()) {
            getButton(OK).setFocus();
          }
        },
        failure -> {
          state.showFailure(failure, () -> plan(state));
          if (failure instanceof MissingParametersException missing) {
            askFor(missing.names(), state);
          }
        });
  }

  private void leaveAutomationOn(StatePane state) {
    request =
        request.andThen(
            asked ->
                asked.edited(
                    AutomationSection.SCOPE.set(
                        Optional.of(AutomationSettings.Scope.NONE), AutomationSection.NAME)));
    consent = Consent.NONE;
    plan(state);
  }

  /** The values hold for this run only. */
  private void askFor(List<String> parameters, StatePane state) {
    new ParametersDialog(
            getShell(),
            parameters,
            Map.of(),
            values -> {
              request = request.andThen(asked -> asked.edited(values));
              plan(state);
            })
        .open();
  }

  private void askConsent(Composite parent, RunPlan plan, StatePane state) {
    Long deletions = plan.demands().deletions();
    Optional<String> undecided = message(plan, MaskPlanner.CONFIGURATION_UNDECIDED);
    String unmasked = plan.demands().unmasked();
    String name = plan.demands().confirm();
    if (undecided.isPresent()) {
      new Banner(parent)
          .show(
              Tone.WARNING,
              undecided.get().replaceFirst(" Decide with .*", ""),
              new Choice("Keep Them", () -> decide(InPlaceSettings.Configuration.KEEP, state)),
              new Choice("Mask Them", () -> decide(InPlaceSettings.Configuration.MASK, state)));
    } else if (plan.blocked()) {
      new Banner(parent)
          .show(Tone.DANGER, "This run cannot start until the blockers under Findings are mended.");
    } else if (unmasked != null || name != null || deletions != null) {
      Composite card = Theme.paper(Forms.card(parent), Tone.DANGER_WASH);
      if (unmasked != null) {
        Forms.paragraph(card, unmasked);
        Forms.check(
            card,
            "Let this real data leave production unmasked",
            ticked -> {
              consent = new Consent(consent.confirmed(), ticked, consent.deletions());
              validate();
            });
      }
      if (deletions != null) {
        askCount(card, deletions);
      }
      if (!mailSettled) {
        Forms.check(
            card,
            "E-mail is off: Setup > Deliverability shows No access or System email only",
            ticked -> {
              mailSettled = ticked;
              validate();
            });
      }
      if (name != null) {
        Forms.paragraph(card, plan.demands().warning() + " Type its name to go on.");
        Text typed = Forms.text(Forms.grid(card, 2), "Name of the target", "");
        typed.addModifyListener(
            event -> {
              consent =
                  new Consent(typed.getText().strip(), consent.unmasked(), consent.deletions());
              validate();
            });
        getShell()
            .getDisplay()
            .asyncExec(
                () -> {
                  if (!typed.isDisposed()) {
                    typed.setFocus();
                  }
                });
      }
    }
  }

  private void askCount(Composite card, long rows) {
    Forms.paragraph(card, "Type the number of rows, " + rows + ", to delete them.");
    Text typed = Forms.text(Forms.grid(card, 2), "Rows to delete", "");
    typed.addModifyListener(
        event -> {
          boolean agrees = typed.getText().replaceAll("\\D", "").equals(Long.toString(rows));
          consent = new Consent(consent.confirmed(), consent.unmasked(), agrees ? rows : null);
          validate();
        });
  }

  /** The decision holds for this run only. */
  private void decide(InPlaceSettings.Configuration decision, StatePane state) {
    request =
        request.andThen(
            asked ->
                asked.edited(
                    InPlaceSection.CONFIGURATION.set(Optional.of(decision), InPlaceSection.TASK)));
    plan(state);
  }

  private static Optional<String> message(RunPlan plan, String code) {
    return plan.findings().stream()
        .filter(finding -> finding.code().equals(code))
        .map(Finding::message)
        .findFirst();
  }
}
