package dev.sandpiper.practice;

import com.sun.net.httpserver.HttpServer;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.practice.auth.OAuthApi;
import dev.sandpiper.practice.bulk.BatchQueue;
import dev.sandpiper.practice.bulk.BulkOneApi;
import dev.sandpiper.practice.bulk.BulkTwoResources;
import dev.sandpiper.practice.metadata.MetadataApi;
import dev.sandpiper.practice.rest.RestApi;
import dev.sandpiper.practice.soap.SoapApi;
import dev.sandpiper.practice.store.Store;
import dev.sandpiper.practice.wire.Gateway;
import dev.sandpiper.practice.wire.Services;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;

/** The socket and the threads of a running server. */
final class Listener {
  private static final String LOOPBACK = "127.0.0.1";
  static final ThreadFactory DAEMONS =
      work -> {
        Thread thread = new Thread(work, "practice org");
        thread.setDaemon(true);
        return thread;
      };

  static {
    // The JDK's server takes these only as properties, which it reads once.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    System.setProperty("sun.net.httpserver.idleInterval", "600");
  }

  private final HttpServer http;
  private final ExecutorService handlers = Executors.newCachedThreadPool(DAEMONS);
  private final ExecutorService workers;
  private final Services services;
  private final Gateway gateway;

  Listener(Store store, ServerSettings settings) throws IOException {
    try {
      http =
          HttpServer.create(
              new InetSocketAddress(InetAddress.getByName(LOOPBACK), settings.port()), 256);
    } catch (BindException e) {
      throw new RefusedException(
          "Port "
              + settings.port()
              + " is in use or not allowed. Choose another, or leave it out to get a free one.",
          e);
    }
    workers = Executors.newFixedThreadPool(settings.pace().batchWorkers(), DAEMONS);
    services =
        Services.of(
            URI.create("http://" + LOOPBACK + ":" + http.getAddress().getPort()), store, settings);
    BatchQueue queue = new BatchQueue(services, workers);
    SoapApi soap = new SoapApi(services);
    gateway =
        new Gateway(
            List.of(
                soap,
                new MetadataApi(services, soap),
                new BulkOneApi(services, queue),
                new OAuthApi(services),
                new RestApi(services, new BulkTwoResources(services, queue)::addTo)),
            settings,
            services.tally());
    http.createContext("/", gateway);
    http.createContext("/practice/tally", gateway::tell);
    http.setExecutor(handlers);
    // Its dispatcher is a daemon only if the thread that starts it is one.
    CompletableFuture.runAsync(http::start, handlers).join();
  }

  Services services() {
    return services;
  }

  Gateway gateway() {
    return gateway;
  }

  /** Returns once nothing is being written any more. */
  void stop() {
    http.stop(0);
    List<ExecutorService> pools = List.of(workers, handlers);
    pools.forEach(ExecutorService::shutdownNow);
    try {
      for (ExecutorService pool : pools) {
        pool.awaitTermination(1, TimeUnit.MINUTES);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
