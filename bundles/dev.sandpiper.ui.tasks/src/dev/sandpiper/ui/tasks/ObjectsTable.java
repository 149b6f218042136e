package dev.sandpiper.ui.tasks;

import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.workspace.run.ObjectResult;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.swt.program.Program;
import org.eclipse.swt.widgets.Composite;

/** How far each object of a run has come. */
final class ObjectsTable {
  private enum State {
    WAITING(Icon.WAITING),
    RUNNING(Icon.RUN),
    UNFINISHED(Icon.PAUSED),
    DONE(Icon.DONE),
    PROBLEMS(Icon.WARNING);

    private final Icon icon;

    State(Icon icon) {
      this.icon = icon;
    }
  }

  private record Line(Run run, State state, ObjectResult object, Optional<Path> statusFile) {
    long of(Outcome outcome) {
      return object.counts().of(outcome);
    }

    Duration elapsed() {
      return RunLooks.elapsed(object.started(), RunLooks.finished(run, object));
    }

    String started() {
      Instant started = object.started();
      return started == null ? "" : Formats.time(started);
    }
  }

  private final DataTable<Line> table;
  private boolean inPlace;

  ObjectsTable(Composite parent) {
    table = new DataTable<>(parent, "object", columns(false));
    table.onOpen(line -> line.statusFile().ifPresent(file -> Program.launch(file.toString())));
    table.identifyBy(line -> line.object().name());
  }

  void show(Run run, Map<String, Path> statusFiles) {
    if (!inPlace && run.order().kind().equals(Kind.MASK.word())) {
      inPlace = true;
      table.setColumns(columns(true));
    }
    table.whenEmpty(
        run.order().kind().equals(Runs.SCAN)
            ? "A scan changes no rows. See Findings for what it found, and the report for what it searched."
            : run.status() == RunStatus.RUNNING
                ? "The objects appear once their rows have been read."
                : "This run selected no rows.");
    table.setRows(
        run.objects().stream()
            .map(
                object ->
                    new Line(
                        run,
                        state(run, object),
                        object,
                        Optional.ofNullable(statusFiles.get(object.name()))))
            .toList());
  }

  private static State state(Run run, ObjectResult object) {
    if (object.counts().pending() == 0) {
      return object.counts().problems() == 0 ? State.DONE : State.PROBLEMS;
    }
    if (run.status() != RunStatus.RUNNING) {
      return State.UNFINISHED;
    }
    return object.started() == null ? State.WAITING : State.RUNNING;
  }

  private static List<Column<Line>> columns(boolean inPlace) {
    List<Column<Line>> columns =
        new ArrayList<>(
            List.of(
                Column.text("Object", 23, line -> line.object().name()),
                Column.<Line>text("Status", 11, line -> Formats.words(line.state()))
                    .withIcon(line -> line.state().icon),
                Column.text("Start", 8, Line::started),
                Column.<Line>text(
                        "Duration",
                        8,
                        line -> line.started().isEmpty() ? "" : Formats.duration(line.elapsed()))
                    .figure(line -> line.elapsed().toMillis()),
                Column.count("Total", line -> line.object().counts().selected()),
                Column.count("Succeeded", line -> line.object().counts().succeeded()),
                RunLooks.trouble("Skipped", line -> line.of(Outcome.SKIPPED), Tone.WARNING),
                RunLooks.trouble("Failed", line -> line.of(Outcome.FAILED), Tone.DANGER),
                RunLooks.trouble("In doubt", line -> line.of(Outcome.IN_DOUBT), Tone.DANGER),
                Column.text("Message", 11, line -> line.object().message())));
    columns.add(
        columns.size() - 1,
        Column.<Line>text("File", 5, line -> line.statusFile().isPresent() ? "Open" : "")
            .inked(line -> Tone.ACCENT));
    if (inPlace) {
      // An update by Id is never in doubt.
      columns.remove(8);
      columns.add(
          2,
          Column.text(
              "Masked till",
              16,
              line ->
                  Optional.ofNullable(line.object().maskedTill()).map(Formats::moment).orElse("")));
    }
    return columns;
  }
}
