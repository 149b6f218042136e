package dev.sandpiper.workspace.ledger;

import dev.sandpiper.workspace.sql.Database;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** The fingerprints of the distinctive originals that masks replaced, and of their fakes. */
public final class Baseline {
  /** 32 MB, at which ten million originals let one miss in a thousand through to the disk. */
  private static final int MOST_WORDS = 1 << 22;

  private final Database database;
  private final FingerprintSet originals;
  private final FingerprintSet fakes;

  Baseline(Database database) {
    this.database = database;
    originals = new FingerprintSet(database, 1);
    fakes = new FingerprintSet(database, 2);
  }

  public void add(LongStream newOriginals, LongStream newFakes) {
    database.transaction(
        () -> {
          originals.add(newOriginals.toArray());
          fakes.add(newFakes.toArray());
        });
  }

  public long originals() {
    return originals.size();
  }

  public LongPredicate fakeTest() {
    return fakes::contains;
  }

  /** An exact test for originals, in which a filter of bounded size answers nearly every miss. */
  public LongPredicate originalTest() {
    long[] filter = new long[(int) Math.min(MOST_WORDS, Long.highestOneBit(originals() + 1))];
    int last = filter.length - 1;
    originals.forEach(original -> filter[(int) (original >>> 32) & last] |= bits(original));
    LongPredicate mayBe =
        fingerprint -> (~filter[(int) (fingerprint >>> 32) & last] & bits(fingerprint)) == 0;
    return mayBe.and(originals::contains);
  }

  /** Four bits of one word, so that a test touches memory once. A shift counts modulo 64. */
  private static long bits(long fingerprint) {
    return 1L << (fingerprint >>> 2)
        | 1L << (fingerprint >>> 8)
        | 1L << (fingerprint >>> 14)
        | 1L << (fingerprint >>> 20);
  }
}
