package dev.sandpiper.ui.tests;

import static dev.sandpiper.ui.tests.TemplateFixture.HEAD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.Progress;
import dev.sandpiper.workspace.project.YamlFile;
import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

@ExtendWith(InWindow.class)
class TemplateEditorTest {
  @RegisterExtension final TemplateFixture fixture = new TemplateFixture();
  private final Driver window = fixture.window;

  @Test
  void aMaskIsEditedUndoneAndSavedWithTheCommentsKept() {
    YamlFile file = fixture.open("Seed QA", HEAD);
    window.page("Masking", "Masks");
    window.choose("Object", "Contact");
    window.select("Contact.Email | Masked");
    window.click("Show sample values");
    window.see("@");
    window.screenshots("template-masks");
    window.click("Keep");
    window.see("Contact.Email | Kept");
    window.menu("Edit", "Undo");
    window.see("Contact.Email | Masked");
    assertFalse(fixture.isDirty());

    window.choose("Mask", "email-skew");
    window.choose("Local", "transpose");
    window.see("Contact.Email | Masked | email-skew");
    window.screenshots("template-masks-options");
    window.click("Active");
    assertEquals(
        HEAD + "masks:\n  Contact.Email: {type: email-skew, local: transpose, active: false}\n",
        fixture.save(file));
  }

  @Test
  void thePreviewFollowsTheMaskAndShowsWhatARunWrites() throws IOException {
    YamlFile file =
        fixture.open(
            "Export", HEAD.replace("demo-dev", "./out") + "masks: {Contact.Title: keep}\n");
    window.page("Masking", "Preview");
    window.choose("Object", "Contact");
    window.choose("Field", "FirstName");
    window.see("Contact.FirstName");
    window.see("1  Masked");
    window.screenshots("template-preview");
    window.choose("Field", "Title");
    window.see("Kept. Template: Contact.Title");
    window.screenshots("template-preview-kept");
    window.choose("Field", "FirstName");
    window.choose("Mask", "fixed");
    window.type("Value", "Zebedee");
    String masked = window.see("| Zebedee |");
    assertTrue(masked.startsWith("1  Masked"), masked);

    fixture.save(file);
    fixture.sandpiper.runs().run(RunRequest.of(file.path()), Consent.NONE, Progress.NONE);
    String written = Files.readString(file.path().resolveSibling("out/Contact.csv"));
    Stream.of(masked.split("\\|"))
        .skip(1)
        .limit(8)
        .forEach(cell -> assertTrue(written.contains(cell.strip().split(" ↵")[0]), cell));
  }

  @Test
  void substitutesAndTheFallbackOwnerAreSetOnTheShapesPage() {
    YamlFile file = fixture.open("Seed shapes", HEAD);
    window.click("Owners and Types");
    window.type("Fallback owner", "Support_Queue");
    window.choose("Use the default type", "yes");
    window.type("Source user", "ann@acme.example");
    window.type("Target user", "sales@practice.example");
    window.click("Set Substitute");
    window.see("ann@acme.example | sales@practice.example");
    window.screenshots("template-shapes");
    String saved = fixture.save(file);
    Stream.of(
            "fallbackOwner: Support_Queue",
            "useDefault: true",
            "ann@acme.example",
            "sales@practice.example")
        .forEach(text -> assertTrue(saved.contains(text), saved));
  }

  @Test
  void formsAndYamlStayInStepAndAProblemShowsAtItsField() {
    YamlFile file = fixture.open("Seed QA", HEAD);
    window.click("Settings");
    window.type("Batch size", "lots");
    window.see("Line 6: batchSize must be automatic");
    assertFalse(window.enabled("Run..."));
    window.screenshots("template-settings");
    window.click("Show in YAML");
    window.see("write:\n  batchSize: lots");
    window.type(
        "YAML text",
        HEAD + "write: {batchSize: 50}\nmask: {}\nmasks:\n  Contact.Emial: keep # typo\n");
    window.see("Did you mean Email?");
    window.screenshots("template-yaml");
    window.type("YAML text", HEAD + "write: {batchSize: 50}\n");
    window.click("Overview");
    window.select("Contact |");
    window.choose("Serial batches", "yes");
    window.choose("Fields masked", "specified");
    window.see("Batch 50, Serial");
    window.see("personal kept");
    window.screenshots("template-overview");
    assertTrue(fixture.save(file).contains("writeObjects:\n  Contact: {serial: true}"));
  }

  @Test
  void anOutsideChangeIsLoadedOrAskedAboutButNeverOverwrittenSilently() throws IOException {
    YamlFile file = fixture.open("Seed QA", HEAD);
    window.click("YAML");
    Files.writeString(file.path(), HEAD + "locale: de\n");
    window.see("locale: de");
    assertFalse(fixture.isDirty());

    window.type("YAML text", HEAD + "locale: fr\n");
    Files.writeString(file.path(), HEAD + "locale: es\n");
    window.see("has changed on disk, and you have unsaved changes");
    window.menu("File", "Save");
    window.see("Overwrite it with your version?");
    window.click("Cancel");
    assertEquals(HEAD + "locale: es\n", file.read());
    window.click("Keep mine");
    assertEquals(HEAD + "locale: fr\n", fixture.save(file));
  }

  @Test
  void objectsThatLookLikeConfigurationAreKeptWithOneClick() {
    YamlFile file = fixture.open("Seed QA", HEAD);
    window.see("Looks like configuration, which masking may break: Campaign");
    window.click("Keep 1 object");
    window.seeNo("Looks like configuration");
    assertEquals(HEAD + "masks:\n  Campaign.*: keep\n", fixture.save(file));
  }

  @Test
  void severalFieldsGetATranslationAtOnce() {
    YamlFile file = fixture.open("Seed QA", HEAD);
    window.page("Masking", "Translations");
    window.choose("Object", "Account");
    window.type("Filter fields", "ingCity");
    window.see("2 of");
    window.select("Account.BillingCity");
    Table fields = window.control(Table.class, "fields");
    window.later(
        () -> {
          fields.selectAll();
          fields.notifyListeners(SWT.Selection, new Event());
        });
    window.type("Pattern", "(^$)");
    window.type("Substitution", "Unknown");
    window.click("Add");
    window.see("Account.ShippingCity | (^$) → Unknown");
    window.screenshots("template-translations");
    assertEquals(2, fixture.save(file).lines().filter(line -> line.contains("Unknown")).count());
  }

  @Test
  void rulesAreAddedByPatternAndByTypeOverARuleset() {
    YamlFile file = fixture.open("Seed QA", HEAD);
    window.page("Masking", "Rules");
    window.choose("Ruleset", "standard");
    window.click("Add Rule...");
    window.type("Fields", "*.Fax");
    window.click("Add");
    window.choose("Mask", "nullify");
    window.click("Add Type Default...");
    window.choose("Field type", "phone");
    window.click("Add");
    window.see("Any phone field |");
    window.choose("Mask", "transpose");
    window.see("Any phone field | transpose");
    window.screenshots("template-rules");
    assertEquals(
        HEAD + "ruleset: standard\nmasks:\n  '*.Fax': nullify\ntypeDefaults:\n  phone: transpose\n",
        fixture.save(file));
    window.click("Run...");
    window.see("demo-dev");
    window.click("Cancel");
  }

  @Test
  void anEnforcedRulesetLocksItsFieldAsSoonAsItIsSaved() {
    fixture.open("Seed QA", HEAD + "masks: {Contact.Email: keep}\n");
    window.click("New Ruleset...");
    window.type("Name", "Legal");
    window.choose("Belongs to", "Acme");

    window.screenshots("new-ruleset");
    window.click("Create");
    window.click("Enforced: beats the rules of every template");
    window.click("Add Rule...");
    window.type("Fields", "Contact.Email");
    window.click("Add");
    window.see("Contact.Email | default");
    window.screenshots("ruleset");
    fixture.save(fixture.project.rulesetFolder().find("Legal").orElseThrow());
    window.open("Seed QA");
    window.page("Masking", "Masks");
    fixture.selectField("Contact.Email");
    window.see("Masked and locked. Enforced by project ruleset Legal");
    assertFalse(window.enabled("Keep"));
    window.screenshots("template-locked");
  }
}
