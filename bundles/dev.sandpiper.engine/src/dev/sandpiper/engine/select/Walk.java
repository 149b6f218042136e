package dev.sandpiper.engine.select;

import dev.sandpiper.engine.select.Routes.Node;
import dev.sandpiper.engine.select.Routes.Start;
import dev.sandpiper.engine.select.Routes.Step;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a selection's routes until nothing new is found. It reads only Ids and lookups, many rows
 * to a query, so its cost follows the slice and not the source.
 */
final class Walk {
  static final String AS_PARENT = "a parent, through ";

  private static final int FIRST_CANDIDATES = 50;
  private static final int MOST_CANDIDATES = 20_000;

  private final Index index;
  private final Routes routes;
  private final Graph graph;
  private final Holdings holdings;
  private final int batch;
  private final Progress progress;
  private final Set<String> joins = new HashSet<>();
  private final List<Finding> findings = new ArrayList<>();
  private long found;

  Walk(Index index, Routes routes, Graph graph, Holdings holdings, int batch, Progress progress) {
    this.index = index;
    this.routes = routes;
    this.graph = graph;
    this.holdings = holdings;
    this.batch = batch;
    this.progress = progress;
  }

  void run(@Nullable Room room) {
    routes.starts().stream().filter(start -> start.root().picked()).forEach(this::pick);
    List<Start> queries = routes.starts().stream().filter(start -> !start.root().picked()).toList();
    if (room == null) {
      queries.forEach(this::takeAll);
      finish();
    } else {
      finish();
      fill(queries, room);
    }
  }

  int joins() {
    return joins.size();
  }

  List<Finding> findings() {
    return findings;
  }

  private void pick(Start start) {
    String object = start.object().name();
    Set<String> keys = index.keysOf(start.object(), start.root().ids());
    Set<String> missing = new HashSet<>(keys);
    Node node = node(start.object());
    index
        .rows()
        .query(
            Query.of(node.object(), List.of()).among(Index.ID, keys),
            row -> missing.remove(row.key()));
    take(start, node, query(start, node.fields()).among(Index.ID, keys));
    if (!missing.isEmpty()) {
      findings.add(
          Finding.problem(
              "picked-row-missing",
              object,
              missing.size(),
              missing.size()
                  + " of the picked "
                  + object
                  + " rows are not in the source, or this user cannot see them."));
    }
  }

  private void takeAll(Start start) {
    Node node = node(start.object());
    take(start, node, query(start, node.fields()));
  }

  private Query query(Start start, List<Field> fields) {
    return start
        .root()
        .limit()
        .map(limit -> ordered(start.rows(), start.object(), fields).limit(limit))
        .orElseGet(() -> start.rows().unordered(start.object(), fields));
  }

  private Query ordered(Restriction rows, ObjectType object, List<Field> fields) {
    return rows.ordered(object, fields, index.keyedByIds(object));
  }

  private void take(Start start, Node node, Query query) {
    report(node);
    index.rows().query(query, row -> found(begin(start, key(row), 0), node, row));
  }

  private long begin(Start start, String key, long rank) {
    String object = start.object().name();
    if (start.search() != null) {
      graph.start(start.search(), object, key, start.reason(), rank);
    }
    return graph.start(object, object, key, start.reason(), rank);
  }

  /** Walks a few more families than are likely to fit, and then drops those that do not. */
  private void fill(List<Start> queries, Room room) {
    Footprint picked = graph.size(room.forNewRows());
    if (!room.forNewRows() && picked.exceeds(room.bytes())) {
      throw new RefusedException(
          "The picked rows and their families need "
              + Footprint.spell(picked.dataBytes())
              + ", which is more than the budget. Raise it, or pick fewer.");
    }
    IntStream.range(0, queries.size()).forEach(i -> propose(queries, i, room));
    long walked = 0;
    List<Graph.Candidate> next = graph.candidatesAfter(0, FIRST_CANDIDATES);
    while (!next.isEmpty()) {
      next.forEach(
          candidate -> begin(queries.get(candidate.start()), candidate.key(), candidate.rank()));
      finish();
      walked += next.size();
      Footprint size = graph.size(room.forNewRows());
      if (size.exceeds(room.bytes())) {
        cut(room);
        return;
      }
      double likely =
          (double) walked
              * (room.bytes().dataBytes() - size.dataBytes())
              / Math.max(1, size.dataBytes() - picked.dataBytes());
      long more =
          (long) Math.min(likely * 1.1, Math.min(walked * 10, MOST_CANDIDATES)) + FIRST_CANDIDATES;
      next = graph.candidatesAfter(next.get(next.size() - 1).rank(), more);
    }
  }

  /** The queries take turns, so that each gets a share of the room. */
  private void propose(List<Start> queries, int which, Room room) {
    Start start = queries.get(which);
    String object = start.object().name();
    long each = Sizes.least(object).dataBytes();
    long most =
        Math.min(
            start.root().limit().orElse(Integer.MAX_VALUE),
            each == 0
                ? Integer.MAX_VALUE
                : room.bytes().dataBytes() / each + holdings.count(object) + 1);
    var position = new AtomicLong();
    index
        .rows()
        .query(
            ordered(start.rows(), start.object(), List.of()).limit(most),
            row ->
                graph.propose(
                    new Graph.Candidate(
                        position.getAndIncrement() * queries.size() + which + 1, which, key(row))));
  }

  private void cut(Room room) {
    long roots = graph.cutTo(room);
    String size = Footprint.spell(room.bytes().dataBytes());
    if (graph.parts().isEmpty()) {
      throw new RefusedException(
          "Not even the first row and its family fit in "
              + size
              + ". Raise the budget, take fewer children, or free some of the target's storage.");
    }
    findings.add(
        Finding.note(
            "budget-reached",
            "",
            roots,
            String.format(
                Locale.ROOT,
                "The budget of %s holds the first %,d rows of the queries, each with its family. The rest are left out.",
                size,
                roots)));
  }

  private void finish() {
    for (Optional<String> task = graph.nextTask(); task.isPresent(); task = graph.nextTask()) {
      Map<String, Long> waiting = graph.take(task.get(), batch);
      Optional<Node> node = routes.node(task.get());
      if (node.isPresent()) {
        fetch(node.get(), waiting);
      } else {
        routes.steps(task.get()).forEach(step -> descend(step, waiting));
      }
    }
  }

  private void fetch(Node node, Map<String, Long> waiting) {
    report(node);
    index
        .rows()
        .query(
            Query.of(node.object(), node.fields()).among(Index.ID, waiting.keySet()),
            row ->
                Optional.ofNullable(waiting.get(key(row)))
                    .ifPresent(vertex -> found(vertex, node, row)));
  }

  private void descend(Step step, Map<String, Long> parents) {
    Node node = node(step.relationship().child());
    String object = node.object().name();
    Field lookup = step.relationship().lookup();
    int column = node.fields().indexOf(lookup);
    Query query =
        step.limit().isPresent()
            ? ordered(step.rows(), node.object(), node.fields())
            : step.rows().unordered(node.object(), node.fields());
    Map<Long, Integer> siblings = new HashMap<>();
    joins.add(Routes.lookupName(step.relationship()));
    report(node);
    index
        .rows()
        .query(
            query.among(lookup, parents.keySet()),
            row -> {
              Long parent = parents.get(row.values().get(column));
              if (parent != null
                  && siblings.merge(parent, 1, Integer::sum)
                      <= step.limit().orElse(Integer.MAX_VALUE)) {
                found(graph.reach(parent, object, object, key(row), step.reason()), node, row);
                if (step.next() != null) {
                  graph.reach(parent, step.next(), object, key(row), step.reason());
                }
              }
            });
  }

  private void found(long vertex, Node node, Row row) {
    String object = node.object().name();
    List<@Nullable String> values = row.values();
    Footprint size =
        node.sizes()
            .of(values.subList(values.size() - node.sizes().fields().size(), values.size()));
    if (!graph.found(vertex, size, holdings.has(object, key(row)))) {
      return;
    }
    for (Field lookup : node.parents()) {
      String parent = values.get(node.fields().indexOf(lookup));
      if (parent != null && !parent.isEmpty()) {
        ascend(vertex, object + "." + lookup.name(), index.owners(lookup, parent), parent);
      }
    }
    for (Routes.Sequel sequel : node.sequels()) {
      String key =
          sequel.lookup() == null ? key(row) : values.get(node.fields().indexOf(sequel.lookup()));
      if (key != null) {
        graph.reach(vertex, sequel.search(), object, key, null);
      }
    }
    if (++found % 5_000 == 0) {
      report(node);
    }
  }

  private void ascend(long child, String lookup, List<String> owners, String key) {
    owners.stream()
        .flatMap(owner -> routes.taken(owner).stream())
        .map(ObjectType::name)
        .forEach(
            parent -> {
              joins.add(lookup);
              graph.reach(child, parent, parent, key, AS_PARENT + lookup);
            });
  }

  private void report(Node node) {
    progress.report("Selecting " + node.object().name(), found, Progress.UNKNOWN);
    progress.checkCancelled();
  }

  private Node node(ObjectType object) {
    return routes.node(object.name()).orElseThrow();
  }

  private static String key(Row row) {
    return Objects.requireNonNull(row.key());
  }
}
