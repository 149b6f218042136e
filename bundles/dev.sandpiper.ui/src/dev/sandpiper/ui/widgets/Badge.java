package dev.sandpiper.ui.widgets;

import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.theme.Tone;
import org.eclipse.swt.SWT;
import org.eclipse.swt.accessibility.AccessibleListener;
import org.eclipse.swt.graphics.GC;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;

/** A word in a tinted pill, such as PRODUCTION. */
public final class Badge extends Canvas {
  private String text = "";
  private Tone tone = Tone.MUTED;

  public Badge(Composite parent) {
    super(parent, SWT.DOUBLE_BUFFERED | SWT.NO_FOCUS);
    addPaintListener(event -> paint(event.gc, text, tone, 0, getSize().y / 2));
    getAccessible()
        .addAccessibleListener(AccessibleListener.getNameAdapter(event -> event.result = text));
  }

  public void show(String newText, Tone newTone) {
    if (!newText.equals(text) || newTone != tone) {
      text = newText;
      tone = newTone;
      requestLayout();
      redraw();
    }
  }

  public String text() {
    return text;
  }

  @Override
  public Point computeSize(int widthHint, int heightHint, boolean changed) {
    GC gc = new GC(this);
    Point size = size(gc, text);
    gc.dispose();
    return size;
  }

  public static Point size(GC gc, String text) {
    gc.setFont(Fonts.SMALL_BOLD.font());
    Point extent = gc.textExtent(text);
    return new Point(extent.x + 16, extent.y + 6);
  }

  /** Paints one anywhere, centred on the line {@code middle}. */
  public static void paint(GC gc, String text, Tone tone, int x, int middle) {
    if (!text.isEmpty()) {
      Point size = size(gc, text);
      gc.setAntialias(SWT.ON);
      gc.setBackground(tone.wash().color());
      gc.fillRoundRectangle(x, middle - size.y / 2, size.x, size.y, size.y, size.y);
      gc.setForeground(tone.color());
      gc.drawText(text, x + 8, middle - size.y / 2 + 3, true);
    }
  }
}
