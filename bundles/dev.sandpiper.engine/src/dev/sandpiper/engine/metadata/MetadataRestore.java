package dev.sandpiper.engine.metadata;

import java.util.List;

/**
 * Components of a snapshot to put into an org.
 *
 * @param components each as {@code Type:Name}
 * @param otherOrg whether it is meant that the target is a production org other than the snapshot's
 *     own
 */
public record MetadataRestore(String from, String to, List<String> components, boolean otherOrg) {}
