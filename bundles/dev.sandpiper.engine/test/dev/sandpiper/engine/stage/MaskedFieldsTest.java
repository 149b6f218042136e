package dev.sandpiper.engine.stage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.model.schema.Field;
import dev.sandpiper.schema.StandardObjects;
import dev.sandpiper.workspace.ledger.Standing;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class MaskedFieldsTest {
  private static final String STATUS = "CampaignMemberStatus";

  @Test
  void aTypedCampaignStatusStaysOutOfUndoImagesUnlessARuleKeepsIt() {
    Field label = StandardObjects.schema().requireObject(STATUS).requireField("Label");
    Map<String, Set<String>> kept = Map.of(STATUS, Set.of("Label"));

    assertThat(new MaskedFields(Map.of(), kept, Map.of()).keeps(STATUS, label, "Ask Ann Lee"))
        .isFalse();
    assertThat(
            new MaskedFields(Map.of(), kept, Map.of(STATUS, Map.of("Label", Standing.KEPT)))
                .keeps(STATUS, label, "Ask Ann Lee"))
        .isTrue();
  }
}
