package dev.sandpiper.salesforce.api;

import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.SandpiperException;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.org.OrgLimits;
import dev.sandpiper.salesforce.error.AllowanceException;
import dev.sandpiper.salesforce.error.ApiException;
import dev.sandpiper.salesforce.error.Errors;
import dev.sandpiper.salesforce.error.LostReplyException;
import dev.sandpiper.salesforce.error.OfflineException;
import dev.sandpiper.salesforce.error.OrgChangedException;
import dev.sandpiper.salesforce.http.Token;
import dev.sandpiper.salesforce.http.TokenSource;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Makes calls to one org on behalf of every API: it waits out outages, renews the token, holds to
 * the allowance, and makes sure that a renewed token still opens the same org.
 */
public final class Session {
  /** A call, which may be made more than once. An {@link IOException} means an unreadable reply. */
  @FunctionalInterface
  public interface Attempt<T> {
    T on(Wire wire) throws IOException;
  }

  /** Above one, since other threads can use up a new token before this one's turn. */
  private static final int RENEWALS = 6;

  private final TokenSource tokens;
  private final Allowance allowance;
  private final Progress progress;
  private final URI url;
  private Token token;
  private Token verified;
  private volatile @Nullable String orgId;

  public Session(TokenSource tokens, double allowanceShare, Progress progress) {
    this.tokens = tokens;
    this.allowance = new Allowance(allowanceShare);
    this.progress = progress;
    this.token = tokens.fetch();
    this.verified = token;
    this.url = token.url();
  }

  /** From here on, the org is known to exist and the sign-in to have worked. */
  public void belongTo(String id) {
    orgId = id;
  }

  public Pace pace() {
    return Pace.of(url);
  }

  public Progress progress() {
    return progress;
  }

  public long calls() {
    return allowance.made();
  }

  public Optional<OrgLimits.Usage> usage() {
    return allowance.usage();
  }

  /**
   * Any failure but a {@link LostReplyException} means that the org did not act on a write.
   *
   * @throws ApiException only with an error to fix; the others stop the work
   */
  public <T> T call(Purpose purpose, Attempt<T> attempt) {
    try {
      return pace().retry(failure -> passing(purpose, failure), () -> signedIn(purpose, attempt));
    } catch (ApiException e) {
      if (spentAllowance(e)) {
        throw new AllowanceException(
            "The org has spent its daily API allowance (" + e.code() + ").");
      }
      if (orgId == null && (e.code().startsWith(ApiException.BARE_STATUS) || e.is("NOT_FOUND"))) {
        throw notAnOrg();
      }
      if (e.action() == Errors.Action.FIX || e.is("INVALID_QUERY_LOCATOR")) {
        throw e;
      }
      throw new StoppedException(Errors.describe(e.code()), e);
    }
  }

  /**
   * Ends a job. The org does that by itself in time, so a failure must not hide the work's result.
   */
  public void tidyUp(Runnable call) {
    try {
      call.run();
    } catch (SandpiperException e) {
      System.getLogger(Session.class.getName()).log(System.Logger.Level.DEBUG, e.getMessage());
    }
  }

  private boolean passing(Purpose purpose, Throwable failure) {
    if (failure instanceof ApiException e) {
      return e.action() == Errors.Action.RETRY
          && !e.is("INVALID_QUERY_LOCATOR")
          && !spentAllowance(e);
    }
    if (failure instanceof LostReplyException) {
      return purpose != Purpose.WRITE && purpose != Purpose.FOLLOW_UP_WRITE;
    }
    return failure instanceof OfflineException && orgId != null;
  }

  /** The daily limit and the limit on concurrent requests share a code. */
  private boolean spentAllowance(ApiException e) {
    return e.is("ExceededQuota")
        || (e.is("REQUEST_LIMIT_EXCEEDED")
            && (e.error().message().contains("TotalRequests")
                || usage().filter(usage -> usage.free() == 0).isPresent()));
  }

  private <T> T signedIn(Purpose purpose, Attempt<T> attempt) {
    if (purpose != Purpose.FOLLOW_UP && purpose != Purpose.FOLLOW_UP_WRITE) {
      progress.checkCancelled();
    }
    boolean abandonable = purpose == Purpose.READ || purpose == Purpose.STATUS;
    for (int renewals = 0; ; renewals++) {
      Token used = current();
      try {
        verify(used);
        return attempt.on(
            new Wire(used, purpose, allowance, abandonable ? progress : Progress.NONE));
      } catch (IOException e) {
        throw orgId == null ? notAnOrg() : new LostReplyException(url, "it could not be read");
      } catch (ApiException e) {
        if (!e.is(ApiException.INVALID_SESSION)) {
          throw e;
        }
        if (renewals == (orgId == null ? 2 : RENEWALS)) {
          throw signedOut();
        }
        renew(used);
      }
    }
  }

  private synchronized Token current() {
    return token;
  }

  private synchronized void renew(Token expired) {
    if (token.equals(expired)) {
      token = tokens.fetch();
    }
  }

  private synchronized void verify(Token candidate) {
    String expected = orgId;
    if (expected != null && !candidate.equals(verified)) {
      String found = orgIdOf(candidate);
      if (!found.equals(expected)) {
        throw new OrgChangedException(expected, found);
      }
    }
    verified = candidate;
  }

  private String orgIdOf(Token candidate) {
    Wire wire = new Wire(candidate, Purpose.STATUS, allowance, Progress.NONE);
    try {
      return Ids.widen(Wsc.soap(soap -> soap.getUserInfo().getOrganizationId()).on(wire));
    } catch (IOException | LostReplyException e) {
      // Only this question was lost. The call that waits for its answer has not left.
      throw new OfflineException("The connection to " + url.getAuthority() + " broke.", null);
    }
  }

  private SandpiperException signedOut() {
    String message =
        url.getAuthority()
            + " does not accept the access token: it is wrong, has expired, or is in JWT format, which SOAP does not take. Sign in again.";
    return orgId == null ? new RefusedException(message) : new StoppedException(message);
  }

  private RefusedException notAnOrg() {
    return new RefusedException(
        url
            + " does not answer as a Salesforce org does. Check the address: it looks like https://acme.my.salesforce.com.");
  }
}
