package dev.sandpiper.engine.offline;

import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.salesforce.ApiCalls;
import dev.sandpiper.workspace.dataset.Dataset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of one object that a pack is to hold.
 *
 * @param object with the fields that its table has
 * @param ids hands each row's Id to the consumer
 */
record Parcel(ObjectType object, long rows, long fileBytes, Consumer<Consumer<String>> ids) {
  /** A row on disk, with its indexes, is about half of what Salesforce charges for one. */
  private static final long ROW_BYTES = 1_024;

  static Parcel whole(Source org, ObjectType object, long rows) {
    return new Parcel(
        object,
        rows,
        0,
        ids -> org.read(object, List.of(), row -> ids.accept(Objects.requireNonNull(row.key()))));
  }

  long bytes() {
    return rows * ROW_BYTES + fileBytes * 4 / 3;
  }

  long apiCalls() {
    return ApiCalls.estimateRead(rows) + Math.floorDiv(rows - 1, Dataset.pageRows(object)) + 1;
  }

  /** Fetches the rows that the dataset lacks, so that an interrupted download carries on. */
  void download(Org org, Dataset dataset, Progress progress) {
    List<String> page = new ArrayList<>();
    int pageRows = Dataset.pageRows(object);
    var done = new AtomicLong();
    Runnable fetch =
        () -> {
          progress.report("Reading " + object.name(), done.getAndAdd(page.size()), rows);
          progress.checkCancelled();
          fetch(org, dataset, new LinkedHashSet<>(page));
          page.clear();
        };
    ids.accept(
        id -> {
          page.add(id);
          if (page.size() == pageRows) {
            fetch.run();
          }
        });
    fetch.run();
  }

  private void fetch(Org org, Dataset dataset, Set<String> missing) {
    Field id = object.requireField(Field.ID);
    if (!missing.isEmpty()) {
      dataset
          .list(Query.of(object, List.of()).among(id, missing))
          .forEach(row -> missing.remove(row.key()));
    }
    if (missing.isEmpty()) {
      return;
    }
    List<Field> read =
        object.fields().stream().filter(field -> !field.type().isCompound()).toList();
    dataset.append(
        object,
        sink ->
            org.query(
                Query.of(object, read).among(id, missing),
                row -> {
                  Iterator<@Nullable String> values = row.values().iterator();
                  List<@Nullable String> all = new ArrayList<>();
                  object
                      .fields()
                      .forEach(field -> all.add(field.type().isCompound() ? null : values.next()));
                  sink.accept(new Row(row.key(), all, row.error()));
                }),
        Progress.NONE);
  }
}
