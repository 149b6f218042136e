package dev.sandpiper.engine.inplace;

import dev.sandpiper.engine.MaskKeys;
import dev.sandpiper.engine.load.SideBySide;
import dev.sandpiper.engine.plan.Destination;
import dev.sandpiper.engine.report.StatusFiles;
import dev.sandpiper.engine.run.Tracker;
import dev.sandpiper.engine.scan.LeakScan;
import dev.sandpiper.engine.scan.Standings;
import dev.sandpiper.engine.target.OrgClock;
import dev.sandpiper.mask.MemberStatus;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.ledger.Ledger;
import dev.sandpiper.workspace.run.ReportSection;
import dev.sandpiper.workspace.run.RunRecorder;
import dev.sandpiper.workspace.stage.Stage;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** One attempt to mask an org in place: mask, close, delete what cannot be masked, and scan. */
public final class InPlaceMasking {
  public static final String FIRST_PHASE = "Mask";

  private static final String NAMES_KEPT = "name-words-kept";

  private final Workspace workspace;
  private final MaskKeys keys;
  private final Template template;
  private final Destination.ToOrg to;
  private final RunRecorder recorder;
  private final Tracker tracker;
  private final SideBySide threads = new SideBySide();

  public InPlaceMasking(
      Workspace workspace,
      MaskKeys keys,
      Template template,
      Destination.ToOrg to,
      RunRecorder recorder,
      Tracker tracker) {
    this.workspace = workspace;
    this.keys = keys;
    this.template = template;
    this.to = to;
    this.recorder = recorder;
    this.tracker = tracker;
  }

  /**
   * @param quietly does the writing that it is given with the automation of these objects off
   */
  public void perform(
      MaskTask task,
      Stage stage,
      BiConsumer<List<String>, Runnable> quietly,
      Consumer<Finding> findings) {
    Org org = to.session().org();
    MaskTask.Work work = task.work();
    // While unique values are parked, the stage holds the only copy of what replaces them.
    stage.dataset().database().script("PRAGMA synchronous = FULL");
    try (Ledger ledger = Ledger.open(workspace, org.identity().orgId())) {
      var site =
          new Site(
              template,
              org,
              new OrgClock(org, tracker::now),
              stage,
              ledger,
              keys.fingerprints(),
              task.masks(),
              recorder,
              tracker,
              StatusFiles.folder(workspace.folder(), recorder.id()),
              () -> {
                threads.checkGoing();
                tracker.checkCancelled();
              });
      work.objects().forEach(object -> checkNothingParked(ledger, object.name()));
      remember(site, work);
      Set<String> objects = new LinkedHashSet<>(task.scope().rows().keySet());
      stage.schema().objects().forEach(object -> objects.add(object.name()));
      objects.forEach(object -> site.recount(object, task.scope().rows().getOrDefault(object, 0L)));
      recorder.section(inventory(work));
      try {
        quietly.accept(List.copyOf(objects), () -> write(site, work, findings));
      } finally {
        recorder.section(fields(stage, work));
      }
      stage.schema().objects().forEach(object -> site.recount(object.name(), 0));
      objects.stream()
          .filter(object -> stage.schema().object(object).isEmpty())
          .forEach(object -> site.recount(object, 0));
      if (template.scan()) {
        new LeakScan(workspace, keys, recorder, tracker)
            .ofOrg(org, to.schema(), ledger, false)
            .forEach(findings);
      } else {
        recorder.section(LeakScan.SKIPPED);
      }
    }
  }

  /** History and feeds are swept after the masking, so that nothing it has left there stays. */
  private void write(Site site, MaskTask.Work work, Consumer<Finding> findings) {
    int atOnce = template.writes().serial() ? 1 : template.loading().objectsAtOnce();
    Map<String, ObjectMasking> objects = new LinkedHashMap<>();
    work.objects().forEach(object -> objects.put(object.name(), new ObjectMasking(site, object)));
    recorder.phase(FIRST_PHASE);
    // A member can take a masked status only once its campaign has it.
    Optional.ofNullable(objects.get(MemberStatus.LABEL.object()))
        .ifPresent(ObjectMasking::firstPass);
    threads.each(
        objects.keySet(), atOnce, name -> Objects.requireNonNull(objects.get(name)).firstPass());
    recorder.phase("Closing pass");
    threads.each(
        objects.keySet(), atOnce, name -> Objects.requireNonNull(objects.get(name)).closingPass());
    recorder.phase("Delete");
    var sweeper = new Sweeper(site);
    work.sweeps()
        .forEach(sweep -> sweeper.sweep(sweep, objects.containsKey(sweep.object().name())));
    work.binned().forEach(object -> sweeper.emptyRecycleBin(object).ifPresent(findings));
  }

  private void checkNothingParked(Ledger ledger, String object) {
    long run = RangeWriter.parkedBy(ledger, object);
    if (run != 0 && run != recorder.id()) {
      throw new RefusedException(
          "Run "
              + run
              + " stopped while it was exchanging unique values of "
              + object
              + ", and only it has them. Finish it first with `sandpiper resume "
              + run
              + "`.");
    }
  }

  /** Notes in the ledger what the scan, and later attempts, cannot learn from the org. */
  private static void remember(Site site, MaskTask.Work work) {
    Ledger ledger = site.ledger();
    ledger.together(
        () -> {
          ledger.clearStandings();
          Standings.of(site.masks()).forEach(ledger::setStandings);
          ledger.setProperty(LeakScan.KEPT_USERS, work.keptUsers());
        });
    long[] words = site.masks().nameWords();
    if (words.length > 0) {
      if (site.stage().dataset().property(NAMES_KEPT).isEmpty()) {
        ledger.addNameWords(words);
        site.stage().dataset().setProperty(NAMES_KEPT, "");
      }
      site.masks().useNameWords(ledger.nameWords());
    }
  }

  private static ReportSection inventory(MaskTask.Work work) {
    return new ReportSection(
        "Inventory",
        "What became of each object that has rows. Setup objects are left as they are, and are scanned.",
        List.of("Object", "Treatment"),
        work.inventory().entrySet().stream()
            .map(object -> List.of(object.getKey(), object.getValue()))
            .toList());
  }

  private static ReportSection fields(Stage stage, MaskTask.Work work) {
    List<List<String>> rows = new ArrayList<>();
    for (ObjectTask object : work.objects()) {
      Map<String, Long> changed = Tally.in(stage, object.name()).changed();
      object.columns().stream()
          .map(ObjectTask.Column::decision)
          .forEach(
              decision ->
                  rows.add(
                      List.of(
                          decision.subject(),
                          decision.mask().type(),
                          decision.rule(),
                          String.format(
                              Locale.ROOT,
                              "%,d",
                              changed.getOrDefault(decision.field().name(), 0L)))));
    }
    String version =
        UUID.nameUUIDFromBytes(
                work.objects().stream()
                    .map(ObjectTask::signature)
                    .collect(Collectors.joining())
                    .getBytes(StandardCharsets.UTF_8))
            .toString()
            .substring(0, 8);
    return new ReportSection(
        "Masks",
        "Every field that was masked in place, by rules of version " + version + ".",
        List.of("Field", "Mask", "Decided by", "Rows changed"),
        rows);
  }
}
