package dev.sandpiper.practice.wire;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.sandpiper.model.CancelledException;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.SandpiperException;
import dev.sandpiper.practice.ReceivedRequest;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.practice.Tally;
import dev.sandpiper.practice.Unverified;
import dev.sandpiper.practice.store.ApiException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** Takes each HTTP request to its API, and plays the faults of the network on the way. */
public final class Gateway implements HttpHandler {
  private static final int LONGEST_HEAD = 16_384;
  private static final int REMEMBERED = 1000;
  private static final int BUFFER = 32 << 10;

  /** Makes the HTTP server drop the connection. */
  private static final class ReplyLost extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private final List<Api> apis;
  private final ServerSettings settings;
  private final Tally tally;
  private final Random outages;

  /** Apart, so that a seed loses the same writes however many reads come between them. */
  private final Random losses;

  private final Deque<ReceivedRequest> received = new ArrayDeque<>();

  /**
   * @param apis the last one also answers what none serves
   */
  public Gateway(List<Api> apis, ServerSettings settings, Tally tally) {
    this.tally = tally;
    this.apis = apis;
    this.settings = settings;
    outages = settings.dice("network");
    losses = settings.dice("replies");
  }

  public List<ReceivedRequest> received() {
    synchronized (received) {
      return List.copyOf(received);
    }
  }

  /** Answers with the tally at once, and is no part of it. */
  public void tell(HttpExchange exchange) throws IOException {
    send(Response.json(Json.MAPPER.valueToTree(tally)), exchange, false);
  }

  @Override
  public void handle(HttpExchange exchange) throws IOException {
    tally.requests().increment();
    Map<String, String> headers = Names.map();
    exchange
        .getRequestHeaders()
        .forEach((name, values) -> headers.put(name, String.join(",", values)));
    InputStream raw = exchange.getRequestBody();
    boolean zipped = "gzip".equalsIgnoreCase(headers.get("Content-Encoding"));
    AtomicBoolean lost = new AtomicBoolean();
    String target = exchange.getRequestURI().toString();
    Request request =
        new Request(
            exchange.getRequestMethod(),
            target,
            headers,
            zipped ? new Unzipped(raw) : raw,
            () -> decideLoss(lost));
    int headerLength =
        headers.entrySet().stream()
            .mapToInt(header -> header.getKey().length() + header.getValue().length())
            .sum();
    Response response;
    try {
      TimeUnit.NANOSECONDS.sleep(settings.pace().latency().toNanos());
      response =
          target.length() + headerLength > LONGEST_HEAD
              ? Response.empty(target.length() > LONGEST_HEAD ? 414 : 431)
              : answer(request);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ReplyLost();
    } finally {
      remember(request.received());
    }
    // A client that is still sending would miss the reply.
    raw.transferTo(OutputStream.nullOutputStream());
    if (lost.get()) {
      throw new ReplyLost();
    }
    send(response, exchange, request.header("Accept-Encoding").contains("gzip"));
  }

  private Response answer(Request request) {
    Api api =
        apis.stream()
            .filter(each -> each.serves(request.path()))
            .findFirst()
            .orElse(apis.get(apis.size() - 1));
    try {
      if (outages.nextDouble() < settings.faults().unavailable()) {
        throw new ApiException(503, "SERVER_UNAVAILABLE", "Server temporarily unavailable");
      }
      return api.answer(request);
    } catch (ApiException e) {
      return api.failure(request, e);
    } catch (UncheckedIOException e) {
      return api.failure(
          request, new ApiException("INVALID_INPUT", "The request's body cannot be read"));
    } catch (ReplyLost | CancelledException e) {
      throw new ReplyLost();
    } catch (RuntimeException e) {
      String cause =
          e instanceof SandpiperException
              ? e.getMessage()
              : e.getClass().getSimpleName()
                  + " at "
                  + Stream.of(e.getStackTrace()).limit(1).toList();
      return api.failure(
          request,
          new ApiException(500, "UNKNOWN_EXCEPTION", "An unexpected error occurred. " + cause));
    }
  }

  private void decideLoss(AtomicBoolean lost) {
    if (losses.nextDouble() < settings.faults().lostReply()) {
      lost.set(true);
      if (settings.switched(Unverified.LOST_REPLY)) {
        throw new ReplyLost();
      }
    }
  }

  private void remember(ReceivedRequest request) {
    synchronized (received) {
      if (received.size() == REMEMBERED) {
        received.removeFirst();
      }
      received.add(request);
    }
  }

  private static void send(Response response, HttpExchange exchange, boolean zip)
      throws IOException {
    response.headers().forEach(exchange.getResponseHeaders()::set);
    Response.Body body = response.body();
    if (body == null || exchange.getRequestMethod().equals("HEAD")) {
      exchange.sendResponseHeaders(response.status(), -1);
      exchange.close();
      return;
    }
    if (zip) {
      exchange.getResponseHeaders().set("Content-Encoding", "gzip");
    }
    exchange.sendResponseHeaders(response.status(), 0);
    // Closed only on success: a reply that breaks off must not look whole.
    OutputStream out =
        new BufferedOutputStream(
            zip ? new QuickGzip(exchange.getResponseBody()) : exchange.getResponseBody(), BUFFER);
    body.writeTo(out);
    out.close();
  }

  private static final class QuickGzip extends GZIPOutputStream {
    QuickGzip(OutputStream out) throws IOException {
      super(out, BUFFER);
      def.setLevel(Deflater.BEST_SPEED);
    }
  }

  /**
   * Reads the gzip header only on first use, as clients also declare gzip on requests with no body.
   */
  private static final class Unzipped extends InputStream {
    private final InputStream raw;
    private @Nullable InputStream unzipped;

    Unzipped(InputStream raw) {
      this.raw = raw;
    }

    @Override
    public int read() throws IOException {
      return opened().read();
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      return opened().read(into, offset, length);
    }

    private InputStream opened() throws IOException {
      if (unzipped == null) {
        unzipped = new GZIPInputStream(raw, BUFFER);
      }
      return unzipped;
    }
  }
}
