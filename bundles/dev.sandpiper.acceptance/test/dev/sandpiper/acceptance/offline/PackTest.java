package dev.sandpiper.acceptance.offline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sandpiper.acceptance.AtTheShell;
import dev.sandpiper.acceptance.OutsideOrg;
import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.offline.PackCost;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.template.Coverage;
import dev.sandpiper.engine.template.Inspection;
import dev.sandpiper.model.CancelledException;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.template.format.TemplateReader;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.practice.PracticeSettings;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.run.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class PackTest extends AtTheShell {
  private static final String SEED =
      "kind: copy\nfrom: prod\nto: dev\nselect:\n  - object: Account\n    limit: %d\n    children: 1\n";

  @Test
  void aTemplateThatIsOpenWhenTheNetworkGoesCarriesOnFromItsPack() {
    create("dev");
    Path file = shell.write("seed.yaml", SEED.formatted(3));
    var lost = new AtomicInteger();
    try (OutsideOrg prod = outside(PracticeSettings.production("prod"));
        Sandpiper sandpiper = shell.open();
        var inspection = new Inspection(sandpiper, file, lost::incrementAndGet)) {
      prod.org().insert("Account", Map.of("Name", "Acme"));
      shell.run("pack seed.yaml").exits(0);
      Coverage coverage =
          inspection.coverage(TemplateReader.open(SEED.formatted(3), "seed.yaml"), Progress.NONE);
      prod.goOffline();

      assertThat(inspection.rows(coverage, "Account").source().get(0).values()).contains("Acme");
      assertThat(lost).hasValue(1);
    }
  }

  @Test
  void aPackedSliceIsPreviewedAndRehearsedOfflineAndAWiderOneSaysSo() {
    try (OutsideOrg prod = outside(PracticeSettings.production("prod"));
        OutsideOrg dev = outside(PracticeSettings.sandbox("dev"))) {
      prod.org().generate(200, Progress.NONE);
      shell.write("seed.yaml", SEED.formatted(3));
      assertThat(shell.run("pack seed.yaml --plan").exits(0).out())
          .contains("real, unmasked data", "API calls");
      assertThat(shell.run("snapshots").out()).doesNotContain("seed-sample");
      shell.run("pack seed.yaml").exits(0);
      prod.goOffline();
      dev.goOffline();

      Shell.Result rehearsal = shell.json("rehearse seed.yaml").exits(0);
      assertThat(rehearsal.count("Account", "inserted")).isGreaterThanOrEqualTo(3);
      assertThat(rehearsal.codes("notes")).contains("from-pack");
      assertThat(shell.run("check seed.yaml").exits(0).out()).contains("as it was packed");
      assertThat(shell.run("copy --from seed-target --to ./out").refusal())
          .contains("cannot be a source");
      shell.write("seed.yaml", SEED.formatted(2));
      assertThat(shell.run("preview seed.yaml").exits(0).out())
          .contains("as it was packed")
          .doesNotContain("beyond");
      shell.write("seed.yaml", SEED.formatted(30));
      assertThat(shell.json("rehearse seed.yaml").exits(1).codes("findings"))
          .contains("beyond-pack");
      assertThat(shell.run("preview seed.yaml").exits(1).out()).contains("not complete");

      prod.goOnline();
      dev.goOnline();
      shell.write("seed.yaml", SEED.formatted(3));
      assertThat(shell.json("run seed.yaml").exits(0).json().get("objects"))
          .isEqualTo(rehearsal.json().get("objects"));
      shell.run("pack seed.yaml").exits(0);
      Shell.Result again = shell.json("rehearse seed.yaml").exits(0);
      assertThat(again.total("unchanged")).isEqualTo(again.total("selected"));

      List<String> names =
          prod.org().query("SELECT Name FROM Account").stream()
              .map(row -> row.get("Name"))
              .toList();
      assertThat(Shell.holding(shell.workspace(), names)).hasSize(1);
      shell.run("purge --all").exits(0);
      assertThat(Shell.holding(shell.workspace(), names)).isEmpty();
    }
  }

  @Test
  void aMaskedRehearsalHoldsNoOriginalEvenIfTheTargetDoes() {
    create("prod --production");
    create("dev");
    for (String name : List.of("prod", "dev")) {
      try (PracticeOrg org = shell.org(name)) {
        org.insert(
            "Contact", Map.of("LastName", "Quillfeather", "Email", "quillfeather@real.example"));
      }
    }
    Path file =
        shell.write("seed.yaml", "kind: copy\nfrom: prod\nto: dev\nmatch:\n  Contact: [Email]\n");
    shell.run("pack seed.yaml").exits(0);
    Path scratch = shell.workspace().resolve("data/scratch-1");
    List<List<Path>> seen = new CopyOnWriteArrayList<>();
    try (Sandpiper sandpiper = shell.open()) {
      Run run =
          sandpiper
              .rehearsals()
              .rehearse(
                  RunRequest.of(file),
                  (activity, done, total) -> {
                    if (activity.startsWith("Loading")) {
                      seen.add(Shell.holding(scratch, List.of("quillfeather")));
                    }
                  },
                  (plan, id) -> seen.add(Shell.holding(scratch, List.of("quillfeather"))));
      assertThat(run.findings()).extracting(Finding::code).contains("target-values-withheld");
    }
    assertThat(seen).isNotEmpty().allMatch(List::isEmpty);
  }

  @Test
  void filesAndTheirLinksAreRehearsedAsTheyAreRun() {
    create("prod --production");
    create("dev");
    try (PracticeOrg org = shell.org("prod")) {
      String account = org.insert("Account", Map.of("Name", "Acme"));
      org.insert(
          "ContentVersion",
          Map.of(
              "Title",
              "Plan",
              "PathOnClient",
              "plan.txt",
              "VersionData",
              "aGVsbG8=",
              "FirstPublishLocationId",
              account));
    }
    shell.write("seed.yaml", "kind: copy\nfrom: prod\nto: dev\n");
    for (String outcome : List.of("inserted", "unchanged")) {
      shell.run("pack seed.yaml").exits(0);
      Shell.Result rehearsal = shell.json("rehearse seed.yaml").exits(0);
      assertThat(rehearsal.count("ContentDocumentLink", outcome)).isEqualTo(1);
      assertThat(shell.json("run seed.yaml").exits(0).json().get("objects"))
          .isEqualTo(rehearsal.json().get("objects"));
    }
  }

  @Test
  void anInterruptedDownloadCarriesOn() {
    create("prod --production --generate 100");
    RunRequest request =
        RunRequest.of(shell.write("out.yaml", "kind: copy\nfrom: prod\nto: ./out\n"));
    try (Sandpiper sandpiper = shell.open()) {
      Progress interrupted =
          (activity, done, total) -> {
            if (activity.equals("Reading Opportunity")) {
              throw new CancelledException();
            }
          };
      assertThatThrownBy(() -> sandpiper.packer().pack(request, interrupted, cost -> {}))
          .isInstanceOf(CancelledException.class);
      Entry half = sandpiper.snapshots().catalogue().get("out-sample");
      assertThat(half.whole()).isFalse();

      List<PackCost> told = new ArrayList<>();
      Entry whole = sandpiper.packer().pack(request, Progress.NONE, told::add).get(0);
      assertThat(told.get(0).resumes()).isTrue();
      assertThat(whole.number()).isEqualTo(half.number());
      assertThat(whole.totalRows()).isEqualTo(told.get(0).rows());
    }
  }

  private OutsideOrg outside(PracticeSettings settings) {
    return new OutsideOrg(folder, shell, settings, ServerSettings.DEFAULT);
  }
}
