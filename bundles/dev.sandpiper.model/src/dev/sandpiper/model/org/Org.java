package dev.sandpiper.model.org;

import dev.sandpiper.model.automation.Switchboard;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.data.QueryableSource;
import java.time.Instant;
import java.util.Optional;

/** A signed-in Salesforce org, real or practice. Safe to use from several threads. */
public interface Org extends QueryableSource, Target {
  OrgIdentity identity();

  /** Whether a schema that was described at that time may be out of date. Costs one API call. */
  boolean schemaChangedSince(Instant described);

  Housekeeping housekeeping();

  /** Asks the org each time. */
  OrgLimits limits();

  /** Today's API calls, as the latest reply has reported them. */
  Optional<OrgLimits.Usage> apiUsage();

  /** The API calls made through this connection so far. */
  long apiCalls();

  Metadata metadata();

  Switchboard switchboard();

  @Override
  default Origin origin() {
    return new Origin.Org(identity().orgId(), identity().production());
  }
}
