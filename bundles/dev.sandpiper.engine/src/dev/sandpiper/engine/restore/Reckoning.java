package dev.sandpiper.engine.restore;

import dev.sandpiper.model.Finding;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.ReportSection;
import dev.sandpiper.workspace.stage.Stage;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How rows and values did come back, which the plan could only expect. */
record Reckoning(Stage stage) {
  Optional<Finding> note() {
    long returned =
        stage.counts().values().stream().mapToLong(counts -> counts.of(Outcome.INSERTED)).sum();
    long undeleted = stage.aims().undeleted();
    String text =
        "Of the rows that came back, "
            + number(undeleted)
            + " kept their Ids and "
            + number(returned - undeleted)
            + " have new ones."
            + (returned == undeleted
                ? ""
                : " To list those, choose Export Id Map on the org, or run `sandpiper ids export`.");
    return Optional.of(Finding.note("rows-returned", "", 0, text)).filter(it -> returned > 0);
  }

  ReportSection section() {
    return new ReportSection(
        "What was restored",
        "Rows and values that the plan left alone are counted in the plan, with the reason.",
        List.of(
            "Object",
            "Undeleted",
            "Re-created",
            "Rows mended",
            "Values put back",
            "Needed no write",
            "Not restored"),
        stage
            .dataset()
            .database()
            .list(
                """
            SELECT object,
              count(*) FILTER (WHERE outcome = 'INSERTED' AND r.target_id IS a.target_id),
              count(*) FILTER (WHERE outcome = 'INSERTED' AND r.target_id IS NOT a.target_id),
              count(*) FILTER (WHERE outcome = 'UPDATED'),
              total(json_array_length(a.fields)) FILTER (WHERE outcome = 'UPDATED'),
              count(*) FILTER (WHERE outcome = 'UNCHANGED'),
              count(*) FILTER (WHERE outcome IS NULL OR outcome NOT IN ('INSERTED', 'UPDATED', 'UNCHANGED'))
            FROM _rows r LEFT JOIN _aims a USING (number) GROUP BY 1""",
                Reckoning::line));
  }

  static String number(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  private static List<String> line(ResultSet row) throws SQLException {
    List<String> cells = new ArrayList<>(List.of(row.getString(1)));
    for (int column = 2; column <= row.getMetaData().getColumnCount(); column++) {
      cells.add(number(row.getLong(column)));
    }
    return cells;
  }
}
