package dev.sandpiper.workspace.stage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.run.ProblemRow;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LevelsTest {
  private static final Field PARENT = Field.builder("Parent", FieldType.REFERENCE).build();
  private static final Field BUDDY = Field.builder("Buddy", FieldType.REFERENCE).build();
  private static final ObjectType NODE = ObjectType.of("Node", List.of(PARENT, BUDDY));

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, 25);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void inAnyGraphEveryLookupIsToAnEarlierLevelOrDeferred(int seed) {
    var random = new Random(seed);
    Supplier<String> any = () -> random.nextInt(3) == 0 ? null : "n" + random.nextInt(30);
    List<Row> rows =
        IntStream.range(0, 30).mapToObj(i -> node("n" + i, any.get(), any.get())).toList();
    try (Stage stage = staged(rows)) {
      Levels.assign(stage, List.of("Node"), lookups -> lookups.stream().findFirst());
      List<Levels.Wave> waves = Levels.waves(stage, List.of("Node"));
      Set<Long> placed = new HashSet<>();
      for (Levels.Wave wave : waves) {
        List<StagedRow> level =
            stage.rows(NODE).due(Write.Operation.INSERT, wave.level(), Optional.empty()).toList();
        assertThat(level.stream().flatMap(row -> row.parents().values().stream()))
            .allMatch(parent -> parent.deferred() || placed.contains(parent.position()));
        level.forEach(row -> placed.add(row.number()));
      }
      assertThat(placed).hasSize(rows.size());
    }
  }

  @Test
  void onlyTheCycleItselfIsDeferredAndNotWhatHangsFromIt() {
    try (Stage stage =
        staged(
            List.of(
                node("leaf", "twig", null),
                node("twig", "a", null),
                node("a", "b", null),
                node("b", "a", null)))) {
      Levels.assign(stage, List.of("Node"), lookups -> lookups.stream().findFirst());
      assertThat(stage.pending(NODE).filter(row -> row.parents().get("Parent").deferred()))
          .extracting(StagedRow::key)
          .containsExactly("a", "b");
    }
  }

  @Test
  void aCycleThatNothingCanBreakFailsItsRowsAlone() {
    try (Stage stage =
        staged(List.of(node("a", "b", null), node("b", "a", null), node("c", null, null)))) {
      Levels.assign(stage, List.of("Node"), lookups -> Optional.empty());
      assertThat(stage.problems())
          .extracting(ProblemRow::key, row -> row.error().code())
          .containsExactly(tuple("a", "UNBREAKABLE_CYCLE"), tuple("b", "UNBREAKABLE_CYCLE"));
    }
  }

  private static Row node(String key, String parent, String buddy) {
    return new Row(key, Arrays.asList(parent, buddy));
  }

  private Stage staged(List<Row> rows) {
    Stage stage = Stage.open(folder.resolve("stage.db"));
    stage.dataset().add(List.of(NODE));
    stage.append(NODE, LongStream.rangeClosed(1, rows.size()).boxed().toList(), rows);
    stage.links().clear();
    NODE.fields().forEach(field -> stage.links().link(NODE, field, List.of("Node")));
    return stage;
  }
}
