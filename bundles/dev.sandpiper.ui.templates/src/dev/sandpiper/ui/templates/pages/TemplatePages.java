package dev.sandpiper.ui.templates.pages;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.migrate.MappingPage;
import dev.sandpiper.ui.templates.migrate.ProblemsPage;
import dev.sandpiper.ui.templates.select.SelectionPages;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;

/** The template editor's pages, in their order. A new page is a class and a line here. */
public final class TemplatePages {
  private TemplatePages() {}

  public static List<Page.Tab> of(OpenTemplate open) {
    return List.of(
        new Page.Tab("Overview", body -> new OverviewPage(body, open)),
        new Page.Tab("Mapping", body -> new MappingPage(body, open))
            .onlyIf(
                () ->
                    open.template().kind().migrates() && RunRequest.isPath(open.template().from())),
        new Page.Tab("In Place", body -> new InPlacePage(body, open))
            .onlyIf(kindIs(open, Kind.MASK::equals)),
        new Page.Tab("Damage", body -> new RestorePage(body, open.editing()))
            .onlyIf(kindIs(open, Kind.RESTORE::equals)),
        SelectionPages.of(open).onlyIf(kindIs(open, kind -> kind != Kind.MASK)),
        Page.Tab.group(
                "Masking",
                new Page.Tab("Masks", body -> new MasksPage(body, open)),
                new Page.Tab("Rules", body -> new TemplateRulesPage(body, open)),
                new Page.Tab("Translations", body -> new TranslationsPage(body, open)),
                new Page.Tab("Preview", body -> new PreviewPage(body, open)))
            .onlyIf(kindIs(open, Kind::writesValues)),
        new Page.Tab("Matching", body -> new MatchingPage(body, open))
            .onlyIf(kindIs(open, Kind::migrates)),
        new Page.Tab("Owners and Types", body -> new ShapesPage(body, open.editing()))
            .onlyIf(kindIs(open, kind -> kind.migrates() || kind == Kind.RESTORE)),
        new Page.Tab("Automation", body -> new AutomationPage(body, open.editing()))
            .onlyIf(kindIs(open, kind -> kind != Kind.BACKUP)),
        new Page.Tab(ProblemsPage.TITLE, body -> new ProblemsPage(body, open))
            .onlyIf(kindIs(open, Kind::migrates)),
        new Page.Tab("Settings", body -> new SettingsPage(body, open.editing())));
  }

  private static BooleanSupplier kindIs(OpenTemplate open, Predicate<Kind> wanted) {
    return () -> wanted.test(open.template().kind());
  }
}
