package dev.sandpiper.practice.auth;

import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.practice.Tally;
import dev.sandpiper.practice.Unverified;
import dev.sandpiper.practice.store.Allowance;
import dev.sandpiper.practice.store.ApiException;
import dev.sandpiper.practice.store.Identity;
import dev.sandpiper.practice.store.Store;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/** Lets requests in: with a live token, and within the org's API allowance. */
public final class Sessions {
  private final Store store;
  private final ServerSettings settings;
  private final Tally tally;
  private final Tokens tokens;
  private final Map<String, Long> requestsByToken = new ConcurrentHashMap<>();
  private final AtomicBoolean ownTokenExpired = new AtomicBoolean();

  public Sessions(Store store, ServerSettings settings, Tally tally) {
    this.tally = tally;
    this.store = store;
    this.settings = settings;
    tokens = new Tokens(store, settings);
  }

  /** Counts one API call. */
  public void admit(String token) {
    check(token);
    if (!Allowance.API_CALLS.spend(store)) {
      throw new ApiException(403, "REQUEST_LIMIT_EXCEEDED", "TotalRequests Limit exceeded.");
    }
    tally.apiCalls().increment();
  }

  /** Counts no API call. */
  public void check(String token) {
    Identity identity = store.identity();
    boolean own =
        Tokens.same(token, identity.token())
            || settings.switched(Unverified.REFRESH_KILLS_TOKENS)
                && Tokens.same(token, identity.formerToken());
    if (!own && tokens.find(Tokens.Kind.ACCESS, token).isEmpty()) {
      throw invalid();
    }
    int most = settings.faults().expireToken();
    // The org's own token cannot be replaced, so it is refused once and then starts a new session.
    boolean worn = most > 0 && requestsByToken.merge(token, 1L, Long::sum) % (most + 1L) == 0;
    if (worn && !own) {
      tokens.revoke(token);
      requestsByToken.remove(token);
    }
    if (worn || own && ownTokenExpired.getAndSet(false)) {
      throw invalid();
    }
  }

  public void expireAll() {
    tokens.revokeAllAccess();
    ownTokenExpired.set(true);
  }

  private static ApiException invalid() {
    return new ApiException(401, "INVALID_SESSION_ID", "Session expired or invalid");
  }
}
