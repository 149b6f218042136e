package dev.sandpiper.engine.scan;

import dev.sandpiper.files.SpreadsheetCsv;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a scan has found. It names objects, fields and Ids, and never a value. */
final class Leaks implements AutoCloseable {
  private static final int EXAMPLES = 5;

  private final Path file;
  private final Map<Place, Tally> tallies = new LinkedHashMap<>();
  private @Nullable SpreadsheetCsv list;

  /** How a real value is judged. Only the first is a fault. */
  enum Verdict {
    LEAK("Leak"),
    KEPT("Kept by a rule"),
    KEPT_USER("A user who is kept"),
    PURGED(
        "Removed from the recycle bin; Salesforce shows such rows to the API for about a day more");

    private final String words;

    Verdict(String words) {
      this.words = words;
    }
  }

  private record Place(String subject, boolean deleted, Verdict verdict) {}

  private static final class Tally {
    private final Spot spot;
    private final Set<String> sorts = new TreeSet<>();
    private final Set<String> examples = new LinkedHashSet<>();
    private long rows;

    Tally(Spot spot) {
      this.spot = spot;
    }
  }

  /**
   * @param file for the whole list, which takes the place of an earlier one
   */
  Leaks(Path file) {
    this.file = file;
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw new StoppedException("Could not replace " + file + ": " + e.getMessage(), e);
    }
  }

  void add(Spot spot, String id, Set<String> sorts, Verdict verdict) {
    Tally tally =
        tallies.computeIfAbsent(
            new Place(spot.subject(), spot.deleted(), verdict), place -> new Tally(spot));
    tally.sorts.addAll(sorts);
    if (tally.rows++ < EXAMPLES) {
      tally.examples.add(id);
    }
    list()
        .write(
            List.of(
                spot.object().name(),
                spot.field().name(),
                id,
                String.join("; ", sorts),
                verdict.words));
  }

  long leaks() {
    return tallies.entrySet().stream()
        .filter(place -> place.getKey().verdict() == Verdict.LEAK)
        .mapToLong(place -> place.getValue().rows)
        .sum();
  }

  List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    Map<Verdict, List<Tally>> excused = new EnumMap<>(Verdict.class);
    tallies.forEach(
        (place, tally) -> {
          if (place.verdict() == Verdict.LEAK) {
            findings.add(
                Finding.problem(
                    "leak",
                    place.subject(),
                    tally.rows,
                    place.subject()
                        + " holds a "
                        + String.join(" and a ", tally.sorts)
                        + ", as in "
                        + String.join(", ", tally.examples)
                        + ". "
                        + tally.spot.remedy()));
          } else {
            excused.computeIfAbsent(place.verdict(), verdict -> new ArrayList<>()).add(tally);
          }
        });
    excused.forEach(
        (verdict, some) ->
            findings.add(
                Finding.note(
                    verdict == Verdict.PURGED ? "real-value-purged" : "real-value-kept",
                    "",
                    0,
                    "The scan met real values that are no leak. "
                        + verdict.words
                        + ": "
                        + some.stream()
                            .map(tally -> tally.spot.subject())
                            .distinct()
                            .collect(Collectors.joining(", "))
                        + ".")));
    return findings;
  }

  List<List<String>> table() {
    List<List<String>> rows = new ArrayList<>();
    tallies.forEach(
        (place, tally) ->
            rows.add(
                List.of(
                    place.subject() + (place.deleted() ? " (deleted rows)" : ""),
                    String.join("; ", tally.sorts),
                    Wording.count(tally.rows),
                    String.join(", ", tally.examples),
                    place.verdict().words)));
    return rows;
  }

  @Override
  public void close() {
    if (list != null) {
      list.close();
    }
  }

  private SpreadsheetCsv list() {
    if (list == null) {
      try {
        Files.createDirectories(file.resolveSibling(""));
      } catch (IOException e) {
        throw new StoppedException("Could not create " + file + ": " + e.getMessage(), e);
      }
      list = SpreadsheetCsv.create(file, List.of("Object", "Field", "Id", "Holds", "Verdict"));
    }
    return list;
  }
}
