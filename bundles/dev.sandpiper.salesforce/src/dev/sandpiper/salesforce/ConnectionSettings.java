package dev.sandpiper.salesforce;

import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;

/**
 * How to use an org.
 *
 * @param allowanceShare how much of the org's daily API calls may be used, by anyone, before work
 *     pauses: above 0 and at most 1
 * @param progress tells the connection when to stop
 */
public record ConnectionSettings(double allowanceShare, Progress progress) {
  public static final ConnectionSettings DEFAULT = new ConnectionSettings(0.8, Progress.NONE);

  public ConnectionSettings {
    if (!(allowanceShare > 0 && allowanceShare <= 1)) {
      throw new RefusedException(
          "The share of the API allowance must be above 0% and at most 100%.");
    }
  }

  public ConnectionSettings withAllowanceShare(double share) {
    return new ConnectionSettings(share, progress);
  }

  public ConnectionSettings withProgress(Progress other) {
    return new ConnectionSettings(allowanceShare, other);
  }
}
