package dev.sandpiper.engine.diff;

import dev.sandpiper.workspace.idmap.IdMap;
import dev.sandpiper.workspace.sql.Database;
import dev.sandpiper.workspace.sql.Pages;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows of a diff that the later side lacks. */
final class Missing {
  private static final int PAGE = 2_000;

  private Missing() {}

  /** The Ids of those of one object that meet an SQL condition, so many at a time. */
  static Stream<List<String>> pages(Database diff, String object, String condition) {
    String sql =
        "SELECT number, id FROM rows WHERE object = ? AND number > ? AND "
            + condition
            + " ORDER BY number LIMIT "
            + PAGE;
    return Pages.chunks(
        Pages.of(
                after ->
                    diff.list(
                        sql, row -> Map.entry(row.getLong(1), row.getString(2)), object, after),
                Map.Entry::getKey)
            .map(Map.Entry::getValue),
        PAGE);
  }

  /**
   * A row that a restore has re-created would pass for one deleted and one added, and its surviving
   * children for changed. The org's Id map tells that they are one row.
   */
  static void pairWithRestored(Diff diff, IdMap idMap, String orgId) {
    Database database = diff.database();
    for (String object :
        database.list(
            "SELECT DISTINCT object FROM rows WHERE change = 'ADDED'", row -> row.getString(1))) {
      IdMap.Section section = idMap.section(orgId, object);
      pages(database, object, "change IN ('DELETED', 'UNSEEN')")
          .forEach(
              ids ->
                  database.transaction(
                      () ->
                          idMap
                              .counterparts(section, ids)
                              .forEach(
                                  (id, now) -> {
                                    if (database.update(
                                            "DELETE FROM rows WHERE id = ? AND change = 'ADDED'",
                                            now.targetId())
                                        > 0) {
                                      database.update(
                                          "UPDATE rows SET change = 'RESTORED', heir = ?, in_bin = 0 WHERE id = ?",
                                          now.targetId(),
                                          id);
                                    }
                                  })));
    }
    if (database.number("SELECT EXISTS (SELECT 1 FROM rows WHERE change = 'RESTORED')") == 1) {
      database.script(
          """
          DELETE FROM cells WHERE EXISTS (SELECT 1 FROM rows WHERE id = cells.old AND heir = cells.new AND change = 'RESTORED');
          UPDATE objects SET same = same + relinked.rows FROM (
            SELECT object, count(*) AS rows FROM rows WHERE change = 'CHANGED' AND number NOT IN (SELECT row FROM cells) GROUP BY 1) relinked
          WHERE objects.name = relinked.object;
          DELETE FROM rows WHERE change = 'CHANGED' AND number NOT IN (SELECT row FROM cells)""");
    }
  }
}
