package dev.sandpiper.engine.inplace;

import dev.sandpiper.engine.select.Scope;
import dev.sandpiper.engine.stage.Keys;
import dev.sandpiper.engine.stage.StageFiller;
import dev.sandpiper.mask.MaskPlan;
import dev.sandpiper.model.Finding;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.stage.Stage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntConsumer;

/**
 * All that a run is to do in its org. Its stage starts empty, and holds a range of each object at a
 * time.
 */
public final class MaskTask implements StageFiller {
  private final Scope scope;
  private final MaskPlan masks;
  private final Work work;

  /**
   * @param binned the objects whose deleted rows are taken out of the recycle bin
   * @param keptUsers their Ids
   */
  record Work(
      List<ObjectTask> objects,
      List<Sweep> sweeps,
      List<ObjectType> binned,
      Set<String> keptUsers,
      Map<String, String> inventory) {}

  MaskTask(Scope scope, MaskPlan masks, Work work) {
    this.scope = scope;
    this.masks = masks;
    this.work = work;
  }

  public Scope scope() {
    return scope;
  }

  public MaskPlan masks() {
    return masks;
  }

  Work work() {
    return work;
  }

  @Override
  public List<Finding> fill(Path file, Keys keys, Progress progress, IntConsumer read) {
    try (Stage stage = Stage.open(file)) {
      stage.links().clear();
    }
    return List.of();
  }

  @Override
  public void sample(Path file, List<ObjectType> objects, Keys keys, Progress progress) {
    throw new RefusedException(
        "A mask in place inserts no rows, so it has none to try out. `sandpiper preview` shows what its masks do.");
  }

  @Override
  public void close() {
    // It reads through the target's connection, which is not its to close.
  }
}
