package dev.sandpiper.ui.widgets;

import dev.sandpiper.model.Finding;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import java.util.Comparator;
import java.util.List;
import org.eclipse.swt.widgets.Composite;

/** Findings, with the whole message of the selected one beneath. */
public final class FindingsTable {
  private final DataTable<Finding> table;
  private final Banner detail;

  public FindingsTable(Composite parent) {
    table =
        new DataTable<>(
            parent,
            "finding",
            List.of(
                Column.<Finding>text("Severity", 9, finding -> Formats.words(finding.severity()))
                    .withIcon(FindingsTable::icon),
                Column.text("Subject", 16, Finding::subject),
                Column.<Finding>text(
                        "Rows",
                        7,
                        finding -> finding.rows() == 0 ? "" : Formats.count(finding.rows()))
                    .figure(Finding::rows),
                Column.text("Message", 62, Finding::message)));
    table.whenEmpty("Nothing to point out.");
    detail = new Banner(parent);
    table.onSelect(finding -> detail.show(Tone.INFO, finding.message()));
  }

  public void show(List<Finding> findings) {
    table.setRows(
        findings.stream().sorted(Comparator.comparing(Finding::severity).reversed()).toList());
  }

  public static Icon icon(Finding finding) {
    return switch (finding.severity()) {
      case NOTE -> Icon.INFO;
      case PROBLEM -> Icon.WARNING;
      case BLOCKER -> Icon.ERROR;
    };
  }
}
