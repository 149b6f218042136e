package dev.sandpiper.model.schema;

import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A field's definition.
 *
 * @param length the most characters that it holds, or 0 where there is no such limit
 * @param precision all the digits of a number, those after the point included
 * @param relationshipName how a child names its parent, such as {@code Account}
 * @param childRelationshipName how a parent names its children, such as {@code Contacts}
 * @param controllerName the field that a dependent picklist depends on
 * @param compoundFieldName the address, location or name that this field is a part of
 * @param defaultValue in the spelling of {@link dev.sandpiper.model.data.Values}
 * @param classifications the org's compliance categories and sensitivity, such as {@code PII}
 */
public record Field(
    String name,
    String label,
    FieldType type,
    int length,
    int precision,
    int scale,
    Set<FieldFlag> flags,
    List<String> referenceTo,
    @Nullable String relationshipName,
    @Nullable String childRelationshipName,
    @Nullable LookupFilter lookupFilter,
    List<PicklistValue> picklist,
    @Nullable String controllerName,
    @Nullable String compoundFieldName,
    @Nullable String defaultValue,
    @Nullable String formula,
    List<String> classifications) {
  public static final String ID = "Id";

  public Field {
    Set<FieldFlag> ordered = EnumSet.noneOf(FieldFlag.class);
    ordered.addAll(flags);
    flags = Collections.unmodifiableSet(ordered);
    referenceTo = List.copyOf(referenceTo);
    picklist = List.copyOf(picklist);
    classifications = List.copyOf(classifications);
  }

  /** Starts an ordinary field: optional, writable, filterable and sortable. */
  public static FieldBuilder builder(String name, FieldType type) {
    return new FieldBuilder(name, type);
  }

  public FieldBuilder toBuilder() {
    return new FieldBuilder(name, type)
        .label(label)
        .length(length)
        .digits(precision, scale)
        .flags(flags)
        .referenceTo(referenceTo)
        .relationshipName(relationshipName)
        .childRelationshipName(childRelationshipName)
        .lookupFilter(lookupFilter)
        .picklist(picklist)
        .controllerName(controllerName)
        .compoundFieldName(compoundFieldName)
        .defaultValue(defaultValue)
        .formula(formula)
        .classifications(classifications);
  }

  public boolean is(FieldFlag flag) {
    return flags.contains(flag);
  }

  public boolean named(String other) {
    return name.equalsIgnoreCase(other);
  }

  /** Whether the value is made of active values of its picklist, and so was not typed. */
  public boolean offers(String value) {
    return picklist().stream()
        .filter(PicklistValue::active)
        .map(PicklistValue::value)
        .toList()
        .containsAll(List.of(value.split(";")));
  }

  public boolean lookup() {
    return type == FieldType.REFERENCE;
  }

  /** Whether an insert must give it a value. */
  public boolean required() {
    return is(FieldFlag.CREATEABLE)
        && !is(FieldFlag.NILLABLE)
        && !is(FieldFlag.DEFAULTED_ON_CREATE)
        && type != FieldType.BOOLEAN;
  }
}
