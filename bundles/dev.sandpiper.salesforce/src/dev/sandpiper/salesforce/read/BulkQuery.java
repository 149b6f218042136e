package dev.sandpiper.salesforce.read;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.salesforce.api.Pace;
import dev.sandpiper.salesforce.api.Purpose;
import dev.sandpiper.salesforce.api.Rest;
import dev.sandpiper.salesforce.api.Session;
import dev.sandpiper.salesforce.error.ApiException;
import dev.sandpiper.salesforce.http.Reply;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs a statement as a Bulk API 2.0 job. A page stays compressed until its rows are wanted. */
final class BulkQuery {
  /** The org cannot run this statement by Bulk. No row has been given out. */
  static final class Unsupported extends Exception {
    private static final long serialVersionUID = 1L;
  }

  private static final int ROWS_A_SLICE = 1_000;
  private static final long DECLARED_CHARACTERS_A_PAGE = 200_000_000;
  private static final int MOST_ROWS_A_PAGE = 200_000;

  /** No org gets a row ready sooner. */
  private static final Duration QUICKEST_ROW = Duration.ofNanos(5_000);

  private final Session session;
  private final Rest rest;
  private final Columns columns;
  private final Progress waiting;

  BulkQuery(Session session, Columns columns, BooleanSupplier abandoned) {
    this.session = session;
    this.rest = new Rest(session);
    this.columns = columns;
    waiting = session.progress().orUntil(abandoned);
  }

  /** Returns how many rows there were. */
  long run(Select select, long expected, Consumer<List<Cells>> slices) throws Unsupported {
    String job = "jobs/query/" + create(select);
    boolean ended = false;
    try {
      boolean complete = await(job, expected);
      ended = true;
      if (!complete) {
        throw new Unsupported();
      }
      return download(job, slices);
    } finally {
      discard(job, ended);
    }
  }

  private String create(Select select) throws Unsupported {
    Map<String, String> job =
        Map.of(
            "operation",
            select.needsQueryAll() ? "queryAll" : "query",
            "query",
            select.soql(Columns.list(columns.all())));
    try {
      return rest.send(Purpose.READ, "POST", "jobs/query", job).path("id").asText();
    } catch (ApiException e) {
      throw new Unsupported();
    }
  }

  private boolean await(String job, long expected) {
    long started = System.nanoTime();
    Pace.sleep(QUICKEST_ROW.multipliedBy(expected), waiting);
    while (true) {
      session.pace().awaitPoll(started, waiting);
      JsonNode info = rest.get(Purpose.READ, job);
      switch (info.path("state").asText()) {
        case "JobComplete" -> {
          return true;
        }
        case "Failed" -> {
          return false;
        }
        case "Aborted" ->
            throw new StoppedException("Someone aborted the Bulk query job in the org.");
        default -> {}
      }
    }
  }

  private long download(String job, Consumer<List<Cells>> slices) {
    long width =
        20
            + columns.all().stream()
                .mapToLong(field -> Math.max(20, Math.min(field.length(), 4_000)))
                .sum();
    long mostRows = Math.min(MOST_ROWS_A_PAGE, DECLARED_CHARACTERS_A_PAGE / width);
    // The first page comes sooner for being small, and may have to wait in memory.
    long pageRows = Math.max(1, mostRows / 8);
    long rows = 0;
    String locator = "";
    do {
      String path =
          job
              + "/results?maxRecords="
              + pageRows
              + (locator.isEmpty() ? "" : "&locator=" + Rest.encode(locator));
      Reply page;
      try {
        page = session.call(Purpose.READ, wire -> whole(wire.get(path)));
      } catch (ApiException e) {
        if (!e.is(ApiException.REPLY_TOO_LARGE) || pageRows == 1) {
          throw e;
        }
        mostRows = Math.max(1, pageRows / 8);
        pageRows = mostRows;
        continue;
      }
      pageRows = mostRows;
      rows += slice(page, slices);
      locator = page.header("Sforce-Locator").filter(next -> !next.isEmpty()).orElse("null");
    } while (!locator.equals("null"));
    return rows;
  }

  /** CSV has no end mark, so a page is counted before any of its rows is trusted. */
  private static Reply whole(Reply page) throws IOException {
    try (CsvReader<CsvRecord> csv = open(page)) {
      String rows = Long.toString(csv.stream().skip(1).count());
      if (!page.header("Sforce-NumberOfRecords").orElse(rows).equals(rows)) {
        throw new IOException("The page is cut short");
      }
      return page;
    } catch (CsvParseException | UncheckedIOException e) {
      throw new IOException(e);
    }
  }

  private long slice(Reply page, Consumer<List<Cells>> slices) {
    long rows = 0;
    try (CsvReader<CsvRecord> csv = open(page)) {
      Iterator<CsvRecord> lines = csv.iterator();
      int[] positions =
          lines.hasNext()
              ? lines.next().getFields().stream().mapToInt(columns::position).toArray()
              : new int[0];
      while (lines.hasNext()) {
        List<Cells> slice = new ArrayList<>(ROWS_A_SLICE);
        while (lines.hasNext() && slice.size() < ROWS_A_SLICE) {
          slice.add(cells(lines.next(), positions));
        }
        rows += slice.size();
        slices.accept(slice);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  private Cells cells(CsvRecord line, int[] positions) {
    Cells cells = columns.blank();
    for (int i = 0; i < positions.length; i++) {
      if (positions[i] >= 0) {
        cells.set(positions[i], line.getField(i));
      }
    }
    return cells;
  }

  private static CsvReader<CsvRecord> open(Reply page) throws IOException {
    return CsvReader.builder().ofCsvRecord(page.open());
  }

  /** The org would otherwise keep a copy of the rows for a week. */
  private void discard(String job, boolean ended) {
    if (!ended) {
      // It may have ended unseen, and then refuses this.
      session.tidyUp(() -> rest.send(Purpose.FOLLOW_UP, "PATCH", job, Map.of("state", "Aborted")));
    }
    session.tidyUp(() -> rest.send(Purpose.FOLLOW_UP, "DELETE", job, Map.of()));
  }
}
