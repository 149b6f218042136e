package dev.sandpiper.engine.plan;

import dev.sandpiper.model.Progress;
import dev.sandpiper.model.schema.Schema;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Opens a source org while the target is being opened, since each takes several calls in a row. Its
 * failure shows only when it is asked for, so the target's comes first.
 */
public final class EarlySource implements AutoCloseable {
  private final Function<Optional<Schema>, Reading> late;
  private final AtomicBoolean unwanted = new AtomicBoolean();
  private @Nullable CompletableFuture<Reading> opening;

  /**
   * @param late opens a source that needs the target's schema
   */
  EarlySource(Function<Optional<Schema>, Reading> late) {
    this.late = late;
  }

  EarlySource start(Function<Progress, Reading> open, Progress progress) {
    opening =
        CompletableFuture.supplyAsync(
            () -> open.apply(progress.orUntil(unwanted::get)),
            task -> new Thread(task, "Opening the source").start());
    return this;
  }

  /** Hands the source over, to be closed by the caller. */
  Reading take(Optional<Schema> target) {
    CompletableFuture<Reading> begun = opening;
    if (begun == null) {
      return late.apply(target);
    }
    opening = null;
    try {
      return begun.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException failure ? failure : e;
    }
  }

  @Override
  public void close() {
    if (opening != null) {
      unwanted.set(true);
      opening.thenAccept(Reading::close).exceptionally(failure -> null).join();
    }
  }
}
