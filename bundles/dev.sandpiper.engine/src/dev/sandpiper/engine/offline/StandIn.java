package dev.sandpiper.engine.offline;

import dev.sandpiper.engine.select.DataObjects;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.org.OrgLimits;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.schema.ValidationRule;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.practice.Likeness;
import dev.sandpiper.practice.PracticeLimits;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.idmap.RowWrite;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Makes the practice org that takes a target's place, from its saved schema and what was packed of
 * it.
 */
final class StandIn {
  private final Workspace workspace;
  private final Environment target;
  private final Schema schema;
  private final Optional<Entry> pack;
  private final Map<Long, Boolean> maskedRuns = new HashMap<>();
  private final Map<String, Long> withheld = new TreeMap<>();
  private final Map<String, List<ValidationRule>> ignoredRules = Names.map();

  StandIn(Workspace workspace, Environment target, Schema schema, Optional<Entry> pack) {
    this.workspace = workspace;
    this.target = target;
    this.schema = schema;
    this.pack = pack;
  }

  /** Tells the values of a field that the template masks, which in the target may be originals. */
  @FunctionalInterface
  interface Masked {
    Predicate<String> in(ObjectType object, Field field);
  }

  /** Creates the org in a file. */
  void make(Path file, Masked masked, Progress progress) {
    Optional<OrgLimits> limits = pack.map(new Packs(workspace)::facts).map(PackedTarget::limits);
    PracticeLimits ample = PracticeLimits.FULL_SANDBOX;
    OrgLimits.Usage data =
        limits.map(OrgLimits::dataBytes).orElse(new OrgLimits.Usage(0, ample.dataBytes()));
    OrgLimits.Usage files =
        limits.map(OrgLimits::fileBytes).orElse(new OrgLimits.Usage(0, ample.fileBytes()));
    try (var org =
        new Likeness(
            file,
            schema,
            target.identity(),
            new PracticeLimits(ample.apiCalls(), data.max(), files.max(), ample.bulkBatches()))) {
      pack.ifPresent(entry -> fill(org, entry, masked, progress));
      org.use(data.used(), files.used());
      schema.objects().stream()
          .filter(object -> !object.validationRules().isEmpty())
          .forEach(object -> ignoredRules.put(object.name(), org.ignoredRules(object.name())));
    }
  }

  List<ValidationRule> ignoredRules(String object) {
    return ignoredRules.getOrDefault(object, List.of());
  }

  /** By object, the packed rows that it has without their masked fields. */
  Map<String, Long> withheld() {
    return withheld;
  }

  private void fill(Likeness org, Entry entry, Masked masked, Progress progress) {
    workspace.catalogue().verify(entry, progress);
    try (Dataset packed = workspace.catalogue().open(entry);
        IdMap idMap = IdMap.open(workspace, target.identity().orgId())) {
      for (ObjectType object : packed.schema().objects()) {
        if (schema.object(object.name()).isEmpty()) {
          continue;
        }
        org.clear(object.name());
        List<Predicate<String>> secret =
            DataObjects.isSetup(object.name())
                ? List.of()
                : object.fields().stream().map(field -> masked.in(object, field)).toList();
        packed
            .ids(object, Dataset.pageRows(object))
            .forEach(
                ids -> {
                  progress.checkCancelled();
                  Map<String, RowWrite> written =
                      secret.isEmpty() ? Map.of() : idMap.writes().latest(ids);
                  org.add(
                      object,
                      packed
                          .list(
                              Query.of(object, object.fields())
                                  .among(object.requireField(Field.ID), ids))
                          .stream()
                          .map(
                              row ->
                                  isMasked(written.get(row.key()))
                                      ? row
                                      : without(object, secret, row))
                          .toList());
                });
      }
    }
  }

  private boolean isMasked(@Nullable RowWrite write) {
    return write != null
        && maskedRuns.computeIfAbsent(
            write.run(), run -> workspace.runs().get(run).order().kind().equals(Kind.COPY.word()));
  }

  private Row without(ObjectType object, List<Predicate<String>> secret, Row row) {
    List<@Nullable String> values = new ArrayList<>(row.values());
    for (int column = 0; column < secret.size(); column++) {
      String value = values.get(column);
      if (value != null && secret.get(column).test(value)) {
        values.set(column, null);
      }
    }
    if (!values.equals(row.values())) {
      withheld.merge(object.name(), 1L, Long::sum);
    }
    return new Row(row.key(), values);
  }
}
