package dev.sandpiper.engine.run;

import dev.sandpiper.engine.restore.Reason;
import dev.sandpiper.model.automation.SwitchKind;
import dev.sandpiper.salesforce.error.Errors;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plain words for the code of a problem row, whether Sandpiper gave it or Salesforce did. */
final class Explanations {
  private static final Map<String, String> OURS =
      Map.ofEntries(
          Map.entry(
              "PARENT_NOT_LOADED",
              "A row that these point at failed. Mend that cause, then resume the run."),
          Map.entry(
              "UNREADABLE_VALUE",
              "Correct the cells in the file, give the column a value map, or mend the rows and retry them."),
          Map.entry(
              "NOT_IN_TARGET",
              "Add the rows to the target; or give the template a match key for the object, and they are inserted."),
          Map.entry("FORMULA_FAILED", "Correct the cells, or let the formula allow for them."),
          Map.entry("CRITICAL_FIELD_BLANK", "Fill the field in, or take it out of check.critical."),
          Map.entry("ASSERTION_FAILED", "Correct the rows, or the assertion under check.assert."),
          Map.entry(
              "AMBIGUOUS_PARENT",
              "The lookup could mean more than one row. Give each parent a key of its own."),
          Map.entry(
              "PARENT_NOT_FOUND",
              "Add the parent to the target and resume, or correct the cell and run again."),
          Map.entry(
              "UNBREAKABLE_CYCLE",
              "These rows need each other to exist first. Make one of the lookups optional in the target."),
          Map.entry(
              "FIXED_FIELD_CHANGED",
              "Salesforce cannot change that field on an existing row. Delete the row in the target and run again."),
          Map.entry(
              "NO_KEY",
              "An empty key matches nothing. Fill it in, or have such rows inserted with emptyKeys: insert."),
          Map.entry(
              "SHARED_KEY",
              "None of them can be told to be the right one. Remove the duplicates, or add a field to the match key."),
          Map.entry(
              "SEVERAL_MATCHES",
              "Merge or delete the duplicates in the target and resume, or add a field to the match key."),
          Map.entry(
              "EDITED_IN_TARGET",
              "To write over such rows, put editedRows: overwrite in the template."),
          Map.entry(
              "EDITED_SINCE",
              "An undo destroys nobody's later work. Delete or change these rows by hand."),
          Map.entry("NOT_REMOVED", "Delete it in Setup if it is not wanted."),
          Map.entry(
              "FAMILY_GREW",
              "Nothing is deleted that the archive set lacks. Run the template again to take the family as it is now."),
          Map.entry(
              "FAMILY_CHANGED",
              "Nothing is deleted that the archive set lacks. Run the template again to take the family as it is now."),
          Map.entry(
              "PARENT_NOT_DELETED",
              "Mend the cause for which its parent stays, then resume the run."),
          Map.entry("USER_NOT_DELETABLE", "Users can only be deactivated, in the org's setup."),
          Map.entry(
              "CONTRACT_NOT_DELETABLE",
              "It stays, with its account. Only a sandbox refresh removes it for certain."),
          Map.entry(
              "FILE_IN_USE", "Remove the file's other links or versions first, or leave it there."),
          Map.entry("LINKED_ROW_MISSING", "Add what the file is linked to, then run again."),
          Map.entry("WRITTEN_SINCE", "Undo the later run first, then this one again."),
          Map.entry(
              "HAS_CHILDREN",
              "Deleting these would take other rows along or cut them loose. Remove or move those, then undo again."),
          Map.entry(
              "OLD_VALUE_NOT_KEPT",
              "A masked run keeps no real value of a masked field, and no run keeps a file's body or encrypted text."),
          Map.entry(
              "NO_REPLY",
              "Look for the rows in the target. If you delete the new rows that might be these, resume sends them again."));

  /** The kinds of automation that refuse a row with each code. */
  private static final Map<String, List<SwitchKind>> SWITCHES =
      Map.of(
          "REQUIRED_FIELD_MISSING", List.of(SwitchKind.REQUIRED_FIELDS),
          "DUPLICATE_VALUE", List.of(SwitchKind.UNIQUE_FIELDS),
          "DUPLICATES_DETECTED", List.of(SwitchKind.DUPLICATE_RULES),
          "INVALID_OR_NULL_FOR_RESTRICTED_PICKLIST",
              List.of(SwitchKind.RESTRICTED_PICKLISTS, SwitchKind.GLOBAL_VALUE_SETS),
          "FIELD_FILTER_VALIDATION_EXCEPTION", List.of(SwitchKind.LOOKUP_FILTERS),
          "FIELD_CUSTOM_VALIDATION_EXCEPTION",
              List.of(SwitchKind.VALIDATION_RULES, SwitchKind.TRIGGERS, SwitchKind.FLOWS),
          "CANNOT_EXECUTE_FLOW_TRIGGER", List.of(SwitchKind.FLOWS, SwitchKind.PROCESS_BUILDERS),
          "INVALID_FIELD_FOR_INSERT_UPDATE",
              List.of(SwitchKind.READ_ONLY_FIELDS, SwitchKind.REPARENTING),
          "FIXED_FIELD_CHANGED", List.of(SwitchKind.REPARENTING),
          "INVALID_CROSS_REFERENCE_KEY", List.of(SwitchKind.RECORD_TYPES));

  private static final String AS_PLANNED =
      "A restore harms nothing that it is not sure of. Its plan (`--plan-out FILE`) lists these rows with their values.";

  private Explanations() {}

  static String of(String code) {
    if (Stream.of(Reason.values()).anyMatch(reason -> reason.name().equals(code))) {
      return AS_PLANNED;
    }
    String text = Optional.ofNullable(OURS.get(code)).orElseGet(() -> Errors.explain(code).text());
    String kinds =
        SWITCHES.getOrDefault(code, List.of()).stream()
            .map(SwitchKind::word)
            .collect(Collectors.joining(", "));
    return kinds.isEmpty()
        ? text
        : text + " Switching automation off may let such rows in: " + kinds + ".";
  }
}
