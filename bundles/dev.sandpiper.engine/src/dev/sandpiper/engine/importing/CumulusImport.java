package dev.sandpiper.engine.importing;

import dev.sandpiper.files.foreign.CumulusMapping;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.Family;
import dev.sandpiper.model.template.MatchKey;
import dev.sandpiper.model.template.Root;
import dev.sandpiper.model.template.format.LoadSection;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Turns a CumulusCI mapping into a load of its dataset or, without one, into a selection from an
 * org.
 */
record CumulusImport(Conversion conversion) {
  void convert(CumulusMapping mapping) {
    if (mapping.steps().isEmpty()) {
      throw new RefusedException(
          conversion.file().getFileName() + " has no steps, so there is nothing to import.");
    }
    boolean files =
        conversion.readFrom(Optional.of(conversion.file()).filter(CumulusImport::hasDump));
    for (CumulusMapping.Step step : mapping.steps()) {
      if (!step.anchorDate().isEmpty()) {
        conversion.noCounterpart(
            step.name() + ".anchor_date",
            "dates are loaded as they are, and do not move with the calendar.");
      }
      boolean secondPass =
          step.action().equals("update")
              && step.filters().isEmpty()
              && mapping.steps().stream()
                  .anyMatch(other -> other != step && other.table().equalsIgnoreCase(step.table()));
      if (!step.action().equals("insert") && !step.action().endsWith("upsert") && !secondPass) {
        conversion.noCounterpart(
            step.name() + ".action",
            step.action()
                + " is about rows that the target already has."
                + (files
                    ? " The dataset is refused until the step is taken out of the mapping."
                    : ""));
      } else if (!files) {
        fromOrg(step);
      } else if (!step.soqlFilter().isEmpty()) {
        conversion.noCounterpart(
            step.name() + ".soql_filter",
            "it is for reading an org, and the dataset is loaded whole.");
      }
    }
    conversion.unheld(mapping.keys());
  }

  private void fromOrg(CumulusMapping.Step step) {
    String filter = step.soqlFilter().replaceFirst("(?i)^\\s*where\\s+", "");
    conversion.select(
        Root.query(
            step.object(),
            filter.isEmpty() ? Criteria.ALL : Criteria.where(filter),
            Optional.empty(),
            Family.NONE));
    conversion.onlyFields(
        step.object(),
        Stream.concat(step.fields().keySet().stream(), step.lookups().keySet().stream()).toList());
    if (!step.updateKey().isEmpty()) {
      conversion.add(
          LoadSection.setKey(
              step.object(), step.updateKey().stream().map(MatchKey.Part::of).toList()));
    }
    Map.of(
            "static",
            !step.constants().isEmpty(),
            "filters",
            !step.filters().isEmpty(),
            "record_type",
            !step.recordType().isEmpty())
        .entrySet()
        .stream()
        .filter(Map.Entry::getValue)
        .map(Map.Entry::getKey)
        .sorted()
        .forEach(
            key ->
                conversion.noCounterpart(
                    step.name() + "." + key,
                    "it is followed only for a dataset. Do the same with a step under sql."));
  }

  private static boolean hasDump(Path mapping) {
    String[] beside = mapping.resolveSibling("").toFile().list();
    return beside != null && Stream.of(beside).anyMatch(name -> Names.fold(name).endsWith(".sql"));
  }
}
