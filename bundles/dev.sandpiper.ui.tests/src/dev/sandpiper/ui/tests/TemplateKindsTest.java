package dev.sandpiper.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.sandpiper.model.template.Kind;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.custom.CTabItem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

@ExtendWith(InWindow.class)
class TemplateKindsTest {
  @RegisterExtension final TemplateFixture fixture = new TemplateFixture();
  private final Driver window = fixture.window;

  @Test
  void eachKindHasOnlyItsOwnPagesAndTheyAllFit() {
    fixture.open("Any kind", TemplateFixture.HEAD);
    for (Kind kind : Kind.values()) {
      window.choose("Kind", kind.word());
      window.click("Overview");
      window.settle();
      assertEquals(pagesOf(kind), window.ui(this::pagesInSight), kind.word());
      window.screenshots("kind-" + kind.word());
    }
  }

  @Test
  void theSettingsFollowTheKind() {
    fixture.open("Any settings", TemplateFixture.HEAD);
    window.click("Settings");
    window.see("Writing to an Org");
    window.seeNo("Snapshots to keep");
    window.choose("Kind", "backup");
    window.see("Snapshots to keep");
    window.seeNo("Writing to an Org");
    window.screenshots("settings-backup");
  }

  private static String pagesOf(Kind kind) {
    return switch (kind) {
      case COPY, LOAD ->
          "Overview Selection Masking Matching Owners and Types Automation Problems Settings YAML";
      case BACKUP -> "Overview Selection Settings YAML";
      case MASK -> "Overview In Place Masking Automation Settings YAML";
      case DELETE, ARCHIVE -> "Overview Selection Automation Settings YAML";
      case RESTORE -> "Overview Damage Selection Masking Owners and Types Automation Settings YAML";
    };
  }

  private String pagesInSight() {
    CTabItem yaml =
        (CTabItem)
            Widgets.within(window.window())
                .filter(widget -> widget instanceof CTabItem tab && tab.getText().equals("YAML"))
                .findFirst()
                .orElseThrow();
    return Stream.of(yaml.getParent().getItems())
        .filter(CTabItem::isShowing)
        .map(CTabItem::getText)
        .collect(Collectors.joining(" "));
  }
}
