package dev.sandpiper.salesforce.read;

import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.data.PendingRows;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.salesforce.api.Session;
import dev.sandpiper.salesforce.api.Soql;
import dev.sandpiper.salesforce.error.ApiException;
import dev.sandpiper.salesforce.error.Errors;
import dev.sandpiper.salesforce.error.LostReplyException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads one query's rows by whichever APIs suit it. Rows come in Id order unless the query has its
 * own, so the last Id given out is all that it takes to change API or to replace a lost cursor.
 */
public final class QueryReader {
  /** The rows from which a Bulk job takes fewer calls than paging does. */
  public static final int BULK_FROM = 20_000;

  /** The rows in one Bulk job, few enough for the org to sort without timing out. */
  public static final int ROWS_IN_A_RANGE = 1_000_000;

  private static final String NULL_IN_CSV = "#N/A";
  private static final int MOST_LOST_CURSORS = 5;

  private final Session session;
  private final Query query;
  private final Columns columns;
  private final ById byId;
  private final List<Field> files;
  private final boolean inIdOrder;
  private final Prefetch pages = new Prefetch();
  private List<List<Field>> groups;
  private boolean bulkPossible;
  private long given;
  private @Nullable String lastId;

  public QueryReader(Session session, Query query) {
    this.session = session;
    this.query = query;
    columns = new Columns(query.fields());
    byId = new ById(session, query, columns);
    files = columns.all().stream().filter(field -> field.type() == FieldType.BASE64).toList();
    groups = columns.groups(columns.all().size());
    inIdOrder =
        Objects.requireNonNullElse(query.orderBy(), "").isBlank()
            && query.object().field(Field.ID).map(id -> id.is(FieldFlag.SORTABLE)).orElse(true);
    bulkPossible = inIdOrder && files.isEmpty();
  }

  public void read(Consumer<Row> rows) {
    take(pages.start(() -> fetch(0)), rows);
  }

  /** Only a Bulk job starts at once, since a cursor would expire while it waited. */
  public PendingRows begin(long expected) {
    if (expected < BULK_FROM || !bulkPossible) {
      return this::read;
    }
    Future<?> fetching = pages.start(() -> fetch(expected));
    return new PendingRows() {
      @Override
      public void take(Consumer<Row> rows) {
        QueryReader.this.take(fetching, rows);
      }

      @Override
      public void abandon() {
        pages.abandon(fetching);
      }
    };
  }

  private void take(Future<?> fetching, Consumer<Row> rows) {
    try {
      pages.take(fetching, rows);
    } catch (ApiException e) {
      throw refusal(query, e);
    }
  }

  /** The org's words name the fault in a condition, but may quote the values being looked for. */
  static RefusedException refusal(Query query, ApiException e) {
    Query.Among among = query.among();
    String words =
        e.error().message().strip().replaceFirst("(?s).*ERROR at Row:\\d+:Column:\\d+\\s*", "");
    boolean quotable = among == null || among.field().type().isId();
    return new RefusedException(
        "Cannot read "
            + query.object().name()
            + ". "
            + e.getMessage()
            + (quotable ? " The org says: " + words : ""),
        e);
  }

  private void fetch(long expected) {
    for (Select select :
        Select.covering(query, Columns.list(groups.get(0)), SoapCursor.carries(columns.all()))) {
      lastId = null;
      try {
        fetchAll(inIdOrder ? select.ordered(Field.ID) : select, expected);
      } catch (LostReplyException e) {
        throw e.reading(query.object().name());
      }
    }
  }

  private void fetchAll(Select select, long expected) {
    int lostCursors = 0;
    while (wanted() > 0) {
      long before = given;
      try {
        if (expected - given < BULK_FROM || !bulkPossible || !fetchedByBulk(select, expected)) {
          fetchByCursor(select);
        }
        return;
      } catch (ApiException e) {
        if (e.is("QUERY_TIMEOUT", "OPERATION_TOO_LARGE")
            && bulkPossible
            && fetchedByBulk(select, 0)) {
          return;
        }
        boolean resumable = inIdOrder || lastId == null;
        int widest = groups.stream().mapToInt(List::size).max().orElse(0);
        lostCursors = given > before ? 0 : lostCursors + 1;
        if (e.is("QUERY_TOO_COMPLICATED") && resumable && widest > 1) {
          groups = columns.groups((widest + 1) / 2);
        } else if (!e.is("INVALID_QUERY_LOCATOR")) {
          throw e;
        } else if (!resumable || lostCursors > MOST_LOST_CURSORS) {
          throw new StoppedException(Errors.describe(e.code()), e);
        }
      }
    }
  }

  private void fetchByCursor(Select select) {
    Select rest = remainder(select);
    List<Field> first = groups.get(0);
    boolean byRest = rest.fitsRest(Columns.list(first));
    boolean onlyIds = !byRest && !SoapCursor.carries(first);
    List<List<Field>> missing = onlyIds ? groups : groups.subList(1, groups.size());
    Cursor cursor = byRest ? new RestCursor(session, columns) : new SoapCursor(session, columns);
    Page page = cursor.first(rest, Columns.list(onlyIds ? List.of() : first));
    give(page.records(), page.records(), missing);
    if (page.next() != null && page.total() >= BULK_FROM && bulkPossible) {
      if (!fetchedByBulk(select, given + page.total())) {
        fetchByCursor(select);
      }
      return;
    }
    while (page.next() != null) {
      page = cursor.next(page.next());
      give(page.records(), page.records(), missing);
    }
  }

  /**
   * False if the org refuses, which leaves the rest to a cursor.
   *
   * @param expected the query's rows in all, as far as is known
   */
  private boolean fetchedByBulk(Select select, long expected) {
    BulkQuery bulk = new BulkQuery(session, columns, pages::abandoned);
    try {
      long rows = ROWS_IN_A_RANGE;
      while (rows == ROWS_IN_A_RANGE && wanted() > 0) {
        Select range = remainder(select).limited(Math.min(wanted(), ROWS_IN_A_RANGE));
        rows =
            bulk.run(
                range,
                Math.min(expected - given, ROWS_IN_A_RANGE),
                slice -> give(slice, ambiguous(slice), groups));
      }
      return true;
    } catch (BulkQuery.Unsupported e) {
      bulkPossible = false;
      return false;
    }
  }

  /** CSV may spell null as it spells that very text, so only JSON can say which it is. */
  private List<Cells> ambiguous(List<Cells> slice) {
    return slice.stream().filter(cells -> cells.holds(NULL_IN_CSV)).toList();
  }

  private void give(List<Cells> records, List<Cells> incomplete, List<List<Field>> missing) {
    Set<String> deleted = new HashSet<>();
    missing.forEach(group -> deleted.addAll(byId.fill(incomplete, group)));
    List<Row> rows = new ArrayList<>(records.size());
    for (Cells cells : records) {
      lastId = cells.id();
      if (deleted.contains(cells.id())) {
        continue;
      }
      given++;
      if (files.isEmpty()) {
        rows.add(columns.row(cells));
      } else {
        giveWithFiles(cells);
      }
    }
    pages.give(rows);
  }

  /** One at a time, and forgotten at once, so that a page of files is never in memory. */
  private void giveWithFiles(Cells cells) {
    files.forEach(body -> byId.fillFile(cells, body));
    pages.give(List.of(columns.row(cells)));
    files.forEach(body -> cells.set(columns.position(body.name()), null));
  }

  private Select remainder(Select select) {
    Select after = lastId == null ? select : select.and("Id > " + Soql.quote(lastId));
    return query.limit().isPresent() ? after.limited(wanted()) : after;
  }

  private long wanted() {
    return query.limit().orElse(Long.MAX_VALUE) - given;
  }
}
