package dev.sandpiper.mask;

import dev.sandpiper.mask.recognise.Personal;
import dev.sandpiper.mask.recognise.Recogniser;
import dev.sandpiper.mask.recognise.Recognition;
import dev.sandpiper.mask.text.Shapes;
import dev.sandpiper.mask.trace.Candidates;
import dev.sandpiper.mask.trace.Digests;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Fingerprints the e-mail addresses, phones, full names and numbers that masks replace in a row.
 */
public final class DistinctiveValues {
  private static final Pattern NAME_PART =
      Pattern.compile("(?i)first|last|given|family|sur|fore|_");

  private static final int SHORTEST_IDENTIFIER = 9;

  private final Fingerprints fingerprints;
  private final List<Column> columns = new ArrayList<>();
  private final List<NamePair> names = new ArrayList<>();

  /**
   * @param sort null where only a value's own shape tells what it is
   */
  private record Column(int index, @Nullable Personal sort, boolean personal) {}

  private record NamePair(int first, int last) {}

  DistinctiveValues(Fingerprints fingerprints, ObjectType object, List<Decision> decisions) {
    this.fingerprints = fingerprints;
    var recogniser = new Recogniser(object);
    Map<String, Integer> firstNames = Names.map();
    Map<String, Integer> lastNames = Names.map();
    for (int i = 0; i < decisions.size(); i++) {
      Decision decision = decisions.get(i);
      Field field = decision.field();
      Personal sort = recogniser.recognise(field).map(Recognition::sort).orElse(null);
      if (sort == Personal.FIRST_NAME || sort == Personal.LAST_NAME) {
        (sort == Personal.FIRST_NAME ? firstNames : lastNames)
            .put(NAME_PART.matcher(field.name()).replaceAll(""), i);
      } else if (isMasked(decision) && (field.type().isFreeText() || field.type().isNumber())) {
        columns.add(new Column(i, sort, decision.personal() != null));
      }
    }
    firstNames.forEach(
        (person, first) -> {
          Integer last = lastNames.get(person);
          if (last != null && (isMasked(decisions.get(first)) || isMasked(decisions.get(last)))) {
            names.add(new NamePair(first, last));
          }
        });
  }

  /**
   * @param values one for each of the object's fields; null for one that is not to count
   */
  public long[] in(List<@Nullable String> values) {
    return in(values, true);
  }

  /** Those of a masked row that could equal somebody's own, without any that a mask let through. */
  public long[] fakesIn(List<@Nullable String> masked, long[] originals) {
    long[] fakes = in(masked, false);
    int count = 0;
    for (long fake : fakes) {
      if (!holds(originals, fake)) {
        fakes[count++] = fake;
      }
    }
    return Arrays.copyOf(fakes, count);
  }

  private long[] in(List<@Nullable String> values, boolean addresses) {
    LongStream.Builder digests = LongStream.builder();
    for (Column column : columns) {
      String value = values.get(column.index());
      if (value == null) {
        continue;
      }
      String stripped = value.strip();
      if (stripped.indexOf('@') <= 0) {
        digest(column, stripped, digests);
      } else if (addresses) {
        Candidates.addresses(Digests.fold(stripped), digests);
      }
    }
    for (NamePair name : names) {
      String first = values.get(name.first());
      String last = values.get(name.last());
      if (first != null && last != null) {
        Digests.ofName(first + " " + last).ifPresent(digests);
      }
    }
    return fingerprints.keyed(digests.build().toArray());
  }

  private static boolean holds(long[] fingerprints, long wanted) {
    for (long fingerprint : fingerprints) {
      if (fingerprint == wanted) {
        return true;
      }
    }
    return false;
  }

  private static void digest(Column column, String value, LongConsumer digests) {
    Personal sort = column.sort();
    if (sort == Personal.PHONE || Shapes.isPhone(value)) {
      Digests.ofPhone(value).ifPresent(digests);
    } else if (sort == Personal.FULL_NAME) {
      Digests.ofName(value).ifPresent(digests);
    } else if (sort == Personal.IDENTIFIER
        || sort == Personal.CARD
        || sort == Personal.IBAN
        || (column.personal() && hasShapeOfIdentifier(value))) {
      Digests.ofIdentifier(value).ifPresent(digests);
    }
  }

  private static boolean hasShapeOfIdentifier(String value) {
    // The first two tests spare nearly every text the patterns.
    return value.length() >= SHORTEST_IDENTIFIER
        && !hasSmallLetter(value)
        && (Shapes.isCard(value)
            || Shapes.IBAN.matcher(value).matches()
            || Shapes.NATIONAL_NUMBER.matcher(value).matches());
  }

  private static boolean hasSmallLetter(String value) {
    for (int i = 0; i < value.length(); i++) {
      if (value.charAt(i) >= 'a' && value.charAt(i) <= 'z') {
        return true;
      }
    }
    return false;
  }

  private static boolean isMasked(Decision decision) {
    return decision.outcome() != Decision.Outcome.KEPT;
  }
}
