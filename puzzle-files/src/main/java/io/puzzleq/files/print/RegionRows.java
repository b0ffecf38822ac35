package io.puzzleq.files.print;

import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.RegionResultDecoder;
import io.puzzleq.jobs.kinds.regions.AxisNames;
import io.puzzleq.jobs.model.ResultStatus;
import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Prints listed regions as CSV. A cell is empty for an axis that the region winds around, or that its grid doesn't
 * have.
 */
final class RegionRows {
    /** Maps each column to its path in a region's JSON. */
    private static final Map<String, String> PATHS = paths();

    /** The job's error stands before this many columns. */
    private static final int COLUMNS_AFTER_ERROR = 3;

    static final String HEADER = "index,id," + row(PATHS.keySet().toArray(String[]::new), "error");

    private RegionRows() {}

    private static Map<String, String> paths() {
        Map<String, String> paths = new LinkedHashMap<>();
        paths.put("label", "label");
        paths.put("size", "size");
        List<AxisNames> outsideIn = List.of(AxisNames.DEPTH, AxisNames.VERTICAL, AxisNames.HORIZONTAL);
        for (AxisNames axis : outsideIn) {
            paths.put(axis.indexName + "Start", "box." + axis.indexName + ".start");
            paths.put(axis.indexName + "Extent", "box." + axis.indexName + ".extent");
            paths.put(axis.indexName + "Centroid", "centroid." + axis.indexName);
        }
        outsideIn.forEach(axis -> paths.put(axis.winds.name(), axis.winds.name()));
        outsideIn.forEach(axis -> paths.put(axis.spans.name(), axis.spans.name()));
        return paths;
    }

    private static String row(String[] values, String error) {
        StringJoiner row = new StringJoiner(",");
        for (int column = 0; column < values.length; column++) {
            if (column == values.length - COLUMNS_AFTER_ERROR) {
                row.add(error);
            }
            row.add(CsvRows.plain(values[column]));
        }
        return row.toString();
    }

    /** A job that has no answer gets a row that says why. Returns whether the result has a list of regions. */
    static boolean print(byte[] json, ParsedResult result, ResultPrinter printer) throws IOException {
        String job = CsvRows.plain(result.get("index")) + "," + CsvRows.id(result) + ",";
        if (result.status() != ResultStatus.OK) {
            String error = result.error() == null
                    ? result.status().toString()
                    : result.error().message();
            printer.line(job + row(Collections.nCopies(PATHS.size(), "").toArray(String[]::new), CsvRows.text(error)));
        }
        return RegionResultDecoder.forEachRegion(
                json, List.copyOf(PATHS.values()), region -> printer.line(job + row(region, "")));
    }
}
