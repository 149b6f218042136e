package dev.sandpiper.engine.check;

import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.CheckSettings;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.model.template.Migration;
import dev.sandpiper.soql.Sql;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StageSql;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** What a template itself asks of a stage: counts, critical fields and assertions. */
public final class OwnChecks {
  static final String COUNT_DIFFERS = "count-differs";
  static final String CRITICAL = "CRITICAL_FIELD_BLANK";
  static final String ASSERTION = "assertion-failed";

  private final Stage stage;
  private final CheckSettings settings;

  public OwnChecks(Stage stage, CheckSettings settings) {
    this.stage = stage;
    this.settings = settings;
  }

  /** Fails the rows that are at fault, and returns what refuses the run. */
  public List<Finding> check(Progress progress) {
    List<Finding> findings = new ArrayList<>();
    settings.expected().forEach((object, rows) -> count(object, rows).ifPresent(findings::add));
    settings.critical().forEach(pattern -> critical(pattern).ifPresent(findings::add));
    Stream.concat(settings.truncate().stream(), settings.leaveToOrg().stream())
        .filter(
            pattern ->
                stage.schema().object(pattern.object()).isEmpty()
                    && !pattern.object().equals(FieldPattern.ANY))
        .forEach(
            pattern ->
                findings.add(
                    Finding.note(
                        "check-unused",
                        pattern.toString(),
                        0,
                        "check names " + pattern + ", but there are no such rows.")));
    settings
        .assertions()
        .forEach((name, sql) -> assertion(name, sql, progress).ifPresent(findings::add));
    return findings;
  }

  private Optional<Finding> count(String name, long expected) {
    String object = stage.schema().object(name).map(ObjectType::name).orElse(name);
    long rows = stage.selected(object);
    return rows == expected
        ? Optional.empty()
        : Optional.of(
            Finding.blocker(
                COUNT_DIFFERS,
                name,
                rows,
                String.format(
                    Locale.ROOT,
                    "The template expects %,d %s rows, and there are %,d. Look for what is missing or doubled, or change check.expect.",
                    expected,
                    object,
                    rows)));
  }

  private Optional<Finding> critical(FieldPattern pattern) {
    boolean found = false;
    for (ObjectType object : stage.schema().objects()) {
      for (Field column : object.fields()) {
        if (pattern.matches(object.name(), column.name())) {
          found = true;
          stage.failWaiting(
              new RowError(
                  CRITICAL,
                  column.name() + " is blank, and the template calls it critical.",
                  List.of(column.name())),
              "SELECT %s FROM %s WHERE trim(coalesce(%s, '')) = ''"
                  .formatted(Dataset.NUMBER, Sql.quote(object.name()), Sql.quote(column.name())));
        }
      }
    }
    return found
        ? Optional.empty()
        : Optional.of(
            Finding.blocker(
                "critical-field-missing",
                pattern.toString(),
                0,
                pattern
                    + " is critical, but the source has no such field. Map a column to it, or correct its name."));
  }

  private Optional<Finding> assertion(String name, Migration.Sql sql, Progress progress) {
    StageSql.Violations found;
    try {
      found =
          stage
              .sql()
              .violations(
                  sql.text(),
                  new RowError(
                      "ASSERTION_FAILED", "It breaks the assertion \"" + name + "\".", List.of()),
                  progress);
    } catch (RefusedException e) {
      throw sql.place()
          .refusal("The assertion \"" + name + "\" cannot be checked. " + e.getMessage());
    }
    return found.ofRows() || found.rows() == 0
        ? Optional.empty()
        : Optional.of(
            Finding.blocker(
                ASSERTION,
                name,
                found.rows(),
                "The assertion \""
                    + name
                    + "\" does not hold: its query finds rows. Mend the source, or the assertion."));
  }
}
