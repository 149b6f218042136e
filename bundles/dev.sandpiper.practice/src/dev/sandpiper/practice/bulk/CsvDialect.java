package dev.sandpiper.practice.bulk;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A job's separator and line ending, by the names that Bulk API 2.0 gives them. */
record CsvDialect(String columnDelimiter, String lineEnding) {
  private static final Map<String, Character> SEPARATORS =
      Map.of(
          "COMMA", ',', "SEMICOLON", ';', "TAB", '\t', "PIPE", '|', "CARET", '^', "BACKQUOTE", '`');

  static final CsvDialect DEFAULT = new CsvDialect("COMMA", "LF");
  static final String NULL = "#N/A";
  static final String TYPE = "text/csv;charset=UTF-8";

  CsvDialect {
    if (!SEPARATORS.containsKey(columnDelimiter) || !List.of("LF", "CRLF").contains(lineEnding)) {
      throw BulkError.INVALID_JOB.of("Invalid columnDelimiter or lineEnding");
    }
  }

  char separator() {
    return Objects.requireNonNull(SEPARATORS.get(columnDelimiter));
  }

  /** Salesforce quotes every cell. */
  byte[] line(List<String> cells) {
    char separator = separator();
    StringBuilder line = new StringBuilder(256);
    for (String cell : cells) {
      if (!line.isEmpty()) {
        line.append(separator);
      }
      line.append('"')
          .append(cell.indexOf('"') < 0 ? cell : cell.replace("\"", "\"\""))
          .append('"');
    }
    return line.append(lineEnding.equals("LF") ? "\n" : "\r\n")
        .toString()
        .getBytes(StandardCharsets.UTF_8);
  }
}
