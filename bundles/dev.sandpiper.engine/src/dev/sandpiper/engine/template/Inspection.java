package dev.sandpiper.engine.template;

import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.match.KeyTrial;
import dev.sandpiper.engine.plan.RunPlan;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.preview.OfflineMasks;
import dev.sandpiper.engine.preview.Preview;
import dev.sandpiper.engine.select.Catalog;
import dev.sandpiper.engine.select.ParameterValues;
import dev.sandpiper.engine.select.Records;
import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.select.Why;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.mask.Rulesets;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.schema.FieldType;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.FieldPattern;
import dev.sandpiper.model.template.FileSettings;
import dev.sandpiper.model.template.Kind;
import dev.sandpiper.model.template.MaskRule;
import dev.sandpiper.model.template.MaskSpec;
import dev.sandpiper.model.template.Masking;
import dev.sandpiper.model.template.Ruleset;
import dev.sandpiper.model.template.Selection;
import dev.sandpiper.model.template.SettingException;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.Translation;
import dev.sandpiper.model.template.format.MapSection;
import dev.sandpiper.model.template.format.MaskSection;
import dev.sandpiper.model.template.format.SelectSection;
import dev.sandpiper.model.template.format.TranslationSection;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.model.yaml.Key;
import dev.sandpiper.model.yaml.Problem;
import dev.sandpiper.model.yaml.Yaml;
import dev.sandpiper.salesforce.error.OfflineException;
import dev.sandpiper.workspace.project.Projects;
import dev.sandpiper.workspace.project.YamlFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a template while it is edited, and says what it would do. The source stays open from one
 * version to the next, so a changed mask costs no call to the org.
 */
public final class Inspection implements AutoCloseable {
  private static final int MOST_SAMPLES = 20;

  /** All that decides which rows are read. */
  private record Ends(String from, String to, FileSettings files, String mappings) {}

  private final Sandpiper sandpiper;
  private final Path file;
  private final Runnable sourceLost;
  private volatile boolean closed;
  private volatile boolean stale;
  private @Nullable Ends openedFor;
  private @Nullable Preview preview;
  private @Nullable OfflineException offline;

  /** The source outlives the job that opens it, so it cannot take that job's cancellation. */
  private final Progress untilClosed =
      new Progress() {
        @Override
        public void report(String what, long units, long total) {}

        @Override
        public boolean cancelled() {
          return closed;
        }
      };

  /**
   * @param sourceLost told, on any thread, when an org that was being read goes out of reach
   */
  public Inspection(Sandpiper sandpiper, Path file, Runnable sourceLost) {
    this.sourceLost = sourceLost;
    this.sandpiper = sandpiper;
    this.file = file.toAbsolutePath();
  }

  /** Asks for the source or the target, if the template lacks one. */
  public static Optional<String> promptForEnds(Template template) {
    boolean source = template.from().isBlank() && !template.kind().inOneOrg();
    boolean target = template.to().isBlank() && template.kind() != Kind.BACKUP;
    if (!source && !target) {
      return Optional.empty();
    }
    String lacking = source && target ? "a source and a target" : source ? "a source" : "a target";
    return Optional.of("Choose " + lacking + " above, to see what this template would do.");
  }

  /** The names that the template's {@code ruleset} can take. */
  public List<String> rulesets() {
    Projects projects = sandpiper.projects();
    Stream<String> own =
        Stream.of(projects.rulesetFolderFor(file), projects.workspaceRulesetFolder())
            .flatMap(folder -> folder.files().stream())
            .map(YamlFile::name);
    return Stream.concat(own, Rulesets.builtIn().stream().map(Ruleset::name)).distinct().toList();
  }

  public Sandpiper sandpiper() {
    return sandpiper;
  }

  public KeyTrial testKey(Document<Template> document, String object, Progress progress) {
    return sandpiper.keyTrials().test(RunRequest.of(document.text(), file), object, progress);
  }

  /** Makes the next question read the source again. */
  public void forget() {
    stale = true;
  }

  /** A faulty rule is listed and passed over, so that one mistake does not blank every page. */
  public synchronized Coverage coverage(Document<Template> document, Progress progress) {
    progress.checkCancelled();
    checkSelection(document);
    List<Problem> known = Review.ofTemplate(document, rulesets());
    List<Problem> found = new ArrayList<>();
    while (true) {
      List<Problem> all = Stream.concat(known.stream(), found.stream()).toList();
      RunRequest request =
          new RunRequest(
              without(document.draft(), all), document.text(), file, file.resolveSibling(""));
      try {
        return coverOrSaved(request, found, progress);
      } catch (SettingException e) {
        found.add(blame(document, e, all).orElseThrow(() -> e));
      }
    }
  }

  /** The first rows of one object, before and after masking. */
  public synchronized Preview.Rows rows(Coverage coverage, String object) {
    return reading(() -> selected(coverage).rows(coverage.request(), object));
  }

  /** A few different original values of a field that the run takes. */
  public synchronized List<String> samples(Coverage coverage, FieldPattern field) {
    ObjectType object = new Schema(coverage.objects()).requireObject(field.object());
    int column = object.fields().indexOf(object.requireField(field.field()));
    return reading(() -> selected(coverage).sourceRows(object.name())).stream()
        .flatMap(row -> Stream.ofNullable(row.values().get(column)))
        .filter(value -> !value.isBlank())
        .distinct()
        .limit(MOST_SAMPLES)
        .toList();
  }

  /** What the source offers to select; from its saved schema if it is offline. */
  public synchronized Catalog catalog(Document<Template> document) {
    RunRequest request = request(document);
    try {
      return open(request).catalog(request);
    } catch (OfflineException e) {
      Selection selection = request.template().selection();
      Schema saved =
          sandpiper.environments().savedSchema(request.template().from()).orElseThrow(() -> e);
      return Catalog.ofSaved(saved, selection, ParameterValues.of(selection, request.folder()));
    }
  }

  public synchronized <T> T withRecords(Document<Template> document, Function<Records, T> work) {
    RunRequest request = request(document);
    return reading(() -> work.apply(open(request).records(request)));
  }

  public synchronized Why why(Coverage coverage, @Nullable String object, String key) {
    return reading(() -> selected(coverage).why(coverage.request(), object, key));
  }

  /** Stages the rows of the template as it is on the screen, for its next run. */
  public RunPlan estimate(Document<Template> document, Progress progress) {
    return sandpiper.estimates().estimate(RunRequest.of(document.text(), file), progress);
  }

  public boolean reset(Document<Template> document) {
    return sandpiper.estimates().reset(request(document));
  }

  @Override
  public void close() {
    closed = true;
    release();
  }

  /** A source that is lost while it is open is opened again, and its pack then takes its place. */
  private <T> T reading(Supplier<T> work) {
    try {
      return work.get();
    } catch (OfflineException e) {
      if (preview == null) {
        throw e;
      }
      release();
      sourceLost.run();
      return work.get();
    }
  }

  private Preview selected(Coverage coverage) {
    return open(coverage.request()).select(coverage.request(), untilClosed);
  }

  public RunRequest request(Document<Template> document) {
    checkSelection(document);
    return new RunRequest(document.draft(), document.text(), file, file.resolveSibling(""));
  }

  /**
   * A draft leaves faulty settings out, which in a selection would take more rows than were meant.
   */
  private static void checkSelection(Document<Template> document) {
    document.problems().stream()
        .filter(problem -> SelectSection.SECTION.names().stream().anyMatch(problem::isUnder))
        .findFirst()
        .ifPresent(
            problem -> {
              throw new RefusedException(problem.place().say(problem.message()));
            });
  }

  private synchronized void release() {
    if (preview != null) {
      preview.close();
    }
    preview = null;
    offline = null;
  }

  /** An org that was offline is not asked again at each edit, but only after {@link #forget}. */
  private Preview open(RunRequest request) {
    untilClosed.checkCancelled();
    Template template = request.template();
    promptForEnds(template)
        .ifPresent(
            prompt -> {
              throw new RefusedException(prompt);
            });
    Ends ends =
        new Ends(
            template.from(),
            template.to(),
            template.files(),
            MapSection.MAP.spellingOf(template.migration().mappings()));
    if (stale || !ends.equals(openedFor)) {
      stale = false;
      openedFor = ends;
      release();
    }
    if (offline != null) {
      throw offline;
    }
    if (preview == null) {
      try {
        preview = sandpiper.openSource(request, untilClosed);
      } catch (OfflineException e) {
        offline = e;
        throw e;
      }
    }
    return preview;
  }

  private Coverage cover(RunRequest request, List<Problem> problems, Progress progress) {
    Preview source = open(request).select(request, progress);
    progress.checkCancelled();
    MaskPlan plan = source.masks(request);
    Scope scope = source.scope();
    return new Coverage(
        request,
        scope.objects(),
        scope.rows(),
        Optional.of(new Coverage.Sized(scope, source.storage())),
        fields(source.schema(), scope.objects(), plan),
        plan.configuration(),
        List.copyOf(problems),
        false);
  }

  private Coverage coverOrSaved(RunRequest request, List<Problem> problems, Progress progress) {
    try {
      return reading(() -> cover(request, problems, progress));
    } catch (OfflineException e) {
      OfflineMasks saved = sandpiper.offlineMasks(request).orElseThrow(() -> e);
      return new Coverage(
          request,
          saved.objects(),
          Map.of(),
          Optional.empty(),
          fields(saved.schema(), saved.objects(), saved.masks()),
          List.of(),
          List.copyOf(problems),
          true);
    }
  }

  private static List<FieldCoverage> fields(
      Schema schema, List<ObjectType> objects, MaskPlan plan) {
    List<FieldCoverage> fields = new ArrayList<>();
    for (ObjectType taken : objects) {
      plan.decisions(taken.name())
          .forEach(it -> fields.add(new FieldCoverage(taken.name(), it.field(), it)));
      schema.requireObject(taken.name()).fields().stream()
          .filter(field -> taken.field(field.name()).isEmpty())
          .forEach(field -> fields.add(new FieldCoverage(taken.name(), field, null)));
    }
    return List.copyOf(fields);
  }

  /** The entry on the refusal's line, unless that lies in another file, such as a ruleset. */
  private static Optional<Problem> blame(
      Document<Template> document, SettingException refusal, List<Problem> known) {
    return Stream.of(MaskSection.MASKS, MaskSection.OBJECTS, TranslationSection.TRANSLATIONS)
        .flatMap(
            section ->
                document.root().at(section.name()).orElse(null) instanceof Yaml.Mapping entries
                    ? entries.entries().stream().map(entry -> List.of(section.name(), entry.key()))
                    : Stream.empty())
        .filter(path -> isSound(known, path.toArray(String[]::new)))
        .map(path -> document.problemAt(path, refusal.reason()))
        .filter(problem -> problem.place().equals(refusal.place()))
        .findFirst();
  }

  private static Template without(Template template, List<Problem> problems) {
    Masking masking = template.masking();
    Map<FieldType, MaskSpec> defaults = new LinkedHashMap<>(masking.typeDefaults());
    defaults
        .keySet()
        .removeIf(type -> !isSound(problems, MaskSection.TYPE_DEFAULTS.name(), type.apiName()));
    return template.withMasking(
        new Masking(
            sound(masking.rules(), MaskSection.MASKS, MaskRule::fields, problems),
            isSound(problems, MaskSection.RULESET.name()) ? masking.ruleset() : null,
            defaults,
            sound(masking.objects(), MaskSection.OBJECTS, Masking.ObjectScope::object, problems),
            sound(
                masking.translations(),
                TranslationSection.TRANSLATIONS,
                Translation::fields,
                problems),
            isSound(problems, MaskSection.LOCALE.name())
                ? masking.locale()
                : Masking.DEFAULT.locale()));
  }

  private static <T> List<T> sound(
      List<T> entries, Key<List<T>> section, Function<T, Object> key, List<Problem> problems) {
    return entries.stream()
        .filter(entry -> isSound(problems, section.name(), key.apply(entry).toString()))
        .toList();
  }

  private static boolean isSound(List<Problem> problems, String... path) {
    return problems.stream().noneMatch(problem -> problem.isUnder(path));
  }
}
