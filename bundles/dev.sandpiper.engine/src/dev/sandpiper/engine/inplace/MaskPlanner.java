package dev.sandpiper.engine.inplace;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.scan.Marks;
import dev.sandpiper.engine.select.Footprint;
import dev.sandpiper.engine.select.ParameterValues;
import dev.sandpiper.engine.select.Restriction;
import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.select.Slice;
import dev.sandpiper.mask.Decision;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.schema.FieldFlag;
import dev.sandpiper.model.schema.Histories;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.InPlaceSettings;
import dev.sandpiper.model.template.Masking;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.Translation;
import dev.sandpiper.model.template.format.MaskSection;
import dev.sandpiper.workspace.ledger.Ledger;
import java.nio.charset.StandardCharsets;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out what masking an org in place takes, changing nothing. */
public final class MaskPlanner {
  public static final String CONFIGURATION_UNDECIDED = "configuration-undecided";
  public static final String MAIL_DELIVERY = "mail-delivery";
  public static final String ROWS_DELETED = "rows-deleted";

  private final Org org;
  private final Schema schema;
  private final RunRequest request;
  private final Template template;
  private final Ledger ledger;
  private final Inventory inventory;
  private final Preflight preflight;
  private final List<Finding> findings = new ArrayList<>();
  private final Map<String, Long> rows = new LinkedHashMap<>();
  private final Map<String, List<String>> treatments = Names.map();

  public MaskPlanner(Org org, Schema schema, RunRequest request, Ledger ledger) {
    this.org = org;
    this.schema = schema;
    this.request = request;
    this.ledger = ledger;
    template = request.template();
    inventory = new Inventory(schema, template);
    preflight = new Preflight(org, schema);
  }

  /**
   * @param masking decides the masks of these objects by a request's rules
   */
  public MaskTask plan(BiFunction<RunRequest, List<ObjectType>, MaskPlan> masking) {
    Scope filled = inventory.scope(org);
    MaskPlan masks = withConfigurationDecided(asked -> masking.apply(asked, filled.objects()));
    Map<String, List<Decision>> decisions =
        masks.decisions().stream().collect(Collectors.groupingBy(Decision::object));
    Predicate<String> spared = name -> isSpared(name, decisions.getOrDefault(name, List.of()));
    var uneditable =
        new Uneditable(
            schema,
            spared,
            this::condition,
            masks.decision("ContentVersion", "VersionData").filter(inventory::masks).isPresent());
    var users = new KeptUsers(org, schema, template.inPlace().keepUsers());

    List<ObjectTask> tasks = new ArrayList<>();
    for (ObjectType read : filled.objects()) {
      List<ObjectTask.Column> columns =
          uneditable.replacesMasking(read) ? List.of() : columns(read, masks);
      if (!columns.isEmpty()) {
        tasks.add(
            task(
                read, columns, read.named("User") ? users.condition() : Uneditable.editable(read)));
      } else if (spared.test(read.name())) {
        treat(read.name(), "Kept by your choice");
      } else if (!uneditable.replacesMasking(read)) {
        treat(read.name(), "Kept: catalogue data, or no text to mask");
      } else if (read.named("ContentVersion")) {
        treat(read.name(), "Deleted with its ContentDocument");
      }
    }
    tasks.forEach(task -> expect(task, filled.totals()));
    List<Sweep> sweeps = possible(uneditable.sweeps());
    List<ObjectType> binned =
        Stream.concat(
                inventory.objects().stream().map(ObjectType::name),
                sweeps.stream().map(sweep -> sweep.object().name()))
            .distinct()
            .filter(spared.negate())
            .map(schema::requireObject)
            .filter(
                object ->
                    template.inPlace().emptyRecycleBin()
                        && object.is(ObjectFlag.UNDELETABLE)
                        && object.field("IsDeleted").isPresent())
            .toList();

    findings.add(users.note());
    findings.addAll(preflight.permissions(tasks));
    preflight
        .hiddenFields(
            filled.objects().stream().filter(object -> !spared.test(object.name())).toList())
        .ifPresent(findings::add);
    findings.addAll(preflight.outlets());
    findings.add(
        Preflight.effort(
            rows.values().stream().mapToLong(Long::longValue).sum(),
            template.scan() ? filled.total() : 0));
    noteHistory(tasks);
    findings.add(Preflight.MAIL_QUESTION);
    List<Slice.Part> parts =
        rows.entrySet().stream()
            .map(part -> new Slice.Part(part.getKey(), part.getValue(), Footprint.NONE))
            .toList();
    return new MaskTask(
        new Scope(
            tasks.stream().map(ObjectTask::read).toList(),
            parts,
            filled.totals(),
            Footprint.NONE,
            0,
            findings),
        masks,
        new MaskTask.Work(tasks, sweeps, binned, users.ids(), treatments()));
  }

  /** Standard objects, such as campaigns, hold no org's own configuration, and need no decision. */
  private MaskPlan withConfigurationDecided(Function<RunRequest, MaskPlan> masking) {
    MaskPlan masks = masking.apply(request);
    List<String> objects =
        masks.configuration().stream()
            .filter(
                name ->
                    schema.requireObject(name).is(ObjectFlag.CUSTOM) && !inventory.leavesOut(name))
            .toList();
    Optional<InPlaceSettings.Configuration> decision = template.inPlace().configuration();
    if (objects.isEmpty() || decision.equals(Optional.of(InPlaceSettings.Configuration.MASK))) {
      return masks;
    }
    if (decision.isPresent()) {
      return masking.apply(request.edited(MaskSection.keepObjects(objects)));
    }
    findings.add(
        Finding.blocker(
            CONFIGURATION_UNDECIDED,
            "",
            0,
            "These objects look like configuration: "
                + String.join(", ", objects)
                + ". Masking them may break the org's apps for good, and keeping them may leave real data. Decide with --config keep or --config mask."));
    return masks;
  }

  private boolean isSpared(String object, List<Decision> decisions) {
    return decisions.stream().noneMatch(inventory::masks)
        && (inventory.leavesOut(object)
            || decisions.stream()
                .anyMatch(decision -> decision.decidedBy() != Decision.Decider.BUILT_IN));
  }

  private List<ObjectTask.Column> columns(ObjectType read, MaskPlan masks) {
    List<Decision> decisions = masks.decisions(read.name());
    List<ObjectTask.Column> columns = new ArrayList<>();
    for (int i = 0; i < decisions.size(); i++) {
      Decision decision = decisions.get(i);
      if (!inventory.masks(decision) || Uneditable.goesWithItsRow(read, decision.field())) {
        continue;
      }
      if (Uneditable.canBeWritten(read, decision.field())) {
        boolean mayFill =
            !decision.mask().type().equals("default") || !translations(decision).isEmpty();
        columns.add(new ObjectTask.Column(i, decision, rule(decision), mayFill));
      } else {
        treat(read.name(), "Unreachable: " + decision.field().name());
        findings.add(
            decision.field().is(FieldFlag.CUSTOM) || read.is(ObjectFlag.CUSTOM)
                ? Finding.problem(
                    "field-not-writable",
                    decision.subject(),
                    0,
                    "This user cannot edit "
                        + decision.subject()
                        + ", so it keeps its real values. Give the user edit access, or keep the field by a rule.")
                : Finding.note(
                    "field-unreachable",
                    decision.subject(),
                    0,
                    "Salesforce lets nobody change "
                        + decision.subject()
                        + ", so it keeps its values. A delete template can remove its rows."));
      }
    }
    return columns;
  }

  private int rule(Decision decision) {
    Masking masking = template.masking();
    return Marks.rule(
        List.of(
                decision.mask().type(),
                new TreeMap<>(decision.mask().options()),
                masking.locale(),
                translations(decision))
            .toString());
  }

  private List<List<Translation.Pair>> translations(Decision decision) {
    return template.masking().translations().stream()
        .filter(it -> it.fields().matches(decision.object(), decision.field().name()))
        .map(Translation::pairs)
        .toList();
  }

  private ObjectTask task(
      ObjectType read, List<ObjectTask.Column> columns, @Nullable String editable) {
    InPlaceSettings.Rows settings = template.inPlace().rowsOf(read.name());
    String where = Conditions.all(editable, condition(read));
    String signature =
        UUID.nameUUIDFromBytes(
                (columns.stream()
                            .map(column -> column.field().name() + column.rule())
                            .sorted()
                            .toList()
                        + where)
                    .getBytes(StandardCharsets.UTF_8))
            .toString();
    long start =
        settings
            .since()
            .map(day -> day.atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli())
            .orElse(0L);
    Optional<Covered> earlier =
        Covered.in(ledger, read.name())
            .filter(covered -> covered.signature().equals(signature) && covered.from() <= start);
    boolean full = settings.mode().equals(Optional.of(InPlaceSettings.Mode.FULL));
    return new ObjectTask(
        schema.requireObject(read.name()),
        read,
        columns,
        where,
        signature,
        start,
        earlier.filter(covered -> !full).map(Covered::till).orElse(0L),
        earlier.filter(covered -> covered.till() >= start).map(Covered::from).orElse(start),
        settings);
  }

  private @Nullable String condition(ObjectType object) {
    InPlaceSettings.Rows settings = template.inPlace().rowsOf(object.name());
    return Restriction.of(
            new Criteria(settings.where(), List.of(), Optional.empty(), settings.place()),
            schema,
            schema.requireObject(object.name()),
            ParameterValues.of(template.selection(), request.folder()))
        .where();
  }

  private void expect(ObjectTask task, Map<String, Long> totals) {
    String where =
        Conditions.all(task.where(), Conditions.changedSince(task.whole(), task.since()));
    rows.put(
        task.name(),
        where == null
            ? totals.getOrDefault(task.name(), 0L)
            : org.count(Query.of(task.whole(), List.of()).where(where)));
    boolean onlyChoices =
        task.columns().stream()
            .allMatch(column -> column.decision().outcome() == Decision.Outcome.CHOICES_KEPT);
    treat(
        task.name(),
        (onlyChoices ? "Masked: only values that its picklists do not offer" : "Masked")
            + task.settings()
                .where()
                .map(condition -> " where the template's condition holds")
                .orElse("")
            + task.settings().since().map(day -> " from " + day).orElse(""));
  }

  /** Empty ones stay among them, as the masking itself may fill them. */
  private List<Sweep> possible(List<Sweep> sweeps) {
    boolean historyStays = preflight.lacks("DeleteFieldHistory");
    Map<String, Long> totals = org.count(sweeps.stream().map(Sweep::object).toList());
    List<Sweep> possible = new ArrayList<>();
    for (Sweep sweep : sweeps) {
      String name = sweep.object().name();
      long count = totals.containsKey(name) ? org.count(sweep.query()) : 0;
      boolean history = Histories.isFieldHistory(sweep.object());
      if (sweep.object().is(ObjectFlag.DELETABLE) && !(history && historyStays)) {
        possible.add(sweep);
        if (count > 0) {
          rows.merge(name, count, Long::sum);
          treat(name, String.format(Locale.ROOT, "%,d deleted for good. %s", count, sweep.why()));
          findings.add(
              Finding.note(
                  ROWS_DELETED,
                  name,
                  count,
                  "Rows of " + name + " are deleted for good. " + sweep.why() + "."));
        }
      } else if (count > 0) {
        treat(name, "Unreachable: it can be neither changed nor deleted");
        findings.add(
            Finding.problem(
                "rows-unreachable",
                name,
                count,
                name
                    + " can be neither changed nor deleted by this user, so it keeps real values."
                    + (history
                        ? " Switch on Delete from Field History under Setup > User Interface and grant the permission of that name, or refresh the sandbox without history."
                        : "")));
      }
    }
    return possible;
  }

  /** Says how this run stands to earlier ones. */
  private void noteHistory(List<ObjectTask> tasks) {
    List<String> newFields = new ArrayList<>();
    boolean known = tasks.stream().anyMatch(task -> Covered.in(ledger, task.name()).isPresent());
    for (ObjectTask task : known ? tasks : List.<ObjectTask>of()) {
      List<String> before = Covered.in(ledger, task.name()).map(Covered::fields).orElse(List.of());
      task.fieldNames().stream()
          .filter(field -> !before.contains(field))
          .forEach(field -> newFields.add(task.name() + "." + field));
    }
    if (!known && ledger.baseline().originals() == 0) {
      findings.add(
          Finding.note(
              "no-ledger",
              "",
              0,
              "This workspace has no record of masking the org, so all rows are taken, even any that were masked before."));
    }
    if (tasks.stream().anyMatch(task -> task.maskedTill() > 0)) {
      findings.add(
          Finding.note(
              "incremental",
              "",
              0,
              "The org has been masked before, so rows that have not changed since are passed over, unless their rules are new."));
    }
    if (!newFields.isEmpty()) {
      findings.add(
          Finding.note(
              "new-fields",
              "",
              0,
              "These fields are masked for the first time, so all rows of their objects are taken: "
                  + String.join(", ", newFields)
                  + "."));
    }
  }

  private void treat(String object, String treatment) {
    treatments.computeIfAbsent(object, name -> new ArrayList<>()).add(treatment);
  }

  private Map<String, String> treatments() {
    Map<String, String> joined = Names.map();
    treatments.forEach((object, parts) -> joined.put(object, String.join(". ", parts)));
    return joined;
  }
}
