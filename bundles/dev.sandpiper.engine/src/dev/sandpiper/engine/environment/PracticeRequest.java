package dev.sandpiper.engine.environment;

import dev.sandpiper.schema.OrgFeature;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The practice org to create.
 *
 * @param schemaFolders SFDX source, Metadata API files or describe JSON, added to the standard
 *     objects
 * @param like an environment whose saved schema takes the place of the standard objects
 * @param rows how many rows of made-up data to fill it with
 */
public record PracticeRequest(
    String name,
    Role role,
    List<Path> schemaFolders,
    @Nullable String like,
    Set<OrgFeature> features,
    long rows) {
  /** The kind of org that it acts as. */
  public enum Role {
    SANDBOX,
    /** With a Developer sandbox's storage, in which a slice has to fit. */
    DEVELOPER_SANDBOX,
    PRODUCTION
  }

  public static PracticeRequest sandbox(String name) {
    return new PracticeRequest(name, Role.SANDBOX, List.of(), null, Set.of(), 0);
  }

  public PracticeRequest asProduction() {
    return new PracticeRequest(name, Role.PRODUCTION, schemaFolders, like, features, rows);
  }

  public PracticeRequest generating(long count) {
    return new PracticeRequest(name, role, schemaFolders, like, features, count);
  }
}
