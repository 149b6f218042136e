package dev.sandpiper.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sandpiper.model.Finding;
import dev.sandpiper.workspace.run.RunStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Prints a command's one result, for people or for scripts. */
record Output(Terminal terminal, boolean json) {
  /** Returns the exit code for a command that has done all it was asked. */
  int print(Object forScripts, String forPeople) {
    if (json) {
      printJson(forScripts);
    } else {
      terminal.out().println(Terminal.inert(forPeople.stripTrailing()));
    }
    return RunStatus.SUCCEEDED.exitCode();
  }

  /** Adds the findings to what scripts get, and returns the exit code that they call for. */
  int print(Map<String, @Nullable Object> forScripts, String forPeople, List<Finding> findings) {
    print(Findings.addTo(forScripts, findings), forPeople);
    return RunStatus.of(findings, false).exitCode();
  }

  void printJson(Object value) {
    terminal.out().println(new ObjectMapper().valueToTree(value).toString());
  }

  int refuse(String message) {
    complain(message);
    if (json) {
      printJson(object("status", RunStatus.REFUSED.word(), "message", message));
    }
    return RunStatus.REFUSED.exitCode();
  }

  void complain(String message) {
    terminal.err().println("sandpiper: " + Terminal.inert(message));
  }

  /** A JSON object from its keys and values in turn, in that order. */
  static Map<String, @Nullable Object> object(@Nullable Object... keysAndValues) {
    Map<String, @Nullable Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put(String.valueOf(keysAndValues[i]), keysAndValues[i + 1]);
    }
    return object;
  }
}
