package dev.sandpiper.engine.restore;

import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.schema.FieldFlag;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What the user should know of a plan, beyond its steps. */
final class Notices {
  private static final Duration SOON = Duration.ofDays(3);

  private Notices() {}

  static List<Finding> of(Sides sides, RestorePlan plan, Optional<Instant> binDeadline) {
    List<Finding> findings = new ArrayList<>();
    List<RestorePlan.Group> groups = plan.groups();
    record Cause(Action action, Reason reason, boolean wholeRows) {}
    Map<Cause, List<RestorePlan.Group>> byCause = new LinkedHashMap<>();
    for (RestorePlan.Group group : groups) {
      Reason reason = group.reason();
      if (reason != null) {
        byCause
            .computeIfAbsent(
                new Cause(group.action(), reason, group.values() == 0), cause -> new ArrayList<>())
            .add(group);
      }
    }
    byCause.forEach(
        (cause, alike) -> {
          String code = Names.fold(cause.reason().name()).replace('_', '-');
          String objects =
              alike.stream().map(RestorePlan.Group::object).collect(Collectors.joining(", "));
          long rows = alike.stream().mapToLong(RestorePlan.Group::rows).sum();
          String text =
              (cause.wholeRows()
                      ? "Rows of " + objects + " are not restored: "
                      : "Values of " + objects + " are left as they are: ")
                  + cause.reason().advised();
          String subject = alike.size() == 1 ? objects : "";
          findings.add(
              cause.action() == Action.LEAVE
                  ? Finding.note(code, subject, rows, text)
                  : Finding.problem(code, subject, rows, text));
        });

    Map<Action, Long> writes =
        groups.stream()
            .filter(group -> group.action().writes())
            .collect(
                Collectors.groupingBy(
                    RestorePlan.Group::action,
                    TreeMap::new,
                    Collectors.summingLong(RestorePlan.Group::rows)));
    if (!writes.isEmpty()) {
      findings.add(
          0,
          Finding.note(
              Restores.PLAN_IN_BRIEF,
              "",
              0,
              "The plan, in rows: "
                  + writes.entrySet().stream()
                      .map(
                          it ->
                              String.format(
                                  Locale.ROOT, "%s %,d", it.getKey().words(), it.getValue()))
                      .collect(Collectors.joining(", "))
                  + "."));
    }
    List<String> recreated =
        groups.stream()
            .filter(group -> group.action() == Action.RECREATE)
            .map(RestorePlan.Group::object)
            .toList();
    if (!recreated.isEmpty()) {
      findings.add(
          Finding.note(
              "new-ids",
              "",
              plan.count(Action.RECREATE),
              "Re-created rows get new Ids and auto-numbers, and no field history or approvals. Rows made and purged since the snapshot cannot return."));
    }
    if (recreated.stream()
        .flatMap(name -> sides.target().requireObject(name).field("CreatedDate").stream())
        .map(field -> field.is(FieldFlag.CREATEABLE))
        .reduce(Boolean::logicalOr)
        .equals(Optional.of(false))) {
      findings.add(
          Finding.note(
              "audit-fields-not-kept",
              "",
              0,
              "Re-created rows get today's date and this user as their creator. To keep the old ones, grant Set Audit Fields upon Record Creation first; it cannot be done afterwards."));
    }
    String encoding = sides.snapshot().provenance().exportEncoding();
    if (encoding != null
        && !encoding.startsWith("UTF")
        && (!recreated.isEmpty() || writes.containsKey(Action.REVERT))) {
      findings.add(
          Finding.note(
              "letters-lost",
              "",
              0,
              "An export in "
                  + encoding
                  + " has ? for every letter that this encoding lacks. Re-created rows and reverted values get that ?; undeleted rows keep their letters."));
    }
    binDeadline
        .filter(deadline -> deadline.isBefore(sides.org().serverTime().plus(SOON)))
        .ifPresent(
            deadline ->
                findings.add(
                    Finding.note(
                        Restores.BIN_EXPIRING,
                        "",
                        0,
                        "The recycle bin lets go of the first of these rows by "
                            + deadline
                            + ". After that they lose their Ids and history.")));
    if (groups.isEmpty()) {
      findings.add(
          Finding.note(
              "nothing-to-restore", "", 0, "The target lacks nothing that was asked for."));
    }
    return findings;
  }
}
