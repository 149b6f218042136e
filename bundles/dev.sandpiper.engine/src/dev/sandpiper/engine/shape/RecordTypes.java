package dev.sandpiper.engine.shape;

import dev.sandpiper.model.Finding;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.RecordType;
import dev.sandpiper.model.template.ShapeSettings;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.stage.StagedRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record type has another Id in each org, and is known by its namespace and developer name. */
public final class RecordTypes implements Shape {
  private static final String OWN = "RecordTypeId";
  private static final String MASTER = "012000000000000AAA";

  private final Loading loading;
  private final List<Runnable> checks = new ArrayList<>();

  RecordTypes(Loading loading) {
    this.loading = loading;
  }

  /** Empty if the target has no one such type that this user may use. */
  static Optional<RecordType> counterpart(
      ObjectType target, String name, ShapeSettings.RecordTypes settings) {
    String wanted =
        settings.map().entrySet().stream()
            .filter(entry -> entry.getKey().strip().equalsIgnoreCase(target.name() + "." + name))
            .map(entry -> entry.getValue().strip())
            .findFirst()
            .orElse(name);
    List<RecordType> found =
        usable(target)
            .filter(
                type ->
                    type.developerName().equalsIgnoreCase(wanted)
                        || Ids.widen(wanted).equals(type.id()))
            .toList();
    return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
  }

  static String advice(ObjectType target) {
    return " Name a substitute, as in recordTypes: {map: {%s.Old: New}}, or set recordTypes: {useDefault: true}. The target offers: %s."
        .formatted(
            target.name(),
            usable(target)
                .map(RecordType::developerName)
                .reduce((some, more) -> some + ", " + more)
                .orElse("none"));
  }

  @Override
  public void fit(Fitting object) {
    for (Field lookup : object.sent()) {
      if (lookup.referenceTo().contains("RecordType")) {
        fit(
            object,
            lookup,
            lookup.named(OWN)
                ? object.target()
                : loading.schema().object(Campaigns.MEMBER).orElse(object.target()));
      }
    }
  }

  @Override
  public List<Finding> check() {
    checks.forEach(Runnable::run);
    return List.of();
  }

  private void fit(Fitting object, Field lookup, ObjectType typed) {
    ShapeSettings.RecordTypes settings = loading.settings().recordTypes();
    Map<String, Long> used = object.values(lookup.name());
    object.explain(lookup, used);
    Map<String, String> ids = ids(used.keySet(), loading.notes().recordTypes(), typed, settings);
    Function<StagedRow, @Nullable String> column = object.column(lookup.name());
    Predicate<StagedRow> person = PersonAccounts.persons(object);
    object.adjust(
        (row, values) ->
            Optional.ofNullable(ids.get(column.apply(row)))
                .or(
                    () ->
                        settings.useDefault() && lookup.named(OWN)
                            ? standIn(typed, person.test(row))
                            : Optional.empty())
                .ifPresent(id -> values.put(lookup.name(), id)));
    checks.add(() -> report(object, lookup, typed));
  }

  /** A row that the target has already keeps the type that it has there. */
  private void report(Fitting object, Field lookup, ObjectType typed) {
    Map<String, Long> used =
        object.values(
            lookup.name(),
            "(SELECT target_id FROM _rows WHERE number = t." + Dataset.NUMBER + ") IS NULL");
    object.report(
        lacking(
            object.subject(lookup.name()),
            used,
            loading.notes().recordTypes(),
            typed,
            loading.settings().recordTypes()));
  }

  /**
   * The target's Id for each of the source's that has a counterpart.
   *
   * @param known the source's developer names by Id
   */
  public static Map<String, String> ids(
      Set<String> used,
      Map<String, String> known,
      ObjectType typed,
      ShapeSettings.RecordTypes settings) {
    Map<String, String> ids = new HashMap<>();
    for (String id : used) {
      Optional.ofNullable(known.get(id))
          .flatMap(name -> counterpart(typed, name, settings))
          .or(() -> counterpart(typed, id, settings))
          .ifPresent(type -> ids.put(id, type.id()));
    }
    return ids;
  }

  /**
   * About the rows whose type has no counterpart, which may be none.
   *
   * @param used how many rows have each of the source's Ids
   */
  public static Finding lacking(
      String subject,
      Map<String, Long> used,
      Map<String, String> known,
      ObjectType typed,
      ShapeSettings.RecordTypes settings) {
    Map<String, String> ids = ids(used.keySet(), known, typed, settings);
    Predicate<String> unmatched = id -> !ids.containsKey(id) && !id.equals(MASTER);
    String names =
        used.keySet().stream()
            .filter(unmatched)
            .map(known::get)
            .filter(Objects::nonNull)
            .sorted()
            .collect(Collectors.joining(", "));

    String lack =
        subject
            + " names record types that the target lacks or this user may not use"
            + (names.isEmpty() ? "" : " (" + names + ")");
    String code = "record-type-not-in-target";
    long rows = Fitting.rows(used, unmatched);
    if (settings.useDefault()) {
      return Finding.note(code, subject, rows, lack + ", so the default stands in.");
    }
    return names.isEmpty()
        ? Finding.problem(code, subject, rows, lack + ", so the target's default is used.")
        : Finding.blocker(code, subject, rows, lack + "." + advice(typed));
  }

  private static Optional<String> standIn(ObjectType object, boolean person) {
    return usable(object)
        .filter(type -> type.personType() == person)
        .min(Comparator.comparing(type -> !type.isDefault()))
        .map(RecordType::id);
  }

  private static Stream<RecordType> usable(ObjectType object) {
    return object.recordTypes().stream().filter(type -> type.active() && type.available());
  }
}
