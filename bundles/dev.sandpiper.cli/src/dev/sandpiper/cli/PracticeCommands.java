package dev.sandpiper.cli;

import dev.sandpiper.engine.environment.PracticeRequest;
import dev.sandpiper.engine.environment.PracticeRequest.Role;
import dev.sandpiper.model.RefusedException;
import dev.sandpiper.practice.PracticeOrg;
import dev.sandpiper.practice.PracticeServer;
import dev.sandpiper.practice.ServerSettings;
import dev.sandpiper.schema.OrgFeature;
import dev.sandpiper.workspace.run.RunStatus;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "practice",
    description = "Create and serve simulated orgs.",
    subcommands = {PracticeCommands.Create.class, PracticeCommands.Serve.class})
final class PracticeCommands {
  @Command(name = "create", description = "Create a practice org and add it as an environment.")
  static final class Create extends OrgCommands.Named {
    @Option(names = "--production", description = "Make it say that it is no sandbox.")
    private boolean production;

    @Option(names = "--developer", description = "Give it a Developer sandbox's 200 MB of storage.")
    private boolean developer;

    @Option(
        names = "--schema",
        paramLabel = "DIR",
        description = "Add objects from SFDX source, Metadata API files or describe JSON.")
    private List<Path> schemas = new ArrayList<>();

    @Option(
        names = "--like",
        paramLabel = "ORG",
        description = "Start from this environment's saved schema.")
    private @Nullable String like;

    @Option(
        names = "--generate",
        paramLabel = "ROWS",
        description = "Fill it with this many rows of made-up CRM data.")
    private long rows;

    @Option(
        names = "--feature",
        paramLabel = "NAME",
        split = ",",
        description = "Switch on person-accounts, multi-currency, state-picklists or audit-fields.")
    private List<String> features = new ArrayList<>();

    @Override
    public int perform(Call call) {
      if (production && developer) {
        throw new RefusedException(
            "A Developer sandbox is not production. Give --production or --developer.");
      }
      Role sandbox = developer ? Role.DEVELOPER_SANDBOX : Role.SANDBOX;
      var request =
          new PracticeRequest(
              name,
              production ? Role.PRODUCTION : sandbox,
              schemas,
              like,
              features.stream().map(OrgFeature::named).collect(Collectors.toSet()),
              rows);
      return OrgReport.print(
          call, "Created", call.sandpiper().practice().create(request, call.terminal()));
    }
  }

  @Command(
      name = "serve",
      description =
          "Serve practice orgs on loopback until stopped. Prints each one's address and token.")
  static final class Serve implements Action {
    @Parameters(arity = "1..*", paramLabel = "NAME")
    private List<String> names = new ArrayList<>();

    @Option(
        names = "--port",
        paramLabel = "N",
        description = "For one org. Default: any free port.")
    private int port;

    @Option(names = "--latency", paramLabel = "MS", description = "Delay every answer.")
    private long latency;

    @Option(
        names = "--row-cost",
        paramLabel = "MICROSECONDS",
        description = "Delay a write for each of its rows, while it holds their locks.")
    private long rowCost;

    @Option(
        names = "--batch-workers",
        paramLabel = "N",
        description = "How many writes or Bulk batches run at once. Default: ${DEFAULT-VALUE}.")
    private int workers = ServerSettings.DEFAULT.pace().batchWorkers();

    @Option(
        names = "--lock-wait",
        paramLabel = "MS",
        description = "How long a write waits for a locked row. Default: ${DEFAULT-VALUE}.")
    private long lockWait = ServerSettings.DEFAULT.pace().lockWait().toMillis();

    @Option(
        names = "--fault",
        paramLabel = "NAME[=VALUE]",
        description =
            "lost-reply=P, unavailable=P, row-lock=P, expire-token=REQUESTS or short-pages.")
    private List<String> faults = new ArrayList<>();

    @Option(names = "--seed", paramLabel = "N", description = "Decides when the faults strike.")
    private long seed;

    @Option(
        names = "--unverified",
        paramLabel = "NAME",
        description = "Take the other reading of a behaviour that is not documented.")
    private List<String> switches = new ArrayList<>();

    @Override
    public int perform(Call call) {
      if (port != 0 && names.size() > 1) {
        throw new RefusedException(
            "Each org needs a port of its own. Leave out --port, or name one org.");
      }
      ServerSettings settings =
          ServerSettings.DEFAULT
              .withPort(port)
              .withLatency(Duration.ofMillis(latency))
              .withRowCost(Duration.of(rowCost, ChronoUnit.MICROS))
              .withBatchWorkers(workers)
              .withLockWait(Duration.ofMillis(lockWait))
              .withSeed(seed);
      for (String fault : faults) {
        settings = settings.withFault(fault);
      }
      for (String other : switches) {
        settings = settings.withUnverified(other);
      }
      serve(call, settings, List.of());
      return RunStatus.SUCCEEDED.exitCode();
    }

    /** Starts the next org, and prints no address before all are being served. */
    private void serve(Call call, ServerSettings settings, List<PracticeServer> started) {
      if (started.size() == names.size()) {
        started.forEach(
            server ->
                call.output()
                    .printJson(
                        Output.object("url", server.url().toString(), "token", server.token())));
        call.terminal().awaitCancel();
        return;
      }
      try (PracticeOrg org = call.sandpiper().practice().open(names.get(started.size()));
          PracticeServer server = PracticeServer.start(org, settings)) {
        serve(call, settings, Stream.concat(started.stream(), Stream.of(server)).toList());
      }
    }
  }
}
