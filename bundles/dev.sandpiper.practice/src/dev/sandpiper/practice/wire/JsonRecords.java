package dev.sandpiper.practice.wire;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.practice.Unverified;
import dev.sandpiper.practice.save.Submitted;
import dev.sandpiper.soql.Cell;
import dev.sandpiper.soql.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records and save results in the JSON of REST and of Bulk API 1.0. */
public final class JsonRecords {
  private static final String ATTRIBUTES = "attributes";

  private final String root;
  private final boolean bulk;

  /**
   * @param bulk whether datetimes are written as Bulk API 1.0 writes them, in milliseconds
   */
  public JsonRecords(String version, boolean bulk) {
    root = "/services/data/v" + version + "/sobjects/";
    this.bulk = bulk;
  }

  public static Submitted read(String object, JsonNode record, ServerSettings settings) {
    try (JsonParser parser = record.traverse(Json.MAPPER)) {
      parser.nextToken();
      return read(object, parser, settings);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads the record that starts at the parser's token. */
  public static Submitted read(String object, JsonParser parser, ServerSettings settings)
      throws IOException {
    if (!parser.isExpectedStartObjectToken()) {
      throw Json.malformed("A record must be a JSON object");
    }
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      JsonToken token = parser.nextToken();
      if (token == JsonToken.START_ARRAY) {
        throw Json.malformed("Cannot deserialize " + name + " from START_ARRAY value");
      } else if (token == JsonToken.START_OBJECT && name.equals(ATTRIBUTES)) {
        parser.skipChildren();
      } else if (token == JsonToken.START_OBJECT) {
        addParentKeys(name, parser.readValueAsTree(), values);
      } else if (token == JsonToken.VALUE_NULL) {
        values.put(name, null);
      } else {
        String text =
            token.isNumeric() ? parser.<JsonNode>readValueAsTree().asText() : parser.getText();
        if (!text.isEmpty() || !settings.switched(Unverified.EMPTY_STRING)) {
          values.put(name, text.isEmpty() ? null : text);
        }
      }
    }
    return new Submitted(object, values);
  }

  private static void addParentKeys(
      String relationship, JsonNode parent, Map<String, @Nullable String> values) {
    String type = parent.path(ATTRIBUTES).path("type").asText();
    String prefix = (type.isEmpty() ? "" : type + ":") + relationship + ".";
    parent.properties().stream()
        .filter(key -> !key.getKey().equals(ATTRIBUTES))
        .forEach(key -> values.put(prefix + key.getKey(), text(key.getValue())));
  }

  public static ObjectNode error(RowError error) {
    return Json.object()
        .put("statusCode", error.code())
        .put("message", error.message())
        .set("fields", Json.texts(error.fields()));
  }

  public String url(String object, @Nullable String id) {
    return root + object + "/" + id;
  }

  public byte[] write(Result record) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(512);
    try (JsonGenerator out = Json.MAPPER.getFactory().createGenerator(bytes)) {
      write(record, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static @Nullable String text(JsonNode value) {
    return value.isNull() || "".equals(value.textValue()) ? null : value.asText();
  }

  private void write(Result record, JsonGenerator out) throws IOException {
    out.writeStartObject();
    out.writeObjectFieldStart(ATTRIBUTES);
    out.writeStringField("type", record.type());
    if (record.id() != null) {
      out.writeStringField("url", url(record.type(), record.id()));
    }
    out.writeEndObject();
    for (Cell cell : record.cells()) {
      write(record, cell, out);
    }
    out.writeEndObject();
  }

  private void write(Result owner, Cell cell, JsonGenerator out) throws IOException {
    out.writeFieldName(cell.name());
    if (cell instanceof Cell.Value value && value.value() != null) {
      write(owner, value, value.value(), out);
    } else if (cell instanceof Cell.Parent parent && parent.record() != null) {
      write(parent.record(), out);
    } else if (cell instanceof Cell.Compound compound && !compound.parts().isEmpty()) {
      out.writeStartObject();
      for (Cell part : compound.parts()) {
        write(owner, part, out);
      }
      out.writeEndObject();
    } else if (cell instanceof Cell.Children children && !children.records().isEmpty()) {
      out.writeStartObject();
      out.writeNumberField("totalSize", children.records().size());
      out.writeBooleanField("done", true);
      out.writeArrayFieldStart("records");
      for (Result child : children.records()) {
        write(child, out);
      }
      out.writeEndArray();
      out.writeEndObject();
    } else {
      out.writeNull();
    }
  }

  private void write(Result owner, Cell.Value cell, String value, JsonGenerator out)
      throws IOException {
    switch (cell.type()) {
      case BOOLEAN -> out.writeBoolean(value.equals("true"));
      case INT, LONG, DOUBLE, CURRENCY, PERCENT -> out.writeNumber(Spelling.of(cell.type(), value));
      case BASE64 -> out.writeString(url(owner.type(), owner.id()) + "/" + cell.name());
      case DATETIME -> {
        if (bulk) {
          out.writeNumber(Instant.parse(value).toEpochMilli());
        } else {
          out.writeString(Spelling.restDatetime(value));
        }
      }
      default -> out.writeString(value);
    }
  }
}
