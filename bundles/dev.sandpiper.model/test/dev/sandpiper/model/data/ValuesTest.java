package dev.sandpiper.model.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.model.schema.FieldType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {
  @ParameterizedTest
  @CsvSource({
    "DOUBLE, 2.5E7, 25000000",
    "DOUBLE, 4.2000000000017E13, 42000000000017",
    "DOUBLE, 1.0E-4, 0.0001",
    "CURRENCY, 1234567890123456.780, 1234567890123456.78",
    "BOOLEAN, TRUE, true",
    "DATETIME, 2024-03-31T02:30:00.250+09:00, 2024-03-30T17:30:00.250Z",
    "DATETIME, 2022-03-17T16:21:26.000+0000, 2022-03-17T16:21:26.000Z",
    "DATETIME, 2024-02-29T23:59:59.999Z, 2024-02-29T23:59:59.999Z",
    "TIME, 08:15:00Z, 08:15:00.000Z"
  })
  void respellsExactly(FieldType type, String given, String expected) {
    assertThat(Values.parse(type, given)).contains(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "DATE, 1991-02-30",
    "DATETIME, 1991-02-30T10:00:00.000Z",
    "DATETIME, 1991-02-20T25:00:00.000+0000",
    "DOUBLE, 1E999999999",
    "INT, seven",
    "BOOLEAN, maybe"
  })
  void refusesWhatIsNoValueOfTheType(FieldType type, String given) {
    assertThat(Values.parse(type, given)).isEmpty();
  }
}
