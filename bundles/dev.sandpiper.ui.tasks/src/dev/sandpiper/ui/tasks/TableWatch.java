package dev.sandpiper.ui.tasks;

import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.widgets.DataTable;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps a table in step with rows that any process may change. */
final class TableWatch<R> {
  private final DataTable<R> table;
  private final String name;
  private final Duration pause;
  private final Supplier<List<R>> reader;
  private final Predicate<R> ticking;
  private final Consumer<List<R>> show;
  private @Nullable List<R> shown;

  /**
   * @param ticking whether what a row shows changes with the time alone
   */
  TableWatch(
      DataTable<R> table,
      String name,
      Duration pause,
      Supplier<List<R>> reader,
      Predicate<R> ticking,
      Consumer<List<R>> show) {
    this.table = table;
    this.name = name;
    this.pause = pause;
    this.reader = reader;
    this.ticking = ticking;
    this.show = show;
  }

  /** Shows the rows now, and again whenever they have changed. */
  void refresh() {
    shown = null;
    UiJobs.poll(
        table.table(),
        name,
        pause,
        progress -> reader.get(),
        rows -> {
          if (!rows.equals(shown) || rows.stream().anyMatch(ticking)) {
            shown = rows;
            show.accept(rows);
          }
          return true;
        },
        failure -> {
          shown = null;
          table.state().showFailure(failure, this::refresh);
        });
  }
}
