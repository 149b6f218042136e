package dev.sandpiper.engine.stage;

import dev.sandpiper.engine.plan.Reading;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.RecordType;
import dev.sandpiper.model.template.MatchKey;
import dev.sandpiper.workspace.sql.Columns;
import dev.sandpiper.workspace.stage.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What loading needs to know of a stage's source, which may be out of reach by then. A stage has
 * its notes only once it is complete.
 *
 * @param source what Id maps know it by: an Org Id, or the path of files
 * @param fingerprints by object, for files
 * @param keys the match keys that the source suggests
 * @param recordTypes the developer name of each record type, by its Id in the source
 */
public record StageNotes(
    String source,
    boolean files,
    Map<String, String> fingerprints,
    Map<String, String> recordTypes,
    List<MatchKey> keys,
    List<Finding> findings) {
  private static final String PROPERTY = "stage-notes";

  public static StageNotes of(Reading from, Keys keys, List<Finding> findings) {
    Map<String, String> recordTypes = recordTypes(from, keys);
    Origin origin = from.source().origin();
    return origin instanceof Origin.Files files
        ? new StageNotes(
            sourceOf(origin),
            true,
            files.fingerprints(),
            recordTypes,
            from.source().suggestedKeys(),
            findings)
        : new StageNotes(
            sourceOf(origin),
            false,
            Map.of(),
            recordTypes,
            from.source().suggestedKeys(),
            findings);
  }

  /** What Id maps know a source by. */
  public static String sourceOf(Origin origin) {
    return origin instanceof Origin.Files files
        ? files.path().toString()
        : ((Origin.Org) origin).orgId();
  }

  public static Optional<StageNotes> of(Stage stage) {
    return stage.dataset().property(PROPERTY, StageNotes.class);
  }

  public void saveIn(Stage stage) {
    stage.dataset().setProperty(PROPERTY, Columns.json(this));
  }

  private static Map<String, String> recordTypes(Reading from, Keys keys) {
    Map<String, String> names = new HashMap<>();
    from.schema().objects().stream()
        .flatMap(object -> object.recordTypes().stream())
        .filter(type -> type.id() != null)
        .forEach(type -> names.put(type.id(), type.developerName()));
    // Files exported from another org may say what that org's Ids mean.
    if (from.source().origin() instanceof Origin.Files) {
      from.schema()
          .object("RecordType")
          .filter(types -> types.field("DeveloperName").isPresent())
          .ifPresent(
              types -> {
                List<Field> columns =
                    Stream.of("DeveloperName", "NamespacePrefix")
                        .flatMap(name -> types.field(name).stream())
                        .toList();
                from.source()
                    .read(
                        types,
                        columns,
                        row ->
                            Optional.ofNullable(row.values().get(0))
                                .ifPresent(
                                    name ->
                                        names.put(
                                            keys.of(row.key()),
                                            RecordType.qualified(
                                                columns.size() > 1 ? row.values().get(1) : null,
                                                name))));
              });
    }
    names.entrySet().removeIf(entry -> entry.getKey() == null || entry.getValue() == null);
    return names;
  }
}
