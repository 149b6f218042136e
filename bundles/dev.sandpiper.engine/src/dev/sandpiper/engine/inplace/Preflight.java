package dev.sandpiper.engine.inplace;

import dev.sandpiper.engine.scan.Permissions;
import dev.sandpiper.engine.select.Footprint;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectFlag;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the user should know, or mend, before an org is masked. */
final class Preflight {
  static final Finding MAIL_QUESTION =
      Finding.note(
          MaskPlanner.MAIL_DELIVERY,
          "",
          0,
          "Sandpiper cannot read whether the org sends e-mail. By confirming the run, you say that Setup > Deliverability shows No access or System email only.");
  private static final int ROWS_WRITTEN_A_MINUTE = 10_000;
  private static final int ROWS_READ_A_MINUTE = 200_000;

  /** To mask, and in the closing pass. */
  private static final int READINGS = 2;

  private static final long LEDGER_BYTES_A_ROW = 250;

  private final Org org;
  private final Schema schema;

  Preflight(Org org, Schema schema) {
    this.org = org;
    this.schema = schema;
  }

  List<Finding> permissions(List<ObjectTask> tasks) {
    List<Finding> findings = new ArrayList<>(Permissions.toRead(org, Finding.Severity.BLOCKER));
    if (lacks("ModifyAllData")) {
      findings.add(
          Permissions.lacking(
              Finding.Severity.BLOCKER,
              "Modify All Data",
              "neither every row nor the org's automation can be changed"));
    }
    tasks.stream()
        .filter(task -> task.whole().named("Lead") && task.whole().field("IsConverted").isPresent())
        .filter(
            task ->
                lacks("AllowViewEditConvertedLeads")
                    && org.count(
                            Query.of(task.whole(), List.of()).where("IsConverted = true").limit(1))
                        > 0)
        .forEach(
            task ->
                findings.add(
                    Permissions.lacking(
                        Finding.Severity.NOTE,
                        "View and Edit Converted Leads",
                        "converted leads will fail and keep their real values")));
    return findings.isEmpty()
        ? List.of(
            Finding.note(
                "permissions",
                "",
                0,
                "This user may see and edit every row, and change the org's automation."))
        : findings;
  }

  boolean lacks(String permission) {
    return org.housekeeping().granted(List.of(permission)).isEmpty();
  }

  /**
   * Describe leaves out the fields that the user cannot see, so only the org's setup tells of them.
   */
  Optional<Finding> hiddenFields(List<ObjectType> objects) {
    Optional<List<String>> known = org.housekeeping().hiddenFields(schema, objects);
    if (known.isEmpty()) {
      return Optional.of(
          Finding.note(
              "fields-unchecked",
              "",
              0,
              "This user may not view the org's setup, so fields that are hidden from them cannot be listed."));
    }
    List<String> hidden = known.get();
    return Optional.of(
            Finding.problem(
                "fields-hidden",
                "",
                0,
                "These fields are hidden from this user, so they are neither masked nor scanned: "
                    + String.join(", ", hidden)
                    + ". Give the user edit access to them."))
        .filter(finding -> !hidden.isEmpty());
  }

  /** What could carry data out of the org, or change it, while it is being masked. */
  List<Finding> outlets() {
    List<Finding> findings = new ArrayList<>();

    listed(
            "scheduled-jobs",
            "These scheduled jobs may run meanwhile, and send or change data: ",
            scheduledJobs())
        .ifPresent(findings::add);
    listed(
            "outbound-integrations",
            "These named credentials let the org call other systems: ",
            values("NamedCredential", "DeveloperName", null))
        .ifPresent(findings::add);
    return findings.isEmpty()
        ? List.of(
            Finding.note(
                "no-outlets",
                "",
                0,
                "This user sees no scheduled job and no named credential in the org."))
        : findings;
  }

  /**
   * @param scanned all the org's rows, however few of them are due
   */
  static Finding effort(long rows, long scanned) {
    long minutes =
        1 + rows / ROWS_WRITTEN_A_MINUTE + (READINGS * rows + scanned) / ROWS_READ_A_MINUTE;
    String time =
        minutes < 90
            ? minutes + (minutes == 1 ? " minute" : " minutes")
            : (minutes + 30) / 60 + " hours";
    return Finding.note(
        "effort",
        "",
        0,
        String.format(
            Locale.ROOT,
            "At a guess of %,d rows a minute, %,d rows take about %s, and about %s of this disk.",
            ROWS_WRITTEN_A_MINUTE,
            rows,
            time,
            Footprint.spell(rows * LEDGER_BYTES_A_ROW)));
  }

  private List<String> scheduledJobs() {
    List<String> due = values("CronTrigger", "CronJobDetailId", "NextFireTime != null");
    return schema
        .object("CronJobDetail")
        .filter(jobs -> !due.isEmpty())
        .map(
            jobs ->
                firstValues(
                    Query.of(jobs, List.of(jobs.requireField("Name")))
                        .among(jobs.requireField(Field.ID), due)))
        .orElse(List.of());
  }

  private List<String> values(String name, String field, @Nullable String where) {
    return schema
        .object(name)
        .filter(object -> object.is(ObjectFlag.QUERYABLE))
        .map(
            object ->
                firstValues(Query.of(object, List.of(object.requireField(field))).where(where)))
        .orElse(List.of());
  }

  private List<String> firstValues(Query query) {
    return org.list(query).stream()
        .flatMap(row -> Stream.ofNullable(row.values().get(0)))
        .sorted()
        .toList();
  }

  private static Optional<Finding> listed(String code, String lead, List<String> names) {
    return names.isEmpty()
        ? Optional.empty()
        : Optional.of(Finding.note(code, "", 0, lead + String.join(", ", names) + "."));
  }
}
