package dev.sandpiper.acceptance.hostile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.importing.ImportRequest;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.preview.Preview;
import dev.sandpiper.files.FileSources;
import dev.sandpiper.formula.Language;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.template.FileSettings;
import dev.sandpiper.model.template.Template;
import dev.sandpiper.model.template.format.JobFormat;
import dev.sandpiper.model.template.format.TemplateFormat;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.schema.StandardObjects;
import dev.sandpiper.soql.Context;
import dev.sandpiper.soql.Plan;
import dev.sandpiper.soql.Soql;
import dev.sandpiper.soql.SoqlCompiler;
import dev.sandpiper.soql.syntax.Select;
import dev.sandpiper.workspace.dataset.Dataset;
import dev.sandpiper.workspace.sql.Columns;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The parsers that Sandpiper has of its own. */
final class Subjects {
  private static final Schema SCHEMA = StandardObjects.schema();
  private static final Map<String, String> ROW =
      Map.of(
          "Name",
          "Oxbow deal",
          "Amount",
          "1250.5",
          "CloseDate",
          "2024-03-10",
          "CreatedDate",
          "2024-03-10T17:30:00.000Z",
          "IsWon",
          "true",
          "StageName",
          "Won");

  private final Shell shell;
  private final Sandpiper sandpiper;
  private final Path folder;
  private final Dataset rows = Dataset.inMemory();

  Subjects(Shell shell, Sandpiper sandpiper) {
    this.shell = shell;
    this.sandpiper = sandpiper;
    folder = shell.workspace().getParent();
    shell.write(
        "in/Account.csv",
        "Id,Name,Industry,AnnualRevenue,CreatedDate,Website\nA1,Oxbow,Energy,10.5,2024-03-10T17:30:00Z,oxbow.example\n");
    shell.write(
        "in/Contact.csv",
        "Id,AccountId,LastName,Email,Phone,Title,Birthdate,Description\nC1,A1,Moss,ida@oxbow.example,415 555 0101,Chair,1984-03-09,Ask Moss\n");
    try (Source files = open("in")) {
      rows.fill(files, files.schema().objects(), Progress.NONE);
    }
  }

  List<Subject> all() {
    return List.of(
        subject("templates", text -> TemplateReader.read(text, "t.yaml"), Subjects::writesAgain),
        subject("copies", text -> text, this::preview),
        subject("jobs", text -> JobFormat.open(text, "j.yaml"), Document::value),
        subject(
            "rulesets",
            text -> shell.write("ruled/rulesets/own.yaml", text),
            file -> preview("ruled/t.yaml", "../in", "ruleset: own")),
        subject(
            "parameters",
            text -> shell.write("p.txt", text),
            file ->
                preview(
                    "t.yaml",
                    "./in",
                    """
            paramsFile: p.txt
            select:
              - object: Account
                where: Name IN $$names AND (CreatedDate > $$since OR CreatedDate = LAST_N_DAYS:$$days) AND $$filter AND Name LIKE '%$$part%'
            """)),
        subject("formulas", text -> text, Subjects::evaluate),
        subject("queries", Soql::query, this::fetch),
        imported("sfdmu", "export.json"),
        imported("data-loader", "map.sdl"),
        imported("plans", "plan.json"),
        imported("mappings", "mapping.yml"),
        read("csv", "Opportunity.csv"),
        read("trees", "tree.json"),
        read("dumps", "data.sql"));
  }

  private static <T> Subject subject(String name, Function<String, T> first, Consumer<T> then) {
    return new Subject(name, samples(name), text -> then.accept(first.apply(text)));
  }

  private static List<String> samples(String name) {
    return List.of(Columns.script(Subjects.class, "samples/" + name + ".txt").split("\n----\n"));
  }

  private static void writesAgain(Template template) {
    String text = TemplateFormat.toYaml(template);
    assertThat(TemplateFormat.toYaml(TemplateReader.read(text, "t.yaml"))).isEqualTo(text);
  }

  private void preview(String settings) {
    preview("t.yaml", "./in", settings);
  }

  /** The ends are not mutated, so that nothing outside the folder is read. */
  private void preview(String file, String from, String settings) {
    RunRequest request =
        RunRequest.of(
            "kind: copy\nfrom: " + from + "\nto: ./out\n" + settings, folder.resolve(file));
    try (Preview preview = sandpiper.preview(request, Progress.NONE)) {
      preview.scope().objects().forEach(object -> preview.rows(request, object.name()));
    }
  }

  private static void evaluate(String formula) {
    ObjectType object = SCHEMA.requireObject("Opportunity");
    Language.standard()
        .withPriorValues()
        .compile(formula, path -> object.field(path).map(Field::type))
        .evaluate(ROW::get);
  }

  private void fetch(Select query) {
    if (query.where() != null) {
      String printed = Soql.print(query.where());
      assertThat(Soql.print(Soql.condition(printed))).isEqualTo(printed);
    }
    rows.database()
        .call(
            connection -> {
              Plan plan =
                  new SoqlCompiler(
                          connection, Context.of(SCHEMA, Clock.systemUTC(), ZoneOffset.UTC, "me"))
                      .query(query);
              if (plan instanceof Plan.Rows found) {
                return found.fetch(connection, found.rowids(connection));
              }
              return plan instanceof Plan.Groups groups ? groups.fetch(connection) : plan;
            });
  }

  private Subject imported(String name, String file) {
    shell.write(name + "/data.sql", samples("dumps").get(0));
    shell.write(name + "/Account.csv", "Name,TEL,A,B,No\nOxbow,555,a,b,N1\n");
    return subject(
        name,
        text -> shell.write(name + "/" + file, text),
        path ->
            sandpiper
                .importer()
                .convert(
                    name.equals("data-loader")
                        ? new ImportRequest(
                            path,
                            folder,
                            path.resolveSibling("Account.csv").toString(),
                            "dev",
                            "Account")
                        : new ImportRequest(path, folder, "", "dev", "")));
  }

  private Subject read(String name, String file) {
    shell.write(name + "/mapping.yml", samples("mappings").get(0));
    return subject(
        name,
        text -> shell.write(name + "/" + file, text),
        path -> {
          try (Source source = open(name + "/" + file)) {
            source
                .schema()
                .objects()
                .forEach(
                    object ->
                        source.read(
                            object,
                            object.fields(),
                            row -> assertThat(row.values()).hasSameSizeAs(object.fields())));
          }
        });
  }

  private Source open(String path) {
    return FileSources.open(folder.resolve(path), SCHEMA, FileSettings.DEFAULT);
  }
}
