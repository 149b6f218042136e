package dev.sandpiper.ui.tests;

import static dev.sandpiper.ui.tests.TemplateFixture.HEAD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.sandpiper.model.template.Selection;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.workspace.project.YamlFile;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.swt.widgets.Tree;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

@ExtendWith(InWindow.class)
class SelectionTest {
  @RegisterExtension final TemplateFixture fixture = new TemplateFixture();
  private final Driver window = fixture.window;

  @Test
  void aPickedRowIsExplainedAndCannotBeExcluded() {
    YamlFile file = fixture.open("Picks", HEAD);
    window.page("Selection", "Records");
    window.open("☐ |");
    window.see("Only picked (1)");
    window.see("☑ |");
    window.screenshots("select-records");
    window.rightClick("☑ |", "Why Is It In or Out?");
    window.see("| picked");
    window.screenshots("select-why");
    window.click("Close");
    window.rightClick("☐ |", "Why Is It In or Out?");
    window.see("not picked, and no query names its object");
    window.click("Close");
    window.type("Where", "Nme = 'x'");
    window.click("Find");
    window.see("Did you mean Name?");

    window.page("Selection", "Exclusions");
    window.select("Account | Account");
    window.click("Exclude");
    window.see("it has picked rows");
    window.screenshots("select-exclusions");
    window.choose("Show", "Fields of Account");
    window.type("Filter names", "Fax");
    window.open("Account.Fax |");
    window.see("| Excluded |");

    Selection saved = TemplateReader.read(fixture.save(file), "").selection();
    assertEquals(1, saved.roots().get(0).ids().size());
    assertEquals(List.of("Account.Fax"), saved.exclude());
  }

  @Test
  void aTemplateWithoutASourceAsksForOne() {
    fixture.open("Blank", "kind: copy\nto: demo-dev\n");
    window.see("Choose a source above");
    window.seeNo("is missing");
    window.seeNo("Try again");
    window.page("Selection", "Records");
    window.see("Choose a source above");
    window.screenshots("no-source");
    window.choose("Source", "demo-prod");
    window.see("☐ |");
  }

  @Test
  void aCopyLeadsToATemplateWhosePicksGetTheChildrenOfItsQuery() {
    window.rightClick("demo-prod, PRODUCTION", "Copy from Here");
    window.choose("To", "demo-dev");
    window.screenshots("copy-or-load");
    window.click("Choose Rows...");
    window.choose("Project", "Acme");
    window.click("Create");
    window.click("Choose rows");
    window.click("Add a query");
    window.type("Limit", "2");
    window.choose("Children", "2 levels");
    window.click("Apply");
    window.page("Selection", "Records");
    window.open("☐ |");
    window.see("Only picked (1)");

    YamlFile file = fixture.project.templateFolder().find("Seed demo-dev").orElseThrow();
    assertEquals(
        List.of(2, 2),
        TemplateReader.read(fixture.save(file), "").selection().roots().stream()
            .map(root -> root.family().levels())
            .toList());
  }

  @Test
  void aQueryIsWrittenGivenItsParameterAndPinned() {
    YamlFile file = fixture.open("Query", HEAD);
    window.page("Selection", "Queries");
    window.click("Add a query");
    window.type("Objects", "Account");
    window.click("Add a filter");
    window.type("Field", "CreatedDate");
    window.choose("Operator", "greater than");
    window.type("Value", "$$since");
    window.type("Limit", "3");
    window.choose("Children", "Chosen relationships");
    Tree relationships = window.control(Tree.class, "Relationships");
    window.later(
        () ->
            Stream.of(relationships.getItems())
                .filter(item -> item.getText().startsWith("Contacts"))
                .forEach(relationships::setSelection));
    window.click("Sub-query...");
    window.type("Limit per parent", "2");
    window.screenshots("select-sub-query");
    window.click("Use Sub-query");
    window.screenshots("select-query");
    window.click("Apply");
    window.see("The selection waits for $$since");
    window.click("Run...");
    window.type("$$since", "1991-10-03");
    window.click("Use Values");
    window.see("will be masked, then written");
    window.click("Cancel");

    window.click("Enter values");
    window.type("$$since", "1991-10-03");
    window.click("Use Values");
    window.see("used, +");
    window.screenshots("select-queries");
    window.select("Account | CreatedDate");
    window.click("Pin as Records");
    window.see("3 picked rows");
    assertTrue(fixture.save(file).contains("limitPerParent: 2"));
  }

  @Test
  void theGraphSkipsARelationshipAndTheEstimateFollows() {
    YamlFile file =
        fixture.open("Slice", HEAD + "select: {object: Account, limit: 20, children: 2}\n");
    window.page("Selection", "Graph");
    window.choose("Relationship", "Case.AccountId");
    window.click("Brings children");
    assertTrue(fixture.save(file).contains("skipChildren: [Case.AccountId]"));
    window.screenshots("select-graph");

    window.page("Selection", "Estimate");
    window.type("Budget", "200 KB");
    window.see("The budget of 200 KB holds");
    window.click("Stage Rows");
    window.see("API calls to come");
    window.screenshots("select-estimate");
    window.click("Reset");
    window.see("The stage is removed");
  }
}
