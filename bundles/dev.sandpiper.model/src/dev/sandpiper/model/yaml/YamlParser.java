package dev.sandpiper.model.yaml;

import dev.sandpiper.model.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Builds {@link Yaml} from SnakeYAML's events. Its composed nodes would not do: an alias there has
 * the position of its anchor, and edits need to know where each entry really stands.
 */
final class YamlParser {
  static final int MAX_BYTES = 2_000_000;
  private static final int MAX_DEPTH = 30;

  /** Counted with aliases expanded, which is what a few lines of them can blow up. */
  private static final int MAX_VALUES = 200_000;

  /** The text is not YAML that a document can hold. */
  static final class Malformed extends Exception {
    private static final long serialVersionUID = 1L;
    final int line;

    Malformed(int line, String message) {
      super(message);
      this.line = line;
    }
  }

  /** A value with what an alias of it adds to the counts. */
  private record Anchored(Yaml value, int size, int characters, int levels) {}

  private final String text;
  private final Parser events;
  private final int[] offsetOfCodePoint;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int values;
  private int characters;
  private int deepest;
  private int endOfLastValue;

  private YamlParser(String text) {
    this.text = text;
    events = new ParserImpl(new StreamReader(text), new LoaderOptions());
    offsetOfCodePoint =
        IntStream.rangeClosed(0, text.length())
            .filter(i -> i == text.length() || !Character.isLowSurrogate(text.charAt(i)))
            .toArray();
  }

  static Yaml.Mapping parse(String text) throws Malformed {
    if (text.length() > MAX_BYTES) {
      throw new Malformed(1, "The file is larger than the limit of 2 MB.");
    }
    try {
      return new YamlParser(text).document();
    } catch (MarkedYAMLException e) {
      throw explain(e);
    } catch (ReaderException e) {
      long line = 1 + text.codePoints().limit(e.getPosition()).filter(c -> c == '\n').count();
      throw new Malformed((int) line, "This is not YAML text: it holds a control character.");
    }
  }

  private static Malformed explain(MarkedYAMLException e) {
    String said = e.getContext() + " " + e.getProblem();
    String advice;
    if (said.contains("alias")) {
      advice = "Put a name that starts with * in quotes, as in \"*.Fax\".";
    } else if (said.contains("TAB")) {
      return new Malformed(line(e.getProblemMark()), "YAML takes no tabs here. Use spaces.");
    } else {
      advice = "Check the indentation, and put a value that holds : # [ or { in single quotes.";
    }
    // The parser notices an unfinished key or quote only further down.
    boolean unfinished = said.startsWith("while scanning") && e.getContextMark() != null;
    return new Malformed(
        line(unfinished ? e.getContextMark() : e.getProblemMark()),
        "This is not valid YAML (" + e.getProblem().strip() + "). " + advice);
  }

  private Yaml.Mapping document() throws Malformed {
    events.getEvent();
    Yaml.Mapping root = Yaml.Mapping.EMPTY;
    while (events.getEvent().is(Event.ID.DocumentStart)) {
      Yaml value = value(0);
      if (value instanceof Yaml.Mapping mapping && root.entries().isEmpty()) {
        root = mapping;
      } else if (!value.isBlank()) {
        throw new Malformed(
            value.line(), "The file must hold one YAML document, of lines like key: value.");
      }
      events.getEvent();
    }
    return root;
  }

  private Yaml value(int depth) throws Malformed {
    NodeEvent event = (NodeEvent) events.getEvent();
    int line = line(event.getStartMark());
    if (event instanceof AliasEvent) {
      endOfLastValue = offset(event.getEndMark());
      return aliased(event.getAnchor(), depth, line);
    }
    int valuesBefore = values;
    int charactersBefore = characters;
    int deepestBefore = deepest;
    deepest = 0;
    count(1, event instanceof ScalarEvent scalar ? scalar.getValue().length() : 0, depth, line);
    Yaml value;
    if (event instanceof ScalarEvent scalar) {
      endOfLastValue = offset(event.getEndMark());
      // A block scalar's own end lies past the empty lines that follow it.
      while (endOfLastValue > 0 && Character.isWhitespace(text.charAt(endOfLastValue - 1))) {
        endOfLastValue--;
      }
      value = new Yaml.Text(scalar.getValue(), line);
    } else {
      boolean flow = ((CollectionStartEvent) event).isFlow();
      value =
          event instanceof MappingStartEvent
              ? new Yaml.Mapping(entries(depth), line, !flow)
              : new Yaml.Items(items(depth), line);
      Mark end = events.getEvent().getEndMark();
      if (flow) { // A block's own end lies past the comments that follow it.
        endOfLastValue = offset(end);
      }
    }
    if (event.getAnchor() != null) {
      anchors.put(
          event.getAnchor(),
          new Anchored(
              value, values - valuesBefore, characters - charactersBefore, deepest - depth));
    }
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  private Yaml aliased(String name, int depth, int line) throws Malformed {
    Anchored anchored = anchors.get(name);
    if (anchored == null) {
      throw new Malformed(
          line, "Nothing above is marked &" + name + ". Put a name that starts with * in quotes.");
    }
    count(anchored.size(), anchored.characters(), depth + anchored.levels(), line);
    return anchored.value() instanceof Yaml.Mapping mapping
        ? new Yaml.Mapping(mapping.entries(), line, false)
        : anchored.value();
  }

  private List<Yaml> items(int depth) throws Malformed {
    List<Yaml> items = new ArrayList<>();
    while (!(events.peekEvent() instanceof CollectionEndEvent)) {
      items.add(value(depth + 1));
    }
    return List.copyOf(items);
  }

  private List<Yaml.Entry> entries(int depth) throws Malformed {
    List<Yaml.Entry> entries = new ArrayList<>();
    Map<String, Integer> lines = Names.map();
    while (!(events.peekEvent() instanceof CollectionEndEvent)) {
      Mark start = events.peekEvent().getStartMark();
      if (!(value(depth + 1) instanceof Yaml.Text typed)) {
        throw new Malformed(line(start), "A key must be a name, not a list or a mapping.");
      }
      String key = typed.value().strip();
      Integer first = lines.putIfAbsent(key, line(start));
      if (first != null) {
        throw new Malformed(
            line(start), key + " is already set on line " + first + ". Keep one of the two.");
      }
      Yaml value = value(depth + 1);
      Yaml.Span span = new Yaml.Span(line(start), start.getColumn(), offset(start), endOfLastValue);
      entries.add(new Yaml.Entry(key, value, span));
    }
    return List.copyOf(entries);
  }

  private void count(int moreValues, int moreCharacters, int depth, int line) throws Malformed {
    values += moreValues;
    characters += moreCharacters;
    deepest = Math.max(deepest, depth);
    if (depth > MAX_DEPTH) {
      throw new Malformed(line, "Values nest deeper than the limit of " + MAX_DEPTH + " levels.");
    }
    if (characters > MAX_BYTES) {
      throw new Malformed(
          line, "With its aliases written out, the file is larger than the limit of 2 MB.");
    }
    if (values > MAX_VALUES) {
      throw new Malformed(line, "The file holds more than the limit of 200,000 values.");
    }
  }

  private int offset(Mark mark) {
    return offsetOfCodePoint[mark.getIndex()];
  }

  private static int line(Mark mark) {
    return mark.getLine() + 1;
  }
}
