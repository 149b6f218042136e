package dev.sandpiper.engine.select;

import dev.sandpiper.model.Finding;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.dataset.Dataset;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ObjLongConsumer;
import java.util.stream.Stream;

/**
 * The rows that a selection found, as keys in SQLite with the reason for each. It needs its source
 * open.
 */
public final class Slice implements AutoCloseable {
  /**
   * An org sends so many rows at once however wide they are, so to ask for fewer only costs calls.
   */
  private static final int SMALLEST_REPLY = 200;

  private final Source source;
  private final Graph graph;
  private final int batch;
  private final int joins;
  private final List<Finding> findings;
  private final List<Part> parts;

  /** One object's share. */
  public record Part(String object, long rows, Footprint size) {}

  /** Why one row is selected, such as "a child, through Contact.AccountId". */
  public record Reason(String object, String key, String text) {}

  Slice(Source source, Graph graph, int batch, int joins, List<Finding> findings) {
    this.source = source;
    this.graph = graph;
    this.batch = batch;
    this.joins = joins;
    this.findings = List.copyOf(findings);
    parts = graph.parts();
  }

  /** The objects that have selected rows, in the order in which they were reached. */
  public List<Part> parts() {
    return parts;
  }

  /** The size of the rows that the target does not have yet. */
  public Footprint adding() {
    return graph.size(true);
  }

  /** How many lookups were followed, up or down. */
  public int joins() {
    return joins;
  }

  public List<Finding> findings() {
    return findings;
  }

  public boolean contains(ObjectType object, String key) {
    return graph.contains(object.name(), key);
  }

  /**
   * The row, the one that brought it, and so on to a query or a pick. Empty if it is not selected.
   */
  public List<Reason> why(ObjectType object, String key) {
    return graph.chain(object.name(), key);
  }

  /** An object's selected keys in their order, so many at a time. */
  public Stream<List<String>> keys(ObjectType object, int page) {
    return Stream.iterate(
        graph.keysAfter(object.name(), "", page),
        keys -> !keys.isEmpty(),
        keys -> graph.keysAfter(object.name(), keys.get(keys.size() - 1), page));
  }

  /**
   * Streams an object's first selected rows, always in the same order.
   *
   * @param rows told each row's position, from 1: in its file, or else among the selected rows
   */
  public void read(ObjectType object, List<Field> fields, long most, ObjLongConsumer<Row> rows) {
    var position = new AtomicLong();
    if (source instanceof QueryableSource queryable) {
      ObjectType read = object.withFields(fields);
      int fitting = read.holdsFiles() ? 1 : Math.max(SMALLEST_REPLY, Dataset.pageRows(read));
      int page = (int) Math.min(Math.min(most, batch), fitting);
      for (Iterator<List<String>> pages = keys(object, page).iterator();
          position.get() < most && pages.hasNext(); ) {
        queryable.list(Query.of(object, fields).among(Index.ID, pages.next())).stream()
            .sorted(Comparator.comparing(row -> Objects.requireNonNull(row.key())))
            .limit(most - position.get())
            .forEach(row -> rows.accept(row, position.incrementAndGet()));
      }
      return;
    }
    var taken = new AtomicLong();
    source.read(
        object,
        fields,
        row -> {
          if (taken.get() < most
              && contains(object, Index.keyOf(row, position.incrementAndGet()))) {
            taken.incrementAndGet();
            rows.accept(row, position.get());
          }
        });
  }

  @Override
  public void close() {
    graph.close();
  }
}
