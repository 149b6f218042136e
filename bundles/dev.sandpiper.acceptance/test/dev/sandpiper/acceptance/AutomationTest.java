package dev.sandpiper.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.environment.Session;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.automation.Switch;
import dev.sandpiper.model.automation.SwitchKind;
import dev.sandpiper.model.org.Metadata;
import dev.sandpiper.model.schema.ValidationRule;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.practice.PracticeServer;
import dev.sandpiper.practice.PracticeSettings;
import dev.sandpiper.practice.ReceivedRequest;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.salesforce.ConnectionSettings;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class AutomationTest extends AtTheShell {
  private static final String EFFECTS = "SELECT Name, Site, Description, Rating, Fax FROM Account";
  private static final String LOAD = "load --from rows/ --to dev";

  @BeforeEach
  void createOrg() {
    create("dev --schema", GuardedOrg.write(shell));
    shell.write("rows/Account.csv", "Id,Name\n1,Twin\n2,Twin\n3,Banned\n");
  }

  @Test
  void aLoadSwitchesOffWhatItCanAndPutsBackExactlyThat() {
    List<String> before = on();

    Shell.Result run = shell.json(LOAD).exits(0);

    assertThat(shell.lines("dev", EFFECTS))
        .containsExactly("Banned|-|-|-|555", "Twin|-|-|-|555", "Twin|-|-|-|555");
    assertThat(run.json().get("notes").toString())
        .contains("acme__Packaged", "managed package", "Nightly", "scheduled jobs");
    assertThat(on())
        .isEqualTo(before)
        .contains("validation-rules:Account.Needs_Phone", "field-history:Account.Code__c")
        .doesNotContain("validation-rules:Account.Retired");
    try (Sandpiper sandpiper = shell.open()) {
      assertThat(sandpiper.runs().report(1, null))
          .content()
          .contains("Account.Heat Up", "Account.No_Twins", "on again")
          .doesNotContain("OnLeads");
    }
    shell.run("undo last").exits(0);
    assertThat(on()).isEqualTo(before);
  }

  @Test
  void leftOnItRefusesAndChangesRows() {
    shell.write("rows/Account.csv", "Id,Name,Phone\n1,Twin,1\n2,Twin,2\n3,Banned,3\n4,Silent,\n");

    Shell.Result run = shell.run(LOAD + " --automation none").exits(1);

    assertThat(shell.lines("dev", EFFECTS)).containsExactly("Twin|trigger|flow|Hot|555");
    assertThat(run.out())
        .contains("DUPLICATES_DETECTED", "duplicate-rules", "FIELD_CUSTOM_VALIDATION_EXCEPTION");
  }

  @Test
  void whatIsSwitchedOffByHandStaysOffThroughARun() {
    List<String> before = on();
    shell.run("org automation off dev").exits(0);
    shell.run("org automation off dev").exits(0);

    shell.run(LOAD).exits(0);

    assertThat(on())
        .doesNotContain(
            "triggers:Stamp",
            "triggers:OnLeads",
            "flows:Describe",
            "lookup-filters:Account.Partner__c",
            "field-history:Account.Code__c");
    shell.run("org automation on dev --only Stamp").exits(0);
    assertThat(on()).contains("triggers:Stamp").doesNotContain("flows:Describe");
    shell.run("org automation on dev").exits(0);
    assertThat(on()).isEqualTo(before);
    try (PracticeOrg org = shell.org("dev")) {
      String other = org.query("SELECT Id FROM Account").get(0).get("Id");
      assertThatThrownBy(
              () -> org.insert("Account", Map.of("Name", "New", "Phone", "1", "Partner__c", other)))
          .hasMessageContaining("FIELD_FILTER_VALIDATION_EXCEPTION");
    }
  }

  @Test
  void theVersionThatWasActiveComesBackAndEditsMadeMeanwhileSurvive() {
    shell.run("org automation off dev").exits(0);
    deploy(
        "Flow",
        "Describe",
        "flows/Describe.flow",
        GuardedOrg.flow("draft").replace(">Active<", ">Draft<"));
    deploy(
        "ValidationRule",
        "Account.Needs_Phone",
        "objects/Account.object",
        "<CustomObject><validationRules><fullName>Needs_Phone</fullName><active>false</active><errorConditionFormula>ISBLANK(Phone)</errorConditionFormula><errorMessage>Reworded</errorMessage></validationRules></CustomObject>");

    shell.run("org automation on dev").exits(0);

    try (PracticeOrg org = shell.org("dev")) {
      org.insert("Account", Map.of("Name", "New", "Phone", "1"));
      assertThat(org.query("SELECT Description FROM Account"))
          .containsExactly(Map.of("Description", "flow"));
      assertThatThrownBy(() -> org.insert("Account", Map.of("Name", "Other")))
          .hasMessageContaining("Reworded");
    }
  }

  @Test
  void chosenKindsLetRowsInAndWhatCannotComeBackStaysAFinding() {
    try (PracticeOrg org = shell.org("dev")) {
      org.hideField("Account", "Secret__c");
    }
    List<String> before = on();
    shell.write(
        "rows/Account.csv",
        "Id,Name,Phone,Code__c,Tier__c,Zone__c\n1,One,1,A,Tin,Old\n2,Two,2,a,Gold,North\n");
    shell.write("rows/Permit__c.csv", "Id,Name,Holder__c\n1,Blank,\n2,Held,Ann\n");
    shell.write(
        "load.yaml",
        "kind: load\nfrom: rows/\nto: dev\nautomation:\n  kinds: [unique-fields, required-fields, restricted-picklists, global-value-sets, hidden-fields, field-history]\n");

    Shell.Result run = shell.json("run load.yaml").exits(1);

    assertThat(run.total("inserted")).as(run.out()).isEqualTo(4);
    assertThat(shell.lines("dev", "SELECT Name, Holder__c FROM Permit__c"))
        .containsExactly("Blank|-", "Held|Ann");
    assertThat(run.codes("findings")).containsOnlyOnce("automation-still-off");
    assertThat(shell.run("org list").err())
        .contains("still off in dev", "Unique field Account.Code__c");
    assertThat(shell.run("org automation refresh dev").exits(1).out()).contains("Duplicate value");
    try (PracticeOrg org = shell.org("dev")) {
      org.update(
          org.query("SELECT Id FROM Account WHERE Name = 'Two'").get(0).get("Id"),
          Map.of("Code__c", "B"));
    }
    shell.run("org automation on dev").exits(0);
    assertThat(on()).isEqualTo(before).contains("hidden-fields:Account.Secret__c");
    assertThat(shell.run("org list").err()).isEmpty();
  }

  @Test
  void aHiddenFieldThatIsChosenIsLoaded() {
    create("source --like dev");
    try (PracticeOrg source = shell.org("source");
        PracticeOrg target = shell.org("dev")) {
      source.insert("Account", Map.of("Name", "One", "Phone", "1", "Secret__c", "kept"));
      target.hideField("Account", "Secret__c");
    }
    shell.write(
        "load.yaml",
        "kind: load\nfrom: source\nto: dev\nautomation:\n  switchOff: Account.Secret__c\n");

    shell.run("run load.yaml").exits(0);

    shell.run("org automation off dev --kind hidden-fields").exits(0);
    assertThat(shell.lines("dev", "SELECT Secret__c FROM Account")).containsExactly("kept");
  }

  @Test
  void stepsAreShownAndRunAndSettingsArePutBack() {
    shell.write(
        "load.yaml",
        """
        kind: load
        from: rows/
        to: dev
        automation:
          before:
            - setting: Bypass__c.Triggers__c
            - sharing: defer
            - apex: Loads.begin('a & b');
          after:
            - apex: Rollups.run();
        """);

    assertThat(shell.run("run load.yaml").exits(0).err())
        .contains("Set Bypass__c.Triggers__c to true", "Defer sharing", "Rollups.run();");

    try (PracticeOrg org = shell.org("dev")) {
      assertThat(org.executedApex()).containsExactly("Loads.begin('a & b');", "Rollups.run();");
      assertThat(
              org.queryAll("SELECT Triggers__c, IsDeleted FROM Bypass__c WHERE IsDeleted = false"))
          .isEmpty();
    }
    assertThat(
            withMetadata(api -> api.retrieve(Map.of("Settings", List.of("Sharing"))))
                .get("settings/Sharing.settings"))
        .asString()
        .contains("<deferSharingRules>false");
  }

  @Test
  void aStepThatFailsStopsTheRunBeforeItWrites() {
    shell.write(
        "load.yaml",
        "kind: load\nfrom: rows/\nto: dev\nautomation:\n  before:\n    - apex: Loads.begin()\n");

    assertThat(shell.run("run load.yaml").refusal()).contains("Loads.begin()", "Missing ';'");
    assertThat(shell.query("dev", "SELECT Id FROM Account")).isEmpty();
  }

  @Test
  void aCancelledRunPutsAutomationBack() {
    List<String> before = on();
    AtomicBoolean switched = new AtomicBoolean();
    Progress cancelling =
        new Progress() {
          @Override
          public void report(String activity, long done, long total) {
            if (activity.startsWith("Loading")) {
              switched.set(true);
            }
          }

          @Override
          public boolean cancelled() {
            return switched.get();
          }
        };
    try (Sandpiper sandpiper = shell.open()) {
      Run run =
          sandpiper
              .runs()
              .run(
                  RunRequest.of(Template.of(Kind.LOAD, "rows/", "dev"), folder),
                  Consent.NONE,
                  cancelling);
      assertThat(run.status()).isEqualTo(RunStatus.STOPPED);
    }
    assertThat(on()).isEqualTo(before);
  }

  @Test
  void whatAnOutageLeavesOffIsAnnouncedAndNeverTakenForTheOriginal() {
    ServerSettings lossy = ServerSettings.DEFAULT.withFault("lost-reply=0.3");
    try (var far = new OutsideOrg(folder, shell, PracticeSettings.sandbox("far"), lossy)) {
      far.org()
          .install(List.of(folder.resolve("guarded/flows"), folder.resolve("guarded/triggers")));
      try (Sandpiper sandpiper = shell.open()) {
        Run run =
            sandpiper
                .runs()
                .run(
                    RunRequest.of(Template.of(Kind.LOAD, "rows/", "far"), folder),
                    Consent.NONE,
                    (activity, done, total) -> {
                      if (activity.equals("Switching automation on")) {
                        far.server().close();
                      }
                    });
        assertThat(run.status()).isEqualTo(RunStatus.STOPPED);
      }
      assertThat(shell.run("org automation status far").exits(1).err())
          .contains("still off in far", "Trigger Stamp", "Flow Describe");

      try (PracticeServer back =
          PracticeServer.start(far.org(), lossy.withPort(far.server().url().getPort()))) {
        assertThat(shell.json("resume last").exits(0).total("inserted")).isEqualTo(3);
      }
      far.org().insert("Account", Map.of("Name", "Later"));
      assertThat(far.org().query("SELECT Site, Description FROM Account WHERE Site != null"))
          .containsExactly(Map.of("Site", "trigger", "Description", "flow"));
      assertThat(shell.run("org list").err()).isEmpty();
    }
  }

  @Test
  void anOrgWithNothingToSwitchCostsFiveCallsAndGetsNoDeploy() {
    try (var plain =
        new OutsideOrg(folder, shell, PracticeSettings.sandbox("plain"), ServerSettings.DEFAULT)) {
      shell.run("org sync plain").exits(0);
      int earlier = plain.server().requests().size();

      shell.run("load --from rows/ --to plain").exits(0);

      assertThat(
              plain.server().requests().stream()
                  .skip(earlier)
                  .filter(request -> request.path().matches(".*/(Soap/m|tooling)/.*"))
                  .map(ReceivedRequest::soapCall))
          .containsSubsequence("listMetadata", "retrieve", "checkRetrieveStatus")
          .containsSubsequence("", "")
          .hasSizeLessThan(7);
    }
  }

  @Test
  void aUserWithoutThePermissionIsRefusedBeforeAnyWrite() {
    try (PracticeOrg org = shell.org("dev")) {
      org.permitMetadata(false);
    }
    shell.run("org sync dev").exits(0);

    assertThat(shell.run(LOAD).refusal()).contains("Modify Metadata", "--automation none");
    assertThat(shell.query("dev", "SELECT Id FROM Account")).isEmpty();
    shell.write("rows/Account.csv", "Id,Name,Phone\n1,One,1\n");
    shell.run(LOAD + " --automation none").exits(0);
  }

  @Test
  void productionIsLeftAloneUnlessAskedAndConfirmed() {
    create("prod --production --schema", folder.resolve("guarded"));

    Shell.Result untouched = shell.json("load --from rows/ --to prod --confirm prod").exits(1);
    assertThat(untouched.total("inserted")).isZero();
    assertThat(untouched.err()).contains("stays on: Trigger Stamp");
    assertThat(shell.run("org automation off prod").refusal()).contains("--confirm prod");
    assertThat(
            shell
                .json("load --from rows/ --to prod --confirm prod --automation run")
                .exits(0)
                .total("inserted"))
        .isEqualTo(3);
  }

  @Test
  void aRefreshedOrgIsNotSwitchedOnAndMistypedNamesAreRefused() {
    assertThat(shell.run("org automation off dev --only Stmp").refusal())
        .contains("Did you mean Stamp?");
    assertThat(shell.run("org automation off dev --kind trigers").refusal())
        .contains("Did you mean triggers?");
    shell.run("org automation off dev --kind triggers").exits(0);
    try (PracticeOrg org = shell.org("dev")) {
      org.refresh();
    }

    assertThat(shell.run("org automation on dev").refusal()).contains("no longer the org");
    shell.run("org automation refresh dev").exits(0);
    assertThat(shell.run("org automation on dev").exits(0).out()).contains("Nothing");
  }

  @Test
  void newObjectsFieldsAndLayoutsDeployAndRulesAreSynced() {
    String object =
        "<CustomObject><label>Boat</label><fields><fullName>Hull__c</fullName><type>Text</type><length>5</length></fields></CustomObject>";
    assertThat(rejections(files("CustomObject", "Boat__c", "objects/Boat__c.object", object), true))
        .isEmpty();
    assertThat(withMetadata(api -> api.list(List.of("CustomObject"))).get("CustomObject"))
        .doesNotContain("Boat__c");
    deploy("CustomObject", "Boat__c", "objects/Boat__c.object", object);
    deploy(
        "CustomField",
        "Account.Size__c",
        "objects/Account.object",
        "<CustomObject><fields><fullName>Size__c</fullName><type>Text</type><length>5</length></fields></CustomObject>");
    deploy(
        "Layout",
        "Boat__c-Boat Layout",
        "layouts/Boat__c-Boat Layout.layout",
        "<Layout><showEmailCheckbox>false</showEmailCheckbox></Layout>");

    Map<String, byte[]> all =
        withMetadata(
            api ->
                api.retrieve(
                    Map.of(
                        "CustomObject",
                        List.of("*", "Account"),
                        "Layout",
                        List.of("*"),
                        "Flow",
                        List.of("*"))));

    assertThat(all)
        .containsKeys(
            "objects/Boat__c.object", "layouts/Boat__c-Boat Layout.layout", "flows/Describe.flow");
    assertThat(rejections(all, false)).isEmpty();
    shell.run("org sync dev").exits(0);
    try (PracticeOrg org = shell.org("dev");
        Sandpiper sandpiper = shell.open()) {
      org.insert("Boat__c", Map.of("Hull__c", "oak"));
      org.insert("Account", Map.of("Name", "One", "Phone", "1", "Size__c", "big"));
      assertThat(
              sandpiper
                  .environments()
                  .savedSchema("dev")
                  .orElseThrow()
                  .requireObject("Account")
                  .validationRules())
          .contains(
              new ValidationRule("Needs_Phone", true, "ISBLANK(Phone)", "Give a phone", null));
    }
  }

  /** As the org itself says. */
  private List<String> on() {
    try (Sandpiper sandpiper = shell.open();
        Session session = sandpiper.environments().connect("dev", ConnectionSettings.DEFAULT)) {
      return session
          .org()
          .switchboard()
          .list(EnumSet.allOf(SwitchKind.class), Optional.empty())
          .stream()
          .filter(Switch::on)
          .map(Switch::key)
          .toList();
    }
  }

  private void deploy(String type, String name, String path, String xml) {
    assertThat(rejections(files(type, name, path, xml), false)).isEmpty();
  }

  private List<Metadata.Rejection> rejections(Map<String, byte[]> files, boolean checkOnly) {
    return withMetadata(api -> api.deploy(files, checkOnly));
  }

  private <T> T withMetadata(Function<Metadata, T> work) {
    try (Sandpiper sandpiper = shell.open();
        Session session = sandpiper.environments().connect("dev", ConnectionSettings.DEFAULT)) {
      return work.apply(session.org().metadata());
    }
  }

  private static Map<String, byte[]> files(String type, String name, String path, String xml) {
    String manifest =
        "<Package><types><members>"
            + name
            + "</members><name>"
            + type
            + "</name></types></Package>";
    return Map.of(
        "package.xml",
        manifest.getBytes(StandardCharsets.UTF_8),
        path,
        xml.getBytes(StandardCharsets.UTF_8));
  }
}
