package dev.sandpiper.cli;

import dev.sandpiper.model.Finding;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Findings, as the command line shows them. */
final class Findings {
  private Findings() {}

  /** Notes are listed apart, since only the others give exit code 1. */
  static Map<String, @Nullable Object> addTo(
      Map<String, @Nullable Object> json, List<Finding> findings) {
    json.put(
        "findings", findings.stream().filter(it -> !it.onlyNote()).map(Findings::json).toList());
    json.put("notes", findings.stream().filter(Finding::onlyNote).map(Findings::json).toList());
    return json;
  }

  static Map<String, @Nullable Object> json(Finding finding) {
    return Output.object(
        "code",
        finding.code(),
        "subject",
        finding.subject(),
        "rows",
        finding.rows(),
        "message",
        finding.message());
  }

  static String lines(List<Finding> findings) {
    return findings.stream().map(it -> line(it) + "\n").collect(Collectors.joining());
  }

  static String line(Finding finding) {
    return (finding.onlyNote() ? "Note: " : "Problem: ") + finding.message();
  }
}
