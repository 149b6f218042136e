package dev.sandpiper.cli;

import dev.sandpiper.engine.automation.Automation;
import dev.sandpiper.engine.automation.AutomationStatus;
import dev.sandpiper.engine.plan.Consent;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.automation.AutomationSettings;
import dev.sandpiper.model.automation.Step;
import dev.sandpiper.model.automation.Switch;
import dev.sandpiper.model.automation.SwitchKind;
import dev.sandpiper.model.data.Values;
import dev.sandpiper.workspace.run.RunStatus;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "automation",
    description = "List an org's triggers, flows and rules, and switch them off and on again.",
    subcommands = {
      AutomationCommands.Off.class,
      AutomationCommands.On.class,
      AutomationCommands.Refresh.class,
      AutomationCommands.Status.class
    })
final class AutomationCommands {
  /** Narrows a command to some of an org's switches. */
  static final class Narrowing {
    @Option(
        names = "--kind",
        split = ",",
        paramLabel = "KIND",
        description = "Only these kinds, such as triggers,flows,unique-fields.")
    private List<String> kinds = new ArrayList<>();

    @Option(
        names = "--object",
        split = ",",
        paramLabel = "OBJECT",
        description = "Only those of these objects, and those tied to none.")
    private List<String> objects = new ArrayList<>();

    @Option(
        names = "--only",
        split = ",",
        paramLabel = "NAME",
        description = "Single things, by the names that `status` shows.")
    private List<String> names = new ArrayList<>();

    boolean isEmpty() {
      return kinds.isEmpty() && objects.isEmpty() && names.isEmpty();
    }

    /**
     * @param usual the kinds to take where neither kinds nor names are given
     */
    AutomationSettings choice(List<SwitchKind> usual) {
      return AutomationSettings.choosing(
          objects,
          kinds.isEmpty() && names.isEmpty() ? usual : kinds.stream().map(SwitchKind::of).toList(),
          names);
    }
  }

  @Command(
      name = "off",
      description = "Save what is on, and switch it off until `on`. Runs leave it off.")
  static final class Off extends OrgCommands.Named {
    @Mixin private Narrowing narrowing = new Narrowing();

    @Option(
        names = "--confirm",
        paramLabel = "NAME",
        description = "Switch in the production org of this name.")
    private @Nullable String confirm;

    @Override
    public int perform(Call call) {
      return print(
          call,
          "off",
          call.sandpiper()
              .automation()
              .switchOff(
                  name,
                  narrowing.choice(SwitchKind.DEFAULTS),
                  new Consent(confirm, false),
                  call.terminal()));
    }
  }

  @Command(
      name = "on",
      description = "Switch on exactly what Sandpiper has switched off, also after a crash.")
  static final class On extends OrgCommands.Named {
    @Mixin private Narrowing narrowing = new Narrowing();

    @Override
    public int perform(Call call) {
      Automation automation = call.sandpiper().automation();
      return print(
          call,
          "on",
          narrowing.isEmpty()
              ? automation.switchOn(name, call.terminal())
              : automation.switchOn(
                  name, narrowing.choice(List.of(SwitchKind.values())), call.terminal()));
    }
  }

  @Command(
      name = "status",
      description =
          "Show what was last listed, and what Sandpiper has switched off. Works offline once listed.")
  static class Status extends OrgCommands.Named {
    @Mixin private Narrowing narrowing = new Narrowing();

    @Option(
        names = "--search",
        paramLabel = "TEXT",
        description = "Only those with this text in their name or object.")
    private String search = "";

    AutomationStatus read(Call call) {
      AutomationStatus saved = call.sandpiper().automation().status(name);
      boolean unknown =
          saved.listed() == null
              && saved.entries().isEmpty()
              && saved.steps().isEmpty()
              && !saved.refreshed();
      return unknown ? call.sandpiper().automation().refresh(name, call.terminal()) : saved;
    }

    @Override
    public int perform(Call call) {
      AutomationSettings choice = narrowing.choice(List.of(SwitchKind.values()));
      AutomationStatus status = read(call);
      var table = new Table("kind", "object", "name", "state", "note");
      List<Object> shown = new ArrayList<>();
      for (AutomationStatus.Entry entry : status.entries()) {
        Switch item = entry.item();
        if (choice.chooses(item)
            && choice.covers(item)
            && Names.fold(item.object() + " " + item.name()).contains(Names.fold(search))) {
          table.add(item.kind().word(), item.object(), item.name(), entry.state(), entry.note());
          shown.add(
              Output.object(
                  "kind",
                  item.kind().word(),
                  "object",
                  item.object(),
                  "name",
                  item.name(),
                  "on",
                  entry.on(),
                  "switchedOff",
                  entry.held() != null,
                  "locked",
                  item.locked(),
                  "note",
                  entry.note()));
        }
      }
      List<String> steps = status.steps().stream().map(Step::description).toList();
      var text =
          new StringBuilder(
              shown.isEmpty()
                  ? "No automation was found.\n"
                  : table.toString().stripTrailing() + "\n");
      steps.forEach(step -> text.append("Still to do: ").append(step).append('\n'));
      if (status.refreshed()) {
        text.append("Automation was off when this became another org. `refresh` forgets that.\n");
      }
      text.append(
          status.listed() == null
              ? "`refresh` lists the whole org."
              : "As listed at " + Values.of(status.listed()) + ". `refresh` lists it again.");
      call.output()
          .print(
              Output.object(
                  "listed",
                  status.listed() == null ? null : status.listed().toString(),
                  "automation",
                  shown,
                  "steps",
                  steps),
              text.toString());
      return (status.overdue().isPresent() ? RunStatus.PROBLEMS : RunStatus.SUCCEEDED).exitCode();
    }
  }

  @Command(name = "refresh", description = "List the org's automation afresh, and show it.")
  static final class Refresh extends Status {
    @Override
    AutomationStatus read(Call call) {
      return call.sandpiper().automation().refresh(name, call.terminal());
    }
  }

  private static int print(Call call, String state, Automation.Result result) {
    List<String> lines = new ArrayList<>();
    lines.add(
        result.changed().isEmpty()
            ? "Nothing was switched " + state + "."
            : "Switched " + state + ":");
    result.changed().forEach(item -> lines.add("  " + item.title()));
    result.findings().forEach(finding -> lines.add(finding.message()));
    return call.output()
        .print(
            Output.object("switched", result.changed().stream().map(Switch::key).toList()),
            String.join("\n", lines),
            result.findings());
  }
}
