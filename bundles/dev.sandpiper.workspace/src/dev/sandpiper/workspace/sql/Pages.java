package dev.sandpiper.workspace.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.Callable;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Streams a result a page at a time, so that no cursor stays open while its reader writes. */
public final class Pages {
  private Pages() {}

  /**
   * @param after gives the next rows whose position is above the one given; none at the end
   */
  public static <T> Stream<T> of(Function<Long, List<T>> after, ToLongFunction<T> position) {
    Iterator<T> rows =
        new Iterator<>() {
          private Iterator<T> page = Collections.emptyIterator();
          private long last;
          private boolean ended;

          @Override
          public boolean hasNext() {
            if (!page.hasNext() && !ended) {
              page = after.apply(last).iterator();
              ended = !page.hasNext();
            }
            return page.hasNext();
          }

          @Override
          public T next() {
            hasNext();
            T row = page.next();
            last = position.applyAsLong(row);
            return row;
          }
        };
    return StreamSupport.stream(
        Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false);
  }

  /**
   * The same pages. Another thread draws the next while one is used, and may still do so after the
   * reader has failed, so drawing must change nothing and call no org.
   */
  public static <T> Stream<T> ahead(Stream<T> pages) {
    Iterator<T> each = pages.iterator();
    Callable<Optional<T>> draw = () -> each.hasNext() ? Optional.of(each.next()) : Optional.empty();
    Deque<ForkJoinTask<Optional<T>>> drawing = new ArrayDeque<>();
    return Stream.generate(
            () -> {
              Optional<T> page =
                  drawing.isEmpty() ? ForkJoinTask.adapt(draw).invoke() : drawing.remove().join();
              page.ifPresent(any -> drawing.add(ForkJoinTask.adapt(draw).fork()));
              return page;
            })
        .takeWhile(Optional::isPresent)
        .map(Optional::orElseThrow);
  }

  /** The same items in lists of at most this many, drawn as they are asked for. */
  public static <T> Stream<List<T>> chunks(Stream<T> items, int size) {
    return chunks(items, item -> 1, size);
  }

  /** The same items in lists that each end once they weigh so much. */
  public static <T> Stream<List<T>> chunks(Stream<T> items, ToLongFunction<T> weight, long full) {
    Iterator<T> each = items.iterator();
    return Stream.<List<T>>generate(
            () -> {
              List<T> chunk = new ArrayList<>();
              for (long sum = 0; sum < full && each.hasNext(); ) {
                T item = each.next();
                chunk.add(item);
                sum += weight.applyAsLong(item);
              }
              return chunk;
            })
        .takeWhile(chunk -> !chunk.isEmpty());
  }
}
