package dev.sandpiper.acceptance.kept;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sandpiper.acceptance.Shell;

/** Fills a workspace with one of everything that Sandpiper stores. */
final class WorkingWeek {
  static final String PROJECT = "workspace/projects/Acme/";
  static final int SEED_RUN = 1;
  static final int RUN_WITH_A_PROBLEM = 2;
  static final int RUN_THAT_UPDATED = 3;

  private WorkingWeek() {}

  static void spend(Shell shell) {
    writeProject(shell);
    shell.run("practice create prod --production --generate 60").exits(0);
    shell.run("practice create dev").exits(0);
    shell.run("practice create uat").exits(0);
    shell.run("run", PROJECT + "seed.yaml").exits(0);

    shell.write(
        "fair/Lead.csv",
        """
        LastName,Company,Email,Title
        Ames,Tern Ltd,ames@tern.example,Buyer
        Bose,Skua Ltd,bose@skua.example,Clerk
        Cole,Ibis Ltd,no address,Chair
        """);
    shell.run("load --from ./fair --to uat").exits(1);
    shell.write("titles/Lead.csv", "Email,Title\names@tern.example,Director\n");
    shell.run("run", PROJECT + "titles.yaml").exits(0);

    shell.run("backup prod --name monday").exits(0);
    shell.run("archive prod --name shelf --object Task --confirm prod").exits(0);
    shell.run("practice create full").exits(0);
    shell.run("load --from ./fair --to full").exits(1);
    shell.run("mask full --confirm full --config keep").exits(0);
    shell.run("run", PROJECT + "nightly.yaml").exits(0);
    shell
        .run("schedule add nightly --zone Europe/Berlin --start 02:00", PROJECT + "nightly.yaml")
        .exits(0);
    shell.run("pack", PROJECT + "seed.yaml").exits(0);
    shell.run("key export key.txt").exits(0);
    shell.run("ids export dev dev.ids").exits(0);
    shell.run("copy --from monday --to ./masked").exits(0);

    for (JsonNode run : shell.json("runs").exits(0).json().get("runs")) {
      String number = run.get("run").asText();
      shell.write("said/run-" + number + ".json", shell.json("runs", number).out());
    }
    shell.write("said/snapshots.json", shell.json("snapshots").exits(0).out());
  }

  private static void writeProject(Shell shell) {
    shell.write(
        PROJECT + "seed.yaml",
        """
        kind: copy
        from: prod
        to: dev
        select:
          - {object: Account, limit: 3, children: [Contacts]}
        masks:
          Contact.Email: {type: email-skew, local: transpose, domain: example.com}
        """);
    shell.write(
        PROJECT + "titles.yaml",
        """
        kind: load
        from: ../../../titles
        to: uat
        match:
          Lead: [Email]
        """);
    shell.write(PROJECT + "nightly.yaml", "kind: job\nsteps:\n  - template: seed.yaml\n");
    shell.write(
        PROJECT + "rulesets/policy.yaml", "enforced: true\nmasks:\n  Contact.Birthdate: nullify\n");
  }
}
