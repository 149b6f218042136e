package dev.sandpiper.acceptance.hostile;

import java.util.List;
import java.util.function.Consumer;

/**
 * A parser, with what uses its result.
 *
 * @param samples sound inputs to start from
 */
record Subject(String name, List<String> samples, Consumer<String> parser) {}
