package dev.sandpiper.practice.wire;

import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.practice.Tally;
import dev.sandpiper.practice.auth.Sessions;
import dev.sandpiper.practice.query.Cursors;
import dev.sandpiper.practice.query.Queries;
import dev.sandpiper.practice.rules.ObjectRules;
import dev.sandpiper.practice.save.Saver;
import dev.sandpiper.practice.save.Writes;
import dev.sandpiper.practice.store.Store;
import java.net.URI;

/** What the APIs of one server share. */
public record Services(
    URI url,
    Store store,
    ServerSettings settings,
    Sessions sessions,
    Writes writes,
    Queries queries,
    Cursors cursors,
    Tally tally) {
  public static Services of(URI url, Store store, ServerSettings settings) {
    Queries queries = new Queries(store, settings);
    Tally tally = new Tally();
    return new Services(
        url,
        store,
        settings,
        new Sessions(store, settings, tally),
        new Writes(store, new Saver(store, ObjectRules.ALL, settings), settings, tally),
        queries,
        new Cursors(store, queries, settings),
        tally);
  }
}
