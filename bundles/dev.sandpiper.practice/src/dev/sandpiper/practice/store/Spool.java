package dev.sandpiper.practice.store;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * A named list of byte strings in the org's file, too long for memory: an upload, a job's results
 * or a cursor.
 */
public record Spool(Database database, String owner, String name) {
  private static final int PIECE_BYTES = 256 << 10;

  private record Piece(long first, byte[] entries) {}

  public void append(List<byte[]> entries) {
    if (entries.isEmpty()) {
      return;
    }
    ByteBuffer piece =
        ByteBuffer.allocate(entries.stream().mapToInt(entry -> entry.length + Integer.BYTES).sum());
    entries.forEach(entry -> piece.putInt(entry.length).put(entry));
    database.join(
        sql ->
            sql.update(
                "INSERT INTO _spool VALUES (?, ?, ?, ?, ?)",
                owner,
                name,
                size(),
                entries.size(),
                piece.array()));
  }

  /** Appends all that the producer gives to its consumer. */
  public void fill(Consumer<Consumer<byte[]>> producer) {
    List<byte[]> waiting = new ArrayList<>();
    AtomicLong bytes = new AtomicLong();
    producer.accept(
        entry -> {
          waiting.add(entry);
          if (bytes.addAndGet(entry.length) >= PIECE_BYTES) {
            append(waiting);
            waiting.clear();
            bytes.set(0);
          }
        });
    append(waiting);
  }

  /** Appends the bytes of a stream, for {@link #open} to give back. */
  public void fill(InputStream in) throws IOException {
    for (byte[] bytes = in.readNBytes(PIECE_BYTES);
        bytes.length > 0;
        bytes = in.readNBytes(PIECE_BYTES)) {
      append(List.of(bytes));
    }
  }

  /** The same for bytes in memory, in pieces so that no reader has to hold them all. */
  public void fill(byte[] bytes) {
    for (int from = 0; from < bytes.length; from += PIECE_BYTES) {
      append(List.of(Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + PIECE_BYTES))));
    }
  }

  public long size() {
    return database.read(
        sql ->
            sql.number(
                "SELECT first + count FROM _spool WHERE owner = ? AND name = ? ORDER BY first DESC LIMIT 1",
                owner,
                name));
  }

  /** The entries from one position up to another, read as they are asked for. */
  public Iterable<byte[]> range(long from, long to) {
    long end = Math.min(to, size());
    return () ->
        new Iterator<>() {
          private long position = from;
          private ByteBuffer rest = ByteBuffer.allocate(0);

          @Override
          public boolean hasNext() {
            return position < end;
          }

          @Override
          public byte[] next() {
            if (!rest.hasRemaining()) {
              rest = entriesFrom(position);
            }
            byte[] entry = new byte[rest.getInt()];
            rest.get(entry);
            position++;
            return entry;
          }
        };
  }

  public Iterable<byte[]> all() {
    return range(0, Long.MAX_VALUE);
  }

  /** The entries end to end. */
  public InputStream open() {
    Iterator<byte[]> entries = all().iterator();
    return new SequenceInputStream(
        new Enumeration<InputStream>() {
          @Override
          public boolean hasMoreElements() {
            return entries.hasNext();
          }

          @Override
          public InputStream nextElement() {
            return new ByteArrayInputStream(entries.next());
          }
        });
  }

  public void clear() {
    database.change(
        sql -> sql.update("DELETE FROM _spool WHERE owner = ? AND name = ?", owner, name));
  }

  private ByteBuffer entriesFrom(long position) {
    Piece piece =
        database
            .read(
                sql ->
                    sql.first(
                        "SELECT first, entries FROM _spool WHERE owner = ? AND name = ? AND first <= ? ORDER BY first DESC LIMIT 1",
                        row -> new Piece(row.getLong(1), row.getBytes(2)),
                        owner,
                        name,
                        position))
            .orElseThrow(ApiException::notFound);
    ByteBuffer entries = ByteBuffer.wrap(piece.entries());
    for (long skipped = piece.first(); skipped < position; skipped++) {
      int length = entries.getInt();
      entries.position(entries.position() + length);
    }
    return entries;
  }
}
