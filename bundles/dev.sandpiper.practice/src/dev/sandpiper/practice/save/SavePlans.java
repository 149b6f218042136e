package dev.sandpiper.practice.save;

import dev.sandpiper.practice.automation.ObjectAutomation;
import dev.sandpiper.practice.metadata.Components;
import dev.sandpiper.practice.store.Catalog;
import dev.sandpiper.practice.store.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The plans for one revision of the schema. */
final class SavePlans {
  private final Catalog catalog;
  private final List<ObjectRule> rules;
  private final Components components;
  private final Map<Table, SavePlan> plans = new HashMap<>();

  SavePlans(Catalog catalog, List<ObjectRule> rules) {
    this.catalog = catalog;
    this.rules = rules;
    components = new Components(catalog.schema(), catalog.components());
  }

  Catalog catalog() {
    return catalog;
  }

  SavePlan of(Table table) {
    return plans.computeIfAbsent(
        table,
        key ->
            new SavePlan(
                new Defaults(table),
                new Formulas(table, catalog),
                new Constraints(table),
                new ObjectAutomation(table, components),
                new Tracking(table),
                rules.stream().filter(rule -> rule.governs(table)).toList()));
  }
}
