package dev.sandpiper.engine.snapshot;

import dev.sandpiper.engine.browse.SnapshotBrowser;
import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.plan.Guards;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.purge.RealData;
import dev.sandpiper.files.DataExport;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.FileSettings;
import dev.sandpiper.schema.StandardObjects;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.catalogue.Catalogue;
import dev.sandpiper.workspace.catalogue.DatasetKind;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.dataset.Dataset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The workspace's snapshots, archive sets and packed samples. Nothing here needs an org. */
public final class Snapshots {
  private final Catalogue catalogue;
  private final Environments environments;
  private final Guards guards;

  public Snapshots(Workspace workspace, Environments environments) {
    catalogue = workspace.catalogue();
    this.environments = environments;
    guards = new Guards(workspace.settings());
  }

  /** Lists, verifies and removes them. */
  public Catalogue catalogue() {
    return catalogue;
  }

  /**
   * Verifies and opens one.
   *
   * @param known types the columns that an export has left untyped
   */
  public Snapshot open(Entry entry, Optional<Schema> known, Progress progress) {
    if (entry.kind() == DatasetKind.PACKED_TARGET) {
      throw new RefusedException(
          "The "
              + entry.title()
              + " holds only what a rehearsal needs, so it cannot be a source. Use "
              + entry.provenance().source()
              + " or a snapshot of it.");
    }
    catalogue.verify(entry, progress);
    return unverified(entry, known);
  }

  /**
   * Opens a Data Export for as long as it is needed, without entering it in the catalogue.
   *
   * @param holder makes the empty dataset that takes its rows
   */
  public Snapshot openExport(
      Path path,
      Optional<Schema> known,
      FileSettings settings,
      Supplier<Dataset> holder,
      Progress progress) {
    DataExport.Opened opened = read(path, known, settings, progress);
    try (Source rows = opened.rows()) {
      Dataset dataset = holder.get();
      return Planner.closingOnFailure(
          dataset::close,
          () -> {
            Exports.fill(dataset, opened, progress);
            return new Snapshot(
                path.toString(), Exports.provenance(opened, environments), dataset, known);
          });
    }
  }

  /**
   * Opens what was typed: a dataset's name or an export's path.
   *
   * @param folder what a relative path starts from
   */
  public Snapshot open(
      String typed, Path folder, Optional<Schema> known, FileSettings settings, Progress progress) {
    return RunRequest.path(folder, typed)
        .map(path -> openExport(path, known, settings, Dataset::temporary, progress))
        .orElseGet(() -> open(catalogue.get(typed), known, progress));
  }

  /**
   * Keeps a Data Export as a snapshot, which needs its files no more. They are left as they are.
   */
  public Entry addExport(Path path, String name, FileSettings settings, Progress progress) {
    catalogue.checkNewName(name);
    DataExport.Opened opened = readTyped(path, settings, progress);
    try (Source rows = opened.rows()) {
      Entry entry =
          catalogue.begin(name, DatasetKind.SNAPSHOT, Exports.provenance(opened, environments));
      return Planner.closingOnFailure(
          () -> catalogue.remove(entry),
          () -> {
            try (Lock writing = catalogue.claim(entry)) {
              try (Dataset dataset = catalogue.write(entry)) {
                Exports.fill(dataset, opened, progress);
              }
              return catalogue.seal(entry);
            }
          });
    }
  }

  /**
   * Overwrites and removes one.
   *
   * @param onlyCopies whether the user knows that an archive set's rows exist nowhere else
   */
  public Entry remove(String name, boolean onlyCopies) {
    Entry entry = catalogue.get(name);
    if (!entry.name().equalsIgnoreCase(name)) {
      throw new RefusedException(
          name + " is a backup. Name one of its snapshots, such as \"" + entry.name() + "\".");
    }
    if (entry.kind() == DatasetKind.ARCHIVE_SET && !onlyCopies) {
      throw new RefusedException(
          RealData.warning(entry.title()) + " To remove it all the same, add --only-copies.");
    }
    catalogue.remove(entry);
    return entry;
  }

  /** A problem for each that is unfinished, gone or changed. */
  public List<Finding> verify(List<Entry> entries, Progress progress) {
    List<Finding> faults = new ArrayList<>();
    for (Entry entry : entries) {
      try {
        catalogue.verify(entry, progress);
      } catch (RefusedException e) {
        faults.add(Finding.problem("not-intact", entry.name(), 0, String.valueOf(e.getMessage())));
      }
    }
    return faults;
  }

  /** Writes one as a folder of CSV files, whose manifest says whether its org held masked data. */
  public void export(SnapshotBrowser browser, Path folder, Progress progress) {
    browser.exportAll(folder, guards.isMasked(browser.snapshot().origin()), progress);
  }

  /** Opens one for a look, which is not worth reading the whole file for its checksum. */
  public Snapshot look(Entry entry) {
    return unverified(entry, Optional.empty());
  }

  private Snapshot unverified(Entry entry, Optional<Schema> known) {
    return new Snapshot(entry.name(), entry.provenance(), catalogue.open(entry), known);
  }

  /** Only the export says whose schema types it. */
  private DataExport.Opened readTyped(Path path, FileSettings settings, Progress progress) {
    DataExport.Opened untyped = read(path, Optional.empty(), settings, progress);
    Optional<Schema> own =
        Exports.environment(untyped.export().orgId(), environments)
            .flatMap(org -> environments.savedSchema(org.name()));
    if (own.isEmpty()) {
      return untyped;
    }
    untyped.rows().close();
    return read(path, own, settings, progress);
  }

  private static DataExport.Opened read(
      Path path, Optional<Schema> known, FileSettings settings, Progress progress) {
    progress.report("Opening " + path, 0, Progress.UNKNOWN);
    DataExport.Opened opened =
        DataExport.open(path, known.orElseGet(StandardObjects::schema), settings)
            .orElseThrow(
                () ->
                    new RefusedException(
                        path
                            + " is no Data Export. Name one of its parts, such as WE_<Org Id>_1.ZIP, or the folder that holds them."));
    opened.rows().findings().stream()
        .filter(finding -> finding.severity() == Finding.Severity.BLOCKER)
        .findFirst()
        .ifPresent(
            blocker -> {
              opened.rows().close();
              throw new RefusedException(blocker.message());
            });
    return opened;
  }
}
