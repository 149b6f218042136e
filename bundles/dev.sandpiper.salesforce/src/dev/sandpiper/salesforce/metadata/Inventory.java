package dev.sandpiper.salesforce.metadata;

import dev.sandpiper.model.automation.Switch;
import dev.sandpiper.model.automation.SwitchKind;
import dev.sandpiper.model.org.Metadata;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.salesforce.api.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.w3c.dom.Element;

/** One reading of an org's switches. */
final class Inventory {
  private static final String MANAGED = "It belongs to a managed package.";
  private static final String OBJECT = "CustomObject";
  private static final Set<SwitchKind> OPEN_IN_PACKAGES =
      Set.of(SwitchKind.WORKFLOW_RULES, SwitchKind.FEED_TRACKING, SwitchKind.FIELD_HISTORY);
  private static final Set<SwitchKind> CUSTOM_FIELDS_ONLY =
      Set.of(
          SwitchKind.REQUIRED_FIELDS,
          SwitchKind.UNIQUE_FIELDS,
          SwitchKind.RESTRICTED_PICKLISTS,
          SwitchKind.REPARENTING);

  private final Metadata metadata;
  private final Records records;
  private final Set<SwitchKind> kinds;
  private final Optional<Set<String>> objects;
  private final List<Switch> found = new ArrayList<>();

  Inventory(
      Metadata metadata, Records records, Set<SwitchKind> kinds, Optional<Set<String>> objects) {
    this.metadata = metadata;
    this.records = records;
    this.kinds = kinds;
    this.objects =
        objects.map(
            names -> {
              Set<String> anyCase = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
              anyCase.addAll(names);
              if (anyCase.contains("Task") || anyCase.contains("Event")) {
                anyCase.add("Activity"); // It holds the custom fields of both.
              }
              return anyCase;
            });
  }

  List<Switch> read(Supplier<Schema> described) {
    // A retrieve takes a while, so the rest is asked for meanwhile.
    Future<List<Switch>> byTooling = Workers.POOL.submit(this::triggersAndFlows);
    Retrieved files = new Retrieved(metadata.retrieve(members()));
    found.addAll(Workers.result(byTooling));
    Flag.BY_KIND.forEach(
        (kind, flag) ->
            files
                .components(flag.type())
                .forEach(
                    (name, component) -> {
                      String setting = flag.read(component);
                      // Every field could be tracked or unique, so only those that are count as
                      // switches.
                      if (flag.type() != ComponentType.FIELD || !setting.isEmpty()) {
                        found.add(
                            new Switch(
                                kind,
                                objectOf(name),
                                name,
                                setting,
                                lock(kind, name, component, files)));
                      }
                    }));
    if (!Collections.disjoint(kinds, Access.KINDS)) {
      addAccess(files, described.get());
    }
    return found.stream()
        .filter(item -> kinds.contains(item.kind()) && inScope(item.object()))
        .sorted(Comparator.comparing(Switch::kind).thenComparing(Switch::name))
        .toList();
  }

  private Map<String, List<String>> members() {
    List<String> types = new ArrayList<>();
    for (SwitchKind kind :
        List.of(
            SwitchKind.WORKFLOW_RULES,
            SwitchKind.DUPLICATE_RULES,
            SwitchKind.MATCHING_RULES,
            SwitchKind.GLOBAL_VALUE_SETS)) {
      if (kinds.contains(kind)
          || kind == SwitchKind.DUPLICATE_RULES && kinds.contains(SwitchKind.MATCHING_RULES)) {
        types.add(Flag.of(kind).type().apiName());
      }
    }
    if (objects.isEmpty()) {
      types.add(OBJECT);
    }
    Map<String, List<String>> members = new TreeMap<>();
    metadata
        .list(types)
        .forEach(
            (type, names) ->
                members.put(type, names.stream().filter(name -> inScope(objectOf(name))).toList()));
    objects.ifPresent(names -> members.put(OBJECT, List.copyOf(names)));
    return members;
  }

  private List<Switch> triggersAndFlows() {
    List<Switch> switches = new ArrayList<>();
    if (kinds.contains(SwitchKind.TRIGGERS)) {
      switches.addAll(triggers());
    }
    if (!Collections.disjoint(kinds, Flows.KINDS)) {
      switches.addAll(new Flows(records).list());
    }
    return switches;
  }

  /** A retrieve shows no managed trigger, and no trigger's object. */
  private List<Switch> triggers() {
    return records
        .tooling(
            "SELECT Name, NamespacePrefix, ManageableState, Status, EntityDefinition.QualifiedApiName FROM ApexTrigger WHERE Status != 'Deleted'")
        .stream()
        .map(
            trigger ->
                new Switch(
                    SwitchKind.TRIGGERS,
                    trigger.at("/EntityDefinition/QualifiedApiName").asText(""),
                    Records.fullName(trigger, "Name"),
                    trigger.path("Status").asText().equals("Active") ? "Active" : "",
                    Records.isManaged(trigger) ? MANAGED : ""))
        .toList();
  }

  /** What the metadata has and describe does not offer is what the user lacks. */
  private void addAccess(Retrieved files, Schema described) {
    files
        .components(ComponentType.FIELD)
        .forEach(
            (name, definition) ->
                described
                    .object(objectOf(name))
                    .filter(
                        object ->
                            object.is(ObjectFlag.CREATEABLE)
                                && isCustom(name)
                                && takesInput(definition))
                    .ifPresent(
                        object -> {
                          Optional<Field> field = object.field(ownName(name));
                          if (field.filter(it -> it.is(FieldFlag.CREATEABLE)).isEmpty()) {
                            found.add(
                                new Switch(
                                    field.isEmpty()
                                        ? SwitchKind.HIDDEN_FIELDS
                                        : SwitchKind.READ_ONLY_FIELDS,
                                    object.name(),
                                    name,
                                    Access.DENIED,
                                    ""));
                          }
                        }));
    for (ObjectType object : described.objects()) {
      object.recordTypes().stream()
          .filter(type -> type.active() && !type.available())
          .forEach(
              type ->
                  found.add(
                      new Switch(
                          SwitchKind.RECORD_TYPES,
                          object.name(),
                          object.name() + "." + type.developerName(),
                          Access.DENIED,
                          "")));
    }
  }

  private boolean inScope(String object) {
    return object.isEmpty() || objects.map(names -> names.contains(object)).orElse(true);
  }

  private static String lock(SwitchKind kind, String name, Element component, Retrieved files) {
    if (ownName(name).replaceFirst("__(c|gvs)$", "").contains("__")
        && !OPEN_IN_PACKAGES.contains(kind)) {
      return MANAGED;
    }
    if (CUSTOM_FIELDS_ONLY.contains(kind) && !isCustom(name)) {
      return "It is a standard field.";
    }
    if (kind == SwitchKind.RESTRICTED_PICKLISTS
        && Xml.at(component, "valueSet/valueSetName").isPresent()) {
      return "Its values come from a global value set, which is always restricted.";
    }
    boolean used =
        kind == SwitchKind.MATCHING_RULES
            && files.components(ComponentType.DUPLICATE_RULE).values().stream()
                .flatMap(rule -> Xml.all(rule, "duplicateRuleMatchRules").stream())
                .anyMatch(
                    use ->
                        name.equalsIgnoreCase(
                            Xml.text(use, "matchRuleSObjectType")
                                + "."
                                + Xml.text(use, "matchingRule")));
    return used ? "A duplicate rule uses it; it has no effect while that rule is off." : "";
  }

  private static boolean takesInput(Element field) {
    return Xml.at(field, "formula").isEmpty()
        && !Xml.isTrue(field, "required")
        && !Set.of("AutoNumber", "Summary", "MasterDetail", "Location", "Address")
            .contains(Xml.text(field, "type"));
  }

  private static boolean isCustom(String field) {
    return field.endsWith("__c");
  }

  private static String objectOf(String name) {
    return name.substring(0, Math.max(0, name.indexOf('.')));
  }

  private static String ownName(String name) {
    return name.substring(name.indexOf('.') + 1);
  }
}
