package dev.sandpiper.workspace.sql;

import dev.sandpiper.model.RefusedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds the damage that SQLite would pass over, or meet only in the middle of some work. */
public final class Damage {
  /** Reading more would slow every start. A larger file's pages are checked as they are used. */
  private static final long MOST_BYTES_CHECKED = 20_000_000;

  private Damage() {}

  /** SQLite takes a file that is empty or gone for a new one. */
  public static void checkThere(Path file, String advice) {
    if (file.toFile().length() == 0) {
      throw new RefusedException(
          file + " is " + (Files.exists(file) ? "damaged: it is empty. " : "missing. ") + advice);
    }
  }

  public static void checkPages(Database database) {
    if (database.file().toFile().length() <= MOST_BYTES_CHECKED
        && !database.list("PRAGMA quick_check(1)", row -> row.getString(1)).equals(List.of("ok"))) {
      throw new RefusedException(describe(database.file()));
    }
  }

  static String describe(Path file) {
    return file
        + " is damaged, and was left as it is. Restore it from a copy, or use another workspace.";
  }
}
