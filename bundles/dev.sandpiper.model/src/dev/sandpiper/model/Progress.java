package dev.sandpiper.model;

import java.util.function.BooleanSupplier;

/** How long work says where it is and learns that it should stop. May be called from any thread. */
public interface Progress {
  long UNKNOWN = -1;

  Progress NONE = (activity, done, total) -> {};

  /**
   * @param activity what is going on, such as "Loading Contact"
   * @param total the units of work in the activity, or {@link #UNKNOWN}
   */
  void report(String activity, long done, long total);

  default boolean cancelled() {
    return false;
  }

  /** The same, but also cancelled once the condition holds. */
  default Progress orUntil(BooleanSupplier unwanted) {
    Progress outer = this;
    return new Progress() {
      @Override
      public void report(String activity, long done, long total) {
        outer.report(activity, done, total);
      }

      @Override
      public boolean cancelled() {
        return unwanted.getAsBoolean() || outer.cancelled();
      }
    };
  }

  default void checkCancelled() {
    if (cancelled()) {
      throw new CancelledException();
    }
  }
}
