package dev.sandpiper.engine.importing;

import dev.sandpiper.engine.select.DataObjects;
import dev.sandpiper.files.foreign.SfdmuExport;
import dev.sandpiper.files.foreign.SfdmuMapping;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.Family;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.model.template.FieldSource;
import dev.sandpiper.model.template.LoadSettings;
import dev.sandpiper.model.template.MatchKey;
import dev.sandpiper.model.template.Place;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.Translation;
import dev.sandpiper.model.template.format.LoadSection;
import dev.sandpiper.model.template.format.MigrationSection;
import dev.sandpiper.model.template.format.TranslationSection;
import dev.sandpiper.soql.Soql;
import dev.sandpiper.soql.Sql;
import dev.sandpiper.soql.syntax.Select;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Turns SFDMU's export.json into a template. A folder with CSV files stays the source, and keeps
 * its own keys and mappings; for an org they are spelt out.
 */
final class SfdmuImport {
  private static final Pattern QUERY = Pattern.compile("(?is)\\s*SELECT\\s(.*?)\\b(FROM\\s.*)");
  private static final Pattern MANY_FIELDS =
      Pattern.compile(
          "(?i)all|(readonly|custom|standard|updateable|createable|lookup|person)_(true|false)|type_\\p{Alnum}+");
  private static final Set<String> FOLLOWED =
      Set.of(
          "master",
          "allRecords",
          "excluded",
          "updateWithMockData",
          "useValuesMapping",
          "useFieldMapping",
          "allowFieldTruncation",
          "csvInsertNulls");
  private static final Set<String> FOLLOWED_FOR_FILES =
      Set.of("useSeparatedCSVFiles", "csvUseEuropeanDateFormat", "excludeIdsFromCSVFiles");

  private final Conversion conversion;
  private final SfdmuExport export;
  private final Path folder;
  private final List<SfdmuExport.Task> tasks;
  private final boolean files;
  private final List<Root> masters = new ArrayList<>();
  private final Dependants dependants;

  SfdmuImport(Conversion conversion, SfdmuExport export) {
    this.conversion = conversion;
    this.export = export;
    dependants = new Dependants(conversion.source());
    folder = conversion.file().resolveSibling("");
    tasks = export.sets().stream().flatMap(List::stream).toList();
    if (tasks.isEmpty()) {
      throw new RefusedException(
          conversion.file().getFileName()
              + " lists no objects, so it is neither an export.json of SFDMU nor a plan of sf data tree.");
    }
    files =
        conversion.readFrom(
            Optional.of(folder)
                .filter(
                    it ->
                        conversion.file().endsWith(SfdmuExport.NAME)
                            && tasks.stream()
                                .anyMatch(
                                    task -> Files.exists(it.resolve(task.object() + ".csv")))));
  }

  void convert() {
    if (export.asksForMasking()) {
      conversion.mask();
    }
    if (export.isOn("allowFieldTruncation")) {
      conversion.add(
          MigrationSection.add(
              MigrationSection.TRUNCATE, new FieldPattern(FieldPattern.ANY, FieldPattern.ANY)));
    }
    if (files && export.switches().getOrDefault("csvInsertNulls", true)) {
      conversion.add(LoadSection.BLANK_CELLS.set(Optional.of(LoadSettings.BlankCells.CLEAR)));
    }
    if (export.sets().size() > 1) {
      conversion.noCounterpart(
          "objectSets",
          "the sets become one run, which writes each row once and works out its own order.");
    }
    reportRest("", export.switches(), export.addons());

    for (SfdmuExport.Task task : tasks) {
      SfdmuMapping mapping = SfdmuMapping.of(task, folder);
      String name = task.object();
      boolean leftOut =
          task.isOn("excluded")
              || export.excludedObjects().stream().anyMatch(name::equalsIgnoreCase);
      boolean deletes =
          Names.fold(task.operation()).contains("delete")
              || task.isOn("deleteFromSource")
              || task.isOn("deleteByHierarchy");
      // The rows of an org's object that is left out may still come along as parents.
      if (!files || !leftOut && !deletes) {
        new SfdmuMocks(
                conversion,
                task,
                files ? mapping.object() : name,
                field -> files ? mapping.target(field) : field)
            .convert();
      }
      if (deletes && !leftOut) {
        conversion.noCounterpart(
            name + ".operation", "nothing is deleted. That takes a template of kind delete.");
      } else if (!leftOut) {
        report(task, mapping);
        if (!files) {
          fromOrg(task, mapping);
        }
      }
    }
    if (!files && masters.isEmpty()) {
      throw new RefusedException(
          "No object of "
              + conversion.file().getFileName()
              + " chooses rows to insert, update or upsert, so there is nothing to load.");
    }
    select();
    conversion.unheld(export.keys());
  }

  private void report(SfdmuExport.Task task, SfdmuMapping mapping) {
    String name = task.object();
    if (!files && !task.operation().matches("(?i)insert|upsert") && !DataObjects.isSetup(name)) {
      conversion.noCounterpart(
          name + ".operation",
          task.operation()
              + " becomes an upsert: rows that match are updated, and the others inserted.");
    }
    if (!task.deleteQuery().isEmpty()) {
      conversion.noCounterpart(
          name + ".deleteQuery", "nothing is deleted. That takes a template of kind delete.");
    }
    if (!task.targetRecordsFilter().isEmpty()) {
      conversion.noCounterpart(
          name + ".targetRecordsFilter", "do the same with a DELETE under sql.");
    }
    if (!task.excludedFromUpdateFields().isEmpty()) {
      conversion.noCounterpart(
          name + ".excludedFromUpdateFields", "these fields are updated like any other.");
    }
    if (!task.fieldMapping().isEmpty() && !task.isOn("useFieldMapping")) {
      conversion.noCounterpart(name + ".fieldMapping", "not followed, as useFieldMapping is off.");
    }
    if (files
        && (!task.sourceRecordsFilter().isEmpty()
            || task.query().matches("(?is).*\\b(WHERE|LIMIT)\\b.*"))) {
      conversion.noCounterpart(
          name + ".query",
          "its condition is not applied to the CSV file, whose rows are all loaded.");
    }
    mapping
        .scripted()
        .forEach(
            field ->
                conversion.noCounterpart(
                    name + "." + field,
                    "its eval(…) in "
                        + SfdmuMapping.VALUES
                        + " is never run. Write a formula under map, or a step under sql."));
    reportRest(name + ".", task.switches(), task.addons());
  }

  private void reportRest(String prefix, Map<String, Boolean> switches, List<String> addons) {
    switches.forEach(
        (key, on) -> {
          if (on && !FOLLOWED.contains(key) && !(files && FOLLOWED_FOR_FILES.contains(key))) {
            conversion.noCounterpart(prefix + key, "not carried over.");
          }
        });
    addons.forEach(addon -> conversion.noCounterpart(prefix + "addons", addon + " is not run."));
  }

  private void fromOrg(SfdmuExport.Task task, SfdmuMapping mapping) {
    String name = task.object();
    if (DataObjects.isSetup(name)) {
      return;
    }
    Matcher query = QUERY.matcher(task.query());
    if (!query.matches()) {
      throw new RefusedException(
          "The query of " + name + " does not start with SELECT. Correct it.");
    }
    List<String> fields =
        Stream.of(query.group(1).split(","))
            .map(field -> field.strip().replaceFirst("\\$.*", ""))
            .toList();
    List<String> many = fields.stream().filter(MANY_FIELDS.asMatchPredicate()).toList();
    if (many.isEmpty()) {
      conversion.onlyFields(
          name, Stream.concat(fields.stream(), task.externalId().stream()).toList());
    } else {
      conversion.allFields(name);
      if (many.stream().noneMatch(word -> word.matches("(?i)all|createable_true|readonly_false"))) {
        conversion.noCounterpart(
            name + ".query",
            String.join(", ", many)
                + " is taken as all fields. List those to leave out under exclude.");
      }
    }
    task.excludedFields().forEach(field -> conversion.exclude(name + "." + field));
    if (!task.operation().equalsIgnoreCase("Insert")) {
      conversion.add(
          LoadSection.setKey(
              name,
              (task.externalId().isEmpty() ? List.of("Name") : task.externalId())
                  .stream().map(MatchKey.Part::of).toList()));
    }
    if (!mapping.renamed().isEmpty() || !mapping.object().equals(name)) {
      conversion.noCounterpart(
          name + ".fieldMapping",
          "an org's objects and fields keep their names. Only files can be mapped.");
    }
    mapping.rewritten().forEach((field, source) -> rewrite(name, field, source));

    boolean master =
        task.switches().getOrDefault("master", task.switches().getOrDefault("allRecords", true));
    if (task.operation().equalsIgnoreCase("Readonly")) {
      return;
    }
    Root rows = rowsOf(task, query.group(2));
    if (master) {
      masters.add(rows);
      return;
    }
    dependants.add(
        new Dependants.Dependant(
            name,
            field ->
                (!many.isEmpty() || fields.stream().anyMatch(field::equalsIgnoreCase))
                    && task.excludedFields().stream().noneMatch(field::equalsIgnoreCase),
            rows.criteria()));
    if (rows.limit().isPresent()) {
      conversion.noCounterpart(
          name + ".query", "children have no total LIMIT. Give them a limitPerParent.");
    }
  }

  private void select() {
    for (Root master : masters) {
      String object = master.objects().get(0);
      conversion.select(
          Root.query(object, master.criteria(), master.limit(), dependants.familyOf(object)));
    }
    dependants
        .unplaced()
        .forEach(
            object ->
                conversion.noCounterpart(
                    object + ".master",
                    "no lookup from it to a selected object is known, so its rows come only as the parents of others. To take them as children, add them under children."));
  }

  private Root rowsOf(SfdmuExport.Task task, String fromOn) {
    Select query;
    try {
      query = Soql.query("SELECT Id " + fromOn);
    } catch (RefusedException e) {
      throw new RefusedException(
          "The query of " + task.object() + " cannot be read. " + e.getMessage(), e);
    }
    List<String> conditions =
        Stream.concat(
                Stream.ofNullable(query.where()).map(Soql::print),
                Stream.of(task.sourceRecordsFilter()))
            .filter(it -> !it.isEmpty())
            .toList();
    Optional<String> where =
        conditions.stream().reduce((one, other) -> "(" + one + ") AND (" + other + ")");
    Optional<String> order =
        Optional.of(query.orderBy()).filter(it -> !it.isEmpty()).map(Soql::print);

    if (query.offset().isPresent() || query.object().mine()) {
      conversion.noCounterpart(
          task.object() + ".query", "OFFSET and USING SCOPE are not carried over.");
    }
    return Root.query(
        task.object(),
        new Criteria(where, List.of(), order, Place.NOWHERE),
        query.limit().stream().boxed().findFirst(),
        Family.NONE);
  }

  /** One statement, so that a value is not replaced twice. */
  private void rewrite(String object, String field, FieldSource source) {
    if (!source.values().isEmpty()) {
      String cases =
          source.values().entrySet().stream()
              .map(
                  pair ->
                      " WHEN "
                          + Sql.literal(pair.getKey())
                          + " THEN "
                          + (pair.getValue().isEmpty() ? "NULL" : Sql.literal(pair.getValue())))
              .collect(Collectors.joining());
      if (export.asksForMasking()) {
        conversion.noCounterpart(
            object + "." + field,
            "its values are mapped after the masks, so only if the field is kept.");
      }
      conversion.add(
          MigrationSection.addStep(
              "UPDATE %1$s SET %2$s = CASE coalesce(%2$s, '')%3$s ELSE %2$s END"
                  .formatted(Sql.quote(object), Sql.quote(field), cases)));
    }
    if (!source.pattern().isEmpty()) {
      conversion.add(
          TranslationSection.set(
              new FieldPattern(object, field),
              List.of(new Translation.Pair(source.pattern(), source.substitution()))));
    }
  }
}
