package dev.sandpiper.engine.report;

import dev.sandpiper.files.SpreadsheetCsv;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.workspace.run.Cause;
import dev.sandpiper.workspace.run.ProblemRow;
import dev.sandpiper.workspace.run.RunStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/** A run's problem rows as CSV that is safe to open in a spreadsheet. */
public final class ProblemFile {
  private static final int PAGE = 10_000;

  private ProblemFile() {}

  public static void write(RunStore store, long id, List<Cause> causes, Path file) {
    List<String> header =
        List.of("Object", "Row", "Source Id", "Outcome", "Code", "Fields", "Message");
    try (SpreadsheetCsv csv = SpreadsheetCsv.create(file, header)) {
      for (Cause cause : causes) {
        for (long offset = 0; offset < cause.rows(); offset += PAGE) {
          for (ProblemRow row : store.problems(id, cause, offset, PAGE)) {
            RowError error = row.error();
            csv.write(
                List.of(
                    row.object(),
                    Long.toString(row.position()),
                    Objects.requireNonNullElse(row.key(), ""),
                    row.outcome().name(),
                    error.code(),
                    String.join(" ", error.fields()),
                    error.message()));
          }
        }
      }
    }
  }
}
