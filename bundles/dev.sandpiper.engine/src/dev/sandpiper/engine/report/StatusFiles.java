package dev.sandpiper.engine.report;

import dev.sandpiper.files.SpreadsheetCsv;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.LoadSettings;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedRow;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a CSV file for each object that repeats its staged rows with their Ids or their reasons.
 */
public final class StatusFiles {
  private static final List<String> STATUS =
      List.of(
          "Row",
          "Source Id",
          "Target Id",
          "Outcome",
          "Error code",
          "Error fields",
          "Error message");

  private StatusFiles() {}

  public static Path folder(Path workspace, long run) {
    return workspace.resolve("reports").resolve("run-" + run);
  }

  public static Path file(Path folder, String object) {
    return folder.resolve(object.replaceAll("(?U)\\W", "_") + ".csv");
  }

  /**
   * For a stage that is about to drop the rows that it has written: a file named after the first of
   * them.
   */
  public static void writeRange(Stage stage, ObjectType object, Path folder) {
    Optional<StagedRow> first = stage.rows(object).written().findFirst();
    if (first.isPresent()) {
      try {
        Files.createDirectories(folder);
      } catch (IOException e) {
        throw new StoppedException("Could not create " + folder + ": " + e.getMessage(), e);
      }
      write(
          object,
          stage.rows(object).written().iterator(),
          file(folder, object.name() + " from " + first.get().position()));
    }
  }

  /** Takes the place of the files of an earlier attempt. */
  public static void write(Stage stage, LoadSettings.StatusFiles which, Path folder) {
    try {
      for (ObjectType object : stage.schema().objects()) {
        Path file = file(folder, object.name());
        Files.deleteIfExists(file);
        Iterator<StagedRow> rows =
            switch (which) {
              case ALL -> stage.rows(object).all().iterator();
              case ERRORS -> stage.rows(object).problems().iterator();
              case NONE -> Collections.emptyIterator();
            };
        if (rows.hasNext()) {
          Files.createDirectories(folder);
          write(object, rows, file);
        }
      }
    } catch (IOException e) {
      throw new StoppedException(
          "Could not write the status files in " + folder + ": " + e.getMessage(), e);
    }
  }

  private static void write(ObjectType object, Iterator<StagedRow> rows, Path file) {
    List<Field> fields = object.fields();
    int[] shown =
        IntStream.range(0, fields.size())
            .filter(
                i ->
                    fields.get(i).type() != FieldType.BASE64
                        && fields.get(i).type() != FieldType.ID)
            .toArray();
    List<String> header =
        Stream.concat(STATUS.stream(), IntStream.of(shown).mapToObj(i -> fields.get(i).name()))
            .toList();
    try (SpreadsheetCsv csv = SpreadsheetCsv.create(file, header)) {
      rows.forEachRemaining(
          row -> {
            RowError error =
                Objects.requireNonNullElse(row.error(), new RowError("", "", List.of()));
            List<@Nullable String> cells =
                new ArrayList<>(
                    List.of(
                        Long.toString(row.position()),
                        row.key().equals("#" + row.position()) ? "" : row.key(),
                        Objects.toString(row.targetId(), ""),
                        Objects.toString(row.outcome(), ""),
                        error.code(),
                        String.join(" ", error.fields()),
                        error.message()));
            IntStream.of(shown).forEach(i -> cells.add(row.values().get(i)));
            csv.write(cells);
          });
    }
  }
}
