package dev.sandpiper.ui.launch;

import dev.sandpiper.engine.automation.Forecast;
import dev.sandpiper.engine.offline.Drift;
import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.plan.LaterChanges;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.restore.Restores;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.FindingsTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.OrgKinds;
import dev.sandpiper.ui.widgets.Pages;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.catalogue.DatasetKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;

/** What a run will write, from where and to where. */
final class PlanSummary {
  private PlanSummary() {}

  /**
   * @param lookCloser leaves the review for a restore's rows, or for a new template of a mask
   */
  static void create(
      Composite parent,
      RunRequest request,
      RunPlan plan,
      Optional<Forecast> automation,
      Runnable lookCloser) {
    Template template = request.template();
    // A mask's gist names the org, and its preflight needs the room.
    if (template.kind() == Kind.DELETE) {
      end(Forms.grid(parent, 1), "In", plan.to());
    } else if (template.kind() != Kind.MASK) {
      Composite ends = Forms.grid(parent, 3);
      end(ends, "From", plan.from());
      Theme.ink(Forms.title(ends, "→"), Tone.MUTED);
      end(
          ends,
          "To",
          template.kind() == Kind.ARCHIVE
              ? new End.NewDataset(DatasetKind.ARCHIVE_SET, template.to())
              : plan.to());
    }

    List<Map.Entry<String, Long>> objects =
        plan.rows().entrySet().stream().filter(object -> object.getValue() != 0).toList();
    String size =
        Formats.count(objects.stream().mapToLong(Map.Entry::getValue).sum(), "row")
            + " of "
            + Formats.count(objects.size(), "object");
    String calls =
        plan.apiCalls() == 0
            ? ""
            : " It takes about " + Formats.count(plan.apiCalls(), "API call") + ".";
    Banner gist = new Banner(parent);
    if (template.kind() == Kind.DELETE) {
      gist.show(
          Tone.WARNING,
          size
              + " will be deleted"
              + (template.hardDelete() ? " for good." : ", and go to the recycle bin.")
              + calls);
    } else if (template.kind() == Kind.RESTORE) {
      String actions =
          plan.findings().stream()
              .filter(finding -> finding.code().equals(Restores.PLAN_IN_BRIEF))
              .map(Finding::message)
              .findFirst()
              .orElse("Nothing will be written.");
      gist.show(
          plan.masked() && plan.unmaskedPersonal().isEmpty() ? Tone.GOOD : Tone.WARNING,
          actions + (plan.masked() ? " The rows are masked." : " The rows are not masked."),
          new Choice("See Every Row", lookCloser));
    } else if (template.kind() == Kind.ARCHIVE) {
      gist.show(
          Tone.WARNING,
          size
              + " will be copied to this laptop, and then deleted from "
              + template.from()
              + (template.hardDelete() ? " for good." : "."));
    } else if (template.kind() == Kind.MASK) {
      gist.show(
          plan.unmaskedPersonal().isEmpty() ? Tone.INFO : Tone.WARNING,
          MaskSummary.gist(plan) + calls,
          request.file() == null
              ? new Choice[] {new Choice("Preview and Adjust...", lookCloser)}
              : new Choice[0]);
    } else if (!plan.masked()) {
      gist.show(Tone.WARNING, size + " will be written as they are, without masks." + calls);
    } else if (plan.unmaskedPersonal().isEmpty()) {
      gist.show(Tone.GOOD, size + " will be masked, then written." + calls);
    } else {
      gist.show(
          Tone.WARNING,
          size
              + " will be masked and written, but for "
              + Formats.count(plan.unmaskedPersonal().size(), "personal field")
              + "."
              + calls);
    }

    long drifted =
        plan.findings().stream().filter(finding -> finding.code().equals(Drift.CODE)).count();
    if (drifted > 0) {
      new Banner(parent)
          .show(
              Tone.WARNING,
              Formats.count(drifted, "change")
                  + " since the template was packed. A rehearsal may no longer hold.");
    }
    long changed =
        plan.findings().stream().filter(LaterChanges::isOne).mapToLong(Finding::rows).sum();
    if (changed > 0) {
      new Banner(parent)
          .show(
              Tone.WARNING,
              "Edited or deleted in the target since the last copy: "
                  + Formats.count(changed, "seeded row")
                  + ".");
    }

    Pages pages = new Pages(parent);
    Composite findings =
        template.kind() == Kind.MASK
            ? MaskSummary.addTo(pages, plan)
            : objectsAndFindings(pages, objects, plan);
    automation.ifPresent(forecast -> AutomationSummary.addTo(pages, forecast));
    if (!plan.unmaskedPersonal().isEmpty()) {
      pages.show(unmasked(pages, plan.unmaskedPersonal()));
    }
    if (drifted + changed > 0
        || template.kind() == Kind.MASK
        || plan.findings().stream()
            .anyMatch(finding -> finding.severity() != Finding.Severity.NOTE)) {
      pages.show(findings);
    }

    Composite command = Forms.grid(parent, 3);
    Forms.fact(command, "Command line", plan.command()).setFont(Fonts.CODE.font());
    Forms.link(command, "Copy", () -> Forms.copyToClipboard(command, plan.command()));
  }

  /** Returns the page of the findings. */
  private static Composite objectsAndFindings(
      Pages pages, List<Map.Entry<String, Long>> objects, RunPlan plan) {
    DataTable<Map.Entry<String, Long>> rows =
        new DataTable<>(
            pages.add("Objects"),
            "object",
            List.of(
                Column.text("Object", 40, Map.Entry::getKey),
                Column.count("Rows", Map.Entry::getValue)));
    rows.hideBar();
    rows.whenEmpty("The source has no rows to write.");
    rows.setRows(objects);
    Composite findings = pages.add("Findings (" + plan.findings().size() + ")");
    new FindingsTable(findings).show(plan.findings());
    return findings;
  }

  private static Composite unmasked(Pages pages, List<Decision> kept) {
    Composite page = pages.add("Unmasked Personal Fields (" + kept.size() + ")");
    DataTable<Decision> fields =
        new DataTable<>(
            page,
            "field",
            List.of(
                Column.<Decision>text("Field", 28, Decision::subject)
                    .withIcon(decision -> Icon.WARNING),
                Column.text("Personal because", 28, Decision::personal),
                Column.text("Kept by", 28, Decision::rule)));
    fields.hideBar();
    fields.setRows(kept);
    return page;
  }

  /** A name is only a name, so the card says which org it stands for in this workspace. */
  private static void end(Composite parent, String role, End end) {
    Composite card = Forms.card(parent);
    ((GridData) card.getLayoutData()).widthHint = 100;
    Composite head = Forms.grid(card, 4);
    Theme.ink(Forms.label(head, role), Tone.MUTED);
    if (end instanceof End.InOrg org) {
      Environment environment = org.environment();
      Forms.heading(head, environment.name());
      OrgKinds.badges(head, environment);
      Forms.hint(
          card,
          environment.identity().name()
              + " · "
              + environment.identity().orgId()
              + "\n"
              + environment.identity().username());
    } else if (end instanceof End.NewDataset dataset) {
      Forms.heading(head, dataset.name());
      Forms.hint(card, "A new " + dataset.kind().words() + " on this laptop");
    } else if (end instanceof End.InDataset dataset) {
      Forms.heading(head, dataset.entry().name());
      OrgKinds.badge(head, dataset.entry().provenance().origin());
      Forms.hint(
          card,
          dataset.entry().provenance().describe()
              + "\n"
              + Formats.moment(dataset.entry().provenance().taken()));
    } else {
      Forms.heading(head, "Files");
      Theme.ink(Forms.selectable(card, end.description()), Tone.MUTED);
    }
  }
}
