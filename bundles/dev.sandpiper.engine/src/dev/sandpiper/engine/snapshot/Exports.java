package dev.sandpiper.engine.snapshot;

import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.files.DataExport;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.catalogue.Provenance;
import dev.sandpiper.workspace.dataset.Dataset;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Salesforce's Data Exports, as what they are: snapshots of an org. */
public final class Exports {
  /** Stands for the Org Id of an export that states none. */
  public static final String UNKNOWN_ORG = "an unknown org";

  private Exports() {}

  /**
   * Whose rows it holds. An org is production unless it says otherwise, here or as an environment.
   */
  public static Origin.Org origin(DataExport.Opened opened, Environments environments) {
    String orgId = Objects.requireNonNullElse(opened.export().orgId(), UNKNOWN_ORG);
    return new Origin.Org(
        orgId,
        environment(orgId, environments)
            .map(Environment::production)
            .orElseGet(() -> !saysSandbox(opened.rows())));
  }

  static Optional<Environment> environment(@Nullable String orgId, Environments environments) {
    return environments.list().stream()
        .filter(it -> it.identity().orgId().equals(orgId))
        .findFirst();
  }

  static Provenance provenance(DataExport.Opened opened, Environments environments) {
    DataExport export = opened.export();
    return new Provenance(
        "Data Export",
        export.parts().get(0).toString(),
        origin(opened, environments),
        export.date(),
        Set.of(),
        export.encoding().name());
  }

  static void fill(Dataset dataset, DataExport.Opened opened, Progress progress) {
    Source export = opened.rows();
    List<ObjectType> objects = export.schema().objects();
    dataset.add(objects);
    objects.forEach(
        object ->
            dataset.append(object, rows -> export.read(object, object.fields(), rows), progress));
    // One note says for all files how they were read.
    Snapshot.keep(
        Stream.concat(
                Stream.of(howRead(opened.export())),
                export.findings().stream().filter(it -> !it.code().equals("legacy-encoding")))
            .toList(),
        dataset);
  }

  private static Finding howRead(DataExport export) {
    return Finding.note(
        "export-read",
        "",
        0,
        "The Data Export of "
            + export.date().atOffset(ZoneOffset.UTC).toLocalDate()
            + " was read as "
            + export.encoding().name()
            + " from "
            + export.parts().stream()
                .map(part -> String.valueOf(part.getFileName()))
                .collect(Collectors.joining(", "))
            + ". Check that Salesforce made no further part. If letters look wrong, add it again with its encoding.");
  }

  private static boolean saysSandbox(Source export) {
    List<@Nullable String> said = new ArrayList<>();
    export
        .schema()
        .object("Organization")
        .ifPresent(
            organization ->
                organization
                    .field("IsSandbox")
                    .ifPresent(
                        field ->
                            export.read(
                                organization, List.of(field), row -> said.addAll(row.values()))));
    return said.contains("true") || said.contains("1");
  }
}
