package dev.sandpiper.engine.shape;

import dev.sandpiper.engine.snapshot.Sight;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.data.BodySource;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.data.PendingRows;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An org as a copy reads it: without the rows that say nothing but what the target will add by
 * itself, and with files' links, which an org gives only to a query that names their documents.
 */
public final class SourceView implements QueryableSource {
  private static final int DOCUMENTS_AT_ONCE = 2_000;
  private static final Set<String> NOT_EDITED = Set.of("AccountId", "ContactId", "CurrencyIsoCode");

  private final QueryableSource source;
  private final Schema schema;

  public SourceView(QueryableSource source, Schema schema) {
    this.source = source;
    this.schema = schema;
  }

  /** Present if files can be read apart from their rows. */
  public Optional<BodySource> bodies() {
    return source instanceof BodySource bodies ? Optional.of(bodies) : Optional.empty();
  }

  /**
   * Says so if sharing may hide some of the org's rows from this user.
   *
   * @param files whether files are taken, which need a permission of their own
   */
  public List<Finding> hidden(boolean files) {
    if (!(source instanceof Org org)) {
      return List.of();
    }
    Set<String> lacked = Sight.lacked(org, schema);
    String lacks = org.identity().username() + " lacks ";
    List<Finding> notes = new ArrayList<>();
    if (lacked.contains(Sight.ALL_ROWS)) {
      notes.add(
          Finding.note(
              "rows-hidden",
              "",
              0,
              lacks + "View All Data, so only the rows that are shared with this user are taken."));
    }
    if (files && lacked.contains(Sight.ALL_FILES)) {
      notes.add(
          Finding.note(
              "files-hidden",
              "",
              0,
              lacks + "Query All Files, so only the files that this user can see are taken."));
    }
    return notes;
  }

  @Override
  public Origin origin() {
    return source.origin();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public Map<String, Long> count(List<ObjectType> objects) {
    Map<String, Long> counts = Names.map();
    counts.putAll(
        source.count(objects.stream().filter(object -> !object.named(ContentFiles.LINK)).toList()));
    for (ObjectType object : objects) {
      if (object.named(ContentFiles.LINK)
          || object.named(OwnRows.RELATION) && counts.containsKey(object.name())) {
        counts.put(object.name(), count(Query.of(object, List.of())));
      }
    }
    counts.values().removeIf(rows -> rows == 0);
    return counts;
  }

  @Override
  public long count(Query query) {
    if (!needsDocuments(query)) {
      return source.count(narrowed(query));
    }
    var rows = new AtomicLong();
    query(query, row -> rows.incrementAndGet());
    return rows.get();
  }

  @Override
  public PendingRows begin(Query query, long expected) {
    return needsDocuments(query)
        ? rows -> query(query, rows)
        : source.begin(narrowed(query), expected);
  }

  @Override
  public void query(Query query, Consumer<Row> rows) {
    if (!needsDocuments(query)) {
      source.query(narrowed(query), rows);
      return;
    }
    var left = new AtomicLong(query.limit().orElse(Long.MAX_VALUE));
    Map<String, String> owners = new LinkedHashMap<>();
    Runnable flush =
        () -> {
          if (!owners.isEmpty() && left.get() > 0) {
            links(
                query,
                owners,
                row -> {
                  if (left.getAndDecrement() > 0) {
                    rows.accept(row);
                  }
                });
          }
          owners.clear();
        };
    schema
        .object(ContentFiles.DOCUMENT)
        .ifPresent(
            documents ->
                source.read(
                    documents,
                    documents.field("OwnerId").stream().toList(),
                    document -> {
                      owners.put(
                          document.key(),
                          document.values().stream()
                              .filter(Objects::nonNull)
                              .findFirst()
                              .orElse(""));
                      if (owners.size() == DOCUMENTS_AT_ONCE) {
                        flush.run();
                      }
                    }));
    flush.run();
  }

  @Override
  public void close() {
    // The source belongs to whoever opened it.
  }

  /** Those of these documents, but for their owners' own. */
  private void links(Query query, Map<String, String> owners, Consumer<Row> rows) {
    ObjectType links = schema.requireObject(ContentFiles.LINK);
    Field document = links.requireField(ContentFiles.DOCUMENT_ID);
    Field entity = links.requireField(ContentFiles.ENTITY);
    List<Field> fields =
        Stream.concat(query.fields().stream(), Stream.of(document, entity)).toList();
    int asked = query.fields().size();
    source.query(
        Query.of(links, fields)
            .where(query.where())
            .orderBy(query.orderBy())
            .among(document, owners.keySet()),
        row -> {
          if (!Objects.equals(owners.get(row.values().get(asked)), row.values().get(asked + 1))) {
            rows.accept(new Row(row.key(), row.values().subList(0, asked), row.error()));
          }
        });
  }

  private static boolean needsDocuments(Query query) {
    return query.object().named(ContentFiles.LINK) && query.among() == null;
  }

  private Query narrowed(Query query) {
    if (!query.object().named(OwnRows.RELATION)) {
      return query;
    }
    ObjectType relation = schema.requireObject(OwnRows.RELATION);
    List<Field> edited =
        relation.fields().stream()
            .filter(field -> field.is(FieldFlag.CREATEABLE) && !NOT_EDITED.contains(field.name()))
            .toList();
    if (relation.field("IsDirect").isEmpty()
        || !edited.stream().allMatch(field -> field.is(FieldFlag.FILTERABLE))) {
      return query;
    }
    String telling =
        Stream.concat(
                Stream.of("IsDirect = false"),
                edited.stream()
                    .map(
                        field ->
                            field.name()
                                + (field.type() == FieldType.BOOLEAN
                                    ? " != "
                                        + (field.named("IsActive")
                                            || "true".equals(field.defaultValue()))
                                    : " != null")))
            .collect(Collectors.joining(" OR "));
    return query.where(
        query.where() == null ? telling : "(" + query.where() + ") AND (" + telling + ")");
  }
}
