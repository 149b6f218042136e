package dev.sandpiper.workspace.catalogue;

import dev.sandpiper.model.Wording;

/** Why a named dataset is kept. */
public enum DatasetKind {
  SNAPSHOT,
  ARCHIVE_SET,
  PACKED_SAMPLE,
  /** What a rehearsal needs of a target: some fields of some rows, so it is no source. */
  PACKED_TARGET;

  /** Such as "archive set". */
  public String words() {
    return Wording.of(this);
  }
}
