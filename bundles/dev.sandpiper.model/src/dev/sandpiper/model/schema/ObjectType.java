package dev.sandpiper.model.schema;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An object's definition.
 *
 * @param keyPrefix how its Ids start; null where it has none, or none until it exists in an org
 */
public record ObjectType(
    String name,
    String label,
    String labelPlural,
    @Nullable String keyPrefix,
    Set<ObjectFlag> flags,
    List<Field> fields,
    List<RecordType> recordTypes,
    List<ValidationRule> validationRules) {
  public ObjectType {
    Set<ObjectFlag> ordered = EnumSet.noneOf(ObjectFlag.class);
    ordered.addAll(flags);
    flags = Collections.unmodifiableSet(ordered);
    fields = List.copyOf(fields);
    recordTypes = List.copyOf(recordTypes);
    validationRules = List.copyOf(validationRules);
  }

  /** An ordinary object, whose rows can be read, written and deleted. */
  public static ObjectType of(String name, List<Field> fields) {
    Set<ObjectFlag> flags = EnumSet.range(ObjectFlag.QUERYABLE, ObjectFlag.UNDELETABLE);
    if (Names.fold(name).endsWith("__c")) {
      flags.add(ObjectFlag.CUSTOM);
    }
    return new ObjectType(name, name, name, null, flags, fields, List.of(), List.of());
  }

  public boolean is(ObjectFlag flag) {
    return flags.contains(flag);
  }

  public boolean named(String other) {
    return name.equalsIgnoreCase(other);
  }

  /** Searches the list, so look a field up once and not once a row. */
  public Optional<Field> field(String fieldName) {
    return fields.stream().filter(field -> field.named(fieldName)).findFirst();
  }

  /** The field of that name, or a refusal that suggests the nearest one. */
  public Field requireField(String fieldName) {
    return field(fieldName)
        .orElseThrow(
            () ->
                new RefusedException(
                    "There is no field "
                        + name
                        + "."
                        + fieldName
                        + "."
                        + Names.suggestion(fieldName, fields.stream().map(Field::name).toList())));
  }

  public boolean holdsFiles() {
    return fields().stream().anyMatch(field -> field.type() == FieldType.BASE64);
  }

  public List<Field> lookups() {
    return fields.stream().filter(Field::lookup).toList();
  }

  public ObjectType withFields(List<Field> other) {
    return new ObjectType(
        name, label, labelPlural, keyPrefix, flags, other, recordTypes, validationRules);
  }

  public ObjectType with(ObjectFlag flag) {
    Set<ObjectFlag> more = EnumSet.of(flag);
    more.addAll(flags);
    return new ObjectType(
        name, label, labelPlural, keyPrefix, more, fields, recordTypes, validationRules);
  }

  public ObjectType withKeyPrefix(@Nullable String other) {
    return new ObjectType(
        name, label, labelPlural, other, flags, fields, recordTypes, validationRules);
  }

  public ObjectType withRecordTypes(List<RecordType> other) {
    return new ObjectType(
        name, label, labelPlural, keyPrefix, flags, fields, other, validationRules);
  }

  public ObjectType withValidationRules(List<ValidationRule> other) {
    return new ObjectType(name, label, labelPlural, keyPrefix, flags, fields, recordTypes, other);
  }
}
