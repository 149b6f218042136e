package dev.sandpiper.salesforce.write;

import dev.sandpiper.model.org.Journal;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.salesforce.api.Session;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Carries out one {@link Write}: picks each row's API, fills batches, and retries setbacks. */
public final class Loader {
  /** Bulk API 1.0's limit, which also keeps a SOAP message well below its own. */
  private static final long MOST_BYTES_A_BATCH = 10_000_000;

  private final Session session;
  private final Write write;
  private final BatchSizes sizes;
  private final int bulkRows;
  private final Payload payload;
  private final Flights flights;
  private final Channel soap;
  private final Channel rest;
  private final BulkChannel bulk;

  public Loader(Session session, Write write, Journal journal, RowTimes times) {
    this.session = session;
    this.write = write;
    sizes = new BatchSizes(write.settings(), write.objectRows());
    bulkRows = sizes.bulk(write.rows(), times.of(write));
    payload = new Payload(write);
    soap = new SoapChannel(session, write, payload);
    rest = new RestChannel(session, write, payload);
    bulk = new BulkChannel(session, write, times);
    flights = new Flights(write, journal, bulk::awaited);
  }

  public void load(Iterator<WriteRow> rows) {
    try {
      new Pass(Round.first(sizes.prefersBulk())).send(rows);
    } finally {
      bulk.close();
    }
  }

  /** A batch that is being filled. */
  private static final class Filling {
    private final List<WriteRow> rows = new ArrayList<>();
    private long bytes = 2;
  }

  /** The work of one round. It leaves nothing in flight, however it ends. */
  private final class Pass {
    private final Round round;
    private final Map<Channel, Filling> fillings = new LinkedHashMap<>();
    private final Leftovers leftovers = new Leftovers();

    Pass(Round round) {
      this.round = round;
    }

    void send(Iterator<WriteRow> rows) {
      try {
        while (rows.hasNext()) {
          add(rows.next());
          if (leftovers.many()) {
            retryLeftovers();
          }
        }
        while (!fillings.isEmpty()) {
          launch(fillings.keySet().iterator().next());
        }
        retryLeftovers();
      } finally {
        flights.settleAll(round, leftovers);
      }
    }

    private void add(WriteRow row) {
      List<Payload.Cell> cells = payload.cells(row);
      Payload.Traits traits = Payload.traits(cells);
      Channel channel = channelFor(traits);
      Filling filling = fillings.get(channel);
      if (filling != null && filling.bytes + traits.bytes() > MOST_BYTES_A_BATCH) {
        launch(channel);
      }
      filling = fillings.computeIfAbsent(channel, key -> new Filling());
      filling.rows.add(channel == bulk ? payload.packed(row, cells) : row);
      filling.bytes += traits.bytes();
      if (filling.rows.size() >= mostRows(channel)) {
        launch(channel);
      }
    }

    private Channel channelFor(Payload.Traits row) {
      if (row.holdsFile()) {
        return rest;
      }
      if ((round.bulk() || row.alteredByXml()) && bulk.usable() && !row.tooLongForBulk()) {
        return bulk;
      }
      return row.alteredByXml() ? rest : soap;
    }

    private int mostRows(Channel channel) {
      return channel == rest
          ? 1
          : Math.min(round.mostRows(), channel == bulk ? bulkRows : sizes.soap());
    }

    private void launch(Channel channel) {
      Filling filling = Objects.requireNonNull(fillings.remove(channel));
      boolean alone =
          round.serial() || write.settings().serial() || filling.bytes > MOST_BYTES_A_BATCH;
      if (alone) {
        flights.settleAll(round, leftovers);
      } else {
        flights.makeRoom(channel == bulk, round, leftovers);
      }
      flights.checkStopped();
      session.progress().checkCancelled();
      String job = channel.prepare();
      if (channel == bulk && !bulk.usable()) {
        filling.rows.forEach(this::add);
      } else {
        flights.launch(channel, job, filling.rows, filling.bytes);
      }
    }

    private void retryLeftovers() {
      flights.settleAll(round, leftovers);
      flights.checkStopped();
      leftovers
          .take()
          .forEach(
              (setback, rows) -> {
                if (setback == Setback.CONTENTION) {
                  session.pace().backOff(round.waits(), session.progress());
                }
                new Pass(round.after(setback, rows.size())).send(rows.iterator());
              });
    }
  }
}
