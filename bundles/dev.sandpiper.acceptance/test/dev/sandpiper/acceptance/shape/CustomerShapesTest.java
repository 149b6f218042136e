package dev.sandpiper.acceptance.shape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.practice.ServerSettings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Person accounts, relations, campaigns, leads, activities and addresses. */
class CustomerShapesTest extends TwoOrgs {
  private static final String ALL =
      "--feature person-accounts,multi-currency,state-picklists,audit-fields";

  @Test
  void anOrgWithEveryFeatureIsCopiedMaskedAndTakenBack() {
    orgs("--production --generate 250 " + ALL, ALL);
    run("copy", "").exits(0);
    assertSame(
        "SELECT IsPersonAccount, RecordType.DeveloperName FROM Account",
        "SELECT IsPersonAccount FROM Contact",
        "SELECT IsConverted, ConvertedDate, CreatedDate FROM Lead",
        "SELECT CurrencyIsoCode, Amount FROM Opportunity",
        "SELECT IsDirect FROM AccountContactRelation");
    assertThat(found("SELECT Id FROM Lead WHERE ConvertedContactId != null")).isNotEmpty();
    assertUndone("Account", "Contact", "Lead", "Campaign");
  }

  @Test
  void aPersonAccountMakesItsOwnContact() {
    orgs("--feature person-accounts", "--feature person-accounts");
    add("Contact", "LastName=Lee|AccountId=" + add("Account", "Name=Oxbow"));
    String person = add("Account", "FirstName=Ines|LastName=Marlow|PersonEmail=ines@example.com");
    add("Case", "Subject=Help|ContactId=" + id(source, "Contact WHERE IsPersonAccount = true"));
    assertThat(runTwice("load", "").count("Contact", "inserted")).isOne();
    assertSame(
        "SELECT Name, IsPersonAccount, PersonEmail FROM Account",
        "SELECT Name, Account.Name FROM Contact");
    assertThat(found("SELECT ContactId FROM Case"))
        .isEqualTo(found("SELECT PersonContactId FROM Account WHERE IsPersonAccount = true"));
    source.update(person, cells("LastName=Reed"));
    assertThat(run("load", "").exits(0).total("updated")).isOne();
    assertSame("SELECT Name FROM Contact");
  }

  @Test
  void aTargetWithoutTheFeaturesGetsWhatItCanHold() {
    orgs("--feature person-accounts,state-picklists,audit-fields", "");
    String account = add("Account", "Name=Oxbow|BillingCountryCode=US|BillingStateCode=WA");
    add("Account", "LastName=Marlow");
    add(
        "Lead",
        "LastName=Lee|Company=Oxbow|IsConverted=true|ConvertedAccountId="
            + account
            + "|ConvertedContactId="
            + add("Contact", "LastName=Lee"));
    Shell.Result result = run("load", "exclude: [Account.RecordTypeId]").exits(1);
    assertThat(result.codes("findings")).containsExactly("person-accounts-off");
    assertThat(result.codes("notes")).contains("lead-not-converted");
    assertThat(result.total("inserted")).isEqualTo(5);
    assertSame("SELECT Name, BillingState, BillingCountry FROM Account");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rowsThatTheOrgMakesAreMatched(boolean switched) {
    orgs("", "");
    if (switched) {
      serve(
          target,
          ServerSettings.DEFAULT
              .withUnverified("acr-direct")
              .withUnverified("campaign-status")
              .withUnverified("email-relations"));
    }
    String account = add("Account", "Name=Oxbow|Industry=Energy");
    String contact = add("Contact", "LastName=Lee|AccountId=" + account);
    source.update(id(source, "AccountContactRelation"), cells("Roles=Evaluator"));
    add("Contact", "LastName=Reed|AccountId=" + account);
    add(
        "AccountContactRelation",
        "Roles=Influencer|ContactId=" + contact + "|AccountId=" + add("Account", "Name=Larkspur"));
    String campaign = add("Campaign", "Name=Fair");
    add(
        "CampaignMemberStatus",
        "Label=Attended|HasResponded=true|IsDefault=true|CampaignId=" + campaign);
    add("CampaignMember", "Status=Attended|ContactId=" + contact + "|CampaignId=" + campaign);
    add(
        "CampaignMember",
        "Status=Sent|CampaignId="
            + campaign
            + "|LeadId="
            + add("Lead", "LastName=Kim|Company=Tern"));
    add(
        "EmailMessage",
        "Status=3|Subject=Offer|FromAddress=ann@acme.example|ToAddress=lee@oxbow.example; reed@oxbow.example|RelatedToId="
            + account);
    source.update(
        id(source, "EmailMessageRelation WHERE RelationAddress = 'lee@oxbow.example'"),
        cells("RelationId=" + contact));
    add(
        "EmailMessage",
        "Status=0|Incoming=true|ParentId="
            + add("Case", "Subject=Help")
            + "|ActivityId="
            + add("Task", "Subject=Reply"));
    run("copy", "").exits(0);
    assertUndone("Account", "Campaign", "CampaignMemberStatus", "EmailMessage", "Task");
    runTwice("copy", "");
    assertSame(
        "SELECT IsDirect, Roles, Account.Industry FROM AccountContactRelation",
        "SELECT IsDefault, HasResponded, SortOrder FROM CampaignMemberStatus",
        "SELECT HasResponded FROM CampaignMember",
        "SELECT Status, Incoming FROM EmailMessage",
        "SELECT RelationType FROM EmailMessageRelation",
        "SELECT TaskSubtype FROM Task");
    assertThat(found("SELECT Status FROM CampaignMember"))
        .doesNotContain("Attended")
        .containsExactlyInAnyOrderElementsOf(
            found("SELECT Label FROM CampaignMemberStatus WHERE SortOrder != 2"));
    assertThat(found("SELECT Id FROM EmailMessageRelation WHERE RelationId != null")).hasSize(1);
    assertThat(found("SELECT ActivityId FROM EmailMessage"))
        .isEqualTo(found("SELECT Id FROM Task"));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachActivityKeepsItsOwnKindOfParent(boolean leadsMayHaveARelatedRecord) {
    target = org("dev", "");
    if (leadsMayHaveARelatedRecord) {
      serve(target, ServerSettings.DEFAULT.withUnverified("lead-whatid"));
    }
    shell.write("in/Account.csv", "Id,Name\nA1,Larkspur\n");
    shell.write(
        "in/Opportunity.csv", "Id,Name,StageName,CloseDate\nO1,Larkspur,Prospecting,2025-01-31\n");
    shell.write("in/Contact.csv", "Id,LastName\nC1,Lee\n");
    shell.write("in/Lead.csv", "Id,LastName,Company\nL1,Lee,Tern\n");
    shell.write("in/Task.csv", "Id,Subject,WhatId,WhoId\nT1,T1,A1,C1\nT2,T2,O1,L1\nT3,T3,,\n");
    shell
        .json("load --to dev --from", folder.resolve("in"))
        .exits(leadsMayHaveARelatedRecord ? 0 : 1);
    List<String> expected =
        new ArrayList<>(
            List.of("T1 " + id(target, "Account") + " " + id(target, "Contact"), "T3 null null"));
    if (leadsMayHaveARelatedRecord) {
      expected.add("T2 " + id(target, "Opportunity") + " " + id(target, "Lead"));
    }
    assertThat(target.query("SELECT Subject, WhatId, WhoId FROM Task"))
        .map(row -> row.get("Subject") + " " + row.get("WhatId") + " " + row.get("WhoId"))
        .containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void textsBecomeCodesAndUnknownValuesCanBeSkipped() {
    orgs("", "--feature state-picklists");
    add("Account", "Name=Oxbow|BillingCountry=au|BillingState=WA");
    add("Account", "Name=Tern|BillingCountry=Atlantis");
    assertThat(run("load", "").exits(1).total("failed")).isOne();
    assertThat(run("load", "missingValues: skip").exits(1).total("failed")).isZero();
    assertThat(found("SELECT BillingState FROM Account WHERE BillingCountryCode = 'AU'"))
        .containsExactly("Western Australia");
    assertThat(target.count("Account")).isEqualTo(2);
  }
}
