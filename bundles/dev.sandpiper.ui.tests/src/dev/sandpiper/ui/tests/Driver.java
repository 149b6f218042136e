package dev.sandpiper.ui.tests;

import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Theme;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.core.runtime.jobs.Job;
import org.eclipse.e4.ui.model.application.ui.basic.MWindow;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.CTabItem;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.Rectangle;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Display;
import org.eclipse.swt.widgets.Event;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Shell;
import org.eclipse.swt.widgets.Table;
import org.eclipse.swt.widgets.TableColumn;
import org.eclipse.swt.widgets.TableItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolItem;
import org.eclipse.swt.widgets.TreeItem;
import org.eclipse.swt.widgets.Widget;
import org.jspecify.annotations.Nullable;

/**
 * Uses the real window as a user would. Each step waits for its widget to be visible and enabled,
 * in the dialog in front or else the window.
 */
public final class Driver {
  private final Display display;

  public Driver() {
    this(Product.display());
  }

  /** For a window that is open already. */
  Driver(Display display) {
    this.display = display;
  }

  /** Presses the button, link, tool or tab with exactly this text. */
  public void click(String text) {
    act(
        text,
        widget ->
            (widget instanceof Button
                    || widget instanceof Link
                    || widget instanceof ToolItem
                    || widget instanceof CTabItem)
                && Widgets.text(widget).equals(text),
        widget -> {
          if (widget instanceof CTabItem tab) {
            tab.getParent().setSelection(tab);
            send(tab.getParent(), SWT.Selection, tab);
            return;
          }
          if (widget instanceof Button button) {
            toggle(button);
          }
          send(widget, SWT.Selection, null);
        });
  }

  /** Goes to a page within a page. */
  public void page(String group, String title) {
    click(group);
    click(title);
  }

  /** Replaces the text of the field that has this label or spoken name. */
  public void type(String name, String text) {
    act(
        name,
        widget ->
            (widget instanceof Text || widget instanceof StyledText)
                && name.equals(widget.getData("name")),
        widget -> {
          if (widget instanceof Text field) {
            field.setText(text);
          } else {
            ((StyledText) widget).setText(text);
          }
        });
  }

  /** Picks the first item that starts with this text, in the drop-down list of this name. */
  public void choose(String name, String item) {
    act(
        name + ": " + item,
        widget ->
            widget instanceof Combo combo
                && name.equals(combo.getData("name"))
                && index(combo, item) >= 0,
        widget -> {
          ((Combo) widget).select(index((Combo) widget, item));
          send(widget, SWT.Selection, null);
        });
  }

  /** Selects the first row of a table or tree that contains this text. */
  public void select(String text) {
    act(text, row(text), Driver::selectRow);
  }

  /** Double-clicks a row. */
  public void open(String text) {
    act(text, row(text), row -> send(selectRow(row), SWT.DefaultSelection, row));
  }

  /** Picks from a row's context menu, or from a menu within it. */
  public void rightClick(String text, String... items) {
    act(
        text,
        row(text),
        row -> {
          MenuItem item = menuItem(selectRow(row).getMenu(), items[0]);
          for (int i = 1; i < items.length; i++) {
            item = menuItem(item.getMenu(), items[i]);
          }
          send(item, SWT.Selection, null);
        });
  }

  /** Tells a control's listeners of a key, which the platform itself does not see. */
  public void press(Control control, int key) {
    later(
        () -> {
          Event event = new Event();
          event.keyCode = key;
          control.notifyListeners(SWT.KeyDown, event);
        });
  }

  /** Clicks the header of a table's column. */
  public void sortBy(String title) {
    Function<Widget, Optional<TableColumn>> column =
        widget ->
            widget instanceof Table table
                ? Stream.of(table.getColumns())
                    .filter(header -> header.getText().equals(title))
                    .findFirst()
                : Optional.empty();
    act(
        title,
        widget -> column.apply(widget).isPresent(),
        table -> send(column.apply(table).orElseThrow(), SWT.Selection, null));
  }

  /** Picks the first item that starts with this text from a menu of the menu bar. */
  public void menu(String title, String item) {
    act(
        title,
        widget -> widget instanceof Shell shell && shell.getMenuBar() != null,
        shell ->
            send(
                menuItem(menuItem(((Shell) shell).getMenuBar(), title).getMenu(), item),
                SWT.Selection,
                null));
  }

  /** Waits until something visible contains this text, and returns all that it says. */
  public String see(String text) {
    return Patience.until(
        '"' + text + '"', () -> texts().stream().filter(seen -> seen.contains(text)).findFirst());
  }

  public void seeNo(String text) {
    until(
        "the end of \"" + text + '"',
        () -> texts().stream().noneMatch(seen -> seen.contains(text)));
  }

  /** Whether the button with this text can be pressed now. */
  public boolean enabled(String text) {
    return ui(
        () ->
            enabled(
                find(widget -> widget instanceof Button && Widgets.text(widget).equals(text))
                    .orElseThrow()));
  }

  /** All that is visible. */
  public List<String> texts() {
    return ui(
        () ->
            Widgets.within(Widgets.front(display))
                .map(Widgets::text)
                .filter(text -> !text.isBlank())
                .toList());
  }

  /** Waits for a visible control of this type and spoken name, to be used inside {@link #ui}. */
  public <C extends Control> C control(Class<C> type, String name) {
    return type.cast(
        Patience.until(
            name,
            () ->
                ui(
                    () ->
                        find(
                            widget ->
                                type.isInstance(widget) && name.equals(widget.getData("name"))))));
  }

  /** What the window's parts get by injection, such as the engine. */
  public <T> T service(Class<T> type) {
    return ui(() -> ((MWindow) window().getData("modelElement")).getContext().get(type));
  }

  /** For the UI thread. */
  public Shell window() {
    return Product.window(display).orElseThrow();
  }

  public <T> T ui(Supplier<T> work) {
    return display.syncCall(work::get);
  }

  /** Starts something on the UI thread that may stay there in a dialog. */
  public void later(Runnable work) {
    display.asyncExec(work);
    ui(() -> true);
  }

  public void until(String what, BooleanSupplier condition) {
    Patience.until(what, () -> condition.getAsBoolean() ? Optional.of(true) : Optional.empty());
  }

  /** Waits until no job is at work and each has had its answer shown. */
  public void settle() {
    BooleanSupplier idle = () -> Job.getJobManager().find(UiJobs.FAMILY).length == 0;
    until("the jobs to end", () -> idle.getAsBoolean() && ui(idle::getAsBoolean));
  }

  /** Saves the screen as {@code NAME.png} in the folder {@code sandpiper.screenshots}. */
  public void screenshot(String name) {
    // The display server paints in its own time, and says nothing when it has.
    Patience.pause(500);
    ui(
        () -> {
          // Without a window manager there is no frame, though the shell's bounds allow for one.
          Rectangle area = display.map(window(), null, window().getClientArea());
          Rectangle bounds = window().getBounds();
          bounds.width = area.width;
          bounds.height = area.y + area.height - bounds.y;
          Image image = new Image(display, bounds.width, bounds.height);
          GC gc = new GC(display);
          gc.copyArea(image, bounds.x, bounds.y);
          gc.dispose();
          ImageLoader loader = new ImageLoader();
          loader.data = new ImageData[] {image.getImageData()};
          image.dispose();
          Path folder = Path.of(System.getProperty("sandpiper.screenshots"));
          folder.toFile().mkdirs();
          loader.save(folder.resolve(name + ".png").toString(), SWT.IMAGE_PNG);
          return bounds;
        });
  }

  /** With {@code -Dsandpiper.gallery=true}, saves {@code NAME.png} and {@code NAME-dark.png}. */
  public void screenshots(String name) {
    if (!Boolean.getBoolean("sandpiper.gallery")) {
      return;
    }
    for (boolean dark : List.of(true, false)) {
      later(() -> Theme.use(display, dark));
      Patience.pause(200);
      screenshot(dark ? name + "-dark" : name);
    }
  }

  void closeDialogs() {
    until(
        "the dialogs to close",
        () -> {
          Shell front = ui(() -> Widgets.front(display));
          boolean none = front == ui(this::window);
          if (!none) {
            later(front::dispose);
          }
          return none;
        });
  }

  private void act(String what, Predicate<Widget> wanted, Consumer<Widget> action) {
    Patience.until(
        '"' + what + '"',
        () -> {
          // Finding and acting are one step, so that a refresh cannot come between them.
          var found = new CompletableFuture<Optional<Widget>>();
          var failure = new AtomicReference<RuntimeException>();
          later(
              () -> {
                try {
                  Optional<Widget> widget = find(wanted.and(Driver::enabled));
                  found.complete(widget);
                  widget.ifPresent(action);
                } catch (RuntimeException e) {
                  failure.set(e);
                  found.complete(Optional.empty());
                }
              });
          if (failure.get() != null) {
            throw failure.get();
          }
          return found.join();
        });
  }

  private Optional<Widget> find(Predicate<Widget> wanted) {
    return Widgets.within(Widgets.front(display)).filter(wanted).findFirst();
  }

  private static boolean enabled(Widget widget) {
    return widget instanceof Control control
        ? control.isEnabled()
        : !(widget instanceof ToolItem tool) || tool.isEnabled();
  }

  private static void toggle(Button button) {
    if ((button.getStyle() & SWT.RADIO) != 0) {
      for (Control sibling : button.getParent().getChildren()) {
        if (sibling instanceof Button other && (other.getStyle() & SWT.RADIO) != 0) {
          other.setSelection(false);
        }
      }
    }
    button.setSelection(!button.getSelection());
  }

  private static int index(Combo combo, String item) {
    return IntStream.range(0, combo.getItemCount())
        .filter(i -> combo.getItem(i).startsWith(item))
        .boxed()
        .min(Comparator.comparing(i -> !combo.getItem(i).equals(item)))
        .orElse(-1);
  }

  private static Predicate<Widget> row(String text) {
    return widget ->
        (widget instanceof TableItem || widget instanceof TreeItem)
            && Widgets.text(widget).contains(text);
  }

  private static Control selectRow(Widget row) {
    Control parent;
    if (row instanceof TableItem item) {
      item.getParent().setSelection(item);
      parent = item.getParent();
    } else {
      ((TreeItem) row).getParent().setSelection((TreeItem) row);
      parent = ((TreeItem) row).getParent();
    }
    send(parent, SWT.Selection, row);
    return parent;
  }

  private static MenuItem menuItem(Menu menu, String text) {
    send(menu, SWT.Show, null);
    MenuItem found =
        Stream.of(menu.getItems())
            .filter(item -> Widgets.text(item).startsWith(text))
            .findFirst()
            .orElseThrow(() -> new IllegalStateException("The menu has no " + text));
    send(menu, SWT.Hide, null);
    return found;
  }

  private static void send(Widget widget, int type, @Nullable Widget item) {
    Event event = new Event();
    event.item = item;
    widget.notifyListeners(type, event);
  }
}
