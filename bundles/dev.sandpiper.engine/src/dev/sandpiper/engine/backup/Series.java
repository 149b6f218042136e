package dev.sandpiper.engine.backup;

import dev.sandpiper.model.FreeNames;
import dev.sandpiper.model.template.BackupSettings;
import dev.sandpiper.workspace.catalogue.Catalogue;
import dev.sandpiper.workspace.catalogue.DatasetKind;
import dev.sandpiper.workspace.catalogue.Entry;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The snapshots that one backup has made of one org: their names, and which of them to keep. */
public record Series(Catalogue catalogue, String definition, String orgId) {
  /** The name for the next. */
  String nextName(boolean dated, LocalDate today) {
    String name =
        dated
            ? FreeNames.first(definition + " " + today, " ", it -> catalogue.find(it).isPresent())
            : definition;
    catalogue.checkNewName(name);
    return name;
  }

  /** What an incremental backup starts from: its own last snapshot, or else the org's. */
  Optional<Entry> base() {
    return Stream.concat(own(), ofOrg()).findFirst();
  }

  /** Those that neither their number nor their age keeps. The newest is never among them. */
  public List<Entry> expired(BackupSettings settings, Instant now) {
    if (settings.keep().isEmpty() && settings.keepDays().isEmpty()) {
      return List.of();
    }
    Instant oldest = now.minus(Duration.ofDays(settings.keepDays().orElse(0)));
    return own()
        .skip(settings.keep().orElse(1))
        .filter(
            entry -> settings.keepDays().isEmpty() || entry.provenance().taken().isBefore(oldest))
        .toList();
  }

  private Stream<Entry> own() {
    return ofOrg().filter(entry -> entry.provenance().definition().equalsIgnoreCase(definition));
  }

  private Stream<Entry> ofOrg() {
    return catalogue.all().stream()
        .filter(
            entry ->
                entry.kind() == DatasetKind.SNAPSHOT
                    && entry.whole()
                    && !entry.provenance().fromExport()
                    && entry.provenance().origin().orgId().equals(orgId));
  }
}
