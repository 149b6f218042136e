package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.restore.Action;
import dev.sandpiper.engine.restore.NeverRestore;
import dev.sandpiper.engine.restore.Reason;
import dev.sandpiper.engine.restore.RestorePlan;
import dev.sandpiper.engine.restore.Restores;
import dev.sandpiper.engine.restore.Step;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Wording;
import dev.sandpiper.model.template.RestoreSettings;
import dev.sandpiper.model.template.format.RestoreSection;
import dev.sandpiper.model.yaml.Edit;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.launch.RunLauncher;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.Banner;
import dev.sandpiper.ui.widgets.Choice;
import dev.sandpiper.ui.widgets.Column;
import dev.sandpiper.ui.widgets.Confirm;
import dev.sandpiper.ui.widgets.DataTable;
import dev.sandpiper.ui.widgets.FindingsTable;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.OrgKinds;
import dev.sandpiper.ui.widgets.Pages;
import dev.sandpiper.ui.widgets.RowSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jspecify.annotations.Nullable;

/** Shows a restore's plan: its counts, the rows behind each, and what is left to decide. */
final class RestorePane {
  /** A plan, with its counts. */
  record Shown(
      RunRequest request,
      Restores.Planned planned,
      List<RestorePlan.Group> groups,
      List<RestorePlan.Deletions> deletions) {}

  private final Shown shown;
  private final RestorePlan plan;
  private final Sandpiper sandpiper;
  private final Consumer<RunRequest> planAgain;
  private final DataTable<Step> steps;
  private final Label why;

  RestorePane(
      Composite parent,
      Shown shown,
      Sandpiper sandpiper,
      RunLauncher launcher,
      Runnable change,
      Consumer<RunRequest> planAgain) {
    this.shown = shown;
    this.sandpiper = sandpiper;
    this.planAgain = planAgain;
    plan = shown.planned().steps();
    RunRequest request = shown.request();
    Composite bar = SnapshotEditor.header(parent, 6);
    Forms.title(bar, request.template().from() + " → " + request.template().to());
    OrgKinds.badges(Forms.grid(bar, 2), ((End.InOrg) shown.planned().run().to()).environment());
    Forms.button(bar, "Change...", change);
    Forms.button(bar, "Plan Again", Icon.REFRESH, () -> planAgain.accept(request));
    Forms.button(
        bar,
        "Export as CSV...",
        () -> SnapshotActions.saveCsv(bar, "restore-plan", (file, progress) -> plan.export(file)));
    Forms.button(
            bar,
            "Restore...",
            Icon.RESTORE,
            () -> launcher.launch(bar.getShell(), progress -> request))
        .setEnabled(shown.groups().stream().anyMatch(group -> group.action().writes()));
    SnapshotEditor.subtitle(bar, gist());

    askAboutConflicts(parent);
    warnOfDeadline(parent);
    warnOfUnattributed(parent, change);
    var pages = new Pages(parent);
    SashForm sash = Forms.sash(pages.add("Plan"));
    DataTable<RestorePlan.Group> groups =
        new DataTable<>(
            sash,
            "action",
            List.of(
                Column.<RestorePlan.Group>text(
                        "Action", 11, group -> Wording.capitalised(group.action().words()))
                    .inked(group -> tone(group.action())),
                Column.text("Object", 21, RestorePlan.Group::object),
                Column.count("Rows", RestorePlan.Group::rows)));
    Composite detail = Forms.grid(sash, 1);
    steps = new DataTable<>(detail, "change", List.of());
    why = Forms.hint(SnapshotEditor.header(detail, 1), "");
    sash.setWeights(37, 63);
    steps.offer(this::choices);
    steps.whenEmpty("Nothing to show.");
    groups.hideBar();
    groups.whenEmpty("Nothing to restore.");
    groups.selectFirst();
    groups.onSelect(this::showSteps);
    // What needs a decision must not lie below the fold.
    groups.setRows(
        shown.groups().stream()
            .sorted(
                Comparator.comparing(
                    group -> group.action().writes() || group.action() == Action.LEAVE))
            .toList());

    DataTable<RestorePlan.Deletions> deletions =
        new DataTable<>(
            pages.add("Who Deleted What"),
            "group",
            List.of(
                Column.text("Deleted by", 24, it -> it.by().isEmpty() ? "Not known" : it.by()),
                Column.text(
                    "From",
                    18,
                    it -> Optional.ofNullable(it.first()).map(Formats::moment).orElse("Not known")),
                Column.text("Object", 24, RestorePlan.Deletions::object),
                Column.count("Rows", RestorePlan.Deletions::rows)));
    deletions.whenEmpty("No row that was asked for is missing.");
    deletions.setRows(shown.deletions());
    List<Finding> findings = shown.planned().run().findings();
    new FindingsTable(pages.add("Findings (" + findings.size() + ")")).show(findings);
  }

  private String gist() {
    return Stream.concat(
            Stream.of(Action.values()).flatMap(action -> tally(action).stream()),
            Stream.of("masked").filter(word -> shown.planned().run().masked()))
        .collect(Collectors.joining("  ·  "));
  }

  /** Such as "Revert: 4,817 values". */
  private Optional<String> tally(Action action) {
    Map<String, Long> counts =
        shown.groups().stream()
            .filter(group -> group.action() == action)
            .collect(
                Collectors.groupingBy(
                    group -> group.values() == 0 ? "row" : "value",
                    TreeMap::new,
                    Collectors.summingLong(group -> Math.max(group.rows(), group.values()))));
    return Optional.of(counts)
        .filter(it -> !it.isEmpty())
        .map(
            it ->
                Wording.capitalised(action.words())
                    + ": "
                    + it.entrySet().stream()
                        .map(count -> Formats.count(count.getValue(), count.getKey()))
                        .collect(Collectors.joining(" and ")));
  }

  /** These may well be the incident's, and would otherwise pass for rows that are rightly left. */
  private void warnOfUnattributed(Composite parent, Runnable change) {
    long rows = rows(Reason.DELETER_UNKNOWN);
    if (rows > 0) {
      new Banner(parent)
          .show(
              Tone.WARNING,
              "Left deleted: "
                  + Formats.count(rows, "row")
                  + " of which the org no longer says who deleted them, or when.",
              new Choice("Give a List of Ids", change));
    }
  }

  private void warnOfDeadline(Composite parent) {
    shown.planned().run().findings().stream()
        .filter(finding -> finding.code().equals(Restores.BIN_EXPIRING))
        .forEach(finding -> new Banner(parent).show(Tone.WARNING, finding.message()));
  }

  private void askAboutConflicts(Composite parent) {
    long unproved = rows(Reason.NO_EVIDENCE);
    long edited = unproved + rows(Reason.LATER_EDIT);
    if (edited > 0) {
      new Banner(parent)
          .show(
              Tone.WARNING,
              Formats.count(edited, "row")
                  + (unproved > 0
                      ? " may hold later work: neither the incident's time and user nor the bad load's file is known."
                      : " changed after the incident.")
                  + " Unless you decide, such rows stay as they are.",
              new Choice(
                  "Keep All",
                  () ->
                      decide(
                          RestoreSection.CONFLICTS.set(
                              RestoreSettings.Conflicts.KEEP, RestoreSection.NAME))),
              new Choice(
                  "Overwrite All",
                  () ->
                      decide(
                          RestoreSection.CONFLICTS.set(
                              RestoreSettings.Conflicts.OVERWRITE, RestoreSection.NAME))));
    }
    if (rows(Reason.REENTERED) > 0) {
      new Banner(parent)
          .show(
              Tone.WARNING,
              "Somebody has entered "
                  + Formats.count(rows(Reason.REENTERED), "missing row")
                  + " again by hand.",
              new Choice(
                  "Use the New Rows",
                  () ->
                      decide(
                          RestoreSection.REENTERED.set(
                              RestoreSettings.Reentered.MATCH, RestoreSection.NAME))),
              new Choice(
                  "Restore Beside Them",
                  () ->
                      decide(
                          RestoreSection.REENTERED.set(
                              RestoreSettings.Reentered.CREATE, RestoreSection.NAME))));
    }
  }

  private long rows(Reason reason) {
    return shown.groups().stream()
        .filter(group -> group.reason() == reason)
        .mapToLong(RestorePlan.Group::rows)
        .sum();
  }

  private void showSteps(RestorePlan.Group group) {
    Column<Step> record =
        Column.text("Record", 16, step -> step.name().isEmpty() ? step.id() : step.name());
    Column<Step> by = Column.text(group.values() == 0 ? "Deleted by" : "Changed by", 12, Step::by);
    steps.setColumns(
        group.values() == 0
            ? List.of(
                record,
                Column.text("Id", 18, Step::id),
                by,
                Column.text(
                    "When",
                    14,
                    step -> Optional.ofNullable(step.time()).map(Formats::moment).orElse("")))
            : List.of(
                record,
                Column.text("Field", 10, Step::field),
                Column.text("Now", 14, Step::now).shaded(step -> Tone.DANGER_WASH),
                Column.text("In the snapshot", 14, Step::old).shaded(step -> Tone.GOOD_WASH),
                by));
    List<RestorePlan.Order> orders =
        group.values() == 0
            ? List.of(
                RestorePlan.Order.NAME,
                RestorePlan.Order.ID,
                RestorePlan.Order.USER,
                RestorePlan.Order.TIME)
            : List.of(
                RestorePlan.Order.NAME,
                RestorePlan.Order.FIELD,
                RestorePlan.Order.NOW,
                RestorePlan.Order.OLD,
                RestorePlan.Order.USER);
    steps.setSource(
        (view, progress) ->
            new RowSource.Rows<>(
                (int) plan.count(group, view.filter()),
                plan.count(group, ""),
                (offset, limit) ->
                    plan.page(
                        group,
                        view.filter(),
                        view.sortColumn() < 0
                            ? RestorePlan.Order.NUMBER
                            : orders.get(view.sortColumn()),
                        view.descending(),
                        offset,
                        limit)));
    why.setText(Forms.literal(explanation(group)));
    Forms.reflow(why);
  }

  private static String explanation(RestorePlan.Group group) {
    return switch (group.action()) {
      case UNDELETE -> "These come out of the recycle bin with their Ids, history and later edits.";
      case RECREATE -> "These are inserted again, with new Ids. Findings says what else they lose.";
      case CONFLICT ->
          group.why()
              + (canOverrule(group.reason()) ? " To decide for some only, right-click them." : "");
      case RELINK ->
          "These lookups were emptied by the delete, and point at the restored row again.";
      case REVERT -> "Only these values are written. The rest of each row stays as it is.";
      default -> group.why();
    };
  }

  private List<Choice> choices(Step step) {
    List<String> ids = steps.selections().stream().map(Step::id).distinct().toList();
    List<Choice> choices = new ArrayList<>();
    if (step.action() == Action.CONFLICT && canOverrule(step.reason())) {
      choices.add(
          new Choice(
              "Restore Anyway",
              () ->
                  decide(
                      RestoreSection.OVERWRITE.set(
                          Stream.concat(
                                  shown.request().template().restore().overwrite().stream(),
                                  ids.stream())
                              .toList(),
                          RestoreSection.NAME))));
    }
    if (step.field().isEmpty() && step.reason() != Reason.NEVER_RESTORE) {
      choices.add(new Choice("Never Restore...", () -> neverRestore(ids)));
    }
    return choices;
  }

  private static boolean canOverrule(@Nullable Reason conflict) {
    return conflict != Reason.PARENT_STAYS && conflict != Reason.AFTER_PLAN;
  }

  private void neverRestore(List<String> ids) {
    if (Confirm.ask(
        steps.getShell(),
        "Never Restore",
        "Put "
            + Formats.count(ids.size(), "row")
            + " on the list "
            + NeverRestore.FILE
            + "? No restore in this workspace brings back a row that is listed there.",
        "Never Restore")) {
      UiJobs.change(
          steps,
          "Listing rows",
          progress -> sandpiper.restores().neverRestore().add(ids, shown.request().folder()),
          () -> planAgain.accept(shown.request()));
    }
  }

  private void decide(Edit decision) {
    planAgain.accept(shown.request().edited(decision));
  }

  private static Tone tone(Action action) {
    return switch (action) {
      case CONFLICT -> Tone.WARNING;
      case CANNOT -> Tone.DANGER;
      case LEAVE -> Tone.MUTED;
      default -> Tone.GOOD;
    };
  }
}
