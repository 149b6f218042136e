package dev.sandpiper.files;

import dev.sandpiper.files.cumulus.CumulusDataset;
import dev.sandpiper.files.export.ExportParts;
import dev.sandpiper.files.export.OpenExport;
import dev.sandpiper.files.foreign.SfdmuExport;
import dev.sandpiper.files.sfdmu.SfdmuFolder;
import dev.sandpiper.files.source.FileSource;
import dev.sandpiper.files.source.Reading;
import dev.sandpiper.files.source.Sheet;
import dev.sandpiper.files.sqlite.SqliteFile;
import dev.sandpiper.files.table.DataFile;
import dev.sandpiper.files.table.Directory;
import dev.sandpiper.files.table.DiskDirectory;
import dev.sandpiper.files.table.DiskFile;
import dev.sandpiper.files.table.StoredFile;
import dev.sandpiper.files.tree.JsonFile;
import dev.sandpiper.files.tree.Tree;
import dev.sandpiper.files.tree.TreeFile;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.FileSettings;
import dev.sandpiper.model.template.TableMapping;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Opens a file, or a folder of files, as a source. */
public final class FileSources {
  /**
   * The code of the blocker for files whose configuration asks for masking. A run that masks has
   * met that demand, and drops it.
   */
  public static final String MASKING_EXPECTED = SfdmuFolder.MASKING_EXPECTED;

  private static final Set<String> NOT_READ =
      Set.of("xls", "xlsb", "ods", "numbers", "gz", "7z", "db", "sqlite", "pdf", "sdl");

  private final Reading reading;

  /** The tables at a path, before they are mapped. */
  private record Found(Path path, boolean masked, List<Sheet> sheets) {}

  private FileSources(Reading reading) {
    this.reading = reading;
  }

  /**
   * Reads the files through once, and refuses them if their structure is at fault.
   *
   * @param known types the columns: the target org's schema, or else the standard objects
   */
  public static Source open(Path path, Schema known, FileSettings settings) {
    return open(path, known, settings, List.of());
  }

  /** The same, with some of the files mapped. */
  public static Source open(
      Path path, Schema known, FileSettings settings, List<TableMapping> mappings) {
    Path real = real(path);
    Reading reading = new Reading(known, settings, mappings);
    try {
      Found found = new FileSources(reading).open(real);
      return new FileSource(found.path(), found.masked(), reading.mapped(found.sheets()), reading);
    } catch (RuntimeException e) {
      reading.close();
      throw e;
    }
  }

  /**
   * What the mappings make of the first rows of each table. A faulty mapping is told, not refused.
   */
  public static List<TableOutline> outline(
      Path path, Schema known, FileSettings settings, List<TableMapping> mappings) {
    try (Reading reading = new Reading(known, settings, mappings)) {
      return new FileSources(reading)
          .open(real(path)).sheets().stream()
              .map(sheet -> new Outliner(sheet, reading).outline())
              .toList();
    }
  }

  /** For files that no org's schema describes: finds their lookups by the keys that they hold. */
  public static void implyLookups(Source opened) {
    if (opened instanceof FileSource files) {
      files.implyLookups();
    }
  }

  /**
   * For files that are copied to files, once their rows are selected: a number that no mask changes
   * keeps its trailing zeros.
   */
  public static void keepZeros(Source opened, MaskPlan masks) {
    if (opened instanceof FileSource files) {
      masks.decisions().stream()
          .filter(decision -> decision.outcome() == Decision.Outcome.KEPT)
          .forEach(decision -> files.keepZeros(decision.object(), decision.field()));
    }
  }

  static Path real(Path path) {
    if (!Files.exists(path)) {
      throw new RefusedException("There is no file or folder " + path + ". Check the path.");
    }
    try {
      return path.toRealPath();
    } catch (IOException e) {
      throw DataFile.unreadable(path, e);
    }
  }

  private Found open(Path path) {
    Optional<ExportParts> export = ExportParts.at(path, reading);
    if (export.isPresent()) {
      return source(
          export.get().paths().get(0), false, new OpenExport(export.get(), reading).sheets());
    }
    if (Files.isDirectory(path)) {
      return folder(path, new DiskDirectory(path));
    }
    if (!Files.isRegularFile(path)) {
      throw noData(path);
    }
    return ExportParts.isZip(path)
        ? folder(path, reading.zip(path).content())
        : file(DiskFile.of(path));
  }

  private Found file(DiskFile file) {
    Path path = file.path();
    DiskDirectory folder = new DiskDirectory(Objects.requireNonNull(path.getParent()));
    if (SqliteFile.is(file)) {
      return source(path, false, SqliteFile.sheets(file, reading));
    }
    if (CumulusDataset.isPart(file)) {
      CumulusDataset dataset = CumulusDataset.of(file, folder);
      return source(dataset.sql().path(), false, dataset.sheets(reading));
    }
    if (NOT_READ.contains(file.extension())) {
      throw noData(path);
    }
    if (file.name().equals(Manifest.NAME)
        || file.name().equals(SfdmuExport.NAME) && json(file).content() == JsonFile.Content.OTHER) {
      return folder(folder.path(), folder);
    }
    if (!file.extension().equals("json")) {
      TableFiles tables = new TableFiles(folder, reading);
      List<Sheet> listed =
          SfdmuFolder.in(folder, reading)
              .map(sfdmu -> sfdmu.sheets(file::equals))
              .orElse(List.of());
      return source(
          path, tables.masked(), listed.isEmpty() ? tables.sheets(List.of(file)) : listed);
    }
    JsonFile json = json(file);
    return switch (json.content()) {
      case PLAN -> tree(path, TreeFile.ofPlan(json));
      case RECORDS -> tree(path, List.of(new TreeFile(json, "")));
      case OTHER -> throw noData(path);
    };
  }

  private Found folder(Path path, Directory folder) {
    TableFiles tables = new TableFiles(folder, reading);
    List<StoredFile> files = folder.files();
    List<StoredFile> data = files.stream().filter(tables::isData).toList();
    Optional<SfdmuFolder> sfdmu =
        data.isEmpty() ? Optional.empty() : SfdmuFolder.in(folder, reading);
    if (sfdmu.isPresent()) {
      return source(path, tables.masked(), sfdmu.get().sheets(file -> true));
    }
    Optional<CumulusDataset> dataset = CumulusDataset.in(folder);
    if (dataset.isPresent()) {
      reportUnread(folder, List.of(dataset.get().mapping(), dataset.get().sql()));
      return source(dataset.get().sql().path(), false, dataset.get().sheets(reading));
    }
    Map<JsonFile.Content, List<JsonFile>> json =
        files.stream()
            .filter(
                file ->
                    file instanceof DiskFile
                        && file.extension().equals("json")
                        && !file.name().equals(Manifest.NAME))
            .filter(file -> data.isEmpty() || Names.fold(file.name()).contains("plan"))
            .map(this::json)
            .collect(Collectors.groupingBy(JsonFile::content));
    if (json.containsKey(JsonFile.Content.PLAN) || data.isEmpty()) {
      return treeIn(path, folder, json);
    }
    reportUnread(folder, data);
    tables.reportMissing(data);
    return source(path, tables.masked(), tables.sheets(data));
  }

  private Found treeIn(Path path, Directory folder, Map<JsonFile.Content, List<JsonFile>> json) {
    List<JsonFile> plans = json.getOrDefault(JsonFile.Content.PLAN, List.of());
    if (plans.size() > 1) {
      throw new RefusedException(
          path
              + " holds several plans: "
              + plans.stream().map(plan -> plan.file().name()).collect(Collectors.joining(", "))
              + ". Name the one to read.");
    }
    List<TreeFile> parts =
        plans.isEmpty()
            ? json.getOrDefault(JsonFile.Content.RECORDS, List.of()).stream()
                .map(file -> new TreeFile(file, ""))
                .toList()
            : TreeFile.ofPlan(plans.get(0));
    reportUnread(
        folder,
        Stream.concat(plans.stream(), parts.stream().map(TreeFile::json))
            .map(file -> file.file().stored())
            .toList());
    return tree(plans.isEmpty() ? path : real(plans.get(0).file().path()), parts);
  }

  private void reportUnread(Directory folder, List<StoredFile> read) {
    Set<StoredFile> used = Set.copyOf(read);
    reading.reportUnread(
        Stream.concat(
                folder.files().stream()
                    .filter(file -> !used.contains(file))
                    .map(StoredFile::name)
                    .filter(name -> !name.equals(Manifest.NAME)),
                folder.folders().stream().map(inner -> inner.name() + "/"))
            .toList());
  }

  private JsonFile json(StoredFile file) {
    return new JsonFile(DataFile.of(file), reading.settings().encoding());
  }

  private Found tree(Path path, List<TreeFile> parts) {
    return source(path, false, Tree.sheets(parts, reading.known(), reading.settings()));
  }

  private Found source(Path path, boolean masked, List<Sheet> sheets) {
    if (sheets.isEmpty()) {
      throw noData(path);
    }
    return new Found(path, masked, sheets);
  }

  static RefusedException noData(Path path) {
    return new RefusedException(
        path
            + " holds no data that can be read. Sandpiper reads CSV and .xlsx files named after their objects, such as Account.csv, zips of them, SQLite files, Data Exports, and the data of sf data tree, SFDMU and CumulusCI.");
  }
}
