package dev.sandpiper.acceptance.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sandpiper.acceptance.OutsideOrg;
import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.template.Coverage;
import dev.sandpiper.engine.template.FieldCoverage;
import dev.sandpiper.engine.template.FieldCoverage.Fate;
import dev.sandpiper.engine.template.Inspection;
import dev.sandpiper.engine.template.Review;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.MaskSection;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.practice.PracticeSettings;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.salesforce.error.OfflineException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectionTest {
  private static final FieldPattern EMAIL = new FieldPattern("Contact", "Email");

  @TempDir Path home;

  private Sandpiper sandpiper() {
    return new Shell(home).open();
  }

  private Document<Template> overFiles(String more) throws IOException {
    Files.writeString(
        Files.createDirectories(home.resolve("in")).resolve("Contact.csv"),
        "LastName,Email,Title\nLee,ann@acme.test,Buyer\nMoss,,Buyer\n");
    return TemplateReader.open("kind: copy\nfrom: ./in\nto: ./out\n" + more, "seed.yaml");
  }

  @Test
  void keepingAFieldShowsInTheCoverageAndThePreview() throws IOException {
    try (Sandpiper sandpiper = sandpiper();
        Inspection inspection = new Inspection(sandpiper, home.resolve("seed.yaml"), () -> {})) {
      Document<Template> document = overFiles("");
      Coverage before = inspection.coverage(document, Progress.NONE);
      assertThat(before.field(EMAIL).orElseThrow().fate()).isEqualTo(Fate.MASKED);
      assertThat(inspection.samples(before, EMAIL)).containsExactly("ann@acme.test");

      Coverage after =
          inspection.coverage(document.apply(MaskSection.keep(List.of(EMAIL))), Progress.NONE);
      assertThat(after.field(EMAIL).orElseThrow().exposesPerson()).isTrue();
      assertThat(inspection.rows(after, "Contact").masked().get(0).values())
          .contains("ann@acme.test")
          .doesNotContain("Lee");
    }
  }

  @Test
  void rulesThatDoNotSuitTheSourceAreListedAndTheRestStillApply() throws IOException {
    try (Sandpiper sandpiper = sandpiper();
        Inspection inspection = new Inspection(sandpiper, home.resolve("seed.yaml"), () -> {})) {
      Coverage coverage =
          inspection.coverage(
              overFiles(
                  """
                  masks:
                    Contact.Emial: keep
                    Contact.Email: date-shift
                    Contact.LastName: nonsense
                    Contact.Title: keep
                  """),
              Progress.NONE);
      assertThat(coverage.problems())
          .extracting(problem -> problem.path().get(1), problem -> problem.place().line())
          .containsExactly(tuple("Contact.Emial", 5), tuple("Contact.Email", 6));
      assertThat(coverage.fields())
          .extracting(FieldCoverage::fate)
          .containsExactly(Fate.MASKED, Fate.MASKED, Fate.KEPT);
    }
  }

  @Test
  void anEnforcedRuleLocksItsField() throws IOException {
    try (Sandpiper sandpiper = sandpiper();
        Inspection inspection = new Inspection(sandpiper, home.resolve("seed.yaml"), () -> {})) {
      sandpiper
          .projects()
          .workspaceRulesetFolder()
          .create("Legal", "enforced: true\nmasks: {Contact.Email: nullify}");
      assertThat(
              inspection
                  .coverage(overFiles("masks: {Contact.Email: keep}"), Progress.NONE)
                  .field(EMAIL)
                  .orElseThrow())
          .extracting(FieldCoverage::isLocked, FieldCoverage::fate)
          .containsExactly(true, Fate.MASKED);
    }
  }

  @Test
  void anOrgIsNotAskedAgainForAnEditAndOfflineItsSavedSchemaServes() {
    Shell shell = new Shell(home);
    Document<Template> document =
        TemplateReader.open("kind: copy\nfrom: prod\nto: ./out\n", "seed.yaml");
    try (Sandpiper sandpiper = shell.open();
        Inspection inspection = new Inspection(sandpiper, home.resolve("seed.yaml"), () -> {})) {
      try (OutsideOrg prod =
          new OutsideOrg(
              home, shell, PracticeSettings.production("prod"), ServerSettings.DEFAULT)) {
        prod.org().insert("Contact", Map.of("LastName", "Lee"));
        inspection.rows(inspection.coverage(document, Progress.NONE), "Contact");
        int calls = prod.server().requests().size();
        inspection.rows(
            inspection.coverage(document.apply(MaskSection.keep(List.of(EMAIL))), Progress.NONE),
            "Contact");
        assertThat(prod.server().requests()).hasSize(calls);
      }
      inspection.forget();
      Coverage saved = inspection.coverage(document, Progress.NONE);
      assertThat(saved.offline()).isTrue();
      assertThat(saved.field(EMAIL).orElseThrow().fate()).isEqualTo(Fate.MASKED);
      assertThatThrownBy(() -> inspection.rows(saved, "Contact"))
          .isInstanceOf(OfflineException.class);

      Document<Template> narrower =
          TemplateReader.open(
              "kind: copy\nfrom: prod\nto: ./out\nexclude: [Contact.Email]\n", "seed.yaml");
      assertThat(inspection.coverage(narrower, Progress.NONE).field(EMAIL).orElseThrow().fate())
          .isEqualTo(Fate.EXCLUDED);
    }
  }

  @Test
  void aReviewFindsEachFaultAtItsKeyWithoutASource() throws IOException {
    Document<Template> document =
        overFiles(
            """
            ruleset: missing
            locale: xx
            masks:
              Lead.Fax: {type: regex, pattern: "("}
              Lead.Phone: {type: nonsense, active: false}
            typeDefaults:
              email: date-shift
            translations:
              Lead.City: {pattern: "["}
            """);
    assertThat(Review.ofTemplate(document, List.of("standard")))
        .extracting(problem -> String.join("/", problem.path()))
        .containsExactly(
            "ruleset", "locale", "masks/Lead.Fax", "typeDefaults/email", "translations/Lead.City");
  }
}
