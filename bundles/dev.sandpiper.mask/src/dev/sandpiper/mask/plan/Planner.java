package dev.sandpiper.mask.plan;

import dev.sandpiper.mask.Decision;
import dev.sandpiper.mask.Decision.Decider;
import dev.sandpiper.mask.Decision.Outcome;
import dev.sandpiper.mask.MaskMode;
import dev.sandpiper.mask.MaskRequest;
import dev.sandpiper.mask.MemberStatus;
import dev.sandpiper.mask.fake.Words;
import dev.sandpiper.mask.recognise.Configuration;
import dev.sandpiper.mask.recognise.HeaderCheck;
import dev.sandpiper.mask.recognise.Recogniser;
import dev.sandpiper.mask.recognise.Recognition;
import dev.sandpiper.mask.recognise.Sample;
import dev.sandpiper.mask.recognise.Sampler;
import dev.sandpiper.mask.scrub.KnownNames;
import dev.sandpiper.mask.spi.Fit;
import dev.sandpiper.mask.spi.Layout;
import dev.sandpiper.mask.spi.Mask;
import dev.sandpiper.mask.spi.Site;
import dev.sandpiper.mask.spi.Surroundings;
import dev.sandpiper.mask.spi.Unsuited;
import dev.sandpiper.mask.type.DefaultMask;
import dev.sandpiper.mask.type.Registry;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.data.Origin;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.model.template.MaskSpec;
import dev.sandpiper.model.template.Translation;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Decides each field of an object, and binds its mask. */
public final class Planner {
  private final MaskRequest request;
  private final RuleBook rules;
  private final Surroundings surroundings;

  private record Bound(Site site, Rule rule, Mask mask) {}

  public Planner(MaskRequest request) {
    this.request = request;
    this.rules = new RuleBook(request);
    this.surroundings =
        new Surroundings(
            request.key(), Words.of(request.masking().locale()), new KnownNames(request));
  }

  public KnownNames names() {
    return surroundings.names();
  }

  public ObjectPlan plan(ObjectType carried) {
    ObjectType whole = request.sourceSchema().object(carried.name()).orElse(carried);
    ObjectType target =
        Optional.ofNullable(request.targetSchema())
            .flatMap(schema -> schema.object(carried.name()))
            .orElse(whole);
    Recogniser recogniser = new Recogniser(whole);
    Layout layout = new Layout(carried, whole, target, recogniser.addresses());
    Map<String, Recognition> recognised = Names.map();
    carried
        .fields()
        .forEach(
            field ->
                recogniser
                    .recognise(field)
                    .ifPresent(found -> recognised.put(field.name(), found)));
    Map<String, Sample> samples = sample(whole, carried, recognised.keySet());
    if (request.mode() == MaskMode.EVERYTHING && !samples.isEmpty() && !ruleNamesAField(whole)) {
      HeaderCheck.require(whole, samples);
    }

    List<Bound> bound = new ArrayList<>();
    for (Field field : carried.fields()) {
      Sample sample = recognised.containsKey(field.name()) ? null : samples.get(field.name());
      Recognition recognition =
          sample == null ? recognised.get(field.name()) : sample.recognition().orElse(null);
      boolean harmless = sample != null && field.is(FieldFlag.UNTYPED) && sample.harmless();
      Site site =
          new Site(surroundings, layout, field, Fit.shape(field, target), recognition, harmless);
      bound.add(
          bind(
              site,
              rules
                  .ruleFor(whole, field)
                  .or(() -> keptCounterpart(site))
                  .orElseGet(() -> builtIn(site))));
    }
    followControllers(bound, layout);
    bound.replaceAll(this::maskingTypedChoices);

    List<Decision> decisions = bound.stream().map(Planner::decision).toList();
    List<Column> columns = bound.stream().map(each -> column(carried, each)).toList();
    return new ObjectPlan(decisions, new ObjectMasker(columns, MaskOrder.of(columns, decisions)));
  }

  private Map<String, Sample> sample(ObjectType whole, ObjectType carried, Set<String> recognised) {
    Source source = request.source();
    if (source == null || !rules.masksAnything()) {
      return Map.of();
    }
    List<Field> unknown =
        carried.fields().stream()
            .filter(
                field ->
                    takesAnyText(field)
                        && !field.is(FieldFlag.AUTO_NUMBER)
                        && MemberStatus.counterpart(whole.name(), field.name()).isEmpty()
                        && (field.is(FieldFlag.UNTYPED) || !recognised.contains(field.name())))
            .toList();
    return Sampler.sample(source, whole, unknown);
  }

  /** An import can put anything into a picklist that is not restricted. */
  private static boolean takesAnyText(Field field) {
    return field.type().isFreeText()
        || field.type().isPicklist() && !field.is(FieldFlag.RESTRICTED_PICKLIST);
  }

  /** Whoever writes a rule for a column has seen that it is one. */
  private boolean ruleNamesAField(ObjectType object) {
    return object.fields().stream()
        .anyMatch(field -> rules.ruleFor(object, field).filter(rule -> !rule.wide()).isPresent());
  }

  private static Optional<FieldPattern> counterpart(Site site) {
    return MemberStatus.counterpart(site.layout().source().name(), site.source().name());
  }

  private Optional<Rule> keptCounterpart(Site site) {
    return counterpart(site)
        .flatMap(
            other ->
                request
                    .sourceSchema()
                    .object(other.object())
                    .flatMap(
                        object ->
                            object
                                .field(other.field())
                                .flatMap(field -> rules.ruleFor(object, field)))
                    .filter(rule -> rule.mask().equals(Rule.KEEP))
                    .map(rule -> Rule.implied(Rule.KEEP, rule.decider(), "Follows " + other)));
  }

  /** Where the default decides, it lets nothing through a picklist but what the picklist offers. */
  private Bound maskingTypedChoices(Bound bound) {
    Site site = bound.site();
    Rule rule = bound.rule();
    boolean byDefault =
        rule.mask().equals(Rule.DEFAULT)
            || rule.decider() == Decider.BUILT_IN && !inCatalogue(site);
    if (!byDefault || site.recognition() != null) {
      return bound;
    }
    Rule choices =
        new Rule(
            Rule.DEFAULT,
            rule.decider(),
            rule.decider() == Decider.BUILT_IN
                ? "Keeps only the picklist's own values"
                : rule.words(),
            rule.place(),
            rule.wide());
    if (counterpart(site).isPresent()) {
      return new Bound(site, choices, Choices.ofMemberStatus(site, request));
    }
    return bound.mask().outcome() == Outcome.KEPT && isOpenPicklist(site.source())
        ? new Bound(site, choices, Choices.ofPicklist(site))
        : bound;
  }

  /** No org has checked the cells of a file. The platform's own picklists hold its own words. */
  private boolean isOpenPicklist(Field field) {
    Source source = request.source();
    return field.type().isPicklist()
        && !field.named("CurrencyIsoCode")
        && !field.named("SobjectType")
        && (field.is(FieldFlag.CREATEABLE)
            || field.is(FieldFlag.UPDATEABLE)
            || field.is(FieldFlag.CUSTOM))
        && (takesAnyText(field) || source != null && source.origin() instanceof Origin.Files);
  }

  /** Only a schema vouches for a column: a file of products may also name their buyers. */
  private static boolean inCatalogue(Site site) {
    return !site.source().is(FieldFlag.UNTYPED)
        && Configuration.isCatalogue(site.layout().source());
  }

  private static Rule builtIn(Site site) {
    if (site.recognition() == null && inCatalogue(site)) {
      return Rule.implied(Rule.KEEP, Decider.BUILT_IN, "Standard catalogue or setup object");
    }
    DefaultMask.Verdict verdict = DefaultMask.verdict(site);
    return Rule.implied(
        verdict.masked() ? Rule.DEFAULT : Rule.KEEP, Decider.BUILT_IN, verdict.reason());
  }

  private static Bound bind(Site site, Rule rule) {
    return Faults.at(
        rule.place(),
        site.subject(),
        () -> rule.wide() ? bindIfSuited(site, rule) : bindStrictly(site, rule));
  }

  private static Bound bindStrictly(Site site, Rule rule) {
    return new Bound(site, rule, Registry.configure(rule.mask()).bind(site));
  }

  /** A rule for many fields must not cut links or merge keys that its author never thought of. */
  private static Bound bindIfSuited(Site site, Rule rule) {
    try {
      Bound bound = bindStrictly(site, rule);
      boolean cutsLink = site.field().lookup() && rule.decider() != Decider.TYPE_DEFAULT;
      boolean mergesKeys = site.isKey() && !bound.mask().oneToOne();
      boolean suits =
          bound.mask().outcome() == Outcome.KEPT
              || rule.mask().equals(Rule.DEFAULT)
              || !(cutsLink || mergesKeys);
      return suits ? bound : bindStrictly(site, rule.withDefaultMask());
    } catch (Unsuited e) {
      return bindStrictly(site, rule.withDefaultMask());
    }
  }

  /** A kept dependent picklist would no longer be valid once its controlling field is masked. */
  private static void followControllers(List<Bound> bound, Layout layout) {
    for (int i = 0; i < bound.size(); i++) {
      Bound dependent = bound.get(i);
      int controller = layout.indexOf(dependent.site().field().controllerName());
      if (controller >= 0
          && dependent.site().field().type().isPicklist()
          && dependent.rule().decider() == Decider.BUILT_IN
          && dependent.rule().mask().equals(Rule.KEEP)
          && bound.get(controller).mask().outcome() != Outcome.KEPT) {
        Rule follows =
            Rule.implied(
                MaskSpec.of("picklist-skew"), Decider.BUILT_IN, "Its controlling field is masked");
        bound.set(i, bind(dependent.site(), follows));
        i = -1; // It may control an earlier field in turn.
      }
    }
  }

  private static Decision decision(Bound bound) {
    Site site = bound.site();
    Rule rule = bound.rule();
    Recognition recognition = site.recognition();
    return new Decision(
        site.layout().carried().name(),
        site.source(),
        rule.mask(),
        bound.mask().outcome(),
        rule.decider(),
        rule.words(),
        rule.place(),
        recognition == null ? null : recognition.reason());
  }

  private Column column(ObjectType object, Bound bound) {
    Field field = bound.site().source();
    List<Translation> translations =
        request.masking().translations().stream()
            .filter(each -> each.fields().matches(object.name(), field.name()))
            .filter(
                each ->
                    !each.fields().field().equals(FieldPattern.ANY)
                        || field.type().isFreeText()
                        || field.type().isPicklist())
            .toList();
    return new Column(bound.site().subject(), field, Translator.of(translations), bound.mask());
  }
}
