package dev.sandpiper.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.acceptance.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobTest extends WithSteps {
  @Test
  void stepsRunInOrderAsOneRun() {
    shell.write("save.yaml", "kind: backup\nfrom: dev\nto: nightly\nselect: [{object: Account}]\n");
    shell.write(
        "inner/out.yaml",
        "kind: copy\nfrom: dev\nto: dev\nselect: [{object: Account, where: Name = $$name}]\n");
    job(
        "all",
        "{template: accounts.yaml}, {template: save.yaml}, {template: clear.yaml}, {template: inner/out.yaml, from: nightly, to: ./out, params: {name: Oxbow}}");
    assertThat(shell.run("run all.yaml").refusal()).contains("--confirm dev");
    assertThat(count("Account")).isZero();

    Shell.Result result = shell.json("run all.yaml --confirm dev").exits(0);

    assertThat(statuses(result)).hasSize(4).containsOnly("succeeded");
    assertThat(result.count("Account", "deleted")).isEqualTo(1);
    assertThat(shell.csv("out/Account.csv")).hasSize(1);
    assertThat(shell.json("runs").json().get("runs")).hasSize(1);
    assertThat(shell.run("undo last").refusal()).contains("is a job");
    shell.run("report last").exits(0);
  }

  @Test
  void anArchiveAndAMaskNeedTheOrgsNameToo() {
    shell.write("away.yaml", "kind: archive\nfrom: dev\nto: old\nselect: [{object: Account}]\n");
    shell.write("back.yaml", "kind: restore\nfrom: old\nto: dev\n");
    shell.write("mask.yaml", "kind: mask\nto: uat\ninPlace: {configuration: keep}\n");
    job(
        "all",
        "{template: accounts.yaml}, {template: away.yaml}, {template: back.yaml}, {template: mask.yaml, from: dev}");
    assertThat(shell.run("run all.yaml").refusal()).contains("away deletes", "--confirm dev");

    shell.run("run all.yaml --confirm dev").exits(0);

    assertThat(shell.lines("dev", "SELECT Name FROM Account")).hasSize(1).doesNotContain("Oxbow");
  }

  @Test
  void itStopsAtAFailureAndResumesThereWithTheMendedTemplate() {
    shell.write("contacts.yaml", "kind: load\nfrom: ./missing\nto: dev\n");
    job("all", "{template: accounts.yaml}, {template: contacts.yaml}, {template: clear.yaml}");
    Shell.Result stopped = shell.json("run all.yaml --confirm dev").exits(3);
    assertThat(statuses(stopped)).containsExactly("succeeded", "refused", "waiting");

    shell.write("contacts.yaml", "kind: load\nfrom: ./contacts\nto: dev\n");
    Shell.Result resumed = shell.json("resume last").exits(0);

    assertThat(resumed.json().at("/steps/0")).isEqualTo(stopped.json().at("/steps/0"));
    assertThat(count("Contact")).isEqualTo(1);
    assertThat(count("Account")).isZero();
  }

  @Test
  void aStepWhoseFileIsAtFaultSaysHowToGoOn() {
    shell.write("accounts/Account.csv", "Name,Junk\nOxbow,x\n");
    job("all", "{template: accounts.yaml}, {template: contacts.yaml}");
    assertThat(shell.run("run all.yaml").exits(3).err())
        .contains("start the job again", "onFailure: continue");

    job("all", "{template: accounts.yaml, onFailure: continue}, {template: contacts.yaml}");
    shell.run("resume last").exits(1);

    assertThat(count("Account")).isEqualTo(1);
    assertThat(count("Contact")).isEqualTo(1);
  }

  @Test
  void aStepThatHasBegunDoesNotPassOverAChangeToItsTemplate() {
    shell.write("contacts/Contact.csv", "LastName,Email\nArden,at-home\n");
    job("all", "{template: contacts.yaml}, {template: accounts.yaml}");
    shell.run("run all.yaml").exits(3);

    String template = "kind: load\nfrom: ./contacts\nto: dev\n";
    shell.write("contacts.yaml", template + "exclude: [Contact.Email]\n");
    assertThat(shell.run("resume 1").refusal()).contains("Step 1 (contacts) has been changed");

    shell.write("contacts.yaml", "# Only a remark.\n" + template);
    assertThat(statuses(shell.json("resume 1").exits(3))).containsExactly("problems", "waiting");
  }

  @Test
  void aConfirmedStepThatHasChangedIsNotResumed() {
    job(
        "all",
        "{template: accounts.yaml}, {template: contacts.yaml, from: ./later}, {template: clear.yaml}");
    shell.run("run all.yaml --confirm dev").exits(3);
    shell.write("later/Contact.csv", "LastName\nArden\n");
    shell.write("clear.yaml", "kind: delete\nfrom: dev\nselect: [{object: Contact}]\n");

    assertThat(shell.run("resume last").exits(1).out())
        .contains("has changed since it was confirmed");
    assertThat(count("Contact")).isEqualTo(1);
  }

  @Test
  void anInnerJobStopsWhileTheOuterGoesOn() {
    job("inner", "{template: accounts.yaml, from: ./missing}, {template: accounts.yaml}");
    job("outer", "{template: inner.yaml, onFailure: continue}, {template: contacts.yaml}");

    assertThat(statuses(shell.json("run outer.yaml").exits(3)))
        .containsExactly("refused", "waiting", "succeeded");
  }

  @Test
  void aFaultyJobIsRefusedBeforeItsFirstStep() {
    job("b", "{template: ./a.yaml}");
    Map.of(
            "{template: b.yaml}", "includes itself: a.yaml > b.yaml > a.yaml",
            "{template: none.yaml}", "There is no file",
            "{template: contacts.yaml, to: dve}", "dve",
            "{template: contacts.yaml, from: dve}", "dve",
            "{template: contacts.yaml, params: {x: 1}}", "$$x",
            "{templat: contacts.yaml}", "nearest known key is template")
        .forEach(
            (step, why) -> {
              job("a", "{template: accounts.yaml}, " + step);
              assertThat(shell.run("run a.yaml").refusal()).contains(why);
            });
    assertThat(shell.run("run b.yaml --limit 1").refusal()).contains("is for one template");
    assertThat(count("Account")).isZero();
  }

  @Test
  void realDataLeavesProductionOnlyIfAgreed() {
    create("prod --production");
    job("all", "{template: accounts.yaml, to: prod}, {template: accounts.yaml, from: prod}");

    assertThat(shell.run("run all.yaml --unmasked").refusal()).contains("--confirm prod");
    assertThat(shell.run("run all.yaml --confirm prod").refusal()).contains("--unmasked");
    shell.run("run all.yaml --confirm prod --unmasked").exits(0);
    assertThat(count("Account")).isEqualTo(1);
  }

  private static List<String> statuses(Shell.Result result) {
    List<String> words = new ArrayList<>();
    result.json().get("steps").forEach(step -> words.add(step.get("status").asText()));
    return words;
  }
}
