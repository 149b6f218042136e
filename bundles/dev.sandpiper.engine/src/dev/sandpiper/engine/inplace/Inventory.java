package dev.sandpiper.engine.inplace;

import dev.sandpiper.engine.select.DataObjects;
import dev.sandpiper.engine.select.Exclusions;
import dev.sandpiper.engine.select.Footprint;
import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.select.Slice;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.mask.MemberStatus;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.model.template.Masking;
import dev.sandpiper.model.template.Selection;
import dev.sandpiper.model.template.SettingException;
import dev.sandpiper.model.template.Template;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The objects of an org that masking in place looks at, and those that its template leaves out. */
public final class Inventory {
  /** People's data too, though a copy leaves them behind. */
  private static final List<String> ALSO = List.of("User", "FeedItem", "FeedComment");

  private final Schema schema;
  private final Template template;
  private final List<FieldPattern> excludedFields;

  public Inventory(Schema schema, Template template) {
    this.schema = schema;
    this.template = template;
    Selection selection = template.selection();
    if (!selection.roots().isEmpty() || selection.budget().isPresent()) {
      throw new RefusedException(
          "A mask takes whole objects, so it has no `select` or `budget`. Leave objects out with `exclude`, and give an object a condition under `inPlaceObjects`.");
    }
    new Exclusions(schema, selection, false, Set.of()).checkNames();
    template
        .inPlace()
        .objects()
        .forEach(
            (name, rows) -> {
              try {
                schema.requireObject(name);
              } catch (RefusedException e) {
                throw new SettingException(rows.place(), String.valueOf(e.getMessage()), e);
              }
            });
    excludedFields =
        selection.exclude().stream().flatMap(name -> FieldPattern.parse(name).stream()).toList();
  }

  /**
   * Each with the fields that are read. Excluded ones are among them, as an enforced rule still
   * holds there.
   */
  public List<ObjectType> objects() {
    return schema.objects().stream()
        .filter(this::holdsData)
        .map(
            object ->
                object.withFields(object.fields().stream().filter(Inventory::isRead).toList()))
        .toList();
  }

  /** Those that have rows. */
  public Scope scope(Source org) {
    List<ObjectType> objects = objects();
    Map<String, Long> totals = org.count(objects);
    List<ObjectType> filled =
        objects.stream().filter(object -> totals.containsKey(object.name())).toList();
    return new Scope(
        filled,
        filled.stream()
            .map(
                object ->
                    new Slice.Part(
                        object.name(), totals.getOrDefault(object.name(), 0L), Footprint.NONE))
            .toList(),
        totals,
        Footprint.NONE,
        0,
        List.of());
  }

  boolean leavesOut(String object) {
    return template.selection().exclude().stream()
            .anyMatch(name -> name.strip().equalsIgnoreCase(object))
        || template.masking().objects().stream()
            .anyMatch(
                scope ->
                    scope.object().equalsIgnoreCase(object)
                        && scope.scope() == Masking.Scope.INACTIVE);
  }

  /** Whether the field is to lose its real values. */
  boolean masks(Decision decision) {
    return decision.outcome() != Decision.Outcome.KEPT
        && (decision.locked()
            || !leavesOut(decision.object(), decision.field().name())
                && MemberStatus.counterpart(decision.object(), decision.field().name())
                    .filter(other -> leavesOut(other.object(), other.field()))
                    .isEmpty());
  }

  private boolean leavesOut(String object, String field) {
    return leavesOut(object)
        || excludedFields.stream().anyMatch(pattern -> pattern.matches(object, field));
  }

  private boolean holdsData(ObjectType object) {
    return object.is(ObjectFlag.QUERYABLE)
        && !object.named("ContentDocumentLink")
        && (DataObjects.exclusion(object).isEmpty()
            // One that this user cannot write to must be reported, not passed over.
            || Names.fold(object.name()).endsWith("__c")
            || object.named("EmailMessageRelation")
            || object.named("Document")
            || Stream.concat(ALSO.stream(), template.selection().include().stream())
                .anyMatch(object::named));
  }

  private static boolean isRead(Field field) {
    boolean typed =
        field.is(FieldFlag.CREATEABLE)
            || field.is(FieldFlag.UPDATEABLE)
            || (field.is(FieldFlag.CUSTOM)
                && !field.is(FieldFlag.CALCULATED)
                && !field.is(FieldFlag.AUTO_NUMBER));
    // Metadata refers to a document by its developer name.
    return !field.type().isCompound()
        && !field.named("DeveloperName")
        && (typed || field.type() == FieldType.ID || field.named("IsPersonAccount"));
  }
}
