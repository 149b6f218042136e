package dev.sandpiper.practice.describe;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.RecordType;
import dev.sandpiper.model.schema.Relationship;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.practice.save.Writes;
import dev.sandpiper.practice.store.Catalog;
import dev.sandpiper.practice.wire.Json;
import java.util.Map;
import java.util.stream.Stream;

/** Describes objects as REST does. SOAP's answers are made from these. */
public final class ObjectDescribes {

  private static final int FIRST_VERSION_WITH_ASSOCIATES = 50;

  private final Schema schema;
  private final String version;

  public ObjectDescribes(Schema schema, String version) {
    this.schema = schema;
    this.version = version;
  }

  public ObjectNode global() {
    return Json.object()
        .put("encoding", "UTF-8")
        .put("maxBatchSize", Writes.MOST_ROWS)
        .set("sobjects", Json.array(schema.objects().stream().map(this::summary)));
  }

  public ObjectNode summary(ObjectType type) {
    ObjectNode node =
        Json.object()
            .put("name", type.name())
            .put("label", type.label())
            .put("labelPlural", type.labelPlural())
            .put("keyPrefix", type.keyPrefix());
    Map.of(
            "createable",
            ObjectFlag.CREATEABLE,
            "custom",
            ObjectFlag.CUSTOM,
            "customSetting",
            ObjectFlag.CUSTOM_SETTING,
            "deletable",
            ObjectFlag.DELETABLE,
            "feedEnabled",
            ObjectFlag.FEED_ENABLED,
            "queryable",
            ObjectFlag.QUERYABLE,
            "retrieveable",
            ObjectFlag.QUERYABLE,
            "triggerable",
            ObjectFlag.TRIGGERABLE,
            "undeletable",
            ObjectFlag.UNDELETABLE,
            "updateable",
            ObjectFlag.UPDATEABLE)
        .forEach((name, flag) -> node.put(name, type.is(flag)));
    Stream.of(
            "activateable",
            "deepCloneable",
            "deprecatedAndHidden",
            "hasSubtypes",
            "isInterface",
            "isSubtype",
            "layoutable",
            "mergeable",
            "mruEnabled",
            "replicateable",
            "searchable")
        .forEach(name -> node.put(name, false));
    if (version.compareTo(FIRST_VERSION_WITH_ASSOCIATES + ".0") >= 0) {
      node.putNull("associateEntityType").putNull("associateParentEntity");
    }
    String root = "/services/data/v" + version + "/sobjects/" + type.name();
    node.putObject("urls")
        .put("rowTemplate", root + "/{ID}")
        .put("describe", root + "/describe")
        .put("sobject", root);
    return node;
  }

  public ObjectNode full(ObjectType type) {
    ObjectNode node =
        summary(type)
            .put("compactLayoutable", false)
            .put("searchLayoutable", false)
            .put("sobjectDescribeOption", "FULL");
    Stream.of(
            "defaultImplementation",
            "extendedBy",
            "extendsInterfaces",
            "implementedBy",
            "implementsInterfaces",
            "listviewable",
            "lookupLayoutable",
            "networkScopeFieldName")
        .forEach(node::putNull);
    Stream.of("actionOverrides", "namedLayoutInfos", "supportedScopes").forEach(node::putArray);
    node.set(
        "fields", Json.array(type.fields().stream().map(field -> FieldDescribes.of(type, field))));
    node.set(
        "childRelationships",
        Json.array(schema.children(type.name()).stream().map(ObjectDescribes::child)));
    return node.set("recordTypeInfos", recordTypes(type));
  }

  private static ObjectNode child(Relationship relationship) {
    Field lookup = relationship.lookup();
    ObjectNode node =
        Json.object()
            .put(
                "cascadeDelete",
                lookup.is(FieldFlag.CASCADE_DELETE) || lookup.is(FieldFlag.MASTER_DETAIL))
            .put("childSObject", relationship.child().name())
            .put("deprecatedAndHidden", false)
            .put("field", lookup.name())
            .put("relationshipName", lookup.childRelationshipName())
            .put("restrictedDelete", lookup.is(FieldFlag.RESTRICTED_DELETE));
    Stream.of("junctionIdListNames", "junctionReferenceTo").forEach(node::putArray);
    return node;
  }

  private static ArrayNode recordTypes(ObjectType type) {
    boolean masterIsDefault = type.recordTypes().stream().noneMatch(RecordType::isDefault);
    RecordType master =
        new RecordType(
            Catalog.MASTER_RECORD_TYPE, "Master", "Master", true, true, masterIsDefault, Map.of());
    return Json.array(
        Stream.concat(type.recordTypes().stream(), Stream.of(master))
            .map(
                each ->
                    Json.object()
                        .put("active", each.active())
                        .put("available", each.available())
                        .put("defaultRecordTypeMapping", each.isDefault())
                        .put("developerName", each.nameInNamespace())
                        .put("master", each == master)
                        .put("name", each.name())
                        .put("recordTypeId", each.id())
                        .<ObjectNode>set("urls", Json.object())));
  }
}
