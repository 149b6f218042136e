package dev.sandpiper.model.yaml;

import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.template.Place;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** The immutable text of a YAML file, with what it says and all that is wrong in it. */
public final class Document<T> {
  private static final int PROBLEMS_IN_A_MESSAGE = 10;

  private final Section<T> format;
  private final String file;
  private final String text;
  private final Yaml.@Nullable Mapping root;
  private final T draft;
  private final List<Problem> problems;

  public Document(Section<T> format, String file, String text) {
    this.format = format;
    this.file = file;
    this.text = text;
    List<Problem> found = new ArrayList<>();
    Cursor top = new Cursor(List.of(), new Place(file, 1), found);
    root = parse(text, top).orElse(null);
    draft = root == null ? format.fallback() : format.read(root, top).orElseThrow();
    problems = found.stream().sorted(Comparator.comparingInt(it -> it.place().line())).toList();
  }

  /** Reads a file in UTF-8, or in the UTF-16 that its byte order mark names. */
  public static String textOf(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(YamlParser.MAX_BYTES + 1);
      if (bytes.length > YamlParser.MAX_BYTES) {
        throw new RefusedException(file + " is larger than the limit of 2 MB for a YAML file.");
      }
      StringWriter text = new StringWriter();
      try (UnicodeReader reader = new UnicodeReader(new ByteArrayInputStream(bytes))) {
        reader.transferTo(text);
      }
      return text.toString();
    } catch (NoSuchFileException e) {
      throw new RefusedException("There is no file " + file + ". Check the path.", e);
    } catch (CharacterCodingException e) {
      throw new RefusedException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new RefusedException("Cannot read " + file + ": " + e.getMessage(), e);
    }
  }

  /** YAML in another tool's format, under the same limits as Sandpiper's own. */
  public static Yaml.Mapping mappingOf(String file, String text) {
    try {
      return YamlParser.parse(text);
    } catch (YamlParser.Malformed e) {
      throw new RefusedException(file + ", line " + e.line + ": " + e.getMessage());
    }
  }

  private static Optional<Yaml.Mapping> parse(String text, Cursor top) {
    try {
      return Optional.of(YamlParser.parse(text));
    } catch (YamlParser.Malformed e) {
      boolean pasted =
          text.lines().skip(e.line - 1L).limit(1).anyMatch(line -> line.contains("\u00a0"));
      return top.onLine(e.line)
          .refuse(
              pasted
                  ? "This line holds a no-break space, as text pasted from a web page can. Type a plain space."
                  : String.valueOf(e.getMessage()));
    }
  }

  public String text() {
    return text;
  }

  /** Whether the text is YAML at all, which edits need. */
  public boolean isWellFormed() {
    return root != null;
  }

  /** What is typed, or nothing if the text is not YAML. */
  public Yaml.Mapping root() {
    return root == null ? Yaml.Mapping.EMPTY : root;
  }

  public List<Problem> problems() {
    return problems;
  }

  /** A problem that the format alone cannot see, on the line of these keys. */
  public Problem problemAt(List<String> path, String message) {
    int line = root().entryAt(path.toArray(String[]::new)).map(it -> it.span().line()).orElse(1);
    return new Problem(path, new Place(file, line), message);
  }

  /** What it says with the faulty settings left out. It is for forms, and must never be run. */
  public T draft() {
    return draft;
  }

  /** What it says, refused if anything is wrong. */
  public T value() {
    if (!problems.isEmpty()) {
      throw new RefusedException(
          problems.stream()
              .limit(PROBLEMS_IN_A_MESSAGE)
              .map(Problem::toString)
              .collect(Collectors.joining("\n")));
    }
    return draft;
  }

  public Document<T> withText(String newText) {
    return new Document<>(format, file, newText);
  }

  /** With the edit made, and all other lines as they were. */
  public Document<T> apply(Edit edit) {
    if (root == null) {
      throw new RefusedException("Mend the YAML first. " + problems.get(0));
    }
    Yaml.Mapping wanted = edit.applyTo(root);
    if (wanted.content().equals(root.content())) {
      return this;
    }
    Document<T> edited = withText(Splicer.splice(text, root, wanted));
    if (!edited.isWellFormed() || !edited.root().content().equals(wanted.content())) {
      throw new RefusedException(
          "This change would alter other settings in "
              + file
              + ", as when they share a YAML anchor (&name). Make it in the YAML text.");
    }
    return edited;
  }
}
