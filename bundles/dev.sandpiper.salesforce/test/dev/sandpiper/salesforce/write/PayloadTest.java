package dev.sandpiper.salesforce.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.model.org.WriteSettings;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class PayloadTest {
  private static final List<Field> FIELDS =
      List.of(
          Field.builder("Text__c", FieldType.STRING).build(),
          Field.builder("Needed__c", FieldType.STRING).without(FieldFlag.NILLABLE).build(),
          Field.builder("Amount__c", FieldType.CURRENCY).build(),
          Field.builder("Flag__c", FieldType.BOOLEAN).without(FieldFlag.NILLABLE).build());
  private static final List<@Nullable String> VALUES =
      Arrays.asList(
          null,
          "",
          "null",
          "#N/A",
          "true",
          "false",
          "1.10",
          "-0",
          "007",
          "1e3",
          "9".repeat(1_200),
          "a\"\\\r\n\0",
          "é😀",
          "\uD83D");

  /** A row that meets a lock is sent again from its packed form, perhaps by another API. */
  @ParameterizedTest
  @EnumSource(names = {"INSERT", "UPDATE", "DELETE"})
  void aPackedRowIsSentAgainJustAsItWasAtFirst(Write.Operation operation) {
    var payload =
        new Payload(
            new Write(
                ObjectType.of("Sample__c", FIELDS), operation, FIELDS, 1, WriteSettings.DEFAULT));
    String id = operation == Write.Operation.INSERT ? null : "a00000000000001AAA";
    var random = new Random(operation.ordinal());
    for (int number = 0; number < 500; number++) {
      Map<String, @Nullable String> values = new LinkedHashMap<>();
      FIELDS.stream()
          .filter(field -> random.nextInt(5) > 0)
          .forEach(field -> values.put(field.name(), VALUES.get(random.nextInt(VALUES.size()))));
      var row = new WriteRow(number, id, values);
      WriteRow packed = payload.packed(row, payload.cells(row));
      assertThat(payload.cells(packed)).isEqualTo(payload.cells(row));
      assertThat(Payload.jsonArray(List.of(packed, packed)))
          .hasSizeLessThanOrEqualTo((int) (2 + 2 * Payload.traits(payload.cells(row)).bytes()));
    }
  }
}
