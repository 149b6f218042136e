package dev.sandpiper.engine.inplace;

import dev.sandpiper.model.Finding;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.data.Ids;
import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.schema.Field;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.soql.Soql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The users who stay as they are, so that people and programs can still sign in. */
final class KeptUsers {
  private static final Pattern INTEGRATION =
      Pattern.compile("(?i).*(integration|api only|automated ?process).*");
  private static final List<String> USER_FIELDS =
      List.of("Username", "IsActive", "ProfileId", "UserType");

  private final Set<String> ids = new TreeSet<>();
  private final List<String> described = new ArrayList<>();

  /**
   * @param chosen usernames or Ids
   */
  KeptUsers(Org org, Schema schema, List<String> chosen) {
    Set<String> unmatched = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    chosen.forEach(name -> unmatched.add(Ids.widen(name.strip())));
    Map<String, String> privileged =
        schema.object("Profile").map(profiles -> privileged(org, profiles)).orElse(Map.of());
    schema
        .object("User")
        .ifPresent(
            users ->
                org.query(
                    Query.of(users, USER_FIELDS.stream().map(users::requireField).toList()),
                    user -> {
                      String id = Objects.requireNonNull(user.key());
                      List<String> values =
                          user.values().stream().map(value -> Objects.toString(value, "")).toList();
                      boolean asked = unmatched.removeAll(List.of(id, values.get(0)));
                      String why =
                          values.get(1).equals("true") ? privileged.get(values.get(2)) : null;
                      if (id.equals(Ids.widen(org.identity().userId()))) {
                        why = "you";
                      } else if (INTEGRATION.matcher(values.get(3)).matches()) {
                        why = "integration";
                      }
                      if (why != null || asked) {
                        ids.add(id);
                        described.add(
                            values.get(0) + " (" + Objects.requireNonNullElse(why, "chosen") + ")");
                      }
                    }));
    if (!unmatched.isEmpty()) {
      throw new RefusedException(
          "The org has no user "
              + String.join(", ", unmatched)
              + " to keep. Give usernames as the sandbox spells them, with its name at the end, or Ids.");
    }
  }

  Set<String> ids() {
    return ids;
  }

  /** For the users who are masked. */
  @Nullable String condition() {
    return ids.isEmpty()
        ? null
        : ids.stream().map(Soql::quote).collect(Collectors.joining(", ", "Id NOT IN (", ")"));
  }

  Finding note() {
    return Finding.note(
        "users-kept",
        "User",
        0,
        "These users stay unmasked: " + String.join(", ", described) + ".");
  }

  /** By a profile's Id, why its active users are kept. */
  private static Map<String, String> privileged(Org org, ObjectType profiles) {
    List<Field> fields =
        Stream.of("Name", "PermissionsModifyAllData", "PermissionsApiUserOnly")
            .flatMap(name -> profiles.field(name).stream())
            .toList();
    Map<String, String> reasons = new HashMap<>();
    org.query(
        Query.of(profiles, fields),
        profile -> {
          String name = Objects.toString(profile.values().get(0), "");
          Predicate<String> may =
              permission ->
                  IntStream.range(0, fields.size())
                      .anyMatch(
                          i ->
                              fields.get(i).named("Permissions" + permission)
                                  && "true".equals(profile.values().get(i)));
          if (INTEGRATION.matcher(name).matches() || may.test("ApiUserOnly")) {
            reasons.put(profile.key(), "integration");
          } else if (name.equals("System Administrator") || may.test("ModifyAllData")) {
            reasons.put(profile.key(), "administrator");
          }
        });
    return reasons;
  }
}
