package dev.sandpiper.ui.tests;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.ui.Editors;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.RowSource;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import dev.sandpiper.workspace.run.RunStore;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.eclipse.swt.SWT;
import org.eclipse.swt.layout.FillLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Text;

/** What {@code scripts/benchmarks/desktop} times, in the workspace that it has prepared. */
public final class SpeedTrials {
  private static final int EDITS = 9;

  private final Driver window;
  private final Stopwatch watch;

  private SpeedTrials(Display display) {
    window = new Driver(display);
    watch = new Stopwatch(display);
  }

  /** Called by {@link SpeedAgent}. */
  public static void run(Thread uiThread) {
    var trials = new SpeedTrials(Display.findDisplay(uiThread));
    trials.start();
    Map<String, Runnable> all =
        Map.of(
            "",
            () -> {},
            "preview",
            trials::preview,
            "org",
            trials::largeOrg,
            "table",
            trials::longTable,
            "run",
            trials::longRun);
    for (String name : System.getProperty("speed.trials").split(",")) {
      Objects.requireNonNull(all.get(name), "There is no trial " + name).run();
    }
  }

  /** Usable: the welcome page is painted, and the environments and templates are listed. */
  private void start() {
    for (String text : List.of("Try the Demo", "prod, PRODUCTION", "Seed")) {
      watch.untilPainted(
          () -> {},
          () ->
              watch
                  .visible()
                  .filter(widget -> Widgets.text(widget).startsWith(text))
                  .findFirst()
                  .map(widget -> Widgets.front(widget.getDisplay())));
    }
    Stopwatch.print("usable window", System.currentTimeMillis() - Long.getLong("speed.launched"));
  }

  private void preview() {
    window.open("Seed");
    window.page("Masking", "Preview");
    window.choose("Object", "Contact");
    timeEdits("preview", "FirstName");
    closeEditor();
  }

  private void largeOrg() {
    String org = "1,500 objects: ";
    time(
        org + "hub lists them",
        () -> {
          window.open("large, ");
          window.click("Objects");
        },
        "objects",
        "Account");
    time(org + "hub finds one", () -> window.type("Filter objects", "wide"), "objects", "Wide__c");
    time(
        org + "hub finds one of 800 fields",
        () -> window.type("Filter fields", "Detail777"),
        "fields",
        "Detail777");
    time(org + "hub shows 800 columns", () -> window.click("Rows"), "rows", "Text ");
    closeEditor();

    long opened =
        watch.untilPainted(
            () -> window.open("Large"),
            () ->
                watch
                    .visible()
                    .filter(
                        widget -> widget instanceof Button && Widgets.text(widget).equals("Run..."))
                    .map(Button.class::cast)
                    .findFirst());
    Stopwatch.print(org + "editor opens", opened);
    Stopwatch.print(
        org + "editor has read the org", opened + watch.untilRow(() -> {}, "objects", " | "));
    time(org + "editor lists fields", () -> window.page("Masking", "Masks"), "fields", " | ");
    time(
        org + "editor finds a field",
        () -> window.type("Filter fields", "Detail777"),
        "fields",
        "Detail777");
    time(
        org + "editor lists objects", () -> window.page("Selection", "Exclusions"), "names", " | ");
    time(
        org + "editor finds an object",
        () -> window.type("Filter names", "Thing1234"),
        "names",
        "Thing1234");
    window.page("Masking", "Preview");
    time(
        org + "editor previews 800 fields",
        () -> window.choose("Object", "Wide__c"),
        "lines",
        "Text ");
    timeEdits(org + "preview", "Detail1__c");
    closeEditor();
  }

  private void longTable() {
    int rows = Integer.getInteger("speed.rows");
    DataTable<Integer> table =
        window.ui(
            () -> {
              Shell shell = new Shell(window.window(), SWT.DIALOG_TRIM);
              shell.setLayout(new FillLayout());
              var made =
                  new DataTable<Integer>(
                      shell, "number", List.of(Column.text("Name", 20, row -> "Row " + row)));
              shell.setSize(600, 400);
              shell.open();
              return made;
            });
    RowSource<Integer> numbers =
        (view, progress) ->
            new RowSource.Rows<>(
                view.filter().isEmpty() ? rows : 1,
                rows,
                (offset, limit) -> IntStream.range(offset, offset + limit).boxed().toList());
    time(
        "long table: opens",
        () -> window.later(() -> table.setSource(numbers)),
        "numbers",
        "Row 0");
    time(
        "long table: goes to its end",
        () -> window.press(table.table(), SWT.END),
        "numbers",
        "Row " + String.valueOf(rows - 1).substring(0, 3));
    Stopwatch.print(
        "long table: is filtered to its new length",
        watch.untilPainted(
            () -> window.type("Filter numbers", "one"),
            () -> Optional.of(table.table()).filter(shown -> shown.getItemCount() == 1)));
    window.closeDialogs();
  }

  private void longRun() {
    RunStore runs = window.service(Sandpiper.class).runs().records();
    int earlier = runs.withoutSteps().size();
    window.open("Long");
    window.click("Run...");
    window.see("will be masked");
    window.settle();
    CompletableFuture<Run> ended =
        CompletableFuture.supplyAsync(
            () -> {
              window.click("Run");
              while (true) {
                Patience.pause(1_000);
                if (runs.withoutSteps().size() > earlier
                    && runs.named("last").status() != RunStatus.RUNNING) {
                  // The window takes a moment to show the end.
                  Patience.pause(1_500);
                  return runs.named("last");
                }
              }
            });
    watch.longestHold("long run", () -> !ended.isDone());
    Run run = ended.join();
    if (run.total().succeeded() != Integer.getInteger("speed.rows")) {
      throw new AssertionError("The run did not copy every row: " + run);
    }
  }

  /** Each edit gives the field another fixed value, which the preview must then show. */
  private void timeEdits(String figure, String field) {
    window.choose("Field", field);
    window.see("." + field);
    window.choose("Mask", "fixed");
    Text value = window.control(Text.class, "Value");
    long[] times = new long[EDITS];
    for (int i = 0; i < EDITS; i++) {
      String typed = "Edit" + i;
      window.settle();
      Patience.pause(200);
      times[i] = watch.untilRow(() -> window.later(() -> value.setText(typed)), "lines", typed);
    }
    Arrays.sort(times);
    Stopwatch.print(figure + " after an edit, median of " + EDITS, times[EDITS / 2]);
    Stopwatch.print(figure + " after an edit, slowest", times[EDITS - 1]);
  }

  private void time(String figure, Runnable action, String table, String text) {
    window.settle();
    Stopwatch.print(figure, watch.untilRow(action, table, text));
  }

  private void closeEditor() {
    Editors editors = window.service(Editors.class);
    window.later(() -> editors.discard(Editors.input(editors.front().orElseThrow(), Object.class)));
  }
}
