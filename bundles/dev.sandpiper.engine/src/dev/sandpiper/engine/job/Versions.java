package dev.sandpiper.engine.job;

import dev.sandpiper.engine.plan.RunRequest;
import dev.sandpiper.engine.select.ParameterValues;
import dev.sandpiper.model.Sha256;
import dev.sandpiper.model.template.Ruleset;
import dev.sandpiper.model.template.format.RulesetReader;
import dev.sandpiper.workspace.project.Projects;
import dev.sandpiper.workspace.project.YamlFile;
import dev.sandpiper.workspace.sql.Columns;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Digests that change with any file or parameter that says what a job, or one step, does. */
record Versions(Projects projects) {
  String of(JobRequest job) {
    return digest(
        Stream.concat(job.texts().stream(), job.steps().stream().map(step -> of(step.request())))
            .toList());
  }

  String of(RunRequest step) {
    Map<String, String> parameters =
        ParameterValues.of(step.template().selection(), step.folder()).values();
    return digest(
        Stream.concat(
                Stream.of(step.text(), step.folder().toString(), new TreeMap<>(parameters)),
                rulesets(step))
            .toList());
  }

  /** The texts of the ruleset that the template names, and of those that are enforced on it. */
  private Stream<String> rulesets(RunRequest step) {
    if (!step.template().kind().writesValues()) {
      return Stream.empty();
    }
    String named = step.template().masking().ruleset();
    return Stream.concat(
            Stream.of(projects.workspaceRulesetFolder()),
            Stream.ofNullable(step.file()).map(projects::rulesetFolderFor))
        .flatMap(folder -> folder.files().stream())
        .filter(
            file -> {
              Ruleset ruleset = RulesetReader.read(file.path());
              return ruleset.enforced() || ruleset.name().equalsIgnoreCase(named);
            })
        .map(YamlFile::read);
  }

  private static String digest(List<?> parts) {
    return HexFormat.of()
        .formatHex(Sha256.newDigest().digest(Columns.json(parts).getBytes(StandardCharsets.UTF_8)));
  }
}
