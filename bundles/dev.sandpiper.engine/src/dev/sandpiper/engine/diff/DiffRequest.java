package dev.sandpiper.engine.diff;

import dev.sandpiper.model.template.FileSettings;
import java.nio.file.Path;
import java.util.List;

/**
 * Two sides to compare.
 *
 * @param from a dataset's name, or a Data Export's path
 * @param to the same, or an environment's name
 * @param objects none for all that the first holds
 * @param otherOrg whether it is meant that the second is a production org other than the first's
 *     own
 * @param folder what relative paths start from
 */
public record DiffRequest(
    String from,
    String to,
    List<String> objects,
    boolean otherOrg,
    FileSettings files,
    Path folder) {}
