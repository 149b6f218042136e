package dev.sandpiper.engine.plan;

import dev.sandpiper.engine.environment.Session;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.run.Run;
import java.nio.file.Path;
import java.util.Optional;

/** A run's target, open. */
public sealed interface Destination extends AutoCloseable {
  End end();

  /** The org's schema; files take any. */
  Optional<Schema> schemaIfOrg();

  long apiCalls();

  default Optional<String> orgId() {
    return end() instanceof End.InOrg org
        ? Optional.of(org.environment().identity().orgId())
        : Optional.empty();
  }

  /** Refuses an org that has another Org Id than when the run wrote to it. */
  default void checkIsTargetOf(Run run) {
    if (!orgId().equals(Optional.ofNullable(run.order().targetOrgId()))) {
      throw new RefusedException(
          end().description()
              + " is no longer the org that run "
              + run.id()
              + " wrote to; it may have been refreshed. Start a new run.");
    }
  }

  @Override
  void close();

  /** An org. */
  record ToOrg(Session session, Schema schema) implements Destination {
    /** For a kind that reads the org that it writes to. Closing that leaves the org open. */
    public Reading asSource() {
      return new Reading(end(), session.org(), schema, () -> {});
    }

    @Override
    public End end() {
      return new End.InOrg(session.environment());
    }

    @Override
    public Optional<Schema> schemaIfOrg() {
      return Optional.of(schema);
    }

    @Override
    public long apiCalls() {
      return session.org().apiCalls();
    }

    @Override
    public void close() {
      session.close();
    }
  }

  /**
   * An org that cannot be reached, as it was last seen. It can be planned for, and not written to.
   *
   * @param reason why not
   */
  record OutOfReach(Environment environment, Schema schema, String reason) implements Destination {
    @Override
    public End end() {
      return new End.InOrg(environment);
    }

    @Override
    public Optional<Schema> schemaIfOrg() {
      return Optional.of(schema);
    }

    @Override
    public long apiCalls() {
      return 0;
    }

    @Override
    public void close() {
      // Nothing is open.
    }
  }

  /** A folder of CSV files. */
  record ToFolder(Path folder) implements Destination {
    @Override
    public End end() {
      return new End.InFiles(folder);
    }

    @Override
    public Optional<Schema> schemaIfOrg() {
      return Optional.empty();
    }

    @Override
    public long apiCalls() {
      return 0;
    }

    @Override
    public void close() {
      // Nothing is open until the rows are written.
    }
  }
}
