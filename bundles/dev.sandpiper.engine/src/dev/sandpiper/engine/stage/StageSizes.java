package dev.sandpiper.engine.stage;

import dev.sandpiper.engine.select.Footprint;
import dev.sandpiper.engine.select.Holdings;
import dev.sandpiper.engine.select.Sizes;
import dev.sandpiper.engine.select.Slice;
import dev.sandpiper.model.schema.ObjectType;
import dev.sandpiper.workspace.stage.Stage;
import dev.sandpiper.workspace.stage.StagedRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;

/** The storage that staged rows will take in an org. */
public record StageSizes(List<Slice.Part> parts, Footprint adding) {

  /**
   * Measures the rows that have no outcome yet.
   *
   * @param held by their keys in the stage, beside the rows that have a target Id
   */
  public static StageSizes of(Stage stage, Collection<String> objects, Holdings held) {
    List<Slice.Part> parts = new ArrayList<>();
    Footprint adding = Footprint.NONE;
    for (String name : objects) {
      ObjectType object = stage.schema().requireObject(name);
      long rows = stage.selected(name);
      Sizes sizes = Sizes.inStage(object);
      Footprint size = Footprint.NONE;
      if (sizes.fields().isEmpty()
          && held.count(name) == 0
          && stage.rows(object).mapped().findAny().isEmpty()) {
        size = Sizes.least(name).times(rows);
        adding = adding.plus(size);
      } else {
        List<Integer> columns = sizes.fields().stream().map(object.fields()::indexOf).toList();
        for (Iterator<StagedRow> staged = stage.pending(object).iterator(); staged.hasNext(); ) {
          StagedRow row = staged.next();
          Footprint own = sizes.of(columns.stream().map(row.values()::get).toList());
          size = size.plus(own);
          adding = row.targetId() != null || held.has(name, row.key()) ? adding : adding.plus(own);
        }
      }
      parts.add(new Slice.Part(name, rows, size));
    }
    return new StageSizes(parts, adding);
  }
}
