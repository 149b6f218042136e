package dev.sandpiper.engine;

import dev.dirs.ProjectDirectories;
import dev.sandpiper.engine.automation.Automation;
import dev.sandpiper.engine.check.Checks;
import dev.sandpiper.engine.diff.Diffs;
import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.environment.PracticeOrgs;
import dev.sandpiper.engine.importing.Importer;
import dev.sandpiper.engine.match.KeyTrials;
import dev.sandpiper.engine.metadata.MetadataBackups;
import dev.sandpiper.engine.offline.Drift;
import dev.sandpiper.engine.offline.Packer;
import dev.sandpiper.engine.offline.Rehearsals;
import dev.sandpiper.engine.plan.Planner;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.preview.OfflineMasks;
import dev.sandpiper.engine.preview.Preview;
import dev.sandpiper.engine.purge.RealData;
import dev.sandpiper.engine.restore.Restores;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.engine.schedule.Mail;
import dev.sandpiper.engine.schedule.Schedules;
import dev.sandpiper.engine.snapshot.Snapshots;
import dev.sandpiper.engine.stage.Estimates;
import dev.sandpiper.engine.stage.Mappings;
import dev.sandpiper.engine.stage.Stages;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.Secrets;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.project.FileNames;
import dev.sandpiper.workspace.project.Projects;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One open workspace and all that can be done in it. The desktop and the command line both call
 * this.
 */
public final class Sandpiper implements AutoCloseable {
  public static final String WORKSPACE_VARIABLE = "SANDPIPER_WORKSPACE";

  private final Workspace workspace;
  private final Environments environments;
  private final PracticeOrgs practice;
  private final MaskKeys maskKeys;
  private final Planner planner;
  private final Runs runs;
  private final Mail mail;
  private final Schedules schedules;
  private final Automation automation;
  private final Estimates estimates;
  private final Checks checks;
  private final Packer packer;
  private final Rehearsals rehearsals;

  private Sandpiper(Workspace workspace, Secrets secrets, Clock clock) {
    this.workspace = workspace;
    environments = new Environments(workspace, secrets, clock);
    practice = new PracticeOrgs(workspace, environments);
    maskKeys = new MaskKeys(workspace);
    automation = new Automation(workspace, environments, clock);
    planner = new Planner(workspace, environments, maskKeys, new Drift(workspace), clock);
    packer = new Packer(workspace, planner, clock);
    rehearsals = new Rehearsals(workspace, planner, secrets, clock);
    estimates = new Estimates(planner);
    checks = new Checks(planner);
    runs = new Runs(planner);
    mail = new Mail(workspace.settings(), secrets);
    schedules = new Schedules(workspace, environments, runs, mail, clock);
  }

  /** Creates the workspace if it is not there. */
  public static Sandpiper open(Path folder, Secrets secrets) {
    return open(folder, secrets, Clock.systemUTC());
  }

  public static Sandpiper open(Path folder, Secrets secrets, Clock clock) {
    return new Sandpiper(Workspace.open(folder, clock), secrets, clock);
  }

  /** The workspace to use where the user names none. */
  public static Path defaultWorkspace() {
    String named = System.getenv(WORKSPACE_VARIABLE);
    return named == null || named.isBlank()
        ? Path.of(ProjectDirectories.from("dev", "", "Sandpiper").dataLocalDir, "default")
        : Path.of(named);
  }

  /** The folder for a new workspace of this name, beside the default one. */
  public static Path newWorkspace(String name) {
    Path home = defaultWorkspace().toAbsolutePath().resolveSibling("");
    String[] taken = Objects.requireNonNullElse(home.toFile().list(), new String[0]);
    FileNames.objection(name, "workspace", Stream.of(taken)).ifPresent(FileNames::refuse);
    return home.resolve(name);
  }

  public Path folder() {
    return workspace.folder();
  }

  public Environments environments() {
    return environments;
  }

  public PracticeOrgs practice() {
    return practice;
  }

  public Projects projects() {
    return new Projects(workspace.folder());
  }

  public MaskKeys maskKeys() {
    return maskKeys;
  }

  public Estimates estimates() {
    return estimates;
  }

  public Checks checks() {
    return checks;
  }

  public Importer importer() {
    return new Importer(environments);
  }

  public Stages stages() {
    return new Stages(workspace, planner);
  }

  public Mappings mappings() {
    return new Mappings(environments);
  }

  public IdMaps idMaps() {
    return new IdMaps(workspace, environments);
  }

  public KeyTrials keyTrials() {
    return new KeyTrials(workspace, planner);
  }

  public Snapshots snapshots() {
    return new Snapshots(workspace, environments);
  }

  public RealData realData() {
    return new RealData(workspace, environments);
  }

  public MetadataBackups metadata() {
    return new MetadataBackups(snapshots(), environments);
  }

  public Diffs diffs() {
    return new Diffs(workspace, environments);
  }

  public Automation automation() {
    return automation;
  }

  public Restores restores() {
    return new Restores(workspace, planner);
  }

  public Schedules schedules() {
    return schedules;
  }

  public Mail mail() {
    return mail;
  }

  public Packer packer() {
    return packer;
  }

  public Rehearsals rehearsals() {
    return rehearsals;
  }

  public Runs runs() {
    return runs;
  }

  /** Opens the request's source to show what masks do to its rows. Writes nothing. */
  public Preview preview(RunRequest request, Progress progress) {
    Preview preview = openSource(request, progress);
    return Planner.closingOnFailure(preview::close, () -> preview.select(request, progress));
  }

  /** A preview that has selected nothing yet, for an editor whose selection may be faulty. */
  public Preview openSource(RunRequest request, Progress progress) {
    return Preview.open(planner, request, progress);
  }

  /** What the request would mask, for when its source cannot be reached. */
  public Optional<OfflineMasks> offlineMasks(RunRequest request) {
    return OfflineMasks.of(planner, request);
  }

  public Demo demo() {
    return new Demo(environments, practice, new Projects(folder()));
  }

  @Override
  public void close() {
    workspace.close();
  }
}
