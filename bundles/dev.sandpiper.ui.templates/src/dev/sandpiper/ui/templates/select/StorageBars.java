package dev.sandpiper.ui.templates.select;

import dev.sandpiper.engine.offline.Packs;
import dev.sandpiper.engine.select.MissingParametersException;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.engine.template.Coverage;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.org.OrgLimits;
import dev.sandpiper.model.template.Budget;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.ui.launch.ParametersDialog;
import dev.sandpiper.ui.templates.editor.Page;
import dev.sandpiper.ui.templates.pages.OpenTemplate;
import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.UsageBar;
import java.util.Map;
import java.util.Optional;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** The target's data and file storage above every page: used, selected and free. */
public final class StorageBars implements Page {
  private final OpenTemplate open;
  private final Composite row;
  private final Gauge data;
  private final Gauge files;
  private final Banner banner;

  private record Gauge(UsageBar bar, Label text) {
    Gauge(Composite parent, String name) {
      this(labelled(parent, name), Forms.label(parent, ""));
      text.setFont(Fonts.SMALL.font());
    }

    private static UsageBar labelled(Composite parent, String name) {
      Theme.ink(Forms.label(parent, name), Tone.MUTED).setFont(Fonts.SMALL.font());
      return Forms.named(new UsageBar(parent), name + " storage");
    }

    void show(OrgLimits.@Nullable Usage usage, long adding) {
      bar.showUsage(
          usage == null ? 0 : usage.used(),
          usage == null ? 0 : adding,
          usage == null ? 1 : usage.max());
      if (Forms.retext(text, Storage.describe(usage, adding))) {
        text.getParent().layout();
      }
      Theme.ink(text, adding > Storage.surelyFree(usage) ? Tone.DANGER : Tone.TEXT);
    }
  }

  public StorageBars(Composite parent, Banner banner, OpenTemplate open) {
    this.open = open;
    row = Forms.grid(parent, 6);
    GridLayoutFactory.fillDefaults().numColumns(6).spacing(10, 0).applyTo(row);
    data = new Gauge(row, "Data");
    files = new Gauge(row, "Files");
    this.banner = banner;
  }

  @Override
  public void refresh() {
    Optional<Storage> storage =
        open.coverage().flatMap(Coverage::sized).map(Coverage.Sized::storage);
    storage.ifPresent(
        known -> {
          data.show(known.data(), known.adding().dataBytes());
          files.show(known.files(), known.adding().fileBytes());
        });
    row.setVisible(storage.isPresent());
    if (open.failure().orElse(null) instanceof MissingParametersException missing) {
      banner.show(
          Tone.INFO,
          "The selection waits for $$" + String.join(" and $$", missing.names()) + ".",
          new Choice(
              "Enter values",
              () ->
                  new ParametersDialog(
                          row.getShell(), missing.names(), Map.of(), open.editing()::edit)
                      .open()));
    } else if (storage.filter(Storage::overflows).isPresent()) {
      banner.show(
          Tone.DANGER,
          "The selection does not fit in " + open.template().to() + ".",
          new Choice(
              "Take what fits",
              () -> open.editing().edit(SelectSection.BUDGET.set(Optional.of(new Budget.Fit())))),
          open.chooseRows());
    } else {
      open.coverage()
          .flatMap(Coverage::sized)
          .flatMap(sized -> Packs.remarkIn(sized.scope()))
          .ifPresentOrElse(
              remark ->
                  banner.show(
                      remark.severity() == Finding.Severity.NOTE ? Tone.INFO : Tone.WARNING,
                      remark.message()),
              banner::hide);
    }
  }
}
