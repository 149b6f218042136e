package dev.sandpiper.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sandpiper.model.Names;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Holds the manual to the product: its links lead somewhere, and its commands and options exist.
 */
class ManualTest extends AtTheShell {
  private static final Path CHECKOUT = Path.of(System.getProperty("sandpiper.checkout"));
  private static final String OPTION = "(?<![\\w-])(--[a-z][a-z-]*)";

  @Test
  void everyLinkLeadsToAFileAndAHeading() throws IOException {
    List<String> broken = new ArrayList<>();
    for (Path page : pages()) {
      for (String link : matches("]\\((?!https?:)([^)\\s]+)\\)", Files.readString(page))) {
        String[] parts = link.split("#");
        Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
        if (!Files.exists(target) || parts.length > 1 && !anchors(target).contains(parts[1])) {
          broken.add(page.getFileName() + ": " + link);
        }
      }
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(Files.readString(CHECKOUT.resolve("README.md")))
        .contains(
            pages().stream()
                .filter(page -> page.getParent().endsWith("docs"))
                .map(page -> "docs/" + page.getFileName())
                .toList());
  }

  @Test
  void everyCommandAndOptionThatIsNamedExists() throws IOException {
    Map<String, String> helps = new TreeMap<>();
    readHelp("", helps);
    Set<String> options =
        Set.copyOf(
            matches(
                OPTION,
                String.join("\n", helps.values())
                    .replaceAll("--\\[no-]([\\w-]+)", "--$1 --no-$1")));

    List<String> unknown = new ArrayList<>();
    for (Path page : pages()) {
      String text = Files.readString(page).replace("\\\n", " ");
      for (String line : matches("(?m)(?:^|`)(?:\\./)?sandpiper ([a-z][^`\\n]*)", text)) {
        mistakes(line, helps)
            .forEach(word -> unknown.add(page.getFileName() + ": " + word + " in " + line));
      }
      matches("`" + OPTION, text).stream()
          .filter(option -> !options.contains(option))
          .forEach(option -> unknown.add(page.getFileName() + ": " + option));
    }
    assertThat(unknown).isEmpty();
    assertThat(Files.readString(CHECKOUT.resolve("docs/command-line.md")))
        .contains(subcommands(helps.get("")).stream().map(name -> "`" + name + "`").toList());
  }

  private void readHelp(String command, Map<String, String> helps) {
    String help = shell.run((command + " --help").strip()).exits(0).out();
    helps.put(command, help);
    subcommands(help).forEach(name -> readHelp((command + " " + name).strip(), helps));
  }

  /** The words of a command line that its command does not know. */
  private static List<String> mistakes(String line, Map<String, String> helps) {
    String command = "";
    for (String word : line.split("[ |]")) {
      if (!word.matches("[a-z][a-z-]*") || subcommands(helps.get(command)).isEmpty()) {
        break;
      }
      command = (command + " " + word).strip();
      if (!helps.containsKey(command)) {
        return List.of(word);
      }
    }
    List<String> known = matches(OPTION, helps.get(command));
    return matches(OPTION, line).stream().filter(option -> !known.contains(option)).toList();
  }

  private static List<String> subcommands(String help) {
    return matches("(?m)^  ([a-z][a-z-]*)", help.replaceFirst("(?s).*?(\\nCommands:|\\z)", ""));
  }

  private static List<String> anchors(Path page) throws IOException {
    return matches("(?m)^#+ (.*)", Files.readString(page)).stream()
        .map(heading -> Names.fold(heading).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(CHECKOUT.resolve("docs"))) {
      return Stream.concat(
              Stream.of(CHECKOUT.resolve("README.md")),
              docs.filter(file -> file.toString().endsWith(".md")))
          .toList();
    }
  }

  private static List<String> matches(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1)).toList();
  }
}
