package dev.sandpiper.engine.plan;

import dev.sandpiper.engine.archive.Archive;
import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.environment.Session;
import dev.sandpiper.engine.snapshot.Exports;
import dev.sandpiper.engine.snapshot.Snapshot;
import dev.sandpiper.engine.snapshot.Snapshots;
import dev.sandpiper.files.CsvFolder;
import dev.sandpiper.files.DataExport;
import dev.sandpiper.files.FileSources;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.SandpiperException;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.FileSettings;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.Migration;
import dev.sandpiper.model.template.TableMapping;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.salesforce.ConnectionSettings;
import dev.sandpiper.schema.StandardObjects;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.catalogue.Entry;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Opens a request's source and target. */
public final class Ends {
  private final Workspace workspace;
  private final Environments environments;
  private final Guards guards;

  Ends(Workspace workspace, Environments environments, Guards guards) {
    this.workspace = workspace;
    this.environments = environments;
    this.guards = guards;
  }

  /** Opens the target, if this kind of run may write to it. */
  public Destination openTarget(RunRequest request, Progress progress) {
    Template template = request.template();
    if (!template.kind().migrates() && !template.migration().equals(Migration.NONE)) {
      throw new RefusedException(
          "map, sql and check are for a copy or a load. Take them out of this template.");
    }
    if (template.kind() == Kind.ARCHIVE) {
      Archive.checkEnds(workspace.catalogue(), template);
    }
    Optional<Path> folder = request.path(template.target());
    if (template.kind().inOneOrg()
        && (folder.isPresent() || !template.from().equalsIgnoreCase(template.to()))) {
      throw new RefusedException(
          "A "
              + template.kind().word()
              + " works within one org. Name one environment, under `to` or `from`.");
    }
    if (folder.isPresent()) {
      if (template.kind() != Kind.COPY) {
        throw new RefusedException(
            "A "
                + template.kind().word()
                + " goes into an org, but "
                + template.to()
                + " is a path. `copy` writes masked files.");
      }
      CsvFolder.checkWritable(folder.get());
      return new Destination.ToFolder(folder.get());
    }
    Session session = connect(template.target(), template, progress);
    return Planner.closingOnFailure(
        session::close,
        () -> {
          guards.checkTarget(template.kind(), session.environment());
          return new Destination.ToOrg(session, environments.currentSchema(session));
        });
  }

  /**
   * The same, for work that writes nothing: an org that does not answer is known by its saved
   * schema.
   */
  public Destination openTargetOrSaved(RunRequest request, Progress progress) {
    Template template = request.template();
    if (RunRequest.isPath(template.to())) {
      return openTarget(request, progress);
    }
    Environment target = environments.get(template.to());
    guards.checkTarget(template.kind(), target);
    try {
      return openTarget(request, progress);
    } catch (SandpiperException e) {
      progress.checkCancelled();
      return new Destination.OutOfReach(
          target,
          environments.savedSchema(target.name()).orElseThrow(() -> e),
          String.valueOf(e.getMessage()));
    }
  }

  /**
   * @param target the schema of the target, which gives files' columns their types
   */
  public Reading openSource(RunRequest request, Optional<Schema> target, Progress progress) {
    Template template = request.template();
    Optional<Path> path = request.path(template.from());
    if (path.isPresent()) {
      progress.report("Opening " + path.get(), 0, Progress.UNKNOWN);
      return openFiles(path.get(), target, template);
    }
    if (!template.migration().mappings().isEmpty()) {
      throw unmappable(template);
    }
    Entry entry = workspace.catalogue().resolve(template.from()).orElse(null);
    if (entry != null) {
      Snapshot snapshot = new Snapshots(workspace, environments).open(entry, target, progress);
      return new Reading(new End.InDataset(entry), snapshot, snapshot.schema(), snapshot::close);
    }
    Session session = connect(template.from(), template, progress);
    return Planner.closingOnFailure(
        session::close,
        () ->
            new Reading(
                new End.InOrg(session.environment()),
                session.org(),
                environments.currentSchema(session),
                session::close));
  }

  /** Begins to open the source of a copy or a load from one org into another. */
  public EarlySource beginSource(RunRequest request, Progress progress) {
    Template template = request.template();
    var source = new EarlySource(target -> openSource(request, target, progress));
    boolean betweenOrgs =
        template.kind().migrates()
            && environments.list().stream()
                    .filter(
                        it ->
                            it.name().equalsIgnoreCase(template.from())
                                || it.name().equalsIgnoreCase(template.to()))
                    .count()
                == 2
            && workspace.catalogue().resolve(template.from()).isEmpty();
    return betweenOrgs
        ? source.start(going -> openSource(request, Optional.empty(), going), progress)
        : source;
  }

  /** Keeps every other run, in any process, from writing to the target. */
  public Lock lock(Destination to) {
    if (to instanceof Destination.ToOrg org) {
      return environments.lockForWriting(org.session().environment());
    }
    String folder = to.end().description();
    return workspace
        .tryLock("folder-" + UUID.nameUUIDFromBytes(folder.getBytes(StandardCharsets.UTF_8)))
        .orElseThrow(
            () ->
                new RefusedException(
                    "Another run is writing to " + folder + ". Wait for it to end."));
  }

  public Session connect(String name, Template template, Progress progress) {
    progress.report("Connecting to " + name, 0, Progress.UNKNOWN);
    return environments.connect(
        name,
        ConnectionSettings.DEFAULT
            .withAllowanceShare(template.apiLimitPercent() / 100.0)
            .withProgress(progress));
  }

  /** An export is read where it lies, so that a masked run puts none of its originals on disk. */
  private Reading openFiles(Path path, Optional<Schema> target, Template template) {
    Schema known = target.orElseGet(StandardObjects::schema);
    FileSettings settings = template.files();
    List<TableMapping> mappings = template.migration().mappings();
    Optional<DataExport.Opened> export = DataExport.open(path, known, settings);
    if (export.isPresent() && !mappings.isEmpty()) {
      export.get().rows().close();
      throw unmappable(template);
    }
    Source files =
        export
            .map(DataExport.Opened::rows)
            .orElseGet(() -> FileSources.open(path, known, settings, mappings));
    if (template.kind() == Kind.COPY && mappings.isEmpty()) {
      checkHeaders(files, known);
    }
    if (target.isEmpty()) {
      FileSources.implyLookups(files);
    }
    End end =
        export
            .<End>map(opened -> new End.InExport(path, Exports.origin(opened, environments)))
            .orElse(new End.InFiles(path));
    return new Reading(end, files, files.schema(), files::close);
  }

  /** A header is never masked, so a first row of data must not pass for one. */
  private static void checkHeaders(Source files, Schema known) {
    for (ObjectType object : files.schema().objects()) {
      boolean unrecognised =
          !object.fields().isEmpty()
              && object.fields().stream().allMatch(field -> field.is(FieldFlag.UNTYPED));
      if (unrecognised && known.object(object.name()).isPresent()) {
        files.close();
        throw new RefusedException(
            "The first row of the "
                + object.name()
                + " file names none of its fields, so it may be data, which would pass unmasked. "
                + "Add a header row; or, if that is one, map its columns or give the file another name.");
      }
    }
  }

  private static RefusedException unmappable(Template template) {
    return template
        .migration()
        .mappings()
        .get(0)
        .place()
        .refusal(
            "map is for files of your own, and "
                + template.from()
                + " holds an org's rows. Change their values with translations or sql.");
  }
}
