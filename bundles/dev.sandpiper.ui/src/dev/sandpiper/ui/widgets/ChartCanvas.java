package dev.sandpiper.ui.widgets;

import dev.sandpiper.ui.Failures;
import dev.sandpiper.ui.UiJobs;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import java.util.function.Supplier;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Image;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageDataProvider;
import org.eclipse.swt.graphics.PaletteData;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Canvas;
import org.eclipse.swt.widgets.Composite;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.XYPlot;
import org.jspecify.annotations.Nullable;

/** A JFreeChart in the theme's colours, drawn off the UI thread at the screen's own resolution. */
public final class ChartCanvas extends Canvas {
  private @Nullable Supplier<JFreeChart> chart;
  private @Nullable Image image;

  /** Kept, since GTK asks the display server about every monitor to answer. */
  private int screenZoom = getMonitor().getZoom();

  public ChartCanvas(Composite parent, String name) {
    super(parent, SWT.DOUBLE_BUFFERED | SWT.NO_FOCUS);
    Forms.named(Forms.fill(this), name);
    addPaintListener(
        event -> {
          if (image != null) {
            event.gc.drawImage(image, 0, 0);
          }
        });
    addListener(SWT.Resize, event -> render());
    addListener(
        SWT.ZoomChanged,
        event -> {
          screenZoom = getMonitor().getZoom();
          render();
        });
    addDisposeListener(event -> replace(null));
    Theme.onChange(this, this::render);
  }

  /** For the series of a chart. */
  public static Color paint(Tone tone) {
    return new Color(tone.rgb());
  }

  /**
   * @param newChart is called off the UI thread for each drawing, so it must read only values that
   *     do not change
   */
  public void show(Supplier<JFreeChart> newChart) {
    chart = newChart;
    render();
  }

  private void render() {
    Supplier<JFreeChart> current = chart;
    Point size = getSize();
    if (current == null || size.x <= 0 || size.y <= 0) {
      return;
    }
    int zoom = screenZoom;
    RGB paper = getBackground().getRGB();
    UiJobs.latest(
        this,
        "Drawing a chart",
        progress ->
            draw(dress(current.get(), new Color(paper.red, paper.green, paper.blue)), size, zoom),
        pixels -> {
          ImageDataProvider scaled =
              wanted ->
                  wanted == zoom
                      ? pixels
                      : pixels.scaledTo(size.x * wanted / 100, size.y * wanted / 100);
          replace(new Image(getDisplay(), scaled));
          redraw();
        },
        failure -> setToolTipText(Failures.message(failure)));
  }

  private void replace(@Nullable Image next) {
    if (image != null) {
      image.dispose();
    }
    image = next;
  }

  private static ImageData draw(JFreeChart chart, Point size, int zoom) {
    int width = size.x * zoom / 100;
    int height = size.y * zoom / 100;
    var picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    var graphics = picture.createGraphics();
    graphics.scale(zoom / 100.0, zoom / 100.0);
    chart.draw(graphics, new java.awt.Rectangle(size.x, size.y));
    graphics.dispose();
    var pixels = new ImageData(width, height, 24, new PaletteData(0xff0000, 0xff00, 0xff));
    pixels.setPixels(
        0, 0, width * height, ((DataBufferInt) picture.getRaster().getDataBuffer()).getData(), 0);
    return pixels;
  }

  private static JFreeChart dress(JFreeChart chart, Color paper) {
    chart.setBackgroundPaint(paper);
    chart.setTextAntiAlias(true);
    chart.getPlot().setBackgroundPaint(paper);
    chart.getPlot().setOutlineVisible(false);
    if (chart.getPlot() instanceof XYPlot plot) {
      plot.setDomainGridlinesVisible(false);
      plot.setRangeGridlinePaint(paint(Tone.BORDER));
      plot.setRangeGridlineStroke(new BasicStroke(1));
      dress(plot.getDomainAxis());
      dress(plot.getRangeAxis());
    } else if (chart.getPlot() instanceof CategoryPlot plot) {
      plot.setRangeGridlinePaint(paint(Tone.BORDER));
      plot.setRangeGridlineStroke(new BasicStroke(1));
      dress(plot.getDomainAxis());
      dress(plot.getRangeAxis());
    }
    if (chart.getLegend() != null) {
      chart.getLegend().setBackgroundPaint(paper);
      chart.getLegend().setItemPaint(paint(Tone.MUTED));
    }
    return chart;
  }

  private static void dress(Axis axis) {
    Font font = new Font(Font.SANS_SERIF, Font.PLAIN, 11);
    axis.setLabelFont(font);
    axis.setTickLabelFont(font);
    axis.setLabelPaint(paint(Tone.MUTED));
    axis.setTickLabelPaint(paint(Tone.MUTED));
    axis.setAxisLineVisible(false);
    axis.setTickMarksVisible(false);
  }
}
