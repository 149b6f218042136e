package dev.sandpiper.salesforce.describe;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.RecordType;
import dev.sandpiper.salesforce.api.Rest;
import dev.sandpiper.salesforce.api.Session;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What only the RecordType object tells of a type: its namespace, and whether it is a person's. */
final class RecordTypeRows {
  private static final String NAMESPACE = "NamespacePrefix";
  private static final String PERSON = "IsPersonType";

  private RecordTypeRows() {}

  /** The objects with those two facts added to their record types. */
  static List<ObjectType> complete(Session session, List<ObjectType> objects) {
    Map<String, JsonNode> rows = new HashMap<>();
    if (objects.stream().anyMatch(object -> !object.recordTypes().isEmpty())) {
      objects.stream()
          .filter(object -> object.named("RecordType") && object.is(ObjectFlag.QUERYABLE))
          .forEach(
              types ->
                  new Rest(session)
                      .query(query(types), row -> rows.put(row.path(Field.ID).asText(), row)));
    }
    return objects.stream()
        .map(
            object ->
                object.withRecordTypes(
                    object.recordTypes().stream()
                        .map(
                            type ->
                                Optional.ofNullable(rows.get(type.id()))
                                    .map(row -> completed(type, row))
                                    .orElse(type))
                        .toList()))
        .toList();
  }

  /** Only an org with person accounts has their flag. */
  private static String query(ObjectType types) {
    return Stream.of(Field.ID, NAMESPACE, PERSON)
        .filter(field -> types.field(field).isPresent())
        .collect(Collectors.joining(", ", "SELECT ", " FROM RecordType"));
  }

  private static RecordType completed(RecordType type, JsonNode row) {
    return new RecordType(
        type.id(),
        RecordType.qualified(row.path(NAMESPACE).textValue(), type.nameInNamespace()),
        type.name(),
        type.active(),
        type.available(),
        type.isDefault(),
        type.picklists(),
        row.path(PERSON).asBoolean());
  }
}
