package dev.sandpiper.practice;

import java.util.concurrent.atomic.LongAdder;

/**
 * What a server has seen since it started.
 *
 * @param requests all, whatever their answer
 * @param apiCalls those that count against the API allowance
 * @param rowsWritten those sent to be saved or deleted, whatever their result
 * @param rowsRefusedForLocks those that failed with UNABLE_TO_LOCK_ROW
 */
public record Tally(
    LongAdder requests, LongAdder apiCalls, LongAdder rowsWritten, LongAdder rowsRefusedForLocks) {
  public Tally() {
    this(new LongAdder(), new LongAdder(), new LongAdder(), new LongAdder());
  }
}
