package dev.sandpiper.engine.load;

import dev.sandpiper.engine.shape.SourceShapes;
import dev.sandpiper.model.Sha256;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.workspace.stage.Digests;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hashes the values sent for a row, so that a later run can tell whether they have changed. */
final class RowDigests {
  private final Set<String> updateable;
  private final MessageDigest changeable = Sha256.newDigest();
  private final MessageDigest fixed = Sha256.newDigest();

  RowDigests(List<Field> fields) {
    updateable =
        fields.stream()
            .filter(field -> field.is(FieldFlag.UPDATEABLE))
            .map(Field::name)
            .collect(Collectors.toSet());
  }

  /** Neither the order of the fields nor a new, empty one counts as a change. */
  Digests of(Map<String, @Nullable String> values) {
    new TreeMap<>(values)
        .forEach(
            (name, value) -> {
              if (value != null && !SourceShapes.isAudit(name)) {
                (updateable.contains(name) ? changeable : fixed)
                    .update(
                        (name + " " + value.length() + " " + value)
                            .getBytes(StandardCharsets.UTF_8));
              }
            });
    return new Digests(
        ByteBuffer.wrap(changeable.digest()).getLong(), ByteBuffer.wrap(fixed.digest()).getLong());
  }
}
