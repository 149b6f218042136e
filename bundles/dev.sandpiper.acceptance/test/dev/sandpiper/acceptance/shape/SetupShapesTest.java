package dev.sandpiper.acceptance.shape;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.practice.PracticeOrg;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Users, queues, record types, audit fields and picklists. */
class SetupShapesTest extends TwoOrgs {

  private static final String ONLY_IN_SOURCE = "wilhelmina.quist@acme.example";

  private int leads;

  @Test
  void ownersAreMatchedOrGiveWayAndAreNeverOnDisk() {
    orgs("--production", "");
    addLeads();
    String byMail = user(source, "other.name@acme.example", "kim@acme.example");
    user(target, "kim.lee@acme.example.dev", "kim@acme.example.invalid");
    lead(byMail);
    assertThat(
            run("copy", "users: {fallbackOwner: nobody@acme.example}").exits(2).codes("findings"))
        .contains("user-not-in-target");
    // A run with a problem keeps its stage.
    add("Account", "Name=Oxbow");
    target.hideField("Account", "Name");
    Shell.Result result = run("copy", "users: {fallbackOwner: support@practice.example}").exits(1);
    assertThat(result.codes("notes")).contains("fallback-owner", "user-missing", "owner-inactive");
    assertThat(ofLeads("Owner.Name"))
        .containsExactly(
            "Practice Sales", "Support Queue", "Practice Support", "Practice Support", "Quist");
    assertThat(result.out()).doesNotContain(ONLY_IN_SOURCE);
    assertThat(Shell.holding(shell.workspace(), List.of(ONLY_IN_SOURCE, "other.name@")))
        .allMatch(file -> file.getFileName().toString().startsWith("practice-"));
    run("copy", "exclude: [Account]\nusers: {map: {" + ONLY_IN_SOURCE + ": Support_Queue}}")
        .exits(0);
    assertThat(ofLeads("Owner.Name").get(3)).isEqualTo("Support Queue");
  }

  @Test
  void inactiveOwnersAndAuditFieldsStayWhereTheyMay() {
    orgs("--feature audit-fields", "--feature audit-fields");
    String former = id(source, "User WHERE IsActive = false");
    String lead =
        add(
            "Lead",
            "LastName=Lee|Company=Tern|CreatedDate=2019-03-04T05:06:07Z|LastModifiedDate=2020-01-01T00:00:00Z|CreatedById="
                + former
                + "|OwnerId="
                + former);
    runTwice("copy", "");
    assertSame("SELECT Owner.Name, CreatedBy.Name, CreatedDate, LastModifiedDate FROM Lead");
    source.update(lead, cells("Rating=Hot"));
    assertThat(run("copy", "").exits(0).total("updated")).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"first", "last"})
  void usersAreCreatedMaskedAndOnce(String when) {
    orgs("--production", "");
    addLeads();
    assertThat(runTwice("copy", "users: {create: " + when + "}").count("User", "inserted")).isOne();
    Map<String, String> created =
        target
            .query(
                "SELECT Id, Username, Email, LastName, Profile.Name FROM User WHERE NOT Name LIKE 'Practice%'")
            .get(0);
    assertThat(created.toString().toLowerCase(Locale.ROOT))
        .doesNotContain("quist")
        .contains("standard user", ".invalid");
    assertThat(ofLeads("OwnerId").get(3)).isEqualTo(created.get("Id"));
  }

  @Test
  void aRecordTypeThatTheTargetLacksNeedsASubstitute() {
    orgs(
        "--schema " + schema("a", "Gold", "Retail", "Wholesale"),
        "--schema " + schema("b", "Silver", "Retail", "Trade"));
    add(
        "Account",
        "Name=A|Tier__c=Gold|RecordTypeId="
            + id(source, "RecordType WHERE DeveloperName = 'Retail'"));
    add(
        "Account",
        "Name=B|RecordTypeId=" + id(source, "RecordType WHERE DeveloperName = 'Wholesale'"));
    assertThat(run("load", "").exits(2).out()).contains("Wholesale", "Retail, Trade");
    String types = "SELECT Name, RecordType.DeveloperName FROM Account";
    assertThat(
            run("load", "missingValues: skip\nrecordTypes: {map: {account.wholesale: Trade}}")
                .exits(1)
                .codes("findings"))
        .contains("value-not-in-target");
    assertThat(shell.lines("dev", types)).containsExactly("A|Retail", "B|Trade");
    run("load", "exclude: [Account.Tier__c]\nrecordTypes: {useDefault: true}").exits(0);
    assertThat(shell.lines("dev", types)).containsExactly("A|Retail", "B|Retail");
  }

  @Test
  void recordTypesOfOneNameAreToldApartByTheirNamespaces() {
    orgs(
        "--schema " + schema("a", "Gold", "Retail", "shop__Retail", "bank__Retail"),
        "--schema " + schema("b", "Gold", "shop__Retail", "Retail"));
    String retail = "RecordType WHERE DeveloperName = 'Retail' AND NamespacePrefix = ";
    add("Account", "Name=Own|RecordTypeId=" + id(source, retail + "null"));
    add("Account", "Name=Shop|RecordTypeId=" + id(source, retail + "'shop'"));
    runTwice("load", "");
    String types = "SELECT Name, RecordType.NamespacePrefix FROM Account";
    assertThat(found(types)).containsExactly("Own|-", "Shop|shop");

    add("Account", "Name=Bank|RecordTypeId=" + id(source, retail + "'bank'"));
    assertThat(run("load", "").exits(2).out()).contains("(bank__Retail)");
    run("load", "recordTypes: {map: {Account.bank__Retail: shop__Retail}}").exits(0);

    shell.write(
        "tree/Account.csv",
        "Name,RecordType.DeveloperName\nTyped,Retail\nTyped too,shop__Retail\n");
    shell.run("load --from ./tree --to dev").exits(0);
    assertThat(found(types))
        .containsExactly("Bank|shop", "Own|-", "Shop|shop", "Typed too|shop", "Typed|-");
  }

  @Test
  void aRehearsalKnowsWhichRecordTypesAreForPersons() {
    orgs("--feature person-accounts", "--feature person-accounts");
    add(
        "Account",
        "LastName=Lee|RecordTypeId=" + id(source, "RecordType WHERE IsPersonType = true"));
    Path template = shell.write("seed.yaml", "kind: copy\nfrom: src\nto: dev\n");
    assertThat(shell.json("rehearse", template).exits(0).count("Account", "inserted")).isEqualTo(1);
  }

  @Test
  void aUserWhoSeesOnlySharedRowsIsTold() {
    orgs("", "");
    add("Account", "Name=Acme");
    source.revoke("ViewAllData");
    assertThat(run("copy", "").exits(0).codes("notes")).contains("rows-hidden");
  }

  private Path schema(String name, String tier, String... types) {
    return shell
        .write(
            name + "/Account.object",
            "<CustomObject><fields><fullName>Tier__c</fullName><type>Picklist</type><valueSet><restricted>true</restricted><valueSetDefinition><value><fullName>"
                + tier
                + "</fullName></value></valueSetDefinition></valueSet></fields>"
                + Stream.of(types)
                    .map(
                        "<recordTypes><fullName>%1$s</fullName><label>%1$s</label><active>true</active></recordTypes>"
                            ::formatted)
                    .collect(Collectors.joining())
                + "</CustomObject>")
        .getParent();
  }

  /**
   * Owned by a user of both orgs, a queue, a user who is inactive in the target, and one whom it
   * lacks.
   */
  private void addLeads() {
    String former = id(source, "User WHERE IsActive = false");
    source.update(former, cells("IsActive=true"));
    List.of(
            id(source, "User WHERE Alias = 'sales'"),
            id(source, "Group"),
            former,
            user(source, ONLY_IN_SOURCE, ONLY_IN_SOURCE))
        .forEach(this::lead);
  }

  private List<String> ofLeads(String field) {
    return target.query("SELECT " + field + " FROM Lead ORDER BY NumberOfEmployees").stream()
        .map(row -> row.get(field))
        .toList();
  }

  private void lead(String owner) {
    add("Lead", "LastName=Lee|Company=Tern|NumberOfEmployees=" + ++leads + "|OwnerId=" + owner);
  }

  private static String user(PracticeOrg org, String username, String email) {
    return org.insert(
        "User",
        cells(
            "LastName=Quist|Alias=quist|TimeZoneSidKey=GMT|LocaleSidKey=en_US|LanguageLocaleKey=en_US|EmailEncodingKey=UTF-8|Username="
                + username
                + "|Email="
                + email
                + "|ProfileId="
                + id(org, "Profile WHERE Name = 'Standard User'")));
  }
}
