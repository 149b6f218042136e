package dev.sandpiper.engine.environment;

import dev.sandpiper.model.CancelledException;
import dev.sandpiper.model.Names;
import dev.sandpiper.model.Progress;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.model.SandpiperException;
import dev.sandpiper.model.Secrets;
import dev.sandpiper.model.StoppedException;
import dev.sandpiper.model.org.Org;
import dev.sandpiper.model.org.OrgIdentity;
import dev.sandpiper.model.org.SignIn;
import dev.sandpiper.model.schema.Schema;
import dev.sandpiper.model.schema.ValidationRule;
import dev.sandpiper.practice.PracticeHandle;
import dev.sandpiper.practice.PracticeServer;
import dev.sandpiper.salesforce.ConnectionSettings;
import dev.sandpiper.salesforce.Salesforce;
import dev.sandpiper.salesforce.auth.SignIns;
import dev.sandpiper.salesforce.auth.TokenSources;
import dev.sandpiper.salesforce.http.TokenSource;
import dev.sandpiper.workspace.Environment;
import dev.sandpiper.workspace.EnvironmentStore;
import dev.sandpiper.workspace.Lock;
import dev.sandpiper.workspace.Shredder;
import dev.sandpiper.workspace.Workspace;
import dev.sandpiper.workspace.catalogue.Entry;
import dev.sandpiper.workspace.idmap.KnownMaps;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** The workspace's named orgs. A method that takes a {@link Progress} talks to the org. */
public final class Environments {
  private final Workspace workspace;
  private final EnvironmentStore store;
  private final Secrets secrets;
  private final Clock clock;

  public Environments(Workspace workspace, Secrets secrets, Clock clock) {
    this.workspace = workspace;
    this.store = workspace.environments();
    this.secrets = secrets;
    this.clock = clock;
  }

  /** The ways to get the {@link SignIn} that {@link #add} takes. */
  public SignIns signIns() {
    return new SignIns(secrets);
  }

  public List<Environment> list() {
    return store.list();
  }

  public Optional<Environment> find(String name) {
    return store.find(name);
  }

  public Environment get(String name) {
    return find(name)
        .orElseThrow(
            () ->
                new RefusedException(
                    "There is no environment named "
                        + name
                        + "."
                        + Names.suggestion(
                            name,
                            Stream.concat(
                                    list().stream().map(Environment::name),
                                    workspace.catalogue().all().stream().map(Entry::name))
                                .toList())
                        + " Add it first, or write ./"
                        + name
                        + " if you mean a folder."));
  }

  /** A name to suggest for an org that goes by this alias or username elsewhere. */
  public static String nameFrom(String alias) {
    return alias.replaceAll("[^\\p{L}\\p{N}_]+", "-").replaceFirst("^[-_]*(.{0,64}).*", "$1");
  }

  /** Refuses a name that is taken or cannot be one. */
  public void checkNewName(String name) {
    checkForm(name);
    if (find(name).isPresent()) {
      throw new RefusedException(
          "There is an environment named " + name + " already. Choose another name.");
    }
    workspace
        .catalogue()
        .find(name)
        .ifPresent(
            taken -> {
              throw new RefusedException(
                  "The " + taken.title() + " has that name already. Choose another.");
            });
  }

  /** Adds an org once it has answered. If it does not, the sign-in's secrets are forgotten. */
  public Environment add(String name, SignIn signIn, Progress progress) {
    try {
      checkNewName(name);
      store.add(name, signIn, identify(signIn, progress));
    } catch (SandpiperException e) {
      signIns().forget(signIn);
      throw e;
    }
    return get(name);
  }

  /** Replaces an environment's sign-in, as is needed after a sandbox refresh. */
  public Environment signInAgain(String name, SignIn signIn, Progress progress) {
    Environment old = get(name);
    if (old.practice()) {
      signIns().forget(signIn);
      throw new RefusedException(old.name() + " is a practice org, which needs no sign-in.");
    }
    store.setIdentity(name, identify(signIn, progress));
    store.setSignIn(name, signIn);
    if (!old.signIn().equals(signIn)) {
      signIns().forget(old.signIn());
    }
    return get(name);
  }

  public Environment rename(String name, String newName) {
    if (get(name).name().equalsIgnoreCase(newName)) {
      checkForm(newName);
    } else {
      checkNewName(newName);
    }
    store.rename(name, newName);
    return get(newName);
  }

  /**
   * Forgets an org and its secrets, but not its Id map. A practice org is deleted with its rows.
   */
  public void remove(String name) {
    Environment environment = get(name);
    try (Lock writing = lockForWriting(environment)) {
      signIns().forget(environment.signIn());
      store.remove(name);
      new KnownMaps(workspace).forget(environment.identity().orgId());
      if (environment.signIn() instanceof SignIn.Practice practice) {
        Shredder.remove(workspace.dataFile(practice.file()));
      }
    }
  }

  public Environment setReadOnly(String name, boolean readOnly) {
    store.setReadOnly(get(name).name(), readOnly);
    return get(name);
  }

  /** Claims the sole right to write to an org, under whichever name. */
  public Lock lockForWriting(Environment environment) {
    return workspace
        .tryLock(lockName(environment))
        .orElseThrow(
            () ->
                new RefusedException(
                    "Another run is writing to " + environment.name() + ". Wait for it to end."));
  }

  public boolean isBeingWritten(Environment environment) {
    return workspace.isLocked(lockName(environment));
  }

  /** Refuses an environment that its user has made read-only. */
  public static void checkWritable(Environment target) {
    if (target.readOnly()) {
      throw new RefusedException(
          target.name()
              + " is read-only. To write to it, switch that off in the hub or with `sandpiper org read-only "
              + target.name()
              + " off`.");
    }
  }

  /** Never throws for an org that cannot be reached. */
  public OrgStatus test(String name, Progress progress) {
    try (Session session = connect(name, unlimited(progress))) {
      return new OrgStatus.Online(
          session.environment(), session.org().limits(), session.refreshed());
    } catch (CancelledException e) {
      throw e;
    } catch (StoppedException e) {
      return new OrgStatus.Offline(String.valueOf(e.getMessage()));
    } catch (RefusedException e) {
      return new OrgStatus.Refused(String.valueOf(e.getMessage()));
    }
  }

  /** Describes the org afresh and saves its schema. Returns what has changed, a line each. */
  public List<String> sync(String name, Progress progress) {
    try (Session session = connect(name, unlimited(progress))) {
      return describe(session);
    }
  }

  /** Works offline. */
  public Optional<Schema> savedSchema(String name) {
    return store.schema(get(name).name());
  }

  /** The saved schema. The org is asked only if there is none. */
  public Schema knownSchema(String name, Progress progress) {
    if (savedSchema(name).isEmpty()) {
      sync(name, progress);
    }
    return savedSchema(name).orElseThrow();
  }

  /**
   * The saved schema if the org says that it is current, and otherwise a new one, which is saved.
   */
  public Schema currentSchema(Session session) {
    Environment environment = session.environment();
    Instant synced = environment.schemaSynced();
    if (synced == null || session.refreshed() || session.org().schemaChangedSince(synced)) {
      return freshSchema(session);
    }
    return store.schema(environment.name()).orElseThrow();
  }

  /** Describes the org, whether or not it says that it has changed, and saves that. */
  public Schema freshSchema(Session session) {
    describe(session);
    return store.schema(session.environment().name()).orElseThrow();
  }

  /** Opens an environment's rows for looking at. */
  public RowBrowser browse(String name, Progress progress) {
    return new RowBrowser(connect(name, unlimited(progress)));
  }

  /** Signs in, and notes who the org says it is now. */
  public Session connect(String name, ConnectionSettings settings) {
    Environment known = get(name);
    try {
      return open(
          known.signIn(),
          settings,
          (org, release) -> {
            if (!org.identity().equals(known.identity())) {
              store.setIdentity(name, org.identity());
            }
            return new Session(
                get(name), org, !org.identity().orgId().equals(known.identity().orgId()), release);
          });
    } catch (RefusedException e) {
      throw new RefusedException(known.name() + ": " + e.getMessage(), e);
    }
  }

  private List<String> describe(Session session) {
    String name = session.environment().name();
    Instant asked = clock.instant();
    Map<String, List<ValidationRule>> rules = session.org().metadata().validationRules();
    Schema schema =
        new Schema(
            session.org().schema().objects().stream()
                .map(
                    object ->
                        object.withValidationRules(rules.getOrDefault(object.name(), List.of())))
                .toList());
    List<String> changes =
        store.schema(name).map(old -> SchemaChanges.between(old, schema)).orElse(List.of());
    store.saveSchema(
        name, schema, changes.isEmpty() ? session.environment().schemaChanges() : changes, asked);
    return changes;
  }

  private OrgIdentity identify(SignIn signIn, Progress progress) {
    return open(
        signIn,
        unlimited(progress),
        (org, release) -> {
          org.close();
          release.run();
          return org.identity();
        });
  }

  private <T> T open(SignIn signIn, ConnectionSettings settings, BiFunction<Org, Runnable, T> use) {
    if (!(signIn instanceof SignIn.Practice practice)) {
      return use.apply(
          Salesforce.connect(TokenSources.of(signIn, secrets, workspace.lockFolder()), settings),
          () -> {});
    }
    PracticeHandle server = PracticeServer.reach(workspace.dataFile(practice.file()));
    try {
      return use.apply(
          Salesforce.connect(TokenSource.fixed(server.url(), server.token()), settings),
          server::close);
    } catch (RuntimeException e) {
      server.close();
      throw e;
    }
  }

  /** A look at an org costs a few calls, and must still work when a run has had to pause. */
  private static ConnectionSettings unlimited(Progress progress) {
    return ConnectionSettings.DEFAULT.withAllowanceShare(1).withProgress(progress);
  }

  private static String lockName(Environment environment) {
    return "org-" + environment.identity().orgId().replaceAll("\\W", "");
  }

  private static void checkForm(String name) {
    Workspace.checkName(name, "an environment");
  }
}
