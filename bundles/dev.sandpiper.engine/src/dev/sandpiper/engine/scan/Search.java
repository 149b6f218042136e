package dev.sandpiper.engine.scan;

import dev.sandpiper.mask.Fingerprints;
import dev.sandpiper.model.data.Row;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.PicklistValue;
import dev.sandpiper.workspace.ledger.Entries;
import dev.sandpiper.workspace.ledger.Ledger;
import dev.sandpiper.workspace.ledger.Standing;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks for the originals of a ledger in rows, and judges each that it meets. */
final class Search {
  /** A file is searched in pieces, which overlap by more than any value's length. */
  private static final int PIECE = 100_000;

  private static final int OVERLAP = 500;
  private static final String DELIVERABLE = "deliverable e-mail address";

  private final Ledger ledger;
  private final LongPredicate isFake;
  private final LongPredicate isOriginal;
  private final Fingerprints fingerprints;
  private final Marks marks;
  private final Leaks leaks;
  private final Set<String> keptUsers;
  private final boolean deliverable;

  /**
   * @param deliverable whether any address that mail could reach counts, known or not
   */
  Search(
      Ledger ledger,
      Fingerprints fingerprints,
      Leaks leaks,
      Set<String> keptUsers,
      boolean deliverable) {
    this.ledger = ledger;
    this.fingerprints = fingerprints;
    this.leaks = leaks;
    this.keptUsers = keptUsers;
    this.deliverable = deliverable;
    isOriginal = ledger.baseline().originalTest();
    isFake = ledger.baseline().fakeTest();
    marks = new Marks(fingerprints);
  }

  /** The fields in which people or formulas can put any text. */
  static List<Field> textFields(ObjectType object) {
    return object.fields().stream()
        .filter(
            field ->
                field.type().isFreeText()
                    ? !field.is(FieldFlag.AUTO_NUMBER)
                    : field.type().isPicklist()
                        && field.is(FieldFlag.CREATEABLE)
                        && !field.is(FieldFlag.RESTRICTED_PICKLIST))
        .toList();
  }

  /** Takes rows with the values of these fields. */
  Consumer<Row> in(ObjectType object, List<Field> fields, boolean deleted) {
    return new InObject(object, fields, deleted)::search;
  }

  private List<Long> originalsIn(String text) {
    List<Long> found = new ArrayList<>();
    for (int from = 0; from < text.length(); from += PIECE) {
      for (long fingerprint :
          fingerprints.within(
              text.substring(from, Math.min(text.length(), from + PIECE + OVERLAP)))) {
        if (isOriginal.test(fingerprint)) {
          found.add(fingerprint);
        }
      }
    }
    return found;
  }

  private final class InObject {
    private final List<Spot> spots;
    private final List<Set<String>> definedValues;
    private final Map<String, Standing> standings;
    private final Entries entries;
    private final int lastName;

    InObject(ObjectType object, List<Field> fields, boolean deleted) {
      spots = fields.stream().map(field -> new Spot(object, field, deleted)).toList();
      definedValues =
          fields.stream()
              .map(
                  field ->
                      field.picklist().stream()
                          .map(PicklistValue::value)
                          .collect(Collectors.toSet()))
              .toList();
      standings = ledger.standings(object.name());
      entries = ledger.entries(object.name());
      lastName = fields.stream().map(Field::name).toList().indexOf("LastName");
    }

    void search(Row row) {
      for (int i = 0; i < spots.size(); i++) {
        String value = row.values().get(i);
        if (value == null || definedValues.get(i).contains(value)) {
          continue;
        }
        Field field = spots.get(i).field();
        String text =
            field.type() == FieldType.BASE64
                ? new String(Base64.getMimeDecoder().decode(value), StandardCharsets.UTF_8)
                : value;
        List<Long> found = originalsIn(text);
        // A username only looks like an address.
        boolean reachable =
            deliverable && !field.named("Username") && Fingerprints.holdsDeliverableAddress(text);
        if (reachable || !found.isEmpty()) {
          judge(row, i, found, reachable);
        }
      }
    }

    private void judge(Row row, int column, List<Long> found, boolean reachable) {
      String id = Objects.requireNonNull(row.key());
      Spot spot = spots.get(column);
      // A person's name is whatever its parts are.
      boolean ofParts =
          spot.field().named("Name") && lastName >= 0 && row.values().get(lastName) != null;
      int source = ofParts ? lastName : column;
      Field field = spots.get(source).field();
      Standing standing = standings.get(field.name());
      boolean ours =
          entries.among(List.of(id)).values().stream()
              .anyMatch(
                  entry -> marks.find(entry.marks(), field, row.values().get(source)).isPresent());
      if (ours && standing != Standing.PARTLY_KEPT) {
        return;
      }
      // No mark vouches for what the org derives, so there a known fake is taken for one.
      boolean mayBeFake = ours || !field.is(FieldFlag.CREATEABLE);
      Set<String> sorts = new TreeSet<>();
      found.stream()
          .filter(fingerprint -> !(mayBeFake && isFake.test(fingerprint)))
          .forEach(fingerprint -> sorts.add("real " + Fingerprints.sortOf(fingerprint).label()));
      if (reachable) {
        sorts.add(DELIVERABLE);
      }
      if (!sorts.isEmpty()) {
        leaks.add(
            spot, id, sorts, verdict(spot, id, standing == Standing.KEPT || showsKeptField(field)));
      }
    }

    private boolean showsKeptField(Field field) {
      String formula = field.formula();
      return formula != null
          && Stream.of(formula.split("\\W+"))
              .anyMatch(word -> standings.get(word) == Standing.KEPT);
    }

    private Leaks.Verdict verdict(Spot spot, String id, boolean kept) {
      if (spot.deleted() && ledger.isPurged(id)) {
        return Leaks.Verdict.PURGED;
      }
      if (keptUsers.contains(id)) {
        return Leaks.Verdict.KEPT_USER;
      }
      return kept ? Leaks.Verdict.KEPT : Leaks.Verdict.LEAK;
    }
  }
}
