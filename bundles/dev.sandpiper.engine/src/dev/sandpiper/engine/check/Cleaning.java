package dev.sandpiper.engine.check;

import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.Wording;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Migration;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** A template's SQL steps and truncations, which change a stage once, as soon as it is filled. */
public final class Cleaning {
  private final Stage stage;
  private final Migration migration;
  private final Supplier<Instant> clock;
  private final List<Finding> notes = new ArrayList<>();

  public Cleaning(Stage stage, Migration migration, Supplier<Instant> clock) {
    this.stage = stage;
    this.migration = migration;
    this.clock = clock;
  }

  /** Returns a note of each change. */
  public List<Finding> apply(Optional<Schema> target, Progress progress) {
    for (int i = 0; i < migration.sql().size(); i++) {
      step("SQL step " + (i + 1), migration.sql().get(i), progress);
    }
    target.ifPresent(
        schema ->
            stage
                .schema()
                .objects()
                .forEach(object -> truncate(object, schema.requireObject(object.name()))));
    return notes;
  }

  private void step(String name, Migration.Sql sql, Progress progress) {
    progress.report(name, 0, Progress.UNKNOWN);
    Instant started = clock.get();
    long rows;
    try {
      rows = stage.sql().execute(sql.text(), progress).changed();
    } catch (RefusedException e) {
      throw sql.place().refusal(name + " failed. " + e.getMessage());
    }
    String message = name + " changed " + Wording.count(rows, "row") + ".";
    stage.log().timing(name, "", started, clock.get(), message);
    notes.add(Finding.note("sql-step", "", rows, message));
  }

  private void truncate(ObjectType staged, ObjectType target) {
    for (Field column : staged.fields()) {
      if (migration.checks().truncate().stream()
          .anyMatch(it -> it.matches(staged.name(), column.name()))) {
        target
            .field(column.name())
            .filter(field -> field.type().isFreeText() && field.length() > 0)
            .ifPresent(
                field ->
                    stage
                        .dataset()
                        .database()
                        .transaction(() -> truncate(staged, column, field.length())));
      }
    }
  }

  private void truncate(ObjectType object, Field column, int length) {
    int index = object.fields().indexOf(column);
    long rows = 0;
    for (Iterator<StagedRow> all = stage.rows(object).all().iterator(); all.hasNext(); ) {
      StagedRow row = all.next();
      String text = Objects.toString(row.values().get(index), "").trim();
      if (text.length() > length) {
        int end = Character.isLowSurrogate(text.charAt(length)) ? length - 1 : length;
        stage.mends().set(object, row.number(), column, text.substring(0, end));
        rows++;
      }
    }
    if (rows > 0) {
      String subject = object.name() + "." + column.name();
      notes.add(
          Finding.note(
              "truncated",
              subject,
              rows,
              subject + " is cut to " + length + " characters, as the template says."));
    }
  }
}
