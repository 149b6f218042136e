package dev.sandpiper.mask;

import dev.sandpiper.model.template.FieldPattern;
import java.util.Optional;

/**
 * A campaign's status stands in its own row and again in each member's. An org gives a member whose
 * status matches no label the default one, in silence, so both are masked alike or not at all.
 */
public final class MemberStatus {
  public static final FieldPattern LABEL = new FieldPattern("CampaignMemberStatus", "Label");
  public static final FieldPattern OF_MEMBER = new FieldPattern("CampaignMember", "Status");

  private MemberStatus() {}

  /** The other of the two, if this field is one of them. */
  public static Optional<FieldPattern> counterpart(String object, String field) {
    if (LABEL.matches(object, field)) {
      return Optional.of(OF_MEMBER);
    }
    return OF_MEMBER.matches(object, field) ? Optional.of(LABEL) : Optional.empty();
  }
}
