package dev.sandpiper.ui;

/** The event topics by which one bundle's screen leads to another's. */
public final class Events {
  /** The window now shows a workspace, at the start or after a switch. Carries its folder. */
  public static final String WORKSPACE_OPENED = "sandpiper/workspace/opened";

  /** Carries a run's number. */
  public static final String SHOW_RUN = "sandpiper/show/run";

  /** Carries an environment's name. */
  public static final String SHOW_ENVIRONMENT = "sandpiper/show/environment";

  /** Carries a restore's request. */
  public static final String SHOW_RESTORE_PLAN = "sandpiper/show/restorePlan";

  /** Carries the path of a template or a job, for which a schedule is to be made. */
  public static final String SCHEDULE_FILE = "sandpiper/schedule/file";

  /** Carries a template of which only the kind and the ends are known, to be named and saved. */
  public static final String NEW_TEMPLATE = "sandpiper/new/template";

  /** Whether the orgs can be reached may have changed. Carries the cause, in words. */
  public static final String TEST_ENVIRONMENTS = "sandpiper/test/environments";

  private Events() {}
}
