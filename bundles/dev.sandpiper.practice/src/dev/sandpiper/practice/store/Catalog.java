package dev.sandpiper.practice.store;

import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An org's objects at one moment: all of them, and as the running user sees them. */
public final class Catalog {
  /** The same Id in every org, which stands for no record type. */
  public static final String MASTER_RECORD_TYPE = "012000000000000AAA";

  private final Schema schema;
  private final Schema visible;
  private final Schema queryable;
  private final Set<String> hidden;
  private final List<StoredComponent> components;
  private final Map<String, Table> tables = new ConcurrentHashMap<>();

  /**
   * @param hidden each as {@code Object.Field}, or the name of a permission
   */
  Catalog(Schema schema, Set<String> hidden, List<StoredComponent> components) {
    this.components = components;
    this.schema = schema;
    this.hidden = Set.copyOf(hidden);
    visible =
        hidden.isEmpty()
            ? schema
            : new Schema(
                schema.objects().stream()
                    .map(
                        type ->
                            type.withFields(
                                type.fields().stream()
                                    .filter(
                                        field -> !hidden.contains(type.name() + "." + field.name()))
                                    .toList()))
                    .toList());
    queryable =
        new Schema(Stream.concat(visible.objects().stream(), Definitions.undescribed()).toList());
  }

  public Schema schema() {
    return schema;
  }

  /** Without the fields that field-level security hides. */
  public Schema visible() {
    return visible;
  }

  public List<StoredComponent> components() {
    return components;
  }

  public boolean permits(String permission) {
    return !hidden.contains(permission);
  }

  /** What SOQL can read. */
  public Schema queryable() {
    return queryable;
  }

  /** The column of a field that the running user can see, or -1. */
  public int visibleColumn(Table table, String field) {
    int column = table.column(field);
    return column >= 0
            && !hidden.isEmpty()
            && hidden.contains(table.name() + "." + table.fields().get(column).name())
        ? -1
        : column;
  }

  public Optional<Table> table(String object) {
    Table known = tables.get(object);
    return known != null ? Optional.of(known) : schema.object(object).map(this::table);
  }

  public Table table(ObjectType type) {
    return tables.computeIfAbsent(type.name(), name -> new Table(schema.requireObject(name)));
  }

  public Table requireTable(String object) {
    return table(object)
        .orElseThrow(
            () ->
                new ApiException(
                    "INVALID_TYPE", "sObject type '" + object + "' is not supported."));
  }

  public Optional<Table> tableOf(String id) {
    return schema.objectOf(id).map(this::table);
  }

  /** The row with an Id of any object, deleted or not. */
  public Optional<SObject> find(Sqlite sql, @Nullable String id) {
    return id == null ? Optional.empty() : tableOf(id).flatMap(table -> table.find(sql, id));
  }

  /** Whether the running user has a permission. In a schema that knows of none, they have all. */
  public boolean permits(Sqlite sql, String permission) {
    return table("UserPermissionAccess")
        .map(table -> !table.idsWhere(sql, "Permissions" + permission, "true", 1).isEmpty())
        .orElse(true);
  }
}
