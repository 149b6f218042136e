package dev.sandpiper.engine.snapshot;

import dev.sandpiper.model.data.Query;
import dev.sandpiper.model.data.QueryableSource;
import dev.sandpiper.model.data.Source;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.model.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What permissions and sharing hide from an org's user. */
public final class Sight {
  public static final String ALL_ROWS = "PermissionsViewAllData";
  public static final String ALL_FILES = "PermissionsQueryAllFiles";
  private static final List<String> FILES =
      List.of("ContentDocument", "ContentVersion", "ContentDocumentLink");

  private Sight() {}

  /**
   * Whether a count has found that the user cannot read an object, which is not the same as its
   * being empty.
   */
  public static boolean isBlindTo(Source counted, ObjectType object) {
    return counted.findings().stream()
        .anyMatch(
            finding ->
                finding.code().equals("object-not-readable") && object.named(finding.subject()));
  }

  public static boolean seesAllRows(QueryableSource org, Schema schema) {
    return !lacked(org, schema).contains(ALL_ROWS);
  }

  /** The objects of which the user sees every row. Files take a permission of their own. */
  public static Predicate<ObjectType> wholly(QueryableSource org, Schema schema) {
    Set<String> lacked = lacked(org, schema);
    return object ->
        !lacked.contains(ALL_ROWS)
            && (!lacked.contains(ALL_FILES) || FILES.stream().noneMatch(object::named));
  }

  /** The org, made to give whole objects even where it demands a filter of this user. */
  public static QueryableSource widest(QueryableSource org, Schema schema) {
    return new BackupView(org, schema, !lacked(org, schema).contains(ALL_FILES));
  }

  /**
   * Those of the two permissions that the user lacks. An org that shows none has no sharing to go
   * by.
   */
  public static Set<String> lacked(QueryableSource org, Schema schema) {
    ObjectType access = schema.object("UserPermissionAccess").orElse(null);
    if (access == null) {
      return Set.of();
    }
    List<String> shown =
        Stream.of(ALL_ROWS, ALL_FILES).filter(name -> access.field(name).isPresent()).toList();
    Set<String> lacked = new HashSet<>(shown);
    if (!shown.isEmpty()) {
      org.query(
          Query.of(access, shown.stream().map(access::requireField).toList()),
          row -> lacked.removeIf(name -> "true".equals(row.values().get(shown.indexOf(name)))));
    }
    return lacked;
  }
}
