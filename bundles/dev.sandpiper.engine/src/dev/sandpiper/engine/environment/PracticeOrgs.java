package dev.sandpiper.engine.environment;

import dev.sandpiper.model.FreeNames;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.org.SignIn;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.practice.PracticeLimits;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.practice.PracticeSettings;
import dev.sandpiper.schema.OrgFeature;
import dev.sandpiper.schema.SchemaFolders;
import dev.sandpiper.schema.StandardObjects;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.sql.Database;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The simulated orgs that live in the workspace. */
public final class PracticeOrgs {
  private static final long MOST_ROWS = 100_000_000;
  private static final long MOST_ROWS_IN_200_MB = 100_000;

  private final Workspace workspace;
  private final Environments environments;

  public PracticeOrgs(Workspace workspace, Environments environments) {
    this.workspace = workspace;
    this.environments = environments;
  }

  /** Creates the org and adds it as an environment, or else leaves nothing behind. */
  public Environment create(PracticeRequest request, Progress progress) {
    environments.checkNewName(request.name());
    long most =
        request.role() == PracticeRequest.Role.DEVELOPER_SANDBOX ? MOST_ROWS_IN_200_MB : MOST_ROWS;
    if (request.rows() < 0 || request.rows() > most) {
      throw new RefusedException("The rows to generate must be a number from 0 to " + most + ".");
    }
    Schema schema =
        OrgFeature.switchOn(
            request.features(),
            SchemaFolders.extend(baseSchema(request.like(), progress), request.schemaFolders()));
    String name = "practice-" + UUID.randomUUID() + ".db";
    Path file = workspace.dataFile(name);
    var settings =
        switch (request.role()) {
          case PRODUCTION -> PracticeSettings.production(request.name());
          case SANDBOX -> PracticeSettings.sandbox(request.name());
          case DEVELOPER_SANDBOX ->
              PracticeSettings.sandbox(request.name()).withLimits(PracticeLimits.DEVELOPER_SANDBOX);
        };
    try {
      try (PracticeOrg org = PracticeOrg.create(file, schema, settings)) {
        org.generate(request.rows(), progress);
        // Last, as in a real org, whose rows are older than many of its rules.
        org.install(request.schemaFolders());
      }
      environments.add(request.name(), new SignIn.Practice(name), progress);
    } catch (RuntimeException e) {
      Database.delete(file);
      throw e;
    }
    environments.sync(request.name(), progress);
    return environments.get(request.name());
  }

  /**
   * Creates an empty practice sandbox under a name that is free.
   *
   * @param source the environment whose objects it gets; null for the standard ones
   */
  public Environment sandboxFor(@Nullable Environment source, Progress progress) {
    String name = FreeNames.first("practice", "-", it -> environments.find(it).isPresent());
    return create(
        new PracticeRequest(
            name,
            PracticeRequest.Role.SANDBOX,
            List.of(),
            source == null ? null : source.name(),
            Set.of(),
            0),
        progress);
  }

  /**
   * Opens a practice environment's own store, to serve it to outside clients or to arrange its
   * state.
   */
  public PracticeOrg open(String name) {
    if (environments.get(name).signIn() instanceof SignIn.Practice practice) {
      return PracticeOrg.open(workspace.dataFile(practice.file()));
    }
    throw new RefusedException(
        name + " is not a practice org. Create one with `sandpiper practice create`.");
  }

  private Schema baseSchema(@Nullable String like, Progress progress) {
    return like == null ? StandardObjects.schema() : environments.knownSchema(like, progress);
  }
}
