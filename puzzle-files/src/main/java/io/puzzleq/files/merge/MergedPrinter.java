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
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;

/** Prints merged results. In a table or CSV, a sample is a row of its statistics. */
public final class MergedPrinter {
    private static final MathContext CSV_DIGITS = new MathContext(10);
    private static final List<String> SAMPLE_COLUMNS = List.of("size", "density", "boards");

    private final MergedResults results;
    private final ResultPrinter printer;

    /** The width of each column of samples, by its name. */
    private final Map<String, Integer> widths = new LinkedHashMap<>();

    private final Set<String> estimateNames = new LinkedHashSet<>();
    private boolean hasOtherResults;

    public MergedPrinter(MergedResults results, ResultPrinter printer) {
        this.results = results;
        this.printer = printer;
    }

    /** Whether samples are printed as statistics. Then the results don't pass through {@link ResultPrinter#accept}. */
    public boolean printsStatistics() {
        return results.hasSamples()
                && !printer.hasChosenColumns()
                && (printer.format() == OutputFormat.CSV || printer.format() == OutputFormat.TABLE);
    }

    public void print() throws IOException {
        if (printsStatistics()) {
            findColumns();
            if (printer.format() == OutputFormat.CSV) {
                printCsv();
            } else {
                printTable();
            }
            printer.flush();
            return;
        }
        if (printer.format() == OutputFormat.ANSWERS) {
            results.copyAlignedTo(printer);
        } else {
            results.copyTo(printer);
        }
        printer.finish();
    }

    /** The header depends on every row. The results are read once more for it, so that no row need be kept. */
    private void findColumns() throws IOException {
        results.copyTo(json -> {
            SampleStatistics sample = SampleStatistics.of(ParsedResult.parse(json));
            if (sample == null) {
                hasOtherResults = true;
                return;
            }
            estimateNames.addAll(sample.estimates().keySet());
            SampleStatistics.checkNameCount(estimateNames.size());
            if (printer.format() == OutputFormat.TABLE) {
                tableCells(sample)
                        .forEach((name, cell) -> widths.merge(
                                name, Math.max(cell.length(), heading(name).length()), Math::max));
            }
        });
    }

    /** The usual columns follow only if some result needs them. */
    private void printCsv() throws IOException {
        List<String> columns = new ArrayList<>(SAMPLE_COLUMNS);
        estimateNames.forEach(name -> columns.addAll(List.of(name, name + "Error")));
        String usualColumns = columns.stream()
                .reduce(
                        "," + CsvRows.HEADER,
                        (header, column) -> header.replace("," + column + ",", "," + column + "OfOne,"));
        printer.line(String.join(",", columns) + (hasOtherResults ? usualColumns : ",kind,id,meta"));
        results.copyTo(json -> {
            ParsedResult result = ParsedResult.parse(json);
            SampleStatistics sample = SampleStatistics.of(result);
            List<String> cells = new ArrayList<>(sample == null ? List.of("", "", "") : firstCells(sample));
            for (String name : estimateNames) {
                SampleStatistics.Estimate estimate =
                        sample == null ? null : sample.estimates().get(name);
                cells.addAll(
                        estimate == null ? List.of("", "") : List.of(plain(estimate.value()), plain(estimate.error())));
            }
            printer.count(result);
            printer.line(String.join(",", cells) + ","
                    + (hasOtherResults
                            ? CsvRows.row(result)
                            : result.identity().kind() + "," + CsvRows.id(result) + "," + CsvRows.meta(result)));
        });
    }

    /** The samples come first, and any other results follow in a table of their own. */
    private void printTable() throws IOException {
        printTableRow(MergedPrinter::heading);
        results.copySamplesTo(sample -> {
            Map<String, String> cells = tableCells(sample);
            printTableRow(name -> cells.getOrDefault(name, ""));
        });
        if (hasOtherResults) {
            printer.line("");
            results.copyTo(json -> {
                if (!SampleResult.isSample(ParsedResult.parse(json))) {
                    printer.accept(json);
                }
            });
        }
    }

    private void printTableRow(UnaryOperator<String> cellOf) throws IOException {
        StringJoiner row = new StringJoiner("  ");
        widths.forEach((name, width) -> {
            String cell = cellOf.apply(name);
            row.add(" ".repeat(width - cell.length()) + cell);
        });
        printer.line(row.toString().stripTrailing());
    }

    private static Map<String, String> tableCells(SampleStatistics sample) {
        Map<String, String> cells = new LinkedHashMap<>();
        Iterator<String> firstCells = firstCells(sample).iterator();
        SAMPLE_COLUMNS.forEach(name -> cells.put(name, firstCells.next()));
        sample.estimates().forEach((name, estimate) -> cells.putIfAbsent(name, withError(estimate)));
        return cells;
    }

    private static String heading(String name) {
        return Parameter.dashed(name).replace('-', ' ').toUpperCase(Locale.ROOT);
    }

    private static List<String> firstCells(SampleStatistics sample) {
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

    /** Rounds both numbers to the second digit of the error. */
    private static String withError(SampleStatistics.Estimate estimate) {
        if (!(estimate.error() > 0)) {
            return plain(estimate.value());
        }
        String number = "%." + Math.max(0, 1 - (int) Math.floor(Math.log10(estimate.error()))) + "f";
        return String.format(Locale.ROOT, number + " ± " + number, estimate.value(), estimate.error());
    }
}
