package dev.sandpiper.files.tree;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandpiper.files.foreign.TreePlan;
import dev.sandpiper.files.table.DataFile;
import dev.sandpiper.files.table.TextFile;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.Values;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Relationship;
import dev.sandpiper.model.schema.Schema;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A data file of a tree.
 *
 * @param plannedObject what its plan says that it holds; empty without a plan
 */
public record TreeFile(JsonFile json, String plannedObject) {
  private static final String ATTRIBUTES = "attributes";

  /** The files that a plan lists, in its order and each once. */
  public static List<TreeFile> ofPlan(JsonFile plan) {
    Map<Path, TreeFile> files = new LinkedHashMap<>();
    DataFile file = plan.file();
    Deque<Long> lines = new ArrayDeque<>();
    plan.entries((step, line) -> lines.add(line));
    for (TreePlan.Step step :
        TreePlan.parse(file.name(), TextFile.configuration(file.stored())).steps()) {
      long line = lines.remove();
      for (String name : step.files()) {
        Path path =
            beside(file.path(), name)
                .orElseThrow(
                    () ->
                        file.refusal(
                            line,
                            "the plan lists "
                                + name
                                + ", which is not there. Paths count from the plan's folder."));
        files.computeIfAbsent(
            path,
            key -> new TreeFile(new JsonFile(DataFile.of(path), plan.encoding()), step.object()));
      }
    }
    return List.copyOf(files.values());
  }

  /** Plans made on Windows and macOS may spell a file's name in another case. */
  private static Optional<Path> beside(Path plan, String name) {
    try {
      Path path = plan.resolveSibling(name).normalize();
      Path folder = path.getParent();
      if (Files.isRegularFile(path)) {
        return Optional.of(path);
      }
      return folder == null || !Files.isDirectory(folder)
          ? Optional.empty()
          : DataFile.list(folder).stream()
              .filter(Files::isRegularFile)
              .filter(other -> other.toString().equalsIgnoreCase(path.toString()))
              .findFirst();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** Streams every record, parents before the children nested in them. */
  void records(Schema known, Consumer<TreeRecord> records) {
    Walk walk = new Walk(json.file(), known, records);
    json.entries(
        (node, line) ->
            walk.visit(
                node, walk.objectOf(node, plannedObject, line), line, new LinkedHashMap<>()));
  }

  private static final class Walk {
    private final DataFile file;
    private final Schema known;
    private final Consumer<TreeRecord> records;
    private long ordinal;

    Walk(DataFile file, Schema known, Consumer<TreeRecord> records) {
      this.file = file;
      this.known = known;
      this.records = records;
    }

    String objectOf(JsonNode node, String implied, long line) {
      String name = node.path(ATTRIBUTES).path("type").asText(implied).strip();
      if (name.isBlank()) {
        throw file.refusal(
            line, "the record does not name its object. Add \"attributes\": {\"type\": ...}.");
      }
      return known.object(name).map(ObjectType::name).orElse(name);
    }

    void visit(JsonNode node, String object, long line, Map<String, @Nullable String> values) {
      ordinal++;
      String reference = node.path(ATTRIBUTES).path("referenceId").asText("");
      if (reference.isBlank()) {
        reference =
            node.hasNonNull(Field.ID)
                ? Ids.widen(node.path(Field.ID).asText())
                : object + "-row-" + ordinal;
      }
      Map<String, JsonNode> children = new LinkedHashMap<>();
      for (Map.Entry<String, JsonNode> member : node.properties()) {
        String name = member.getKey();
        if (member.getValue().path("records").isArray()) {
          children.put(name, member.getValue().path("records"));
        } else if (member.getValue().path(0).isObject()) {
          children.put(name, member.getValue());
        } else if (!name.equals(ATTRIBUTES) && !name.equalsIgnoreCase(Field.ID)) {
          flatten(name, member.getValue(), values);
        }
      }
      records.accept(new TreeRecord(object, reference, line, values));
      for (Map.Entry<String, JsonNode> list : children.entrySet()) {
        Optional<Relationship> relationship =
            known.children(object).stream()
                .filter(found -> found.name().equalsIgnoreCase(list.getKey()))
                .findFirst();
        for (JsonNode child : list.getValue()) {
          String childObject =
              objectOf(child, relationship.map(found -> found.child().name()).orElse(""), line);
          Map<String, @Nullable String> link = new LinkedHashMap<>();
          link.put(
              relationship
                  .map(found -> found.lookup().name())
                  .orElseGet(() -> onlyLookup(childObject, object, list.getKey(), line)),
              "@" + reference);
          visit(child, childObject, line, link);
        }
      }
    }

    /** For a relationship that the schema does not name: the one lookup that it can be. */
    private String onlyLookup(String child, String parent, String relationship, long line) {
      List<Field> lookups =
          known.children(parent).stream()
              .filter(found -> found.child().named(child))
              .map(Relationship::lookup)
              .toList();
      boolean custom = relationship.endsWith("__r");
      List<Field> fitting =
          lookups.stream().filter(lookup -> lookup.name().endsWith("__c") == custom).toList();
      if (fitting.size() > 1) {
        throw file.refusal(
            line,
            parent
                + " has no child relationship "
                + relationship
                + ", and "
                + child
                + " has several lookups to it. Correct the relationship's name.");
      }
      return fitting.isEmpty()
          ? parent.replaceFirst("__c$", "") + (custom ? "__c" : "Id")
          : fitting.get(0).name();
    }
  }

  private static void flatten(String name, JsonNode value, Map<String, @Nullable String> values) {
    if (!value.isObject()) {
      values.putIfAbsent(name, text(value));
      return;
    }
    for (Map.Entry<String, JsonNode> part : value.properties()) {
      if (!part.getKey().equals(ATTRIBUTES) && !part.getValue().isNull()) {
        flatten(partName(name, part.getKey()), part.getValue(), values);
      }
    }
  }

  /** An address or a location is written through its parts; anything else names a parent by key. */
  private static String partName(String whole, String part) {
    String capitalised =
        part.isEmpty() ? part : Character.toUpperCase(part.charAt(0)) + part.substring(1);
    if (whole.endsWith("__c")) {
      return whole.substring(0, whole.length() - 1) + capitalised + "__s";
    }
    return whole.endsWith("Address")
        ? whole.replaceFirst("Address$", "") + capitalised
        : whole + "." + part;
  }

  private static @Nullable String text(JsonNode value) {
    if (value.isArray()) {
      return value.isEmpty()
          ? null
          : StreamSupport.stream(value.spliterator(), false)
              .map(JsonNode::asText)
              .collect(Collectors.joining(";"));
    }
    if (value.isNumber() && Values.parse(FieldType.DOUBLE, value.asText()).isPresent()) {
      return value.decimalValue().toPlainString();
    }
    return value.isNull() ? null : value.asText();
  }
}
