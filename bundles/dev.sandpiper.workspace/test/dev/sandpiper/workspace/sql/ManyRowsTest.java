package dev.sandpiper.workspace.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ManyRowsTest {
  private static final List<@Nullable String> AWKWARD =
      Arrays.asList(
          null, "", " ", "þ", "ÿ", "\0", "a\0b", "\uFFFD", "😀", "007", "1.10", " VALUES *");

  @Property(tries = 40, seed = "7")
  void valuesComeBackAsTheyWereInserted(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 450) int width,
      @ForAll @IntRange(max = 45) int count) {
    var random = new Random(seed);
    List<List<@Nullable String>> rows =
        Stream.generate(() -> random.ints(width, 0, AWKWARD.size()).mapToObj(AWKWARD::get).toList())
            .limit(count)
            .toList();
    List<String> columns = IntStream.range(0, width).mapToObj(i -> "c" + i).toList();
    try (Database database =
        Database.inMemory(
            List.of("CREATE TABLE t (" + String.join(" TEXT, ", columns) + " TEXT)"))) {
      database.insert("INSERT INTO t VALUES *", width, count, i -> rows.get(i).toArray());

      assertThat(
              database.list(
                  "SELECT " + JoinedColumns.of(columns) + " FROM t",
                  row -> JoinedColumns.texts(row, 1, width)))
          .isEqualTo(rows);
      assertThat(database.list("SELECT * FROM t", row -> Columns.texts(row, 1, width)))
          .isEqualTo(rows);
    }
  }

  @Test
  void aBinaryValueNeverShiftsItsNeighbours() {
    try (Database database = Database.inMemory(List.of())) {
      String sql = "SELECT " + JoinedColumns.of(List.of("x'41FF42'", "'next'"));

      assertThatThrownBy(() -> database.list(sql, row -> JoinedColumns.texts(row, 1, 2)))
          .hasMessageContaining("a value is binary");
    }
  }
}
