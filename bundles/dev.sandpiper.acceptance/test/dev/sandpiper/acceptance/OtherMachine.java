package dev.sandpiper.acceptance;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Types commands in a JVM of its own, for what is fixed when a JVM starts.
 *
 * @param options such as its zone, its default encoding or its heap
 */
public record OtherMachine(Path folder, List<String> options, Map<String, String> environment) {
  /** Runs each argument after the folder as a command, until one does not exit with 0. */
  public static void main(String[] arguments) {
    var shell = new Shell(Path.of(arguments[0]));
    for (String line : List.of(arguments).subList(1, arguments.length)) {
      Shell.Result result = shell.run(line);
      if (result.exitCode() != 0) {
        System.out.println(line + "\n" + result.out() + result.err());
        System.exit(result.exitCode());
      }
    }
    System.exit(0);
  }

  public Shell.Result run(String... lines) throws IOException, InterruptedException {
    return launch(OtherMachine.class, lines);
  }

  /** Starts a class whose first argument is the folder. */
  public Shell.Result launch(Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1"));
    command.addAll(options);
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), main.getName(), folder.toString()));
    command.addAll(List.of(arguments));
    var builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putAll(environment);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    return new Shell.Result(process.waitFor(), output, "");
  }
}
