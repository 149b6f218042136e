package dev.sandpiper.ui.templates.select;

import dev.sandpiper.engine.select.Catalog;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.pages.OpenTemplate;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import java.util.function.Consumer;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.widgets.Composite;

/** The pages that say which rows a template takes. */
public final class SelectionPages {
  public static final String TITLE = "Selection";

  private SelectionPages() {}

  public static Page.Tab of(OpenTemplate open) {
    return Page.Tab.group(
        TITLE,
        new Page.Tab("Queries", body -> new QueriesPage(body, open)),
        new Page.Tab("Records", body -> new RecordsPage(body, open)),
        new Page.Tab("Graph", body -> new GraphPage(body, open)),
        new Page.Tab("Exclusions", body -> new ExclusionsPage(body, open)),
        new Page.Tab("Estimate", body -> new EstimatePage(body, open))
            .onlyIf(() -> open.template().kind().migrates()));
  }

  static StatePane awaitingCatalog(Composite parent, OpenTemplate open) {
    var pane = new StatePane(parent);
    pane.showLoading("Reading " + open.template().from());
    return pane;
  }

  /** Reads what the source offers, and shows the pane's content once it has, or else why not. */
  static void withCatalog(OpenTemplate open, StatePane pane, Consumer<Catalog> show) {
    if (open.promptsForEnds(pane)) {
      return;
    }
    Document<Template> document = open.editing().document();
    UiJobs.latest(
        pane,
        "Reading the schema",
        progress -> open.inspection().catalog(document),
        catalog -> {
          pane.showContent();
          show.accept(catalog);
        },
        failure -> pane.showFailure(failure, open::readAgain));
  }

  /** A row of controls above a page's content. */
  static Composite bar(Composite parent, int columns) {
    Composite bar = Forms.grid(parent, columns);
    GridLayoutFactory.fillDefaults().numColumns(columns).margins(8, 4).spacing(8, 0).applyTo(bar);
    return bar;
  }
}
