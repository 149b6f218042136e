package dev.sandpiper.engine.select;

import java.util.List;

/**
 * Why a row is selected, or is not.
 *
 * @param reasons the chain back to its query or pick, or else what leaves it out; none if the
 *     source has no such row
 */
public record Why(boolean selected, List<Slice.Reason> reasons) {
  public String verdict() {
    if (reasons.isEmpty()) {
      return "The source has no such row, or this user cannot see it.";
    }
    return selected ? "The template selects that row." : "The template does not select that row.";
  }
}
