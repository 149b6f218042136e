package dev.sandpiper.salesforce;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.automation.Switchboard;
import dev.sandpiper.model.data.BodySource;
import dev.sandpiper.model.data.PendingRows;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.org.Housekeeping;
import dev.sandpiper.model.org.Journal;
import dev.sandpiper.model.org.LostBatch;
import dev.sandpiper.model.org.Metadata;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.org.OrgIdentity;
import dev.sandpiper.model.org.OrgLimits;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteResult;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.salesforce.api.Json;
import dev.sandpiper.salesforce.api.Purpose;
import dev.sandpiper.salesforce.api.Rest;
import dev.sandpiper.salesforce.api.Session;
import dev.sandpiper.salesforce.api.Wire;
import dev.sandpiper.salesforce.api.Wsc;
import dev.sandpiper.salesforce.describe.Describer;
import dev.sandpiper.salesforce.error.ApiException;
import dev.sandpiper.salesforce.error.Errors;
import dev.sandpiper.salesforce.metadata.MetadataApi;
import dev.sandpiper.salesforce.metadata.OrgSwitchboard;
import dev.sandpiper.salesforce.read.Counter;
import dev.sandpiper.salesforce.read.QueryReader;
import dev.sandpiper.salesforce.write.BulkRecovery;
import dev.sandpiper.salesforce.write.Loader;
import dev.sandpiper.salesforce.write.RowTimes;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An org over HTTP, which hands each job to the part that does it. */
final class ConnectedOrg implements Org, BodySource {
  private static final long MEGABYTE = 1 << 20;

  private final Session session;
  private final OrgIdentity identity;
  private final Set<Finding> findings = Collections.synchronizedSet(new LinkedHashSet<>());
  private final RowTimes rowTimes = new RowTimes();
  private @Nullable Schema schema;

  ConnectedOrg(Session session, OrgIdentity identity) {
    this.session = session;
    this.identity = identity;
  }

  @Override
  public OrgIdentity identity() {
    return identity;
  }

  @Override
  public synchronized Schema schema() {
    if (schema == null) {
      schema = new Describer(session).describe(findings::add);
    }
    return schema;
  }

  @Override
  public boolean schemaChangedSince(Instant described) {
    return new Describer(session).changedSince(described);
  }

  @Override
  public OrgLimits limits() {
    JsonNode limits = session.call(Purpose.STATUS, ConnectedOrg::visibleLimits);
    OrgLimits.Usage calls = usage(limits.path("DailyApiRequests"), 1);
    return new OrgLimits(
        calls == null ? session.usage().orElse(null) : calls,
        usage(limits.path("DataStorageMB"), MEGABYTE),
        usage(limits.path("FileStorageMB"), MEGABYTE));
  }

  @Override
  public Optional<OrgLimits.Usage> apiUsage() {
    return session.usage().or(() -> Optional.ofNullable(limits().apiCalls()));
  }

  @Override
  public Housekeeping housekeeping() {
    return new OrgHousekeeping(session);
  }

  @Override
  public long apiCalls() {
    return session.calls();
  }

  @Override
  public Map<String, Long> count(List<ObjectType> objects) {
    return new Counter(session).count(objects, findings::add);
  }

  @Override
  public long count(Query query) {
    return new Counter(session).count(query);
  }

  @Override
  public void query(Query query, Consumer<Row> rows) {
    new QueryReader(session, query).read(rows);
  }

  @Override
  public PendingRows begin(Query query, long expected) {
    return new QueryReader(session, query).begin(expected);
  }

  @Override
  public Optional<RowError> download(
      ObjectType object, String id, Field body, Supplier<Consumer<byte[]>> attempts) {
    try {
      session.call(
          Purpose.READ, wire -> wire.download(Rest.bodyPath(object, id, body), attempts.get()));
      return Optional.empty();
    } catch (ApiException e) {
      return Optional.of(
          new RowError(e.code(), Errors.explain(e.code()).text(), List.of(body.name())));
    }
  }

  @Override
  public void write(Write write, Iterator<WriteRow> rows, Journal journal) {
    new Loader(session, write, journal, rowTimes).load(rows);
  }

  @Override
  public Instant serverTime() {
    return session.call(
        Purpose.STATUS, Wsc.soap(soap -> soap.getServerTimestamp().getTimestamp().toInstant()));
  }

  @Override
  public Duration longestCall() {
    return session.pace().longestCall();
  }

  @Override
  public Optional<List<WriteResult>> recover(LostBatch batch) {
    return BulkRecovery.results(session, batch);
  }

  @Override
  public List<Finding> findings() {
    return List.copyOf(findings);
  }

  @Override
  public Metadata metadata() {
    return new MetadataApi(session, Purpose.READ, this::forgetSchema);
  }

  @Override
  public Switchboard switchboard() {
    return new OrgSwitchboard(session, identity.userId(), this::schema, this::forgetSchema);
  }

  @Override
  public void close() {
    // No logging out: the session may be shared with the sf command or a browser.
  }

  private synchronized void forgetSchema() {
    schema = null;
  }

  /** Empty for a user without View Setup and Configuration, who is told that the API is off. */
  private static JsonNode visibleLimits(Wire wire) throws IOException {
    try {
      return Json.tree(wire.get("limits"));
    } catch (ApiException e) {
      if (e.action() == Errors.Action.FIX || e.is("API_DISABLED_FOR_ORG")) {
        return Json.MAPPER.missingNode();
      }
      throw e;
    }
  }

  private static OrgLimits.@Nullable Usage usage(JsonNode limit, long unit) {
    long max = limit.path("Max").asLong();
    return limit.has("Max")
        ? new OrgLimits.Usage((max - limit.path("Remaining").asLong()) * unit, max * unit)
        : null;
  }
}
