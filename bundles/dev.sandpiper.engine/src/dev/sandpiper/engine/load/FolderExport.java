package dev.sandpiper.engine.load;

import dev.sandpiper.engine.run.Tracker;
import dev.sandpiper.files.CsvFolder;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.stage.Stage;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicLong;

/** Writes a stage's rows to a folder of CSV files, with the source's Ids, columns and row order. */
public final class FolderExport {
  private static final int ROWS_PER_REPORT = 5_000;

  private FolderExport() {}

  public static void write(Stage stage, Path folder, Tracker tracker) {
    try (CsvFolder files = CsvFolder.create(folder, stage.schema(), true)) {
      for (ObjectType object : stage.schema().objects()) {
        Instant start = tracker.now();
        long total = tracker.selected(object.name());
        var done = new AtomicLong();
        files.write(
            object,
            stage
                .rows(object)
                .sound(object.fields())
                .map(
                    row -> {
                      if (done.getAndIncrement() % ROWS_PER_REPORT == 0) {
                        tracker.report("Writing " + object.name(), done.get(), total);
                        tracker.checkCancelled();
                      }
                      return row;
                    })
                .iterator());
        tracker.workedOn(object.name(), start);
      }
      files.commit();
    }
    stage.settleRest(Outcome.INSERTED);
  }
}
