package dev.sandpiper.ui.launch;

import dev.sandpiper.engine.inplace.MaskPlanner;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.model.Finding;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.FindingsTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.Pages;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;

/** The preflight of a mask in place. It cannot be undone, so each sentence is shown whole. */
final class MaskSummary {
  /** The inventory and the dialog's own questions say these. */
  private static final Set<String> SAID_ELSEWHERE =
      Set.of(
          MaskPlanner.ROWS_DELETED, MaskPlanner.MAIL_DELIVERY, MaskPlanner.CONFIGURATION_UNDECIDED);

  private MaskSummary() {}

  static String gist(RunPlan plan) {
    long deleted = deletions(plan).mapToLong(Finding::rows).sum();
    return Formats.count(plan.scope().total() - deleted, "row")
        + " will be masked in "
        + plan.to().description()
        + (deleted == 0
            ? "."
            : ", and "
                + Formats.count(deleted)
                + " that cannot be edited will be deleted for good.");
  }

  /** Returns the preflight's page. */
  static Composite addTo(Pages pages, RunPlan plan) {
    Composite preflight = pages.add("Preflight");
    Composite lines = Forms.grid(Forms.scrollingPage(preflight), 2);
    plan.findings().stream()
        .filter(finding -> !SAID_ELSEWHERE.contains(finding.code()))
        .sorted(Comparator.comparing(Finding::severity).reversed())
        .forEach(
            finding -> {
              var icon = new Label(lines, SWT.NONE);
              icon.setImage(FindingsTable.icon(finding).image());
              GridDataFactory.swtDefaults().align(SWT.BEGINNING, SWT.BEGINNING).applyTo(icon);
              Forms.paragraph(lines, finding.message());
            });
    inventory(pages.add("Inventory (" + plan.inventory().size() + ")"), plan);
    return preflight;
  }

  private static void inventory(Composite page, RunPlan plan) {
    Set<String> losing = deletions(plan).map(Finding::subject).collect(Collectors.toSet());
    Map<String, Long> rows = plan.rows();
    DataTable<Map.Entry<String, String>> table =
        new DataTable<>(
            page,
            "object",
            List.of(
                Column.text("Object", 24, Map.Entry::getKey),
                Column.count("Rows to do", object -> rows.getOrDefault(object.getKey(), 0L)),
                Column.<Map.Entry<String, String>>text("Treatment", 56, Map.Entry::getValue)
                    .inked(object -> losing.contains(object.getKey()) ? Tone.WARNING : Tone.TEXT)));
    table.hideBar();
    table.whenEmpty("The org has no rows.");
    var whole = new Banner(page);
    table.onSelect(object -> whole.show(Tone.INFO, object.getValue() + "."));
    table.setRows(
        plan.inventory().entrySet().stream()
            .sorted(Comparator.comparing(object -> !losing.contains(object.getKey())))
            .toList());
  }

  private static Stream<Finding> deletions(RunPlan plan) {
    return plan.findings().stream()
        .filter(finding -> finding.code().equals(MaskPlanner.ROWS_DELETED));
  }
}
