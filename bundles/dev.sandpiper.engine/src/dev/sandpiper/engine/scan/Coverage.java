package dev.sandpiper.engine.scan;

import dev.sandpiper.model.Wording;
import dev.sandpiper.workspace.run.ReportSection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What a scan has searched, and what it could not. */
final class Coverage {
  private final List<List<String>> searched = new ArrayList<>();
  private final List<List<String>> missed = new ArrayList<>();
  private long rows;

  void searched(String what, long count, int fields) {
    if (count > 0) {
      rows += count;
      searched.add(List.of(what, Wording.count(count), Wording.count(fields, "field")));
    }
  }

  void missed(String what, long count, String why) {
    missed.add(List.of(what, count == 0 ? "" : Wording.count(count), "Not searched: " + why));
  }

  long rows() {
    return rows;
  }

  List<String> gaps() {
    return missed.stream().map(row -> row.get(0)).distinct().toList();
  }

  ReportSection section() {
    return new ReportSection(
        "Scanned",
        "Every text field of these rows was searched, with no sampling. Fields that this user cannot see were not.",
        List.of("What", "Rows", "Searched"),
        Stream.concat(missed.stream(), searched.stream()).toList());
  }
}
