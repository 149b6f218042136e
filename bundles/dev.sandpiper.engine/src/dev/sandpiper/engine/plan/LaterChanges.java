package dev.sandpiper.engine.plan;

import dev.sandpiper.engine.MaskKeys;
import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.select.Storage;
import dev.sandpiper.engine.stage.StageNotes;
import dev.sandpiper.engine.target.Edits;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.LoadSettings;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.idmap.RowWrite;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import dev.sandpiper.workspace.sql.Pages;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The seeded rows that somebody has edited or deleted since the last copy into an org, told before
 * the next one writes. It reads only rows that have changed since then.
 */
public record LaterChanges(Workspace workspace, MaskKeys keys) implements Remarks {
  private static final String CODE_END = "-since-last-copy";
  private static final String STAMP = "SystemModstamp";

  private static final int IDS_NAMED = 3;
  private static final int PAGE = 2_000;

  public static boolean isOne(Finding finding) {
    return finding.code().endsWith(CODE_END);
  }

  @Override
  public List<Finding> on(
      RunRequest request, Reading from, Destination to, Scope scope, Storage storage) {
    if (request.template().kind() != Kind.COPY || !(to instanceof Destination.ToOrg target)) {
      return List.of();
    }
    Org org = target.session().org();
    Optional<Instant> since = endOfLastCopy(org.identity().orgId());
    if (since.isEmpty()) {
      return List.of();
    }
    try (IdMap idMap = IdMap.open(workspace, org.identity().orgId())) {
      String source = StageNotes.sourceOf(from.source().origin());
      return scope.rows().keySet().stream()
          .filter(name -> idMap.count(idMap.section(source, name)) > 0)
          .flatMap(name -> target.schema().object(name).stream())
          .filter(object -> object.field(STAMP).isPresent())
          // Links to files cannot be queried by time.
          .filter(object -> object.is(ObjectFlag.QUERYABLE) && !object.named("ContentDocumentLink"))
          .flatMap(object -> changes(org, object, idMap, since.get(), request.template()))
          .toList();
    }
  }

  /** Empty if another kind of run came after it, whose changes are Sandpiper's own. */
  private Optional<Instant> endOfLastCopy(String orgId) {
    return workspace.runs().list().stream()
        .filter(run -> orgId.equals(run.order().targetOrgId()) && run.status() != RunStatus.REFUSED)
        .max(Comparator.comparing(Run::id))
        .filter(run -> run.status().finished() && run.order().kind().equals(Kind.COPY.word()))
        .map(Run::finished);
  }

  private Stream<Finding> changes(
      Org org, ObjectType object, IdMap idMap, Instant since, Template template) {
    Query touched =
        Query.of(object, List.of()).where(STAMP + " >= " + since.truncatedTo(ChronoUnit.SECONDS));
    var edits = new Edits(org, object, idMap, keys.forIdMaps());
    List<String> edited = new ArrayList<>();
    Pages.chunks(ids(org, touched), PAGE)
        .forEach(
            ids -> {
              Map<String, RowWrite> written = idMap.writes().latest(ids);
              edits.read(written.keySet()).values().stream()
                  .filter(row -> edits.since(Objects.requireNonNull(written.get(row.id())), row))
                  .forEach(row -> edited.add(row.id()));
            });
    List<String> deleted =
        object.field("IsDeleted").isEmpty()
            ? List.of()
            : Pages.chunks(ids(org, touched.deleted()), PAGE)
                .flatMap(ids -> idMap.writes().latest(ids).keySet().stream())
                .toList();
    boolean kept = template.loading().editedRows() == LoadSettings.EditedRows.KEEP;
    return Stream.of(
            note(
                object,
                edited,
                "edited",
                kept
                    ? "This run leaves them as they are."
                    : "This run writes over those that it selects."),
            note(object, deleted, "deleted", "This run loads those that it selects again."))
        .filter(finding -> finding.rows() > 0);
  }

  private static Stream<String> ids(Org org, Query query) {
    return org.list(query).stream().map(row -> Objects.requireNonNull(row.key()));
  }

  private static Finding note(ObjectType object, List<String> ids, String change, String effect) {
    String some = ids.stream().sorted().limit(IDS_NAMED).collect(Collectors.joining(", "));
    return Finding.note(
        change + CODE_END,
        object.name(),
        ids.size(),
        String.format(
            Locale.ROOT,
            "Seeded %s rows %s in the target since the last copy: %,d (%s%s). %s",
            object.name(),
            change,
            ids.size(),
            some,
            ids.size() > IDS_NAMED ? ", …" : "",
            effect));
  }
}
