package dev.sandpiper.ui.backups;

import dev.sandpiper.engine.diff.Change;
import dev.sandpiper.engine.diff.ObjectChanges;
import dev.sandpiper.ui.theme.Tone;
import dev.sandpiper.ui.widgets.ChartCanvas;
import dev.sandpiper.ui.widgets.Formats;
import java.util.List;
import java.util.stream.Stream;
import org.jfree.chart.ChartFactory;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.BarRenderer;
import org.jfree.chart.renderer.category.StandardBarPainter;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.category.DefaultCategoryDataset;

/** A bar for each of the objects that differ most, parted by the kind of change. */
final class DiffChart {
  private static final int MOST_BARS = 12;

  private DiffChart() {}

  static Tone tone(Change change) {
    return switch (change) {
      case DELETED -> Tone.DANGER;
      case MERGED -> Tone.INFO;
      case RESTORED -> Tone.ACCENT;
      case CHANGED -> Tone.WARNING;
      case ADDED -> Tone.GOOD;
      case UNSEEN -> Tone.MUTED;
    };
  }

  static JFreeChart of(List<ObjectChanges> differing) {
    List<Change> changes =
        Stream.of(Change.values())
            .filter(change -> differing.stream().anyMatch(object -> object.of(change) > 0))
            .toList();
    var rows = new DefaultCategoryDataset();
    differing.stream()
        .limit(MOST_BARS)
        .forEach(
            object ->
                changes.forEach(
                    change ->
                        rows.addValue(object.of(change), Formats.words(change), object.object())));
    JFreeChart chart =
        ChartFactory.createStackedBarChart(
            null, null, null, rows, PlotOrientation.HORIZONTAL, true, false, false);
    chart.getLegend().setPosition(RectangleEdge.RIGHT);
    CategoryPlot plot = chart.getCategoryPlot();
    plot.getRangeAxis().setStandardTickUnits(NumberAxis.createIntegerTickUnits());
    var bars = (BarRenderer) plot.getRenderer();
    bars.setBarPainter(new StandardBarPainter());
    bars.setMaximumBarWidth(0.2);
    for (int series = 0; series < changes.size(); series++) {
      bars.setSeriesPaint(series, ChartCanvas.paint(tone(changes.get(series))));
    }
    return chart;
  }
}
