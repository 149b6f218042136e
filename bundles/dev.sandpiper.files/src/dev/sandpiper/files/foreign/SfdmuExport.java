package dev.sandpiper.files.foreign;

import dev.sandpiper.files.table.DataFile;
import dev.sandpiper.files.table.DiskFile;
import dev.sandpiper.files.table.TextFile;
import dev.sandpiper.model.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * SFDMU's {@code export.json}. Of {@code orgs} and of add-ons' arguments only the keys are kept.
 *
 * @param sets the jobs in their order; top-level {@code objects} are the first
 * @param switches the top-level settings that are true or false
 * @param addons the modules that run for the whole job
 */
public record SfdmuExport(
    List<List<Task>> sets,
    List<String> excludedObjects,
    Map<String, Boolean> switches,
    List<String> addons,
    List<SeenKey> keys) {
  public static final String NAME = "export.json";

  private static final Pattern FROM = Pattern.compile("(?i)\\bFROM\\s+(\\w+)");

  /**
   * What is done with one object.
   *
   * @param externalId the parts of the match key; none if SFDMU is left to choose
   */
  public record Task(
      String object,
      String query,
      String operation,
      List<String> externalId,
      String deleteQuery,
      String sourceRecordsFilter,
      String targetRecordsFilter,
      List<String> excludedFields,
      List<String> excludedFromUpdateFields,
      List<MockField> mockFields,
      List<FieldMapping> fieldMapping,
      Map<String, Boolean> switches,
      List<String> addons) {
    public boolean isOn(String key) {
      return switches.getOrDefault(key, false);
    }
  }

  /** A masking instruction. SFDMU follows it only under {@code updateWithMockData}. */
  public record MockField(
      String name, String pattern, String locale, String includedRegex, String excludedRegex) {}

  /** Renames either the object or one field; the other parts are empty. */
  public record FieldMapping(String targetObject, String sourceField, String targetField) {}

  public static SfdmuExport read(Path file) {
    return parse(DataFile.nameOf(file), TextFile.configuration(DiskFile.of(file)));
  }

  public static SfdmuExport parse(String file, String text) {
    Node root = Node.ofJson(file, text);
    List<List<Task>> sets = new ArrayList<>();
    Optional.of(tasks(root)).filter(tasks -> !tasks.isEmpty()).ifPresent(sets::add);
    root.at("objectSets").items().forEach(set -> sets.add(tasks(set)));
    return new SfdmuExport(
        List.copyOf(sets),
        root.at("excludedObjects").texts(),
        root.switches(),
        addons(root),
        root.keys());
  }

  public boolean isOn(String key) {
    return switches.getOrDefault(key, false);
  }

  /** Whether anything in the file, wherever it stands, names a field to be masked. */
  public boolean asksForMasking() {
    return keys.stream()
        .anyMatch(key -> Names.fold(key.path()).matches("(?s).*mockfields[.\\[].*"));
  }

  private static List<Task> tasks(Node set) {
    return set.at("objects").items().stream().map(SfdmuExport::task).toList();
  }

  private static Task task(Node task) {
    String query = task.at("query").requiredText();
    Matcher from = FROM.matcher(query);
    if (!from.find()) {
      throw task.at("query").refusal("names no object. Write it as SELECT … FROM Object.");
    }
    return new Task(
        from.group(1),
        query,
        task.at("operation").textOr("Readonly"),
        Stream.of(task.at("externalId").text().split(";"))
            .map(String::strip)
            .filter(part -> !part.isEmpty())
            .toList(),
        task.at("deleteQuery").text(),
        task.at("sourceRecordsFilter").text(),
        task.at("targetRecordsFilter").text(),
        task.at("excludedFields").texts(),
        task.at("excludedFromUpdateFields").texts(),
        task.at("mockFields").items().stream().map(SfdmuExport::mockField).toList(),
        task.at("fieldMapping").items().stream().map(SfdmuExport::fieldMapping).toList(),
        task.switches(),
        addons(task));
  }

  private static MockField mockField(Node mock) {
    return new MockField(
        mock.at("name").text(),
        mock.at("pattern").text(),
        mock.at("locale").text(),
        mock.at("includedRegex").text(),
        mock.at("excludedRegex").text());
  }

  private static FieldMapping fieldMapping(Node mapping) {
    return new FieldMapping(
        mapping.at("targetObject").text(),
        mapping.at("sourceField").text(),
        mapping.at("targetField").text());
  }

  private static List<String> addons(Node owner) {
    return owner.entries(node -> node).entrySet().stream()
        .filter(entry -> entry.getKey().endsWith("Addons"))
        .flatMap(entry -> entry.getValue().items().stream())
        .map(addon -> addon.at("module").textOr(addon.at("path").text()))
        .toList();
  }
}
