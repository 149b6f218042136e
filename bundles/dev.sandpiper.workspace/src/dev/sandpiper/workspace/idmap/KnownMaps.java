package dev.sandpiper.workspace.idmap;

import dev.sandpiper.model.data.Ids;
import dev.sandpiper.workspace.Settings;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.sql.Damage;
import dev.sandpiper.workspace.sql.Database;
import java.nio.file.Path;
import java.util.List;

/**
 * Remembers which orgs have an Id map, since a lost one that was made anew would have every row
 * inserted twice.
 */
public final class KnownMaps {
  private static final String SETTING = "has-id-map:";

  private final Workspace workspace;

  public KnownMaps(Workspace workspace) {
    this.workspace = workspace;
  }

  Database open(String orgId, List<String> migrations) {
    Path file = workspace.dataFile("ids-" + orgId + ".db");
    Settings settings = workspace.settings();
    if (settings.get(SETTING + orgId).isPresent()) {
      Damage.checkThere(
          file,
          "It says which rows the org has already, and without it they would be inserted again."
              + " Restore it from a copy. To start with none, remove the environment and add it again.");
    } else {
      Database.open(file, migrations).close();
      settings.put(SETTING + orgId, "true");
    }
    return Database.open(file, migrations);
  }

  /** Lets the org start with an empty map if its own is gone. One that is there stays in use. */
  public void forget(String orgId) {
    workspace.settings().remove(SETTING + Ids.widen(orgId));
  }
}
