package dev.sandpiper.salesforce;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.sforce.soap.partner.GetUserInfoResult;
import com.sforce.soap.partner.PartnerConnection;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.org.OrgIdentity;
import dev.sandpiper.salesforce.api.Purpose;
import dev.sandpiper.salesforce.api.Rest;
import dev.sandpiper.salesforce.api.Session;
import dev.sandpiper.salesforce.api.Wsc;
import dev.sandpiper.salesforce.error.ApiException;
import dev.sandpiper.salesforce.http.TokenSource;

/** Connects to orgs, real or practice. */
public final class Salesforce {
  private static final String ORGANIZATION = "SELECT IsSandbox, OrganizationType FROM Organization";

  private Salesforce() {}

  /**
   * Signs in and asks the org who it is, in two API calls.
   *
   * @throws RefusedException if the token or the address is wrong
   * @throws OfflineException if the org cannot be reached
   */
  public static Org connect(TokenSource tokens, ConnectionSettings settings) {
    Session session = new Session(tokens, settings.allowanceShare(), settings.progress());
    OrgIdentity identity = identify(session);
    session.belongTo(identity.orgId());
    return new ConnectedOrg(session, identity);
  }

  private static OrgIdentity identify(Session session) {
    GetUserInfoResult user = session.call(Purpose.STATUS, Wsc.soap(PartnerConnection::getUserInfo));
    JsonNode organization = organization(session);
    return new OrgIdentity(
        Ids.widen(user.getOrganizationId()),
        user.getOrganizationName(),
        organization.path("OrganizationType").asText("Unknown edition"),
        organization.path("IsSandbox").booleanValue(),
        Ids.widen(user.getUserId()),
        user.getUserName());
  }

  /** Empty for a user who may not read it, which leaves the org counted as production. */
  private static JsonNode organization(Session session) {
    try {
      return new Rest(session)
          .get(Purpose.STATUS, Rest.queryPath(ORGANIZATION, false))
          .at("/records/0");
    } catch (ApiException e) {
      return MissingNode.getInstance();
    }
  }
}
