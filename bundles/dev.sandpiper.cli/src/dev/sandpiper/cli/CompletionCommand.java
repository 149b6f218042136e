package dev.sandpiper.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Print the completion script for bash and zsh: source <(sandpiper completion)")
final class CompletionCommand implements Action {
  @Spec private CommandSpec command = CommandSpec.create();

  @Override
  public int perform(Call call) {
    String script =
        AutoComplete.bash(command.root().name(), Commands.whole(command.root().commandLine()));
    return call.output().print(Output.object("script", script), script);
  }
}
