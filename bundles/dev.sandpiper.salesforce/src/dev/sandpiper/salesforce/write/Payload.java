package dev.sandpiper.salesforce.write;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.salesforce.api.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a write's rows become on the wire, with one meaning for a blank in every API. */
final class Payload {
  /**
   * What decides how a row can travel.
   *
   * @param bytes no fewer than it takes as JSON
   */
  record Traits(long bytes, boolean alteredByXml, boolean holdsFile, boolean tooLongForBulk) {}

  /** A value to send, where null clears the field. */
  record Cell(Field field, @Nullable String value) {}

  private static final int LONGEST_BULK_FIELD = 131_072;
  private static final int LONGEST_BULK_RECORD = 400_000;
  private static final int LONGEST_ESCAPE = 6;
  private static final Pattern PLAIN_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

  private final Write write;
  private final Function<String, Field> fieldNamed;
  private final Map<String, Field> fields = new ConcurrentHashMap<>();
  private final ByteArrayOutputStream packing = new ByteArrayOutputStream();
  private final JsonGenerator packer = generator(packing);

  Payload(Write write) {
    this.write = write;
    fieldNamed = write.object()::requireField;
    write.fields().forEach(field -> fields.put(field.name(), field));
  }

  List<Cell> cells(WriteRow row) {
    boolean insert = write.operation() == Write.Operation.INSERT;
    if (!insert && write.operation() != Write.Operation.UPDATE) {
      return List.of();
    }
    List<Cell> cells = new ArrayList<>(row.values().size());
    for (var entry : row.values().entrySet()) {
      Field field = fields.computeIfAbsent(entry.getKey(), fieldNamed);
      String value = entry.getValue();
      if (value != null && !value.isEmpty()) {
        cells.add(new Cell(field, value));
      } else if (!insert) {
        cells.add(new Cell(field, field.type() == FieldType.BOOLEAN ? "false" : null));
      } else if (field.is(FieldFlag.NILLABLE)) {
        // Said aloud, or the field's default would take the blank's place.
        cells.add(new Cell(field, null));
      }
    }
    return cells;
  }

  static Traits traits(List<Cell> cells) {
    long bytes = 32;
    long characters = 0;
    boolean altered = false;
    boolean file = false;
    boolean tooLong = false;
    for (Cell cell : cells) {
      String value = Objects.requireNonNullElse(cell.value(), "");
      bytes += cell.field().name().length() + 8;
      characters += value.length();
      file |= cell.field().type() == FieldType.BASE64 && !value.isEmpty();
      tooLong |= value.length() > LONGEST_BULK_FIELD;
      for (int i = 0; i < value.length(); i++) {
        char c = value.charAt(i);
        altered |= (c < ' ' && c != '\n' && c != '\t') || c >= 0xFFFE;
        bytes +=
            c < ' ' || Character.isSurrogate(c)
                ? LONGEST_ESCAPE
                : c > '~' ? 3 : c == '"' || c == '\\' ? 2 : 1;
      }
    }
    return new Traits(bytes, altered, file, tooLong || characters > LONGEST_BULK_RECORD);
  }

  /** The row as it waits in a Bulk batch. Only the thread that fills batches may call this. */
  WriteRow packed(WriteRow row, List<Cell> cells) {
    try {
      packing.reset();
      writeObject(packer, cells, row.id());
      packer.flush();
      return new WriteRow(row.number(), row.id(), new PackedValues(packing.toByteArray()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The body of a Bulk batch, whose rows are packed. */
  static byte[] jsonArray(List<WriteRow> rows) {
    List<byte[]> objects = rows.stream().map(row -> ((PackedValues) row.values()).json()).toList();
    ByteBuffer array =
        ByteBuffer.allocate(1 + objects.stream().mapToInt(it -> 1 + it.length).sum());
    objects.forEach(object -> array.put((byte) ',').put(object));
    return array.put((byte) ']').put(0, (byte) '[').array();
  }

  /** The body of a REST call, whose address has the Id. */
  byte[] jsonObject(WriteRow row) {
    var bytes = new ByteArrayOutputStream();
    try (JsonGenerator json = generator(bytes)) {
      writeObject(json, cells(row), null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static void writeObject(JsonGenerator json, List<Cell> cells, @Nullable String id)
      throws IOException {
    json.writeStartObject();
    if (id != null) {
      json.writeStringField(Field.ID, id);
    }
    for (Cell cell : cells) {
      String value = cell.value();
      FieldType type = cell.field().type();
      json.writeFieldName(cell.field().name());
      if (value == null) {
        json.writeNull();
      } else if (type.isNumber() && PLAIN_NUMBER.matcher(value).matches()) {
        json.writeNumber(value);
      } else if (type == FieldType.BOOLEAN && (value.equals("true") || value.equals("false"))) {
        json.writeBoolean(value.equals("true"));
      } else {
        json.writeString(value);
      }
    }
    json.writeEndObject();
  }

  private static JsonGenerator generator(OutputStream bytes) {
    try {
      return Json.MAPPER.createGenerator(bytes).setRootValueSeparator(null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
