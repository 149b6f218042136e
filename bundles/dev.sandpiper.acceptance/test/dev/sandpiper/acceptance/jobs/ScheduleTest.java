package dev.sandpiper.acceptance.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.sandpiper.acceptance.Shell;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.engine.job.JobRequest;
import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.schedule.MailServer;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.practice.PracticeServer;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.job.Firing;
import dev.sandpiper.workspace.job.Overrides;
import dev.sandpiper.workspace.job.SavedSchedule;
import dev.sandpiper.workspace.run.RunStatus;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest extends WithSteps {
  private static final String FIRST = "2090-01-01T02:00:00Z";

  private GreenMail smtp;

  @AfterEach
  void stopMail() {
    if (smtp != null) {
      smtp.stop();
    }
  }

  @Test
  void manyMissedRunsHappenOnce() {
    add("accounts.yaml").exits(0);
    assertThat(tick("2090-01-01T01:59:59Z")).isEmpty();

    SavedSchedule fired = tick("2090-01-09T11:00:00Z").get(0);

    assertThat(fired.last().outcome()).isEqualTo(RunStatus.SUCCEEDED);
    assertThat(fired.next()).contains(Instant.parse("2090-01-10T02:00:00Z"));
    assertThat(tick("2090-01-09T11:05:00Z")).isEmpty();
    assertThat(runs()).isEqualTo(1);
  }

  @Test
  void aTickDuringAnotherStartsNothing() {
    add("accounts.yaml").exits(0);
    List<List<SavedSchedule>> others = new CopyOnWriteArrayList<>();
    Progress meddling =
        (activity, done, total) -> {
          if (activity.startsWith("Connecting") || activity.startsWith("Step")) {
            others.add(CompletableFuture.supplyAsync(() -> tick("2090-01-02T03:00:00Z")).join());
          }
        };

    assertThat(tick(FIRST, meddling)).hasSize(1);

    assertThat(others).isNotEmpty().allMatch(List::isEmpty);
    assertThat(runs()).isEqualTo(1);
  }

  @Test
  void twoTicksAtTheSameMomentStartItOnce() {
    add("accounts.yaml").exits(0);
    var other = CompletableFuture.supplyAsync(() -> tick(FIRST));

    assertThat(tick(FIRST).size() + other.join().size()).isEqualTo(1);
    assertThat(runs()).isEqualTo(1);
  }

  @Test
  void itWaitsForAnOrgThatIsAwayOrBusy() {
    add("accounts.yaml").exits(0);
    try (PracticeOrg dev = shell.org("dev");
        PracticeServer away =
            PracticeServer.start(dev, ServerSettings.DEFAULT.withFault("unavailable=1"))) {
      assertThat(tick(FIRST).get(0).waiting()).contains("dev cannot be reached");
    }
    try (Sandpiper sandpiper = shell.open();
        Lock busy = sandpiper.environments().lockForWriting(sandpiper.environments().get("dev"))) {
      assertThat(tick(FIRST).get(0).waiting()).contains("Another run");
    }
    assertThat(runs()).isZero();

    assertThat(tick("2090-01-01T09:00:00Z").get(0).last().outcome()).isEqualTo(RunStatus.SUCCEEDED);
  }

  @Test
  void anAttemptResumesTheSameRunUpToTheLimit() {
    job("both", "{template: accounts.yaml}, {template: contacts.yaml}");
    add("both.yaml --attempts 2").exits(0);
    Progress outage =
        (activity, done, total) -> {
          if (activity.equals("Loading Contact")) {
            throw new StoppedException("The lid was closed.");
          }
        };
    assertThat(tick(FIRST, outage).get(0).unfinished()).isPresent();
    assertThat(tick("2090-01-01T02:01:00Z")).isEmpty();
    Firing last = tick("2090-01-01T02:05:00Z").get(0).last();
    assertThat(last)
        .extracting(Firing::run, Firing::attempts, Firing::outcome)
        .containsExactly(1L, 2, RunStatus.SUCCEEDED);
    assertThat(List.of(runs(), count("Account"), count("Contact"))).containsOnly(1L);

    tick("2090-01-02T02:00:00Z", outage);
    assertThat(tick("2090-01-02T02:05:00Z", outage).get(0).last().outcome())
        .isEqualTo(RunStatus.STOPPED);
    assertThat(tick("2090-01-02T02:10:00Z")).isEmpty();
  }

  @Test
  void aConfirmationHoldsForOneVersionAndOneOrg() {
    assertThat(add("clear.yaml").refusal()).contains("--confirm dev");
    add("clear.yaml --confirm dev").exits(0);
    shell.run("run accounts.yaml").exits(0);
    shell.run("schedule edit nightly --attempts 1").exits(0);

    shell.write("clear.yaml", "kind: delete\nfrom: dev\nselect: [{object: Account, limit: 9}]\n");
    assertThat(tick(FIRST).get(0).remark()).contains("has changed since it was confirmed");
    assertThat(count("Account")).isEqualTo(1);
    assertThat(shell.run("schedule edit nightly").refusal()).contains("--confirm dev");
    shell.run("schedule edit nightly --confirm dev").exits(0);
    tick("2090-01-02T02:00:00Z");
    assertThat(count("Account")).isZero();

    try (PracticeOrg dev = shell.org("dev")) {
      dev.refresh();
    }
    assertThat(tick("2090-01-03T02:00:00Z").get(0).remark()).contains("refreshed");
  }

  @Test
  void aConfirmationLapsesWithTheRulesetsThatBearOnIt() {
    shell.run("run contacts.yaml").exits(0);
    shell.write("rulesets/ours.yaml", "masks: {Contact.Title: keep}\n");
    shell.write(
        "mask.yaml", "kind: mask\nto: dev\nruleset: ours\ninPlace: {configuration: keep}\n");
    add("mask.yaml --confirm dev").exits(0);
    shell.write("rulesets/unused.yaml", "masks: {Contact.LastName: keep}\n");
    assertThat(state()).isEqualTo("active");

    shell.write("rulesets/ours.yaml", "masks: {Contact.Title: keep, Contact.Phone: keep}\n");
    assertThat(shell.run("schedule list").out())
        .contains("lapsed", "has changed since it was confirmed");
    assertThat(tick(FIRST).get(0).last().outcome()).isEqualTo(RunStatus.REFUSED);
    assertThat(shell.lines("dev", "SELECT LastName FROM Contact")).containsExactly("Arden");

    shell.run("schedule edit nightly --confirm dev").exits(0);
    assertThat(state()).isEqualTo("active");
    shell.write("rulesets/unused.yaml", "enforced: true\nmasks: {Contact.LastName: keep}\n");
    assertThat(state()).isEqualTo("lapsed");
  }

  @Test
  void aTemplateThatTurnsIntoADeleteDoesNotRun() {
    add("accounts.yaml").exits(0);
    shell.write("accounts.yaml", "kind: delete\nfrom: dev\nselect: [{object: Account}]\n");

    assertThat(tick(FIRST).get(0).last().outcome()).isEqualTo(RunStatus.REFUSED);
    assertThat(runs()).isZero();
  }

  @Test
  void itIsListedPausedAndDeleted() {
    add("accounts.yaml --no-afresh --automation-off").exits(0);
    assertThat(add("accounts.yaml").refusal()).contains("already");
    shell
        .run("schedule edit nightly --every month --until 2090-06-30 --no-automation-off")
        .exits(0);
    assertThat(shell.run("schedule list").out())
        .contains("Monthly on day 1 at 02:00, UTC, until 2090-06-30");
    assertThat(shell.json("schedule list").out())
        .contains("\"afresh\":false", "\"automationOff\":false");
    assertThat(shell.run("schedule tick").exits(0).out()).contains("Nothing is due");

    shell.run("schedule pause nightly").exits(0);
    assertThat(tick(FIRST)).isEmpty();
    shell.run("schedule delete nightly").exits(0);
    assertThat(shell.json("schedule list").json().get("schedules")).isEmpty();
  }

  @Test
  void itsOptionsReachTheTemplate() {
    String pinned =
        "kind: copy\nfrom: dev\nto: dev\nautomation: {scope: none}\nselect: [{object: Account, ids: [001000000000001]}%s]\n";
    var all = new Overrides(Map.of(), null, true, true, true, "Support", true);

    RunRequest step =
        JobRequest.of(shell.write("a.yaml", pinned.formatted(", {object: Lead}")), all)
            .steps()
            .get(0)
            .request();

    assertThat(step.text())
        .contains("Lead", "scope: run", "fallbackOwner: Support", "useDefault: true")
        .doesNotContain("ids");
    assertThatThrownBy(() -> JobRequest.of(shell.write("a.yaml", pinned.formatted("")), all))
        .hasMessageContaining("would take everything");
  }

  @Test
  void theMailHasCountsAndCausesAndNoRecordData() throws MessagingException, IOException {
    serveMail("smtp", "none", "hunter2-secret");
    shell.write(
        "contacts/Contact.csv", "LastName,Email\nArden,arden@example.com\nBirch,birch-at-home\n");
    add("contacts.yaml --mail ops@example.com,lead@example.com").exits(0);

    tick(FIRST);

    MimeMessage[] received = smtp.getReceivedMessages();
    assertThat(received).hasSize(2);
    assertThat(received[0].getSubject()).isEqualTo("Sandpiper: nightly finished with problems");
    assertThat(received[0].getContent().toString())
        .contains("Contact: 2 selected, 1 inserted, 1 failed", "Cause: INVALID_EMAIL_ADDRESS")
        .doesNotContainIgnoringCase("birch")
        .doesNotContainIgnoringCase("arden");
    assertThat(Shell.holding(shell.workspace(), List.of("hunter2-secret"))).isEmpty();
  }

  /** A wrong password, a server that offers no TLS, and one whose certificate is its own. */
  @ParameterizedTest
  @CsvSource({"smtp, none, wrong", "smtp, starttls, hunter2-secret", "smtps, tls, hunter2-secret"})
  void aMailThatFailsDoesNotFailTheRun(String protocol, String security, String password) {
    serveMail(protocol, security, password);
    add("accounts.yaml --mail ops@example.com").exits(0);

    Firing last = tick(FIRST).get(0).last();

    assertThat(last.outcome()).isEqualTo(RunStatus.SUCCEEDED);
    assertThat(last.message()).contains("The mail was not sent").doesNotContain(password);
    assertThat(smtp.getReceivedMessages()).isEmpty();
  }

  @Test
  void anAddressCarriesNoHeaderAndPlainMailStaysOnThisMachine() {
    assertThat(add("accounts.yaml --mail ops@example.com\r\nBcc:x@example.com").refusal())
        .contains("is not an e-mail address");
    assertThatThrownBy(
            () ->
                new MailServer(
                    "smtp.example.com", 25, MailServer.Security.NONE, "", "a@example.com"))
        .hasMessageContaining("unencrypted");
  }

  private void serveMail(String protocol, String security, String password) {
    smtp = new GreenMail(new ServerSetup(0, "127.0.0.1", protocol).dynamicPort());
    smtp.start();
    smtp.setUser("sandpiper@example.com", "hunter2-secret");
    int port = (protocol.equals("smtp") ? smtp.getSmtp() : smtp.getSmtps()).getPort();
    shell
        .feed(
            password,
            "schedule mail --host 127.0.0.1 --user sandpiper@example.com --security "
                + security
                + " --port "
                + port)
        .exits(0);
  }

  private Shell.Result add(String fileAndOptions) {
    return shell.run("schedule add nightly --start 2090-01-01T02:00 --zone utc " + fileAndOptions);
  }

  private List<SavedSchedule> tick(String time) {
    return tick(time, Progress.NONE);
  }

  private List<SavedSchedule> tick(String time, Progress progress) {
    try (Sandpiper sandpiper = shell.open(Clock.fixed(Instant.parse(time), ZoneOffset.UTC))) {
      return sandpiper.schedules().tick(progress);
    }
  }

  private String state() {
    return shell.json("schedule list").json().at("/schedules/0/state").asText();
  }

  private long runs() {
    return shell.json("runs").json().get("runs").size();
  }
}
