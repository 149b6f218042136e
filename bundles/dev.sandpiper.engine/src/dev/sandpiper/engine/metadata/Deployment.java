package dev.sandpiper.engine.metadata;

import dev.sandpiper.engine.environment.Session;
import dev.sandpiper.engine.run.Attempt;
import dev.sandpiper.engine.run.Tracker;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.data.RowError;
import dev.sandpiper.model.org.Component;
import dev.sandpiper.workspace.run.Outcome;
import dev.sandpiper.workspace.run.ProblemRow;
import dev.sandpiper.workspace.run.ReportSection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** One attempt to swap components in an org, all or none. It spares those edited meanwhile. */
final class Deployment {
  private static final RowError EDITED =
      new RowError("EDITED_SINCE", "It has been edited since, so it stays as it is.", List.of());
  private static final RowError NOT_REMOVED =
      new RowError(
          "NOT_REMOVED", "The restore added it, and removing it could destroy data.", List.of());

  private final Session session;
  private final Attempt attempt;
  private final Tracker tracker;

  Deployment(Session session, Attempt attempt) {
    this.session = session;
    this.attempt = attempt;
    tracker = attempt.tracker();
  }

  /** The text of each component, by its key. */
  static Map<String, String> texts(List<Component> components) {
    Map<String, String> texts = Names.map();
    components.forEach(it -> texts.put(it.key(), it.xml()));
    return texts;
  }

  /**
   * @param arrived told how each that was deployed reads back
   */
  void perform(List<Swap> swaps, List<Component> present, BiConsumer<Swap, String> arrived) {
    attempt.recorder().phase("Deploy");
    tracker.countCalls(session.org()::apiCalls);
    tracker.expect(
        swaps.stream()
            .collect(Collectors.groupingBy(Swap::type, TreeMap::new, Collectors.counting())));

    Map<String, String> texts = texts(present);
    Map<Swap, Outcome> outcomes = new LinkedHashMap<>();
    List<ProblemRow> spared = new ArrayList<>();
    List<Swap> going = new ArrayList<>();
    for (Swap swap : swaps) {
      String now = texts.getOrDefault(swap.key(), "");
      if (now.equals(swap.wanted())) {
        outcomes.put(swap, Outcome.UNCHANGED);
      } else if (swap.wanted().isEmpty() || !now.equals(swap.expected())) {
        outcomes.put(swap, Outcome.SKIPPED);
        spared.add(
            new ProblemRow(
                swap.type(),
                outcomes.size(),
                swap.name(),
                Outcome.SKIPPED,
                swap.wanted().isEmpty() ? NOT_REMOVED : EDITED));
      } else {
        outcomes.put(swap, now.isEmpty() ? Outcome.INSERTED : Outcome.UPDATED);
        going.add(swap);
      }
    }

    MetadataBackups.deploy(session, going.stream().map(Swap::component).toList(), false, tracker);
    attempt.commit();
    outcomes.forEach((swap, outcome) -> tracker.count(swap.type(), null, outcome));
    attempt.recorder().problems(spared.stream());
    attempt.recorder().section(section(outcomes));
    if (!going.isEmpty()) {
      readBack(going, arrived);
    }
  }

  private void readBack(List<Swap> sent, BiConsumer<Swap, String> arrived) {
    attempt.recorder().phase("Verify");
    Map<String, String> texts = texts(MetadataBackups.read(session.org(), tracker));
    for (Swap swap : sent) {
      String text = texts.getOrDefault(swap.key(), "");
      arrived.accept(swap, text);
      if (!text.equals(swap.wanted())) {
        attempt.found(
            Finding.problem(
                "component-differs",
                swap.key(),
                0,
                swap.key()
                    + " was deployed, but reads back differently. "
                    + (swap.type().equals("Flow")
                        ? "A flow can arrive as an inactive version: activate it in Setup."
                        : "Compare again to see how.")));
      }
    }
  }

  private static ReportSection section(Map<Swap, Outcome> outcomes) {
    return new ReportSection(
        "Components",
        "",
        List.of("Type", "Name", "Result"),
        outcomes.entrySet().stream()
            .map(
                it ->
                    List.of(
                        it.getKey().type(), it.getKey().name(), Names.fold(it.getValue().name())))
            .toList());
  }
}
