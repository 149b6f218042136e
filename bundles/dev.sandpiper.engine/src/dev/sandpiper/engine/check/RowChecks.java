package dev.sandpiper.engine.check;

import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.CheckSettings;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.sql.Pages;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedRow;
import dev.sandpiper.workspace.stage.StagedRows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Fails the waiting rows of one object that the target's schema shows it would refuse. */
public final class RowChecks {
  static final String REQUIRED = "REQUIRED_FIELD_MISSING";

  private final Stage stage;
  private final ObjectType staged;
  private final ObjectType target;
  private final Map<String, Field> judged = new HashMap<>();
  private final List<Field> criticalLookups;

  public RowChecks(Stage stage, ObjectType staged, ObjectType target, CheckSettings settings) {
    this.stage = stage;
    this.staged = staged;
    this.target = target;
    target.fields().stream()
        .filter(field -> !lists(settings.leaveToOrg(), field))
        .forEach(field -> judged.put(field.name(), field));
    criticalLookups =
        target.lookups().stream()
            .filter(
                field ->
                    field.is(FieldFlag.CREATEABLE)
                        && isStaged(field)
                        && lists(settings.critical(), field))
            .toList();
  }

  /**
   * A row that the target has may keep a value that a new one could not get, so only new rows are
   * held to required, unique and restricted fields.
   *
   * @param values what would be sent for a row, but for parents that are not loaded yet
   * @param everyRequired whether a required field counts although the source has no column for it
   */
  public void check(
      Function<StagedRow, Map<String, @Nullable String>> values,
      Predicate<StagedRow> isNew,
      boolean everyRequired,
      Progress progress) {
    List<Field> required =
        target.fields().stream()
            .filter(
                field ->
                    field.required()
                        && judged.containsKey(field.name())
                        && (everyRequired || isStaged(field)))
            .toList();
    StagedRows rows = stage.rows(staged);
    Pages.ahead(Pages.chunks(stage.pending(staged), Dataset.pageRows(staged)))
        .forEach(
            chunk -> {
              progress.checkCancelled();
              fail(chunk, row -> fault(row, values.apply(row), isNew.test(row), required));
            });
    for (Field field : target.fields()) {
      if (field.is(FieldFlag.UNIQUE)
          && field.is(FieldFlag.CREATEABLE)
          && judged.containsKey(field.name())
          && isStaged(field)) {
        rows.repeating(staged.requireField(field.name()), field.is(FieldFlag.CASE_SENSITIVE))
            .forEach(
                chunk ->
                    fail(
                        chunk,
                        row ->
                            ValueRules.fault(
                                    "DUPLICATE_VALUE",
                                    field,
                                    "must be unique, and another row has the same value")
                                .filter(it -> row.outcome() == null && isNew.test(row))));
      }
    }
  }

  private void fail(List<StagedRow> rows, Function<StagedRow, Optional<RowError>> fault) {
    Map<Long, RowError> faults = new HashMap<>();
    for (StagedRow row : rows) {
      fault.apply(row).ifPresent(error -> faults.put(row.number(), error));
    }
    if (!faults.isEmpty()) {
      stage
          .dataset()
          .database()
          .transaction(
              () -> faults.forEach((number, error) -> stage.fail(number, Outcome.FAILED, error)));
    }
  }

  private Optional<RowError> fault(
      StagedRow row, Map<String, @Nullable String> values, boolean isNew, List<Field> required) {
    for (var entry : values.entrySet()) {
      Field field = judged.get(entry.getKey());
      String value = entry.getValue() == null ? "" : entry.getValue().trim();
      if (field != null && !value.isEmpty()) {
        Optional<RowError> fault = ValueRules.form(field, value);
        if (fault.isEmpty() && isNew) {
          fault = ValueRules.choice(target, field, value, values);
        }
        if (fault.isPresent()) {
          return fault;
        }
      }
    }
    List<String> missing = new ArrayList<>();
    for (Field field : required) {
      if (isNew && lacks(row, values, field)) {
        missing.add(field.name());
      }
    }
    if (!missing.isEmpty()) {
      return Optional.of(
          new RowError(REQUIRED, "A new row needs " + String.join(", ", missing) + ".", missing));
    }
    for (Field field : criticalLookups) {
      if (lacks(row, values, field)) {
        return ValueRules.fault(
            OwnChecks.CRITICAL, field, "points at no row, and the template calls it critical");
      }
    }
    return Optional.empty();
  }

  private static boolean lacks(StagedRow row, Map<String, @Nullable String> values, Field field) {
    String value = values.get(field.name());
    return (value == null || value.isBlank())
        && row.parents().keySet().stream().noneMatch(field::named);
  }

  private boolean isStaged(Field field) {
    return staged.field(field.name()).isPresent();
  }

  private boolean lists(List<FieldPattern> patterns, Field field) {
    return patterns.stream().anyMatch(pattern -> pattern.matches(staged.name(), field.name()));
  }
}
