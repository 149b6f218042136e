package dev.sandpiper.ui.templates.editor;

import dev.sandpiper.ui.widgets.Pages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.eclipse.swt.widgets.Composite;
import org.jspecify.annotations.Nullable;

/** A row of pages, which may itself be a page. It starts at the first. */
final class Tabs implements Page {
  private final Pages pages;
  private final List<Tab> tabs;
  private final Map<String, Composite> bodies = new HashMap<>();
  private @Nullable Page front;

  Tabs(Composite parent, List<Tab> tabs) {
    this.tabs = tabs;
    pages = new Pages(parent);
    tabs.forEach(this::addLazily);
  }

  /** Brings a page forward, and builds it if it has not been shown yet. */
  Page show(String title) {
    pages.show(body(title));
    return Objects.requireNonNull(front);
  }

  void setFocus() {
    pages.setFocus();
  }

  void enable(Predicate<String> byTitle) {
    bodies.forEach((title, body) -> body.setEnabled(byTitle.test(title)));
  }

  @Override
  public void refresh() {
    tabs.forEach(tab -> pages.reveal(body(tab.title()), tab.applies().getAsBoolean()));
    if (front == null) {
      show(tabs.get(0).title());
    } else {
      front.refresh();
    }
  }

  private Composite body(String title) {
    return Objects.requireNonNull(bodies.get(title));
  }

  private void addLazily(Tab tab) {
    Composite body = pages.add(tab.title());
    bodies.put(tab.title(), body);
    pages.onShow(
        body,
        () -> {
          if (body.getData() == null) {
            body.setData(tab.builder().apply(body));
            body.layout(true, true);
          }
          front = (Page) body.getData();
          front.refresh();
        });
  }
}
