package dev.sandpiper.soql;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PackedTest {
  @Test
  void everyTextComesBackAsItIsHoweverWideTheRow() throws SQLException {
    String[] kinds = {null, "", "a\0b", "\u00ff\u00fe", "\uD83D\uDE00", "null", ""};
    String[] row =
        IntStream.range(0, 900).mapToObj(i -> kinds[i % kinds.length]).toArray(String[]::new);
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite::memory:");
        PreparedStatement query =
            connection.prepareStatement(
                "SELECT " + Packed.of(Collections.nCopies(row.length, "?")))) {
      for (int i = 0; i < row.length; i++) {
        query.setString(i + 1, row[i]);
      }
      try (ResultSet packed = query.executeQuery()) {
        packed.next();
        assertThat(Packed.read(packed, row.length)).containsExactly(row);
      }
    }
  }
}
