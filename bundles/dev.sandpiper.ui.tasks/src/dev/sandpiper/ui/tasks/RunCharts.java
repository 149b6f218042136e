package dev.sandpiper.ui.tasks;

import dev.sandpiper.ui.theme.Fonts;
import dev.sandpiper.ui.theme.Theme;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.ChartCanvas;
import dev.sandpiper.ui.widgets.Formats;
import dev.sandpiper.ui.widgets.Forms;
import dev.sandpiper.ui.widgets.StatePane;
import dev.sandpiper.workspace.run.ObjectResult;
import dev.sandpiper.workspace.run.Run;
import dev.sandpiper.workspace.run.Sample;
import java.awt.Color;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.jface.layout.GridDataFactory;
import org.eclipse.jface.layout.GridLayoutFactory;
import org.eclipse.swt.layout.GridData;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.swt.widgets.Label;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYAreaRenderer;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.RangeType;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;
import org.jfree.data.xy.XYSeries;
import org.jfree.data.xy.XYSeriesCollection;

/** A run's throughput, its API use, and when each object was written. Time is in seconds. */
final class RunCharts {
  private static final int MOST_POINTS = 120;
  private static final int BAR_PIXELS = 18;

  private final ChartCanvas throughput;
  private final ChartCanvas calls;
  private final Label callsTitle;
  private final StatePane timelineState;
  private final ChartCanvas timeline;

  RunCharts(Composite overview, Composite timelinePage) {
    Composite row = Forms.grid(overview, 2);
    GridLayoutFactory.fillDefaults()
        .numColumns(2)
        .equalWidth(true)
        .extendedMargins(16, 16, 8, 0)
        .spacing(24, 0)
        .applyTo(row);
    Composite key = Forms.grid(row, 3);
    Forms.label(key, "Rows a second").setFont(Fonts.BOLD.font());
    Theme.ink(Forms.label(key, "● read"), Tone.INFO);
    Theme.ink(Forms.label(key, "● written"), Tone.ACCENT);
    callsTitle = Forms.wide(Forms.label(row, "API calls"));
    callsTitle.setFont(Fonts.BOLD.font());
    throughput = new ChartCanvas(row, "Rows read and written a second");
    calls = new ChartCanvas(row, "API calls so far");
    ((GridData) throughput.getLayoutData()).heightHint = 96;

    timelineState = new StatePane(timelinePage);
    timeline =
        new ChartCanvas(
            Forms.scrollingPage(timelineState.content()), "When each object was written");
  }

  void show(Run run, List<Sample> samples) {
    callsTitle.setText(Formats.count(run.apiCalls(), "API call"));
    List<Sample> points = thinned(run, samples);
    throughput.show(
        () ->
            areas(
                List.of(
                    rate(points, "read", Sample::rowsRead),
                    rate(points, "written", Sample::rowsWritten)),
                Tone.INFO,
                Tone.ACCENT));
    calls.show(
        () -> {
          XYSeries series = new XYSeries("calls");
          points.forEach(
              point -> series.add(seconds(run.started(), point.time()), point.apiCalls()));
          return areas(List.of(series), Tone.WARNING);
        });

    List<ObjectResult> written =
        run.objects().stream().filter(object -> object.started() != null).toList();
    if (written.isEmpty()) {
      timelineState.showEmpty("No object has been written.");
    } else {
      timelineState.showContent();
      GridDataFactory.fillDefaults()
          .grab(true, false)
          .hint(100, BAR_PIXELS * (written.size() + 2))
          .applyTo(timeline);
      Forms.reflow(timeline);
      timeline.show(() -> bars(run, written));
    }
  }

  /** Starts at nought, and is short enough to draw at once however long the run was. */
  private static List<Sample> thinned(Run run, List<Sample> samples) {
    int step = 1 + samples.size() / MOST_POINTS;
    return Stream.concat(
            Stream.of(new Sample(run.started(), 0, 0, 0)),
            IntStream.range(0, samples.size())
                .filter(i -> (samples.size() - 1 - i) % step == 0)
                .mapToObj(samples::get))
        .toList();
  }

  private static XYSeries rate(List<Sample> points, String name, ToLongFunction<Sample> rows) {
    XYSeries series = new XYSeries(name);
    series.add(0, 0);
    Sample before = points.get(0);
    for (Sample point : points) {
      double span = seconds(before.time(), point.time());
      // Over a very short span, one batch would look like a huge rate.
      if (span >= 0.2) {
        double rate = Math.max(0, rows.applyAsLong(point) - rows.applyAsLong(before)) / span;
        // A slope from the last rate would fill the whole time in which a run was stopped.
        if (span > 10) {
          series.add(seconds(points.get(0).time(), before.time()), rate);
        }
        series.add(seconds(points.get(0).time(), point.time()), rate);
        before = point;
      }
    }
    return series;
  }

  private static JFreeChart areas(List<XYSeries> series, Tone... tones) {
    var data = new XYSeriesCollection();
    var renderer = new XYAreaRenderer();
    renderer.setOutline(true);
    for (int i = 0; i < tones.length; i++) {
      data.addSeries(series.get(i));
      renderer.setSeriesPaint(i, new Color(tones[i].rgb() | 0x50000000, true));
      renderer.setSeriesOutlinePaint(i, ChartCanvas.paint(tones[i]));
    }
    NumberAxis counts = new NumberAxis();
    counts.setStandardTickUnits(NumberAxis.createIntegerTickUnits(Locale.US));
    counts.setRangeType(RangeType.POSITIVE);
    counts.setAutoRangeMinimumSize(1);
    return chart(new XYPlot(data, timeAxis(), counts, renderer));
  }

  private static JFreeChart bars(Run run, List<ObjectResult> objects) {
    var clean = new XYIntervalSeries("done");
    var troubled = new XYIntervalSeries("problems");
    double end = 0;
    for (int i = 0; i < objects.size(); i++) {
      ObjectResult object = objects.get(i);
      double from = RunLooks.elapsed(run.started(), object.started()).toMillis() / 1000.0;
      double to =
          RunLooks.elapsed(run.started(), RunLooks.finished(run, object)).toMillis() / 1000.0;
      (object.counts().problems() == 0 ? clean : troubled).add(i, i - 0.3, i + 0.3, from, from, to);
      end = Math.max(end, to);
    }
    var data = new XYIntervalSeriesCollection();
    data.addSeries(clean);
    data.addSeries(troubled);
    var renderer = new XYBarRenderer();
    renderer.setUseYInterval(true);
    renderer.setShadowVisible(false);
    renderer.setDrawBarOutline(true);
    renderer.setBarPainter(new StandardXYBarPainter());
    List<Tone> tones = List.of(Tone.ACCENT, Tone.WARNING);
    for (int i = 0; i < tones.size(); i++) {
      renderer.setSeriesPaint(i, ChartCanvas.paint(tones.get(i)));
      renderer.setSeriesOutlinePaint(i, ChartCanvas.paint(tones.get(i)));
    }
    var names =
        new SymbolAxis(null, objects.stream().map(ObjectResult::name).toArray(String[]::new));
    names.setInverted(true);
    names.setGridBandsVisible(false);
    NumberAxis time = timeAxis();
    time.setRange(0, end * 1.03 + 0.01);
    var plot = new XYPlot(data, names, time, renderer);
    plot.setRangeAxisLocation(AxisLocation.TOP_OR_LEFT);
    plot.setOrientation(PlotOrientation.HORIZONTAL);
    return chart(plot);
  }

  private static NumberAxis timeAxis() {
    NumberAxis axis = new NumberAxis();
    axis.setRangeType(RangeType.POSITIVE);
    axis.setAutoRangeMinimumSize(1);
    axis.setNumberFormatOverride(
        new DecimalFormat("#,##0.##' s   '", DecimalFormatSymbols.getInstance(Locale.US)));
    return axis;
  }

  private static JFreeChart chart(XYPlot plot) {
    plot.setInsets(new RectangleInsets(8, 0, 0, 14));
    return new JFreeChart(null, null, plot, false);
  }

  private static double seconds(Instant from, Instant to) {
    return Duration.between(from, to).toMillis() / 1000.0;
  }
}
