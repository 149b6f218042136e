package dev.sandpiper.ui.widgets;

import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.theme.Icon;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.custom.SashForm;
import org.eclipse.swt.custom.ScrolledComposite;
import org.eclipse.swt.custom.StyledText;
import org.eclipse.swt.dnd.Clipboard;
import org.eclipse.swt.dnd.TextTransfer;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.layout.GridLayout;
import org.eclipse.swt.widgets.Button;
import org.eclipse.swt.widgets.Combo;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Control;
import org.eclipse.swt.widgets.Label;
import org.eclipse.swt.widgets.Link;
import org.eclipse.swt.widgets.Menu;
import org.eclipse.swt.widgets.MenuItem;
import org.eclipse.swt.widgets.Text;
import org.eclipse.swt.widgets.ToolBar;
import org.eclipse.swt.widgets.ToolItem;

/** The pieces that screens are built from. Every parent here has a {@link GridLayout}. */
public final class Forms {
  private Forms() {}

  /** Columns without a margin, as wide as the parent. */
  public static Composite grid(Composite parent, int columns) {
    Composite grid = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().numColumns(columns).spacing(10, 6).applyTo(grid);
    return wide(grid);
  }

  /** A column with a page's margins, which fills its parent. */
  public static Composite page(Composite parent) {
    Composite page = new Composite(parent, SWT.NONE);
    GridLayoutFactory.fillDefaults().margins(16, 12).spacing(10, 10).applyTo(page);
    return fill(page);
  }

  /** A page that scrolls when the window is too low. Call {@link #reflow} after changing it. */
  public static Composite scrollingPage(Composite parent) {
    ScrolledComposite scroller = fill(new ScrolledComposite(parent, SWT.V_SCROLL));
    Composite page = page(scroller);
    scroller.setContent(page);
    scroller.setExpandHorizontal(true);
    scroller.setExpandVertical(true);
    scroller.setShowFocusedControl(true);
    scroller.addListener(SWT.Resize, event -> reflow(page));
    return page;
  }

  /** Lays out again around a control whose content has changed. */
  public static void reflow(Control changed) {
    changed.requestLayout();
    for (Control inner = changed; inner != null; inner = inner.getParent()) {
      if (inner.getParent() instanceof ScrolledComposite scroller) {
        scroller.setMinHeight(inner.computeSize(scroller.getClientArea().width, SWT.DEFAULT).y);
      }
    }
    if (changed instanceof Composite composite) {
      composite.layout(true, true);
    }
  }

  /** Returns whether the text is new. GTK lays out and paints again even when it is not. */
  public static boolean retext(Label label, String text) {
    boolean changed = !label.getText().equals(text);
    if (changed) {
      label.setText(text);
    }
    return changed;
  }

  public static void clear(Composite parent) {
    Stream.of(parent.getChildren()).forEach(Control::dispose);
  }

  /** Two panes side by side, with a divider to drag. */
  public static SashForm sash(Composite parent) {
    SashForm sash = fill(new SashForm(parent, SWT.HORIZONTAL));
    sash.setSashWidth(3);
    return sash;
  }

  /** A tinted box. */
  public static Composite card(Composite parent) {
    Composite card = Theme.paper(new Composite(parent, SWT.NONE), Tone.CARD);
    GridLayoutFactory.fillDefaults().margins(14, 12).spacing(10, 8).applyTo(card);
    GridDataFactory.fillDefaults().grab(true, false).applyTo(card);
    return card;
  }

  public static Label title(Composite parent, String text) {
    Label title = label(parent, text);
    title.setFont(Fonts.TITLE.font());
    return title;
  }

  public static Label heading(Composite parent, String text) {
    Label heading = label(parent, text);
    heading.setFont(Fonts.HEADING.font());
    return heading;
  }

  public static Label label(Composite parent, String text) {
    Label label = new Label(parent, SWT.NONE);
    label.setText(literal(text));
    return label;
  }

  /** Text that wraps. */
  public static Label paragraph(Composite parent, String text) {
    Label label = new Label(parent, SWT.WRAP);
    label.setText(literal(text));
    GridDataFactory.fillDefaults()
        .align(SWT.FILL, SWT.CENTER)
        .grab(true, false)
        .hint(100, SWT.DEFAULT)
        .applyTo(label);
    return label;
  }

  /** Quiet text that wraps. */
  public static Label hint(Composite parent, String text) {
    return Theme.ink(paragraph(parent, text), Tone.MUTED);
  }

  /** A label and a value that can be selected and copied, in two columns. */
  public static StyledText fact(Composite parent, String label, String value) {
    Theme.ink(label(parent, label), Tone.MUTED);
    return selectable(parent, value);
  }

  /** Text that wraps and can be selected and copied. */
  public static StyledText selectable(Composite parent, String value) {
    StyledText text = new StyledText(parent, SWT.READ_ONLY | SWT.WRAP);
    text.setText(value);
    text.setCaret(null);
    GridDataFactory.fillDefaults().grab(true, false).hint(100, SWT.DEFAULT).applyTo(text);
    return text;
  }

  /** A label and a text field, in two columns. */
  public static Text text(Composite parent, String label, String prompt) {
    return text(parent, label, prompt, SWT.NONE);
  }

  public static Text text(Composite parent, String label, String prompt, int style) {
    label(parent, label);
    Text text = named(wide(new Text(parent, SWT.BORDER | style)), label);
    text.setMessage(prompt);
    return text;
  }

  /** A field of several lines, which the Tab key leaves. */
  public static Text lines(Composite parent, String name) {
    Text text = named(new Text(parent, SWT.BORDER | SWT.MULTI | SWT.V_SCROLL), name);
    text.addTraverseListener(
        event ->
            event.doit |=
                event.detail == SWT.TRAVERSE_TAB_NEXT || event.detail == SWT.TRAVERSE_TAB_PREVIOUS);
    return text;
  }

  /** A label and a drop-down list with its first item chosen, in two columns. */
  public static Combo combo(Composite parent, String label, List<String> items) {
    label(parent, label);
    Combo combo = named(wide(new Combo(parent, SWT.READ_ONLY)), label);
    combo.setItems(items.toArray(String[]::new));
    combo.select(0);
    // Scrolling a form must not change the choice that passes under the pointer.
    combo.addListener(SWT.MouseWheel, event -> event.doit = false);
    return combo;
  }

  /** A label and a list that also takes what is typed, in two columns. */
  public static Combo typable(Composite parent, String label, List<String> items, String value) {
    label(parent, label);
    Combo combo = wide(named(new Combo(parent, SWT.DROP_DOWN), label));
    combo.setItems(items.toArray(String[]::new));
    combo.setText(value);
    return combo;
  }

  public static Button check(Composite parent, String label, Consumer<Boolean> changed) {
    Button check = new Button(parent, SWT.CHECK);
    check.setText(literal(label));
    check.addListener(SWT.Selection, event -> changed.accept(check.getSelection()));
    return check;
  }

  public static Button button(Composite parent, String label, Runnable action) {
    Button button = new Button(parent, SWT.PUSH);
    button.setText(literal(label));
    button.addListener(SWT.Selection, event -> action.run());
    return button;
  }

  public static Button button(Composite parent, String label, Icon icon, Runnable action) {
    Button button = button(parent, label, action);
    button.setImage(icon.image());
    return button;
  }

  public static ToolItem tool(ToolBar bar, String label, Icon icon, Runnable action) {
    ToolItem tool = new ToolItem(bar, SWT.PUSH);
    tool.setImage(icon.image());
    tool.setToolTipText(label);
    tool.addListener(SWT.Selection, event -> action.run());
    return tool;
  }

  public static Link link(Composite parent, String label, Runnable action) {
    Link link = new Link(parent, SWT.NONE);
    link.setText("<a>" + literal(label).replace('<', '‹') + "</a>");
    link.addListener(SWT.Selection, event -> action.run());
    return link;
  }

  /** Gives a control a context menu, whose items are asked for each time that it opens. */
  public static void menu(Control control, Supplier<List<Choice>> choices) {
    Menu menu = new Menu(control);
    menu.addListener(
        SWT.Show,
        shown -> {
          Stream.of(menu.getItems()).forEach(MenuItem::dispose);
          for (Choice choice : choices.get()) {
            MenuItem item = new MenuItem(menu, SWT.PUSH);
            item.setText(literal(choice.label()));
            item.addListener(SWT.Selection, event -> choice.action().run());
          }
        });
    control.setMenu(menu);
  }

  /** Shows a control, or hides it and gives up its room. */
  public static void reveal(Control control, boolean visible) {
    if (control.getLayoutData() == null) {
      control.setLayoutData(new GridData());
    }
    if (control.getVisible() != visible) {
      ((GridData) control.getLayoutData()).exclude = !visible;
      control.setVisible(visible);
      reflow(control);
    }
  }

  /** Takes the parent's width. */
  public static <C extends Control> C wide(C control) {
    return placed(control, new GridData(SWT.FILL, SWT.CENTER, true, false));
  }

  /** Takes all the room that is left. */
  public static <C extends Control> C fill(C control) {
    return placed(control, new GridData(SWT.FILL, SWT.FILL, true, true));
  }

  /** Gives a control the name that a screen reader speaks. */
  public static <C extends Control> C named(C control, String name) {
    control.setData("name", name);
    control
        .getAccessible()
        .addAccessibleListener(AccessibleListener.getNameAdapter(event -> event.result = name));
    return control;
  }

  /** Keeps SWT from taking an ampersand in a label for a mnemonic. */
  public static String literal(String text) {
    return text.replace("&", "&&");
  }

  public static void copyToClipboard(Control control, String text) {
    if (!text.isEmpty()) {
      Clipboard clipboard = new Clipboard(control.getDisplay());
      clipboard.setContents(new Object[] {text}, new TextTransfer[] {TextTransfer.getInstance()});
      clipboard.dispose();
    }
  }

  private static <C extends Control> C placed(C control, GridData place) {
    if (control.getParent().getLayout() instanceof GridLayout) {
      control.setLayoutData(place);
    }
    return control;
  }
}
