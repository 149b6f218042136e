package dev.sandpiper.engine.verify;

import dev.sandpiper.engine.load.Loader;
import dev.sandpiper.engine.load.ReadBack;
import dev.sandpiper.engine.run.Tracker;
import dev.sandpiper.engine.target.Stored;
import dev.sandpiper.engine.target.TargetRow;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Wording;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.ReportSection;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Reads the target back, and compares counts, values and links with the stage. */
public final class Verifier {
  private static final String TITLE = "Verification";
  public static final ReportSection SKIPPED =
      new ReportSection(
          TITLE, "The template switches it off, so nothing was read back.", List.of(), List.of());

  private static final int EXAMPLES = 5;
  private static final String WHOLE_ROW = "";

  private final Map<Place, Tally> differences =
      new TreeMap<>(Comparator.comparing(Place::object).thenComparing(Place::field));
  private long rows;
  private long values;
  private long links;

  private record Place(String object, String field) {}

  /** Rows are named by their Ids alone, since the target's value may be a real one. */
  private static final class Tally {
    private final List<String> examples = new ArrayList<>();
    private long rows;
  }

  public Verifier(Loader loader, Tracker tracker) {
    long total = loader.objects().stream().mapToLong(tracker::selected).sum();
    for (String object : loader.objects()) {
      tracker.report("Verifying " + object, rows, total);
      loader
          .readBack(object)
          .forEach(
              row -> {
                tracker.checkCancelled();
                compare(object, row);
              });
    }
  }

  public List<Finding> findings() {
    List<Finding> findings = new ArrayList<>();
    differences.forEach(
        (place, tally) -> {
          String examples = String.join(", ", tally.examples);
          String subject = place.object() + "." + place.field();
          findings.add(
              place.field().equals(WHOLE_ROW)
                  ? Finding.problem(
                      "rows-differ",
                      place.object(),
                      tally.rows,
                      place.object()
                          + " rows that were written are missing from the target, or deleted ones are still there: "
                          + examples
                          + ".")
                  : Finding.problem(
                      "value-differs",
                      subject,
                      tally.rows,
                      subject
                          + " does not hold what was sent, as in "
                          + examples
                          + ". Automation in the target may have changed it."));
        });
    return findings;
  }

  public ReportSection section() {
    List<List<String>> table = new ArrayList<>();
    differences.forEach(
        (place, tally) ->
            table.add(
                List.of(
                    place.object(),
                    place.field().equals(WHOLE_ROW) ? "(whole row)" : place.field(),
                    Wording.count(tally.rows),
                    String.join(", ", tally.examples))));
    return new ReportSection(
        TITLE,
        String.format(
            Locale.ROOT,
            "What was written was read back and compared with what was sent (rows: %,d; values: %,d; links: %,d). %s",
            rows,
            values,
            links,
            table.isEmpty() ? "None differs." : "These differ:"),
        List.of("Object", "Field", "Rows", "Examples in the target"),
        table);
  }

  private void compare(String object, ReadBack back) {
    rows++;
    TargetRow found = back.found();
    if ((found == null) != (back.row().outcome() == Outcome.DELETED)) {
      differs(new Place(object, WHOLE_ROW), back);
    } else if (found != null && back.row().error() == null) {
      back.meant()
          .forEach(
              (field, value) -> {
                if (Stored.readable(field) && !Derived.byOrg(object, field, found)) {
                  links += field.lookup() ? 1 : 0;
                  values += field.lookup() ? 0 : 1;
                  if (!Stored.arrived(field, value, found.get(field))) {
                    differs(new Place(object, field.name()), back);
                  }
                }
              });
    }
  }

  private void differs(Place place, ReadBack back) {
    Tally tally = differences.computeIfAbsent(place, it -> new Tally());
    if (tally.rows++ < EXAMPLES) {
      tally.examples.add(Objects.requireNonNull(back.row().targetId()));
    }
  }
}
