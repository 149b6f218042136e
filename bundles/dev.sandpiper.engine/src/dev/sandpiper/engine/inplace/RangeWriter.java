package dev.sandpiper.engine.inplace;

import dev.sandpiper.engine.load.OrgTexts;
import dev.sandpiper.engine.report.StatusFiles;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.org.Write;
import dev.sandpiper.model.org.WriteResult;
import dev.sandpiper.model.org.WriteRow;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.LoadSettings;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.ledger.Entries;
import dev.sandpiper.workspace.ledger.Ledger;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.sql.Pages;
import dev.sandpiper.workspace.stage.Digests;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedRow;
import dev.sandpiper.workspace.stage.StagedRows;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends an object's staged values to the rows that they are for. */
final class RangeWriter {
  private static final String DUPLICATE = "DUPLICATE_VALUE";

  private final Site site;
  private final ObjectType staged;
  private final ObjectType target;
  private final List<Field> fields;
  private final BitSet written = new BitSet();
  private final StagedRows rows;
  private final boolean listsWritten;

  private record Sent(String id, @Nullable Outcome before, List<String> fields) {}

  /**
   * @param staged as the stage has it, which an earlier attempt may have made by other rules
   * @param masked the names of its fields that are written
   */
  RangeWriter(Site site, ObjectType staged, ObjectType target, List<String> masked) {
    this.site = site;
    this.staged = staged;
    this.target = target;
    fields =
        staged.fields().stream()
            .filter(
                field -> masked.contains(field.name()) && target.field(field.name()).isPresent())
            .toList();
    fields.forEach(field -> written.set(staged.fields().indexOf(field)));
    rows = site.stage().rows(staged);
    listsWritten = site.template().loading().statusFiles() == LoadSettings.StatusFiles.ALL;
  }

  /** Whether the org refused the row because another still holds one of its unique values. */
  static boolean collided(StagedRow row) {
    RowError error = row.error();
    return error != null && error.code().equals(DUPLICATE);
  }

  /** The run that has left unique values of the object parked, or 0. */
  static long parkedBy(Ledger ledger, String object) {
    return ledger.property("parked " + object, Long.class).orElse(0L);
  }

  /** Sends what an earlier attempt has left unanswered. */
  void catchUp() {
    send(site.stage().pending(staged));
  }

  /** Goes by Id and never through the stage, where millions of failed rows may have gathered. */
  void write(RangeStager.Range range) {
    send(
        Pages.chunks(range.due().stream(), Dataset.pageRows(staged))
            .flatMap(ids -> rows.withKeys(ids).stream()));
  }

  /**
   * A unique value's mask may be what another row still holds, in a circle. So the rows that
   * collided first give up their unique values, and then take their masks.
   */
  void untangle() {
    if (rows.problems().noneMatch(RangeWriter::collided)) {
      site.ledger().setProperty("parked " + staged.name(), 0);
      return;
    }
    site.ledger().setProperty("parked " + staged.name(), site.run());
    site.write(
        update(), rows.problems().filter(RangeWriter::collided).map(this::parked), results -> {});
    send(rows.problems().filter(RangeWriter::collided));
    site.ledger().setProperty("parked " + staged.name(), 0);
  }

  /** Leaves only the rows that failed in the stage. */
  private void send(Stream<StagedRow> due) {
    Map<Long, Sent> sent = new HashMap<>();
    Stream<WriteRow> updates =
        due.map(
            row -> {
              Map<String, @Nullable String> values = values(row);
              sent.put(
                  row.number(), new Sent(row.key(), row.outcome(), List.copyOf(values.keySet())));
              return new WriteRow(row.number(), row.key(), values);
            });
    site.write(update(), updates, results -> settle(results, sent));
    if (listsWritten) {
      StatusFiles.writeRange(site.stage(), staged, site.statusFolder());
      rows.dropAllButProblems();
    }
    if (!sent.isEmpty()) {
      throw new StoppedException(
          "The org did not answer for some rows of "
              + staged.name()
              + ". Check the connection, then resume.");
    }
  }

  private void settle(List<WriteResult> results, Map<Long, Sent> sent) {
    Map<Outcome, List<String>> ids =
        results.stream()
            .collect(
                Collectors.groupingBy(
                    RangeWriter::outcome,
                    Collectors.mapping(
                        result -> Objects.requireNonNull(sent.get(result.number())).id(),
                        Collectors.toList())));
    Entries entries = site.ledger().entries(staged.name());
    site.ledger()
        .together(() -> ids.forEach((outcome, some) -> entries.settle(some, site.run(), outcome)));
    site.stage().dataset().database().transaction(() -> settleInStage(results, sent));
    site.report("Masking", staged.name());
  }

  private void settleInStage(List<WriteResult> results, Map<Long, Sent> sent) {
    Stage stage = site.stage();
    List<String> changed = new ArrayList<>();
    List<String> done = new ArrayList<>();
    for (WriteResult result : results) {
      Sent row = Objects.requireNonNull(sent.remove(result.number()));
      Outcome outcome = outcome(result);
      if (result instanceof WriteResult.Rejected rejected && outcome == Outcome.FAILED) {
        stage.fail(result.number(), outcome, OrgTexts.safe(rejected.error(), target));
      } else if (listsWritten) {
        stage.reopen(result.number());
        stage.succeed(result.number(), outcome, row.id(), Digests.UNKNOWN);
      } else {
        done.add(row.id());
      }
      changed.addAll(outcome == Outcome.UPDATED ? row.fields() : List.of());
      site.tracker().count(staged.name(), row.before(), outcome);
    }
    rows.drop(done);
    Tally.add(stage, staged.name(), 0, changed);
  }

  /** A row that was deleted meanwhile is left to the emptying of the recycle bin. */
  private static Outcome outcome(WriteResult result) {
    if (result instanceof WriteResult.Rejected rejected) {
      return rejected.error().code().equals("ENTITY_IS_DELETED")
          ? Outcome.UNCHANGED
          : Outcome.FAILED;
    }
    return Outcome.UPDATED;
  }

  private WriteRow parked(StagedRow row) {
    Map<String, @Nullable String> values = values(row);
    for (Field field : fields) {
      if (field.is(FieldFlag.UNIQUE) && values.containsKey(field.name())) {
        if (field.is(FieldFlag.NILLABLE)) {
          values.put(field.name(), null);
        } else if (field.type().isNumber()) {
          values.put(field.name(), "-" + row.position());
        } else {
          values.put(
              field.name(),
              field.type() == FieldType.EMAIL
                  ? row.position() + "@parked.invalid"
                  : "~" + Long.toString(row.position(), Character.MAX_RADIX));
        }
      }
    }
    return new WriteRow(row.number(), row.key(), values);
  }

  private Map<String, @Nullable String> values(StagedRow row) {
    Map<String, @Nullable String> values = new LinkedHashMap<>();
    for (int i = 0; i < staged.fields().size(); i++) {
      String value = row.values().get(i);
      if (value != null && written.get(i)) {
        values.put(staged.fields().get(i).name(), value.isEmpty() ? null : value);
      }
    }
    return values;
  }

  private Write update() {
    return new Write(
        target,
        Write.Operation.UPDATE,
        fields,
        site.tracker().selected(staged.name()),
        site.template().writesFor(staged.name()));
  }
}
