package dev.sandpiper.cli;

import dev.sandpiper.engine.Faults;
import dev.sandpiper.engine.Sandpiper;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Secrets;
import dev.sandpiper.workspace.run.RunStatus;
import java.io.IOException;
import java.net.JarURLConnection;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line: arguments in, text or JSON and an exit code out. */
@Command(
    name = "sandpiper",
    description = "A workbench for Salesforce data. Without arguments it opens the desktop.",
    mixinStandardHelpOptions = true,
    versionProvider = Cli.Version.class,
    scope = CommandLine.ScopeType.INHERIT)
public final class Cli {
  @Option(
      names = "--workspace",
      paramLabel = "DIR",
      scope = CommandLine.ScopeType.INHERIT,
      description =
          "The client's folder. Default: $SANDPIPER_WORKSPACE, or one in your data folder.")
  private @Nullable Path workspace;

  @Option(
      names = "--json",
      scope = CommandLine.ScopeType.INHERIT,
      description = "Print the result as one JSON object.")
  boolean json;

  Cli() {}

  /**
   * @param folder what relative paths start from
   */
  public static int execute(Terminal terminal, Secrets secrets, Path folder, String... arguments) {
    var cli = new Cli();
    // Needed before parsing, since a mistake in the arguments is a result too.
    var output = new Output(terminal, List.of(arguments).contains("--json"));
    return Commands.parser(cli, List.of(arguments))
        .setOut(terminal.out())
        .setErr(terminal.err())
        .setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .registerConverter(Path.class, folder::resolve)
        .setParameterExceptionHandler((e, given) -> output.refuse(usageError(e)))
        .setExecutionStrategy(
            parsed -> {
              if (parsed.isUsageHelpRequested()) {
                Commands.whole(parsed.commandSpec().commandLine()).usage(terminal.out());
                return RunStatus.SUCCEEDED.exitCode();
              }
              Integer help = CommandLine.executeHelpRequest(parsed);
              return help == null ? cli.perform(parsed, secrets, folder, output) : help;
            })
        .execute(arguments);
  }

  private int perform(CommandLine.ParseResult parsed, Secrets secrets, Path folder, Output output) {
    List<CommandLine> chain = parsed.asCommandLineList();
    CommandLine last = chain.get(chain.size() - 1);
    if (!(last.getCommandSpec().userObject() instanceof Action action)) {
      return output.refuse(
          "`"
              + last.getCommandSpec().qualifiedName()
              + "` needs a command: "
              + String.join(", ", Commands.whole(last).getSubcommands().keySet())
              + ".");
    }
    Path home = workspace == null ? Sandpiper.defaultWorkspace() : workspace;
    try (var call = new Call(() -> Sandpiper.open(home, secrets), folder, output)) {
      return action.perform(call);
    } catch (RuntimeException | OutOfMemoryError e) {
      // Once a run has started, its failures are its status. So nothing has been changed.
      return output.refuse(Faults.describe(e, home));
    }
  }

  private static String usageError(CommandLine.ParameterException e) {
    CommandLine command = Commands.whole(e.getCommandLine());
    if (e instanceof CommandLine.UnmatchedArgumentException unmatched) {
      // Only the first word, up to any value: what follows may be a secret given by mistake.
      String word = unmatched.getUnmatched().get(0).split("=")[0];
      Collection<String> known =
          word.startsWith("-")
              ? command.getCommandSpec().optionsMap().keySet()
              : command.getSubcommands().keySet();
      return "`"
          + command.getCommandSpec().qualifiedName()
          + "` does not take "
          + word
          + "."
          + Names.suggestion(word, known)
          + " See --help.";
    }
    return e.getMessage() + ". See `" + command.getCommandSpec().qualifiedName() + " --help`.";
  }

  /** The version of the running bundle, without its build time. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() throws IOException {
      String version =
          Cli.class.getResource("Cli.class").openConnection() instanceof JarURLConnection jar
              ? jar.getMainAttributes().getValue("Bundle-Version").replaceFirst("\\.[^.]*$", "")
              : "(from source)";
      return new String[] {"Sandpiper " + version};
    }
  }
}
