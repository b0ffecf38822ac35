package io.puzzleq.cli.picture;

import static java.util.Objects.requireNonNull;

import io.puzzleq.files.merge.MergedResults;
import io.puzzleq.files.merge.SampleStatistics;
import io.puzzleq.jobs.options.Parameter;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.knowm.xchart.XYChart;

/** Plots samples' statistics against density, as a PNG file: a panel for each statistic, and a curve for each size. */
public final class SamplePlot {
    private static final int WIDTH = 560;
    private static final int HEIGHT = 380;

    /** All points must be in memory together. One sample's take about 1 KiB, and the rest leaves room for the picture. */
    private static final int HEAP_BYTES_PER_SAMPLE = 8192;

    private static final Color[] COLOURS = Stream.of(
                    0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000)
            .map(Color::new)
            .toArray(Color[]::new);

    private SamplePlot() {}

    public static void write(MergedResults results, Path file) throws IOException {
        long maxSamples = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_SAMPLE;
        List<SampleStatistics> samples = new ArrayList<>();
        Set<String> names = new LinkedHashSet<>();
        results.copySamplesTo(sample -> {
            if (samples.size() == maxSamples) {
                throw new IOException("--png can plot at most " + maxSamples
                        + " samples in this heap; raise it with JAVA_OPTS=-Xmx...");
            }
            samples.add(sample);
            names.addAll(sample.estimates().keySet());
            SampleStatistics.checkNameCount(names.size());
        });
        List<XYChart> panels = names.stream()
                .map(name -> panel(name, samples))
                .filter(panel -> !panel.getSeriesMap().isEmpty())
                .toList();
        int columns = Math.max(1, Math.min(panels.size(), panels.size() == 4 ? 2 : 3));
        BufferedImage image = new BufferedImage(
                columns * WIDTH,
                Math.max(1, (panels.size() + columns - 1) / columns) * HEIGHT,
                BufferedImage.TYPE_INT_RGB);
        Graphics2D canvas = image.createGraphics();
        canvas.fillRect(0, 0, image.getWidth(), image.getHeight());
        try {
            for (int i = 0; i < panels.size(); i++) {
                panels.get(i)
                        .paint(
                                (Graphics2D) canvas.create(i % columns * WIDTH, i / columns * HEIGHT, WIDTH, HEIGHT),
                                WIDTH,
                                HEIGHT);
            }
        } catch (LinkageError | InternalError e) {
            throw new IOException("Java can't draw text here; install fontconfig, libharfbuzz and a font", e);
        }
        try (OutputStream out = Files.newOutputStream(file)) {
            ImageIO.write(image, "png", out);
        }
    }

    private static XYChart panel(String name, List<SampleStatistics> samples) {
        XYChart chart = new XYChart(WIDTH, HEIGHT);
        chart.setTitle(Parameter.dashed(name).replace('-', ' '));
        chart.setXAxisTitle("density");
        chart.getStyler().setErrorBarsColorSeriesColor(true);
        chart.getStyler().setXAxisTickMarkSpacingHint(60);
        chart.getStyler()
                .setChartBackgroundColor(Color.WHITE)
                .setSeriesColors(COLOURS)
                .setMarkerSize(5);
        Map<String, List<SampleStatistics>> bySize = samples.stream()
                .filter(sample -> sample.estimates().containsKey(name)
                        && Double.isFinite(estimate(sample, name).value()))
                .collect(Collectors.groupingBy(SampleStatistics::size, LinkedHashMap::new, Collectors.toList()));
        bySize.forEach((size, points) -> {
            points.sort(Comparator.comparingDouble(SampleStatistics::density));
            chart.addSeries(
                    size,
                    points.stream().mapToDouble(SampleStatistics::density).toArray(),
                    points.stream()
                            .mapToDouble(point -> estimate(point, name).value())
                            .toArray(),
                    points.stream()
                            .mapToDouble(point -> estimate(point, name).error())
                            .map(error -> Double.isNaN(error) ? 0 : error)
                            .toArray());
        });
        return chart;
    }

    private static SampleStatistics.Estimate estimate(SampleStatistics sample, String name) {
        return requireNonNull(sample.estimates().get(name));
    }
}
