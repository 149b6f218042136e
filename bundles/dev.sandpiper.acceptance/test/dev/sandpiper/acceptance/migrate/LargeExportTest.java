package dev.sandpiper.acceptance.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.acceptance.OtherMachine;
import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.practice.PracticeServer;
import dev.sandpiper.practice.ServerSettings;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/**
 * A masked export of many pages in a small heap. The property {@code sandpiper.rows} sets its size.
 */
class LargeExportTest extends AtTheShell {
  private static final int ROWS = Integer.getInteger("sandpiper.rows", 4_500);
  private static final Pattern LATER_PAGE = Pattern.compile("/query(All)?/\\w+-\\d+|locator=");

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private volatile boolean cutting;

  @Test
  void isWholeOrNotThereAtAll() throws IOException, InterruptedException {
    shell.write(
        "schema/objects/Contact.object",
        "<CustomObject xmlns=\"http://soap.sforce.com/2006/04/metadata\"><fields><fullName>Seq__c</fullName><label>Seq</label><type>Number</type><precision>9</precision><scale>0</scale></fields></CustomObject>");
    create("store --production --schema schema");
    try (Writer contacts = Files.newBufferedWriter(shell.write("in/Contact.csv", ""))) {
      contacts.write("LastName,Seq__c,Description\n");
      for (int i = 1; i <= ROWS; i++) {
        contacts.write("Person " + i + "," + i + "," + "Some words. ".repeat(40) + "\n");
      }
    }
    shell.write("seed.yaml", "kind: load\nfrom: ./in\nto: store\nverify: false\n");
    shell.run("run seed.yaml --confirm store").exits(0);

    HttpServer relay =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    try (PracticeOrg store = shell.org("store");
        PracticeServer server = PracticeServer.start(store, ServerSettings.DEFAULT)) {
      relay.createContext("/", exchange -> relay(exchange, server.url()));
      relay.start();
      var machine =
          new OtherMachine(
              folder.resolve("laptop"), List.of("-Xmx512m"), Map.of("TOKEN", server.token()));
      machine
          .run(
              "org add prod --token-env TOKEN --url http://127.0.0.1:"
                  + relay.getAddress().getPort(),
              "copy --from prod --to ./whole --object Contact")
          .exits(0);
      cutting = true;
      Shell.Result cut = machine.run("copy --from prod --to ./cut --object Contact");
      assertThat(cut.exitCode()).isNotZero();
      assertThat(cut.out()).contains("Cannot read Contact");
    } finally {
      relay.stop(0);
    }

    var seen = new BitSet();
    try (var rows =
        CsvReader.builder().ofNamedCsvRecord(folder.resolve("laptop/whole/Contact.csv"))) {
      assertThat(
              rows.stream()
                  .mapToInt(row -> Integer.parseInt(row.getField("Seq__c")))
                  .peek(seen::set)
                  .asLongStream()
                  .sum())
          .isEqualTo((long) ROWS * (ROWS + 1) / 2);
    }
    assertThat(seen.cardinality()).isEqualTo(ROWS);
    assertThat(folder.resolve("laptop/cut")).doesNotExist();
  }

  /** Passes a request on, and breaks off in the middle of a page of contacts when it is told to. */
  private void relay(HttpExchange exchange, URI org) throws IOException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(org.resolve(exchange.getRequestURI()))
            .method(
                exchange.getRequestMethod(),
                HttpRequest.BodyPublishers.ofByteArray(exchange.getRequestBody().readAllBytes()));
    exchange
        .getRequestHeaders()
        .forEach(
            (name, values) -> {
              if (!name.matches(
                  "(?i)host|connection|content-length|upgrade|http2-settings|accept-encoding")) {
                request.header(name, values.get(0));
              }
            });
    HttpResponse<byte[]> reply =
        client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray()).join();
    byte[] body = reply.body();
    reply
        .headers()
        .map()
        .forEach(
            (name, values) -> {
              if (!name.matches("(?i)content-length|transfer-encoding")) {
                exchange.getResponseHeaders().put(name, values);
              }
            });
    exchange.sendResponseHeaders(reply.statusCode(), body.length == 0 ? -1 : body.length);
    boolean cut = cutting && LATER_PAGE.matcher(exchange.getRequestURI().toString()).find();
    try (OutputStream out = exchange.getResponseBody()) {
      out.write(body, 0, cut ? body.length / 2 : body.length);
    }
  }
}
