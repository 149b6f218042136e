package dev.sandpiper.engine.load;

import dev.sandpiper.engine.shape.SourceShapes;
import dev.sandpiper.model.Sha256;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.workspace.stage.Digests;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hashes the values sent for a row, so that a later run can tell whether they have changed. */
final class RowDigests {
  private static final ThreadLocal<MessageDigest> DIGESTS =
      ThreadLocal.withInitial(Sha256::newDigest);
  private static final long OF_NOTHING = digest("");

  private final Set<String> updateable;

  RowDigests(List<Field> fields) {
    updateable =
        fields.stream()
            .filter(field -> field.is(FieldFlag.UPDATEABLE))
            .map(Field::name)
            .collect(Collectors.toSet());
  }

  /** Neither the order of the fields nor a new, empty one counts as a change. */
  Digests of(Map<String, @Nullable String> values) {
    var changeable = new StringBuilder(256);
    var fixed = new StringBuilder();
    String[] names = values.keySet().toArray(new String[0]);
    Arrays.sort(names);
    for (String name : names) {
      String value = values.get(name);
      if (value != null && !SourceShapes.isAudit(name)) {
        (updateable.contains(name) ? changeable : fixed)
            .append(name)
            .append(' ')
            .append(value.length())
            .append(' ')
            .append(value);
      }
    }
    return new Digests(
        digest(changeable.toString()), fixed.isEmpty() ? OF_NOTHING : digest(fixed.toString()));
  }

  private static long digest(String text) {
    return ByteBuffer.wrap(DIGESTS.get().digest(text.getBytes(StandardCharsets.UTF_8))).getLong();
  }
}
