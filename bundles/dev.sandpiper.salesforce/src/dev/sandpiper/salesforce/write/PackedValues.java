package dev.sandpiper.salesforce.write;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.sandpiper.model.schema.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A row's values, held as the JSON that a Bulk batch carries. A hundred thousand rows may be in
 * flight, and as maps of texts they would keep the collector busy. Few are ever read again.
 */
final class PackedValues extends AbstractMap<String, @Nullable String> {
  private static final JsonFactory ANY_NUMBER =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxNumberLength(Integer.MAX_VALUE).build())
          .build();

  private final byte[] json;

  PackedValues(byte[] json) {
    this.json = json;
  }

  byte[] json() {
    return json;
  }

  @Override
  public Set<Map.Entry<String, @Nullable String>> entrySet() {
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    try (JsonParser parser = ANY_NUMBER.createParser(json)) {
      parser.nextToken();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        values.put(name, parser.nextToken() == JsonToken.VALUE_NULL ? null : parser.getText());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    values.remove(Field.ID);
    return values.entrySet();
  }
}
