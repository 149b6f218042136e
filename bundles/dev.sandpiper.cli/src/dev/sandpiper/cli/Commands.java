package dev.sandpiper.cli;

import java.util.Collections;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/**
 * The commands, in the order of the help. Reading the options of them all takes longer than most
 * take to run, so a parser gets only those that its arguments name.
 */
final class Commands {
  private static final List<Class<?>> ALL =
      List.of(
          DemoCommand.class,
          CopyCommand.class,
          LoadCommand.class,
          BackupCommand.class,
          RestoreCommand.class,
          NeverRestoreCommand.class,
          ArchiveCommand.class,
          SnapshotCommands.class,
          DiffCommand.class,
          MetadataCommands.class,
          PurgeCommand.class,
          MaskCommand.class,
          ScanCommand.class,
          DeleteCommand.class,
          RunCommand.class,
          PreviewCommand.class,
          EstimateCommand.class,
          CheckCommand.class,
          MapCommand.class,
          SqlCommand.class,
          MirrorCommand.class,
          ImportCommand.class,
          PackCommand.class,
          RehearseCommand.class,
          CompareCommand.class,
          WhyCommand.class,
          ResetCommand.class,
          RunsCommand.class,
          ScheduleCommands.class,
          MatchCommand.class,
          ResumeCommand.class,
          UndoCommand.class,
          ReportCommand.class,
          IdCommands.class,
          MasksCommand.class,
          KeyCommands.class,
          OrgCommands.class,
          PracticeCommands.class,
          CompletionCommand.class);

  private Commands() {}

  static CommandLine parser(Cli cli, List<String> arguments) {
    var root = new CommandLine(cli);
    for (Class<?> type : ALL) {
      Command command = type.getAnnotation(Command.class);
      if (arguments.contains(command.name())
          || !Collections.disjoint(arguments, List.of(command.aliases()))) {
        root.addSubcommand(type);
      }
    }
    return root;
  }

  /** The command with all that are below it, for listing them. */
  static CommandLine whole(CommandLine command) {
    if (command.getParent() != null) {
      return command;
    }
    var root = new CommandLine(new Cli());
    ALL.forEach(root::addSubcommand);
    return root;
  }
}
