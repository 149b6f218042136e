package dev.sandpiper.engine.target;

import dev.sandpiper.mask.MaskKey;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.idmap.RowWrite;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Tells whether somebody has edited a row of one object since Sandpiper wrote it. */
public final class Edits {
  private static final String MODIFIED = "LastModifiedDate";

  /** What an {@link OrgClock} may lag by. */
  private static final Duration SLACK = Duration.ofSeconds(1);

  private final Org org;
  private final ObjectType object;
  private final IdMap idMap;
  private final MaskKey key;
  private final List<Field> editable;
  private final List<Field> fields;
  private final Map<Long, Instant> quietSince = new HashMap<>();

  public Edits(Org org, ObjectType object, IdMap idMap, MaskKey key) {
    this.org = org;
    this.object = object;
    this.idMap = idMap;
    this.key = key;
    fields =
        object.fields().stream()
            .filter(
                field ->
                    field.is(FieldFlag.UPDATEABLE)
                        || field.is(FieldFlag.CREATEABLE)
                        || field.named(MODIFIED))
            .filter(Stored::readable)
            .toList();
    editable = Sightings.editable(object);
  }

  /** Those of these rows that exist, by Id, with all that can be written to them. */
  public Map<String, TargetRow> read(Collection<String> ids) {
    return TargetRow.read(org, object, fields, ids);
  }

  /** The same, for one list after another of Ids that are in order. */
  public Function<Collection<String>, Map<String, TargetRow>> readerInOrder() {
    var ranges = new IdRanges(org, object, fields);
    return ids -> {
      Map<String, TargetRow> rows = new HashMap<>();
      ranges.read(ids, row -> rows.put(row.key(), TargetRow.of(fields, row)));
      return rows;
    };
  }

  /**
   * A keyed hash of all that a user can edit. A field that is added to the object leaves it alone.
   */
  public String hash(TargetRow row) {
    return hash(editable, row, key);
  }

  static String hash(List<Field> fields, TargetRow row, MaskKey key) {
    var content = new StringBuilder();
    for (Field field : fields) {
      String value = row.get(field);
      if (value != null && !(field.type() == FieldType.BOOLEAN && value.equals("false"))) {
        content.append(field.name()).append(' ').append(value.length()).append(' ').append(value);
      }
    }
    return key.fingerprint("row", content.toString());
  }

  /** By its values if it was read back after the write, and otherwise by its time. */
  public boolean since(RowWrite write, TargetRow row) {
    String seen = write.seen();
    if (seen != null) {
      return !seen.equals(hash(row));
    }
    String modified = row.values().get(MODIFIED);
    return modified != null
        && Instant.parse(modified)
            .isAfter(
                quietSince.computeIfAbsent(write.run(), idMap.batches()::quietSince).plus(SLACK));
  }
}
