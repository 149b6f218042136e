package dev.sandpiper.ui.widgets;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabFolder;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Event;

/** The tabs inside an editor. */
public final class Pages {
  private final CTabFolder folder;
  private final Map<Composite, String> titles = new LinkedHashMap<>();

  public Pages(Composite parent) {
    folder = Forms.fill(new CTabFolder(parent, SWT.FLAT));
  }

  /** Adds a page and returns its body: one column without margins. */
  public Composite add(String title) {
    Composite body = new Composite(folder, SWT.NONE);
    GridLayoutFactory.fillDefaults().spacing(0, 0).applyTo(body);
    CTabItem tab = new CTabItem(folder, SWT.NONE);
    tab.setText(title);
    titles.put(body, title);
    tab.setControl(body);
    if (folder.getItemCount() == 1) {
      folder.setSelection(tab);
    }
    return body;
  }

  public void show(Composite body) {
    folder.setSelection(tab(body));
    folder.notifyListeners(SWT.Selection, new Event());
  }

  /** Takes a page's tab away, or puts it back in its place. */
  public void reveal(Composite body, boolean visible) {
    List<Control> shown = Stream.of(folder.getItems()).map(CTabItem::getControl).toList();
    if (visible && !shown.contains(body)) {
      CTabItem tab =
          new CTabItem(
              folder,
              SWT.NONE,
              (int)
                  titles.keySet().stream()
                      .takeWhile(page -> page != body)
                      .filter(shown::contains)
                      .count());
      tab.setText(titles.get(body));
      tab.setControl(body);
    } else if (!visible && shown.contains(body)) {
      body.setVisible(false);
      tab(body).dispose();
    }
  }

  public void retitle(Composite body, String title) {
    tab(body).setText(title);
  }

  /** Runs each time that the page comes forward. */
  public void onShow(Composite body, Runnable shown) {
    folder.addListener(
        SWT.Selection,
        event -> {
          if (folder.getSelection().getControl() == body) {
            shown.run();
          }
        });
  }

  public void setFocus() {
    // A page that is still loading has nothing to take the focus.
    if (!folder.setFocus()) {
      folder.forceFocus();
    }
  }

  private CTabItem tab(Composite body) {
    return Stream.of(folder.getItems())
        .filter(tab -> tab.getControl() == body)
        .findFirst()
        .orElseThrow();
  }
}
