package dev.sandpiper.engine.metadata;

import dev.sandpiper.engine.environment.Environments;
import dev.sandpiper.engine.environment.Session;
import dev.sandpiper.engine.snapshot.Snapshot;
import dev.sandpiper.engine.snapshot.Snapshots;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.org.Component;
import dev.sandpiper.model.org.Metadata;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.salesforce.ConnectionSettings;
import dev.sandpiper.workspace.catalogue.Entry;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the metadata that snapshots keep, and plans the restore of components. */
public final class MetadataBackups {
  private final Snapshots snapshots;
  private final Environments environments;

  public MetadataBackups(Snapshots snapshots, Environments environments) {
    this.snapshots = snapshots;
    this.environments = environments;
  }

  /**
   * @param to an environment or a snapshot
   */
  public List<ComponentChange> compare(String from, String to, Progress progress) {
    List<Component> earlier = kept(snapshots.catalogue().get(from), progress);
    Optional<Entry> later = snapshots.catalogue().resolve(to);
    if (later.isPresent()) {
      return between(earlier, kept(later.get(), progress));
    }
    try (Session session = connect(to, progress)) {
      return between(earlier, read(session.org(), progress));
    }
  }

  /** Deploys dry, and returns the keys of the components that a restore would write. */
  public List<String> plan(MetadataRestore request, Progress progress) {
    try (Session session = connect(request.to(), progress)) {
      List<Component> going = missing(request, read(session.org(), progress), progress);
      deploy(session, going, true, progress);
      return going.stream().map(Component::key).toList();
    }
  }

  /** Those of the chosen components that the org does not have as the snapshot does. */
  List<Component> missing(MetadataRestore request, List<Component> present, Progress progress) {
    Entry entry = snapshots.catalogue().get(request.from());
    List<Component> kept = kept(entry, progress);
    Map<String, Component> byKey = Names.map();
    kept.forEach(component -> byKey.put(component.key(), component));
    List<Component> chosen =
        request.components().stream()
            .map(
                key ->
                    Optional.ofNullable(byKey.get(key.strip()))
                        .orElseThrow(
                            () ->
                                new RefusedException(
                                    "The "
                                        + entry.title()
                                        + " keeps no component "
                                        + key
                                        + "."
                                        + Names.suggestion(key, byKey.keySet()))))
            .toList();
    return toDeploy(chosen, kept, present);
  }

  public static List<Component> read(Org org, Progress progress) {
    progress.report("Reading metadata", 0, Progress.UNKNOWN);
    return org.metadata().components();
  }

  /** What the org has just so is left alone, and an object that it lacks brings its parts. */
  private static List<Component> toDeploy(
      List<Component> chosen, List<Component> kept, List<Component> present) {
    Set<String> keys = present.stream().map(Component::key).collect(Collectors.toSet());
    Set<String> lostObjects =
        chosen.stream()
            .filter(it -> it.type().equals("CustomObject") && !keys.contains(it.key()))
            .map(Component::name)
            .collect(Collectors.toSet());
    Stream<Component> parts =
        kept.stream()
            .filter(
                it ->
                    List.of("CustomField", "RecordType", "ValidationRule").contains(it.type())
                        && lostObjects.contains(it.name().split("\\.", 2)[0]));
    return Stream.concat(chosen.stream(), parts)
        .distinct()
        .filter(Predicate.not(Set.copyOf(present)::contains))
        .toList();
  }

  static void deploy(Session session, List<Component> components, boolean dry, Progress progress) {
    if (components.isEmpty()) {
      return;
    }
    progress.report(dry ? "Deploying dry" : "Deploying", 0, Progress.UNKNOWN);
    List<Metadata.Rejection> rejections = session.org().metadata().deploy(components, dry);
    if (!rejections.isEmpty()) {
      throw new RefusedException(
          session.environment().name()
              + " refused the "
              + (dry ? "dry deploy" : "deploy")
              + ", and is unchanged. "
              + rejections.stream()
                  .map(it -> (it.component().isEmpty() ? "" : it.component() + ": ") + it.problem())
                  .collect(Collectors.joining("; ")));
    }
  }

  private List<Component> kept(Entry entry, Progress progress) {
    try (Snapshot snapshot = snapshots.open(entry, Optional.empty(), progress)) {
      List<Component> components = snapshot.components();
      if (components.isEmpty()) {
        throw new RefusedException(
            "The "
                + entry.title()
                + " keeps no metadata. Take one with `sandpiper backup ORG --metadata`.");
      }
      return components;
    }
  }

  Session connect(String name, Progress progress) {
    return environments.connect(name, ConnectionSettings.DEFAULT.withProgress(progress));
  }

  private static List<ComponentChange> between(List<Component> earlier, List<Component> later) {
    Map<String, ComponentChange> changes = Names.map();
    earlier.forEach(
        it -> changes.put(it.key(), new ComponentChange(it.type(), it.name(), it.xml(), "")));
    later.forEach(
        it ->
            changes.merge(
                it.key(),
                new ComponentChange(it.type(), it.name(), "", it.xml()),
                (old, now) -> new ComponentChange(old.type(), old.name(), old.old(), now.now())));
    return changes.values().stream().filter(change -> !change.old().equals(change.now())).toList();
  }
}
