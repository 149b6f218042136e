package dev.sandpiper.mask;

import dev.sandpiper.mask.plan.ObjectPlan;
import dev.sandpiper.mask.plan.Planner;
import dev.sandpiper.mask.recognise.Configuration;
import dev.sandpiper.mask.scrub.KnownNames;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.ObjectType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The mask for every field of a run. A preview and the run make the same plan. */
public final class MaskPlan {
  private final MaskRequest request;
  private final KnownNames names;
  private final Map<String, ObjectPlan> objects = new LinkedHashMap<>();

  private MaskPlan(MaskRequest request) {
    this.request = request;
    Planner planner = new Planner(request);
    names = planner.names();
    request.objects().forEach(each -> objects.put(Names.fold(each.name()), planner.plan(each)));
  }

  /** Refuses, with its place, any rule that is faulty or that matches nothing. */
  public static MaskPlan create(MaskRequest request) {
    return new MaskPlan(request);
  }

  public MaskMode mode() {
    return request.mode();
  }

  /** In the order of the request's objects and fields. */
  public List<Decision> decisions() {
    return objects.values().stream().flatMap(object -> object.decisions().stream()).toList();
  }

  public List<Decision> decisions(String object) {
    return plan(object).decisions();
  }

  public Optional<Decision> decision(String object, String field) {
    return Stream.ofNullable(objects.get(Names.fold(object)))
        .flatMap(plan -> plan.decisions().stream())
        .filter(decision -> decision.field().named(field))
        .findFirst();
  }

  /** The recognised personal fields that are kept, wholly or in part. */
  public List<Decision> unmaskedPersonal() {
    return decisions().stream()
        .filter(each -> each.personal() != null && each.outcome() != Decision.Outcome.MASKED)
        .toList();
  }

  /** The objects with masked fields that look like configuration and not like people's data. */
  public List<String> configuration() {
    Configuration configuration = new Configuration(request.sourceSchema(), decisions());
    return request.objects().stream()
        .filter(object -> decisions(object.name()).stream().anyMatch(MaskPlan::maskedUnasked))
        .filter(configuration::includes)
        .map(ObjectType::name)
        .toList();
  }

  /** Keyed hashes of the words of the source's names, if a mask looks for them in text. */
  public long[] nameWords() {
    return names.words();
  }

  /** Takes the place of those, for a source whose real names have been masked since. */
  public void useNameWords(long[] words) {
    names.replaceWith(words);
  }

  public RowMasker masker(String object) {
    return plan(object).masker();
  }

  private static boolean maskedUnasked(Decision decision) {
    return decision.outcome() != Decision.Outcome.KEPT
        && decision.outcome() != Decision.Outcome.CHOICES_KEPT
        && (decision.decidedBy() == Decision.Decider.BUILT_IN
            || decision.decidedBy() == Decision.Decider.TYPE_DEFAULT);
  }

  private ObjectPlan plan(String object) {
    return Objects.requireNonNull(
        objects.get(Names.fold(object)), () -> object + " is not in this mask plan");
  }
}
