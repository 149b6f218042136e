package dev.sandpiper.engine.metadata;

import dev.sandpiper.model.org.Component;

/**
 * One component's text, to be replaced by another.
 *
 * @param expected what the org must still hold; empty for a component that it lacks
 * @param wanted empty for one that should not be there
 */
record Swap(String type, String name, String expected, String wanted) {
  Component component() {
    return new Component(type, name, wanted);
  }

  String key() {
    return component().key();
  }
}
