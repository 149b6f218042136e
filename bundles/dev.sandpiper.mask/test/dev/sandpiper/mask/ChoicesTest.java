package dev.sandpiper.mask;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.PicklistValue;
import dev.sandpiper.model.schema.Schema;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChoicesTest {
  private static final String ALIAS = "Masked [a-z]{14}";

  private static Field open(String name, FieldType type, String... offered) {
    return Field.builder(name, type)
        .length(40)
        .picklist(
            Stream.concat(
                    Stream.of(offered).map(PicklistValue::of),
                    Stream.of(new PicklistValue("Ann Lee", "Ann Lee", false, List.of())))
                .toList())
        .build();
  }

  private static Setup sources() {
    return Setup.of("Lead", open("LeadSource", FieldType.PICKLIST, "Web", "Trade Show"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"Web", "trade show", " Web ", ""})
  void whatThePicklistOffersIsKept(String value) {
    assertThat(sources().row(value)).containsExactly(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"Ann Lee", "Web 415 555 2671", "Web;Ann", "Masked annleeannleeab"})
  void anyOtherValueGetsOneAliasThatStays(String value) {
    List<@Nullable String> masked = sources().row(value);

    assertThat(masked.get(0)).matches(ALIAS).isNotEqualTo(value);
    assertThat(sources().row(value.toUpperCase(Locale.ROOT))).isEqualTo(masked);
    assertThat(sources().rule("*.*", "default").row(value)).isEqualTo(masked);
    assertThat(sources().row(masked.get(0))).isEqualTo(masked);
    assertThat(sources().rule("Lead.LeadSource", "keep").row(value)).containsExactly(value);
  }

  @Test
  void eachPartOfAMultiSelectValueIsJudgedByItself() {
    Setup setup = Setup.of("Lead", open("Tags__c", FieldType.MULTIPICKLIST, "Red", "Blue"));

    assertThat(setup.row("Red;Ann Lee;Blue").get(0)).matches("Red;" + ALIAS + ";Blue");
  }

  @Test
  void whatOnlyTheTargetOffersIsKeptToo() {
    Setup setup = sources();
    setup.target =
        new Schema(List.of(Setup.object("Lead", open("LeadSource", FieldType.PICKLIST, "Online"))));

    assertThat(setup.row("Online")).containsExactly("Online");
    assertThat(setup.row("Web")).containsExactly("Web");
  }

  @Test
  void aRuleThatKeepsMembersStatusesKeepsTheLabelsToo() {
    var setup =
        new Setup(
            Setup.object("CampaignMemberStatus", Setup.text("Label")),
            Setup.object("CampaignMember", open("Status", FieldType.PICKLIST, "Invited")));

    assertThat(setup.row("Met Ann").get(0)).matches(ALIAS);
    assertThat(setup.row("Invited")).containsExactly("Invited");
    assertThat(setup.rule("CampaignMember.Status", "keep").row("Met Ann"))
        .containsExactly("Met Ann");
  }
}
