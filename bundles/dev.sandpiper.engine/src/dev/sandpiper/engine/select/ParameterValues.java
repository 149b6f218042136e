package dev.sandpiper.engine.select;

import dev.sandpiper.model.Names;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Criteria;
import dev.sandpiper.model.template.Family;
import dev.sandpiper.model.template.Place;
import dev.sandpiper.model.template.Selection;
import dev.sandpiper.model.yaml.Document;
import dev.sandpiper.soql.Soql;
import dev.sandpiper.soql.SoqlException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values of a selection's {@code $$parameters}. A value is never more than a value. */
public final class ParameterValues {
  private static final Pattern NAME = Pattern.compile("\\$\\$(\\w+)");
  private static final String QUOTED = "'(?:[^'\\\\]|\\\\.)*+'";
  private static final Pattern TEXT_OR_NAME = Pattern.compile(QUOTED + "|" + NAME, Pattern.DOTALL);
  private static final Pattern LINE = Pattern.compile("(?:\\$\\$)?(\\w+)\\s*=(.*)", Pattern.DOTALL);
  private static final Pattern ITEM =
      Pattern.compile(
          "\\G\\s*+(?:("
              + QUOTED
              + "|\"[^\"]*+\"|[‘’][^‘’]*+[‘’]|“[^”]*+”)|([^,'\"\\s][^,]*+))\\s*+(?:,|$)");
  private static final Pattern BEFORE_VALUE = Pattern.compile("(?i)([=<>]|\\bLIKE)$");
  private static final Pattern BEFORE_LIST = Pattern.compile("(?i)\\b(IN|INCLUDES|EXCLUDES)$");
  private static final Pattern BEFORE_ITEMS =
      Pattern.compile("(?i)(,|\\b(IN|INCLUDES|EXCLUDES)\\s*\\()$");

  private static final int LONGEST = 100_000;
  private static final int LOOK_BACK = 200;

  private final Map<String, String> values = Names.map();

  private ParameterValues() {}

  /**
   * @param folder what the path of the parameter file starts from
   */
  public static ParameterValues of(Selection selection, Path folder) {
    var parameters = new ParameterValues();
    selection.parameterFile().map(folder::resolve).ifPresent(parameters::read);
    selection
        .parameters()
        .forEach((name, value) -> parameters.values.put(name.replaceFirst("^\\$\\$", ""), value));
    return parameters;
  }

  /** Splits {@code name=value}, with or without the dollar signs. */
  public static Optional<Map.Entry<String, String>> assignment(String text) {
    return Optional.of(LINE.matcher(text.strip()))
        .filter(Matcher::matches)
        .map(line -> Map.entry(line.group(1), line.group(2).strip()));
  }

  /** Several of them. Of two with one name, the later counts. */
  public static Map<String, String> assignments(List<String> texts) {
    Map<String, String> given = Names.map();
    for (String text : texts) {
      Map.Entry<String, String> entry =
          assignment(text)
              .orElseThrow(() -> new RefusedException("A parameter is given as NAME=VALUE."));
      given.put(entry.getKey(), entry.getValue());
    }
    return given;
  }

  /** The parameters that a selection's conditions name, each once. */
  public static List<String> namedIn(Selection selection) {
    Set<String> seen = new HashSet<>();
    return selection.roots().stream()
        .flatMap(root -> texts(root.criteria(), root.family()))
        .flatMap(text -> NAME.matcher(text).results().map(name -> name.group(1)))
        .filter(name -> seen.add(Names.fold(name)))
        .toList();
  }

  public List<String> missingFor(Selection selection) {
    return namedIn(selection).stream()
        .filter(name -> values.getOrDefault(name, "").isBlank())
        .toList();
  }

  void requireAllFor(Selection selection) {
    List<String> missing = missingFor(selection);
    if (!missing.isEmpty()) {
      throw new MissingParametersException(missing);
    }
  }

  /** All values, to tell when one has changed. */
  public Map<String, String> values() {
    return Collections.unmodifiableMap(values);
  }

  /** A condition with each parameter as a literal, a list or a condition, as its place demands. */
  String fillIn(String condition) {
    checkLength(condition);
    return TEXT_OR_NAME
        .matcher(condition)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(1) == null
                        ? withinQuotes(found.group())
                        : inPlace(found.group(1), wordsBefore(condition, found.start()))));
  }

  /** Before it is filled in, since a long value that is named many times would fill the memory. */
  private void checkLength(String text) {
    long filled =
        NAME.matcher(text)
            .results()
            .mapToLong(name -> values.getOrDefault(name.group(1), "").length())
            .sum();
    if (text.length() + filled > LONGEST) {
      throw new RefusedException(
          "With its parameters it is longer than the limit of 100,000 characters.");
    }
  }

  private static String wordsBefore(String condition, int end) {
    String before = condition.substring(0, end).stripTrailing();
    return before.substring(Math.max(0, before.length() - LOOK_BACK));
  }

  /** What a simple filter's value stands for: itself, unless it is a parameter. */
  List<String> valuesOf(String typed, boolean list) {
    checkLength(typed);
    Matcher name = NAME.matcher(typed.strip());
    if (name.matches()) {
      return list ? items(name.group(1)) : List.of(single(name.group(1)));
    }
    return List.of(
        NAME.matcher(typed).replaceAll(found -> Matcher.quoteReplacement(single(found.group(1)))));
  }

  private static Stream<String> texts(Criteria criteria, Family family) {
    return Stream.of(
            criteria.where().stream(),
            criteria.filters().stream().flatMap(filter -> filter.values().stream()),
            family.branches().stream().flatMap(branch -> texts(branch.criteria(), branch.family())))
        .flatMap(texts -> texts);
  }

  private void read(Path file) {
    List<String> lines = Document.textOf(file).replace("\uFEFF", "").lines().toList();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i).strip();
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      var place = new Place(file.toString(), i + 1);
      Map.Entry<String, String> given =
          assignment(line)
              .orElseThrow(
                  () ->
                      place.refusal(
                          "Write a parameter as $$name=value, and start a comment with #."));
      String earlier = values.put(given.getKey(), given.getValue());
      if (earlier != null && !earlier.equals(given.getValue())) {
        throw place.refusal(
            "$$" + given.getKey() + " has another value above. Remove one of them.");
      }
    }
  }

  private String withinQuotes(String literal) {
    return NAME.matcher(literal)
        .replaceAll(
            found -> {
              String quoted = Soql.quote(single(found.group(1)));
              return Matcher.quoteReplacement(quoted.substring(1, quoted.length() - 1));
            });
  }

  private String inPlace(String name, String before) {
    if (BEFORE_VALUE.matcher(before).find()) {
      return Soql.quote(single(name));
    }
    if (before.endsWith(":")) {
      return Optional.of(single(name))
          .filter(count -> count.matches("\\d+"))
          .orElseThrow(() -> unfit(name, "a whole number"));
    }
    boolean bare = BEFORE_LIST.matcher(before).find();
    if (bare || BEFORE_ITEMS.matcher(before).find()) {
      return items(name).stream()
          .map(Soql::quote)
          .collect(Collectors.joining(",", bare ? "(" : "", bare ? ")" : ""));
    }
    try {
      return "(" + Soql.print(Soql.condition(typed(name))) + ")";
    } catch (SoqlException e) {
      throw new RefusedException(
          "$$" + name + " stands for a whole condition here. " + e.getMessage(), e);
    }
  }

  private String single(String name) {
    String typed = typed(name);
    if (!typed.matches("(?s)\\(.*\\)|['\"‘’“].*['\"‘’”]")) {
      return typed;
    }
    List<String> items = items(name);
    if (items.size() > 1) {
      throw unfit(name, "one value. Use IN for a list");
    }
    return items.get(0);
  }

  private List<String> items(String name) {
    String list = typed(name).replaceFirst("(?s)^\\((.*)\\)$", "$1").strip();
    List<String> items = new ArrayList<>();
    int end = 0;
    for (Matcher item = ITEM.matcher(list); item.find(); end = item.end()) {
      String quoted = item.group(1);
      items.add(
          quoted == null
              ? item.group(2).strip()
              : quoted.substring(1, quoted.length() - 1).replaceAll("\\\\(['\\\\])", "$1"));
    }
    if (items.isEmpty() || end < list.length()) {
      throw unfit(name, "values between commas, such as ('Apple', 'O\\'Hara')");
    }
    return items;
  }

  private String typed(String name) {
    String typed = values.getOrDefault(name, "").strip();
    if (typed.isEmpty()) {
      throw new MissingParametersException(List.of(name));
    }
    return typed;
  }

  private static RefusedException unfit(String name, String expected) {
    return new RefusedException("$$" + name + " must be " + expected + ".");
  }
}
