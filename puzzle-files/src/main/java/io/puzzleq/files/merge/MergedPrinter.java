package io.puzzleq.files.merge;

import io.puzzleq.files.print.CsvRows;
import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.options.Parameter;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Prints merged results. In a table or CSV, a sample is a row of its statistics. */
public final class MergedPrinter {
    private static final MathContext CSV_DIGITS = new MathContext(10);
    private static final List<String> SAMPLE_COLUMNS = List.of("size", "density", "boards");

    private final List<byte[]> results;
    private final Map<byte[], SampleStatistics> samples = new LinkedHashMap<>();
    private final Set<String> names = new LinkedHashSet<>();

    public MergedPrinter(List<byte[]> results) throws IOException {
        this.results = results;
        for (byte[] result : results) {
            SampleStatistics sample = SampleStatistics.of(ParsedResult.parse(result));
            if (sample != null) {
                samples.put(result, sample);
                names.addAll(sample.estimates().keySet());
            }
        }
    }

    public List<SampleStatistics> samples() {
        return List.copyOf(samples.values());
    }

    public void printTo(ResultPrinter printer) throws IOException {
        boolean statistics = !samples.isEmpty() && !printer.hasChosenColumns();
        if (statistics && printer.format() == OutputFormat.CSV) {
            printCsv(printer);
            return;
        }
        boolean table = statistics && printer.format() == OutputFormat.TABLE;
        if (table) {
            printTable(printer);
        }
        for (byte[] result : results) {
            if (!table || !samples.containsKey(result)) {
                printer.accept(result);
            }
        }
        if (table) {
            printer.flush();
        } else {
            printer.finish();
        }
    }

    /** The usual columns follow only if some result needs them. */
    private void printCsv(ResultPrinter printer) throws IOException {
        boolean mixed = samples.size() < results.size();
        List<String> columns = new ArrayList<>(SAMPLE_COLUMNS);
        names.forEach(name -> columns.addAll(List.of(name, name + "Error")));
        String usual = columns.stream()
                .reduce(
                        "," + CsvRows.HEADER,
                        (header, column) -> header.replace("," + column + ",", "," + column + "OfOne,"));
        printer.line(String.join(",", columns) + (mixed ? usual : ",kind,id,meta"));
        for (byte[] json : results) {
            SampleStatistics sample = samples.get(json);
            List<String> cells = new ArrayList<>(sample == null ? List.of("", "", "") : start(sample));
            for (String name : names) {
                SampleStatistics.Estimate estimate =
                        sample == null ? null : sample.estimates().get(name);
                cells.addAll(
                        estimate == null ? List.of("", "") : List.of(plain(estimate.value()), plain(estimate.error())));
            }
            ParsedResult result = ParsedResult.parse(json);
            printer.count(result);
            printer.line(String.join(",", cells) + ","
                    + (mixed
                            ? CsvRows.row(result)
                            : result.identity().kind() + "," + CsvRows.id(result) + "," + CsvRows.meta(result)));
        }
        printer.flush();
    }

    private void printTable(ResultPrinter printer) throws IOException {
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.concat(SAMPLE_COLUMNS.stream(), names.stream())
                .map(name -> Parameter.dashed(name).replace('-', ' ').toUpperCase(Locale.ROOT))
                .toList());
        for (SampleStatistics sample : samples.values()) {
            rows.add(Stream.concat(
                            start(sample).stream(),
                            names.stream()
                                    .map(name -> withError(sample.estimates().get(name))))
                    .toList());
        }
        int[] widths = new int[rows.get(0).size()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow());
        for (List<String> row : rows) {
            printer.line(IntStream.range(0, widths.length)
                    .mapToObj(column ->
                            " ".repeat(widths[column] - row.get(column).length()) + row.get(column))
                    .collect(Collectors.joining("  "))
                    .stripTrailing());
        }
        if (samples.size() < results.size()) {
            printer.line("");
        }
    }

    private static List<String> start(SampleStatistics sample) {
        return List.of(sample.size(), plain(sample.density()), Long.toString(sample.boards()));
    }

    private static String plain(double number) {
        return Double.isFinite(number)
                ? BigDecimal.valueOf(number)
                        .round(CSV_DIGITS)
                        .stripTrailingZeros()
                        .toPlainString()
                : "";
    }

    /** To the second digit of the error. */
    private static String withError(SampleStatistics.@Nullable Estimate estimate) {
        if (estimate == null || !(estimate.error() > 0)) {
            return estimate == null ? "" : plain(estimate.value());
        }
        String number = "%." + Math.max(0, 1 - (int) Math.floor(Math.log10(estimate.error()))) + "f";
        return String.format(Locale.ROOT, number + " ± " + number, estimate.value(), estimate.error());
    }
}
