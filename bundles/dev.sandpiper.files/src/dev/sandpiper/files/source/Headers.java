package dev.sandpiper.files.source;

import dev.sandpiper.files.ParentColumn;
import dev.sandpiper.files.table.Layout;
import dev.sandpiper.files.table.Spelling;
import dev.sandpiper.files.table.Table;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** What the names in a header mean for one object. */
public final class Headers {
  /** {@code Account.Name}, and Data Loader's {@code Account:Name} and {@code Who:Contact-Email}. */
  private static final Pattern KEY = Pattern.compile("(\\w+)(?:\\.|:(?:(\\w+)-)?)(\\S+)");

  private static final String RECORD_TYPE_ID = "RecordTypeId";

  private final ObjectType object;
  private final Map<String, Field> byName = Names.map();
  private final Map<String, Field> byRelationship = Names.map();
  private final LooseNames<Field> byLabel;
  private final LooseNames<Field> byParentName;

  public Headers(ObjectType object) {
    this.object = object;
    byName.put(
        Field.ID,
        Field.builder(Field.ID, FieldType.ID)
            .length(18)
            .without(FieldFlag.CREATEABLE, FieldFlag.UPDATEABLE, FieldFlag.NILLABLE)
            .build());
    object.fields().forEach(field -> byName.put(field.name(), field));
    object.lookups().forEach(lookup -> byRelationship.put(relationship(lookup), lookup));
    byLabel =
        new LooseNames<>(
            byName.values(),
            List.of(
                Field::name,
                Field::label,
                field -> LooseNames.stem(field.name()),
                field -> object.label() + field.label(),
                field -> object.label() + field.name()));
    byParentName =
        new LooseNames<>(
            object.lookups(),
            List.of(
                lookup -> LooseNames.stem(relationship(lookup)) + "Name",
                lookup -> lookup.named(RECORD_TYPE_ID) ? "Record Type" : "",
                lookup -> lookup.named(RECORD_TYPE_ID) ? object.label() + "Record Type" : ""));
  }

  public boolean recognises(String name) {
    return name.length() <= Layout.LONGEST_NAME
        && (field(name).isPresent() || key(name).isPresent());
  }

  Field id() {
    return Objects.requireNonNull(byName.get(Field.ID));
  }

  public Optional<Field> field(String name) {
    return Optional.ofNullable(byName.get(name)).or(() -> byLabel.find(name));
  }

  public Optional<ParentColumn> key(String name) {
    Matcher parts = KEY.matcher(name);
    Field lookup = parts.matches() ? byRelationship.get(parts.group(1)) : null;
    if (lookup == null) {
      return byParentName
          .find(name)
          .map(found -> new ParentColumn(found, found.referenceTo(), "Name"));
    }
    return Optional.of(
        new ParentColumn(
            lookup,
            parts.group(2) == null ? lookup.referenceTo() : List.of(parts.group(2)),
            parts.group(3)));
  }

  /** The field of each named column, by its position. A field's own name beats its label. */
  SortedMap<Integer, Field> fields(Table table) {
    List<String> header = table.header();
    Set<String> names = header.stream().map(Names::fold).collect(Collectors.toSet());
    SortedMap<Integer, Field> fields = new TreeMap<>();
    Map<String, Integer> positions = Names.map();
    for (int i = 0; i < header.size(); i++) {
      String name = header.get(i);
      if (name.isEmpty()) {
        continue;
      }
      // Programs write API names, so a near miss there is another field.
      Field field =
          field(name)
              .filter(
                  found ->
                      found.named(name)
                          || table.spelling() != Spelling.JSON
                              && !names.contains(Names.fold(found.name())))
              .orElseGet(
                  () -> Field.builder(name, FieldType.STRING).with(FieldFlag.UNTYPED).build());
      Integer earlier = positions.put(field.name(), i);
      if (earlier != null) {
        throw new RefusedException(
            "%s: columns %s and %s of the header %s. Rename or remove one of them."
                .formatted(
                    table.name(),
                    earlier + 1,
                    i + 1,
                    field.is(FieldFlag.UNTYPED)
                        ? "have the same name"
                        : "are both " + object.name() + "." + field.name()));
      }
      fields.put(i, field);
    }
    return fields;
  }

  private static String relationship(Field lookup) {
    return Objects.requireNonNullElse(
        lookup.relationshipName(),
        lookup.name().replaceFirst("Id$", "").replaceFirst("__c$", "__r"));
  }
}
