package dev.sandpiper.engine.archive;

import dev.sandpiper.engine.load.Load;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.run.Pipeline;
import dev.sandpiper.engine.select.Footprint;
import dev.sandpiper.engine.select.Sizes;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.FreeNames;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.catalogue.Catalogue;
import dev.sandpiper.workspace.catalogue.DatasetKind;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.catalogue.Provenance;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.sql.Pages;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedRow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Moves a stage's rows out of their org. Nothing is deleted until the archive set is sealed and has
 * passed its checksum.
 */
public final class Archive {
  private static final String SET_OF_RUN = "archive-set-of-run ";

  private final Workspace workspace;
  private final Catalogue catalogue;
  private final Load load;

  private Archive(Workspace workspace, Load load) {
    this.workspace = workspace;
    catalogue = workspace.catalogue();
    this.load = load;
  }

  /** The stage's keys are the org's Ids, and it holds the rows' lookups. */
  public static void run(Pipeline pipeline) {
    pipeline.stageThenDeliver(
        delivery -> {
          Set<String> objects = delivery.load().stage().selected().keySet();
          if (!objects.isEmpty()) {
            var archive = new Archive(pipeline.planner().workspace(), delivery.load());
            delivery.attempt().recorder().phase("Archive");
            Entry set = archive.keep();
            delivery.begin(objects);
            delivery.attempt().found(archive.clear(set));
          }
        });
  }

  public static void checkEnds(Catalogue catalogue, Template template) {
    if (RunRequest.isPath(template.from()) || catalogue.find(template.from()).isPresent()) {
      throw new RefusedException(
          "An archive takes rows out of an org, but " + template.from() + " is no environment.");
    }
    nextName(catalogue, template.to());
  }

  /** A sealed set never changes, so a later run of the same template makes one with a number. */
  private static String nextName(Catalogue catalogue, String name) {
    String next =
        FreeNames.first(
            name,
            " ",
            it ->
                catalogue
                    .find(it)
                    .filter(taken -> taken.kind() == DatasetKind.ARCHIVE_SET)
                    .isPresent());
    catalogue.checkNewName(next);
    return next;
  }

  /** Makes the run's set, unless an earlier attempt has. */
  private Entry keep() {
    Entry entry = entry();
    if (entry.whole()) {
      return entry;
    }
    try (Lock writing = catalogue.claim(entry)) {
      try (Dataset set = catalogue.write(entry)) {
        set.drop(set.schema().objects());
        new SetWriter(load, set).write();
      }
      return catalogue.seal(entry);
    }
  }

  /** Deletes what the set holds, and tells what that has freed. */
  private List<Finding> clear(Entry entry) {
    // The claim keeps the set from being purged meanwhile.
    try (Lock held = catalogue.claim(entry)) {
      catalogue.verify(entry, load.tracker());
      try (Dataset set = catalogue.open(entry)) {
        List<Finding> findings =
            new ArrayList<>(new Clearance(load, set, entry.provenance().taken()).perform());
        Footprint freed = freed(set);
        findings.add(
            Finding.note(
                "storage-freed",
                entry.name(),
                0,
                "This freed %s of data storage and %s of file storage. The archive set %s is now the only copy of these rows: keep a copy of %s."
                    .formatted(
                        Footprint.spell(freed.dataBytes()),
                        Footprint.spell(freed.fileBytes()),
                        entry.name(),
                        catalogue.file(entry))));
        return findings;
      }
    }
  }

  private Entry entry() {
    String setting = SET_OF_RUN + load.tracker().run();
    Optional<String> begun = workspace.settings().get(setting);
    if (begun.isPresent()) {
      return catalogue.all().stream()
          .filter(entry -> Long.toString(entry.number()).equals(begun.get()))
          .findFirst()
          .orElseThrow(
              () ->
                  new RefusedException(
                      "The archive set of run "
                          + load.tracker().run()
                          + " has been removed, so nothing more is deleted. Start a new run."));
    }
    Template template = load.template();
    Set<String> partial =
        load.schema().objects().stream().map(ObjectType::name).collect(Collectors.toSet());
    Entry entry =
        catalogue.begin(
            nextName(catalogue, template.to()),
            DatasetKind.ARCHIVE_SET,
            new Provenance(
                template.to(),
                template.from(),
                (Origin.Org) load.org().origin(),
                load.clock().now(),
                partial,
                null));
    workspace.settings().put(setting, Long.toString(entry.number()));
    return entry;
  }

  private Footprint freed(Dataset set) {
    Stage stage = load.stage();
    Footprint freed = Footprint.NONE;
    for (ObjectType staged : stage.schema().objects()) {
      // The size of a file is that of its versions.
      boolean file = staged.named(LinkedFiles.DOCUMENT);
      ObjectType object = set.schema().object(file ? "ContentVersion" : staged.name()).orElse(null);
      if (object != null) {
        Sizes sizes = Sizes.inSource(object, true);
        Field key = object.requireField(file ? LinkedFiles.DOCUMENT_ID : Field.ID);
        freed =
            Pages.chunks(stage.rows(staged).written().map(StagedRow::key), Cascade.IDS_A_QUERY)
                .flatMap(ids -> set.list(Query.of(object, sizes.fields()).among(key, ids)).stream())
                .map(row -> sizes.of(row.values()))
                .reduce(freed, Footprint::plus);
      }
    }
    return freed;
  }
}
