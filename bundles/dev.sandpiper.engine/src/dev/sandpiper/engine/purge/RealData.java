package dev.sandpiper.engine.purge;

import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.plan.End;
import dev.sandpiper.engine.report.StatusFiles;
import dev.sandpiper.engine.run.Runs;
import dev.sandpiper.engine.scan.LeakScan;
import dev.sandpiper.engine.stage.StageFiles;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.SandpiperException;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.org.SignIn;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.Shredder;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.catalogue.Catalogue;
import dev.sandpiper.workspace.catalogue.DatasetKind;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.ledger.Ledger;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.RunStatus;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists the real data that a workspace holds, and removes it. Reports and Id maps stay. */
public final class RealData {
  public static final String LEDGER = "masking ledger";
  private static final String SOURCE_OF_RUN = "source-of-run ";
  private static final String REAL_IN_PRACTICE = "holds-real-data ";
  private static final Pattern STAGE = Pattern.compile("stage-(\\d+)\\.db");

  private static final Pattern OTHER_STAGE =
      Pattern.compile("(.*estimate-.*|check-.*|key-trial)\\.db");

  private final Workspace workspace;
  private final Environments environments;

  /**
   * What a purge did.
   *
   * @param kept the reason for each holding that is still there
   */
  public record Purged(List<Holding> removed, List<Finding> kept) {}

  public RealData(Workspace workspace, Environments environments) {
    this.workspace = workspace;
    this.environments = environments;
  }

  /** Remembers a practice org that is about to get rows which no practice org has made up. */
  public void noteUnmasked(Origin whose, End to) {
    if (to instanceof End.InOrg org && org.environment().practice() && isReal(whose)) {
      String target = org.environment().identity().orgId();
      workspace
          .settings()
          .put(
              REAL_IN_PRACTICE
                  + target
                  + " "
                  + (whose instanceof Origin.Org source ? source.orgId() : "files"),
              "");
    }
  }

  /** Remembers whose rows a run reads, since the name of its source may not last. */
  public static void noteSource(Workspace workspace, long run, Origin whose) {
    if (whose instanceof Origin.Org org) {
      workspace.settings().put(SOURCE_OF_RUN + run, org.orgId());
    }
  }

  public List<Holding> all() {
    // A scan leaves Ids and no value.
    List<Run> unmasked =
        workspace.runs().list().stream()
            .filter(run -> !run.order().masked() && !run.order().kind().equals(Runs.SCAN))
            .toList();
    return Stream.of(
            workspace.catalogue().all().stream().map(this::dataset),
            files(unmasked),
            unmasked.stream().flatMap(this::leftBy),
            environments.list().stream().flatMap(this::practiceOrg))
        .flatMap(holdings -> holdings)
        .toList();
  }

  /**
   * @param org an environment's name, now or when a snapshot was taken of it, or an Org Id
   */
  public List<Holding> of(String org) {
    Set<String> ids = orgIds(org).collect(Collectors.toSet());
    if (ids.isEmpty()) {
      environments.get(org);
    }
    return all().stream().filter(holding -> !Collections.disjoint(holding.orgIds(), ids)).toList();
  }

  /** What to tell the user before an only copy is removed. */
  public static String warning(String title) {
    return "The " + title + " is the only copy of its rows, which were deleted from their org.";
  }

  /**
   * @param onlyCopies whether those go too
   */
  public Purged purge(List<Holding> holdings, boolean onlyCopies, Progress progress) {
    workspace.runs().list().stream()
        .filter(run -> run.status() == RunStatus.RUNNING)
        .findFirst()
        .ifPresent(
            run -> {
              throw new RefusedException(
                  "Run "
                      + run.id()
                      + " is running, and may be using this data. Stop it, or wait for it to end.");
            });
    var purged = new Purged(new ArrayList<>(), new ArrayList<>());
    for (Holding holding : holdings) {
      if (holding.onlyCopy() && !onlyCopies) {
        purged
            .kept()
            .add(
                Finding.problem(
                    "only-copy-kept",
                    holding.name(),
                    0,
                    warning(holding.title()) + " To remove it all the same, add --only-copies."));
        continue;
      }
      progress.report("Removing the " + holding.title(), 0, Progress.UNKNOWN);
      try {
        holding.removal().run();
        purged.removed().add(holding);
      } catch (SandpiperException e) {
        purged
            .kept()
            .add(Finding.problem("not-removed", holding.name(), 0, String.valueOf(e.getMessage())));
      }
    }
    return purged;
  }

  private boolean isReal(Origin whose) {
    if (whose instanceof Origin.Org source) {
      return environments.list().stream()
          .noneMatch(
              it ->
                  it.practice()
                      && it.identity().orgId().equals(source.orgId())
                      && sourcesOf(it).isEmpty());
    }
    return !((Origin.Files) whose).masked();
  }

  private List<String> sourcesOf(Environment practice) {
    return workspace.settings().after(REAL_IN_PRACTICE + practice.identity().orgId() + " ");
  }

  private Stream<Holding> practiceOrg(Environment environment) {
    if (!(environment.signIn() instanceof SignIn.Practice practice)
        || sourcesOf(environment).isEmpty()) {
      return Stream.empty();
    }
    Set<String> sources = new HashSet<>(sourcesOf(environment));
    sources.remove(environment.identity().orgId());
    return Stream.of(
        onDisk(
            "practice org",
            environment.name(),
            sources,
            workspace.dataFile(practice.file()),
            () -> environments.remove(environment.name())));
  }

  private Holding dataset(Entry entry) {
    Catalogue catalogue = workspace.catalogue();
    return new Holding(
        entry.kind().words(),
        entry.name(),
        Set.of(entry.provenance().origin().orgId()),
        Shredder.size(catalogue.file(entry)),
        entry.provenance().taken(),
        entry.kind() == DatasetKind.ARCHIVE_SET,
        () -> catalogue.remove(entry));
  }

  private Stream<Holding> files(List<Run> unmasked) {
    List<Holding> holdings = new ArrayList<>();
    for (Path folder : StageFiles.folders(workspace)) {
      try (DirectoryStream<Path> files = Files.newDirectoryStream(folder)) {
        files.forEach(file -> file(file, unmasked).ifPresent(holdings::add));
      } catch (IOException e) {
        throw new RefusedException("Could not look into " + folder + ": " + e.getMessage(), e);
      }
    }
    return holdings.stream().sorted(Comparator.comparing(Holding::since));
  }

  private Optional<Holding> file(Path file, List<Run> unmasked) {
    String name = String.valueOf(file.getFileName());
    Matcher stage = STAGE.matcher(name);
    Matcher scan = Ledger.FILE.matcher(name);
    if (stage.matches()) {
      return unmasked.stream()
          .filter(run -> stage.group(1).equals(Long.toString(run.id())))
          .findFirst()
          .map(run -> onDisk("stage", of(run), orgIds(run), file));
    }
    if (scan.matches()) {
      return hashes(scan.group(1), file);
    }
    // Any org's rows may be in one, and it is made again when it is needed.
    return OTHER_STAGE.matcher(name).matches()
        ? Optional.of(
            onDisk(
                "stage",
                "of an estimate or a key test",
                environments.list().stream()
                    .map(it -> it.identity().orgId())
                    .collect(Collectors.toSet()),
                file))
        : Optional.empty();
  }

  private Optional<Holding> hashes(String orgId, Path file) {
    try (Ledger ledger = Ledger.open(workspace, orgId)) {
      if (!ledger.holdsHashes()) {
        return Optional.empty();
      }
    }
    String org =
        environments.list().stream()
            .filter(it -> it.identity().orgId().equals(orgId))
            .map(Environment::name)
            .findFirst()
            .orElse(orgId);
    return Optional.of(
        onDisk(
            LEDGER,
            "of " + org,
            hashedIn(orgId),
            file,
            () -> Ledger.shredHashes(workspace, orgId, LeakScan.KEPT_USERS)));
  }

  private Stream<Holding> leftBy(Run run) {
    List<Holding> holdings = new ArrayList<>();
    Path statusFiles = StatusFiles.folder(workspace.folder(), run.id());
    if (Files.exists(statusFiles)) {
      holdings.add(onDisk("status files", of(run), orgIds(run), statusFiles));
    }
    long texts = workspace.runs().errorTextBytes(run.id());
    if (texts > 0) {
      holdings.add(
          new Holding(
              "error texts",
              of(run),
              orgIds(run),
              texts,
              run.started(),
              false,
              () -> workspace.runs().forgetErrorTexts(run.id())));
    }
    String target = run.order().targetOrgId();
    if (target != null) {
      try (IdMap idMap = IdMap.open(workspace, target)) {
        long images = idMap.imageBytes(run.id());
        if (images > 0) {
          holdings.add(
              new Holding(
                  "undo images",
                  of(run),
                  orgIds(run),
                  images,
                  run.started(),
                  false,
                  () -> {
                    try (IdMap again = IdMap.open(workspace, target)) {
                      again.forgetImages(run.id());
                    }
                  }));
        }
      }
    }
    return holdings.stream();
  }

  private static String of(Run run) {
    return "of run " + run.id() + " (" + run.order().title() + ")";
  }

  private Set<String> orgIds(Run run) {
    return Stream.concat(
            workspace.settings().get(SOURCE_OF_RUN + run.id()).stream(),
            Stream.ofNullable(run.order().targetOrgId()))
        .collect(Collectors.toSet());
  }

  /** An org's ledger has hashes of the originals of every org that was copied into it. */
  private Set<String> hashedIn(String orgId) {
    return Stream.concat(
            Stream.of(orgId),
            workspace.runs().list().stream()
                .filter(run -> orgId.equals(run.order().targetOrgId()))
                .flatMap(run -> orgIds(run).stream()))
        .collect(Collectors.toSet());
  }

  /** A refreshed sandbox has had several. */
  private Stream<String> orgIds(String org) {
    return Stream.of(
            environments.find(org).stream().map(it -> it.identity().orgId()),
            workspace.catalogue().all().stream()
                .map(Entry::provenance)
                .filter(it -> it.source().equalsIgnoreCase(org))
                .map(it -> it.origin().orgId()),
            Stream.of(org).filter(it -> it.startsWith("00D") && Ids.isId(it)).map(Ids::widen))
        .flatMap(ids -> ids);
  }

  private static Holding onDisk(String kind, String name, Set<String> orgIds, Path path) {
    return onDisk(kind, name, orgIds, path, () -> Shredder.remove(path));
  }

  private static Holding onDisk(
      String kind, String name, Set<String> orgIds, Path path, Runnable removal) {
    return new Holding(
        kind,
        name,
        orgIds,
        Shredder.size(path),
        Instant.ofEpochMilli(path.toFile().lastModified()),
        false,
        removal);
  }
}
