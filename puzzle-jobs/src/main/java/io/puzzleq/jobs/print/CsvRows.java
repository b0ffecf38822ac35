package io.puzzleq.jobs.print;

import io.puzzleq.jobs.Id;
import io.puzzleq.jobs.json.ResultSummary;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Results as CSV that is safe to open in a spreadsheet. */
public final class CsvRows {
    private static final List<String> PLAIN_COLUMNS = List.of(
            "kind",
            "status",
            "answer",
            "optimal",
            "lowerBound",
            "nullity",
            "largest",
            "windsHorizontally",
            "windsVertically");

    static final String HEADER = "index,id," + String.join(",", PLAIN_COLUMNS) + ",error,meta";

    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\h]*[=+\\-@\uFF1D\uFF0B\uFF0D\uFF20]");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]");

    private CsvRows() {}

    static String row(ResultSummary result) {
        StringJoiner row = new StringJoiner(",").add(result.get("index"));
        Id id = result.identity().id();
        row.add(id == null ? "" : id.form() == Id.Form.INTEGER ? id.text() : text(id.text()));
        PLAIN_COLUMNS.forEach(column -> row.add(result.get(column)));
        row.add(result.problem() == null ? "" : text(result.problem().message()));
        String meta = result.identity().meta();
        // JSON starts as a formula does only when it is a negative number, which must stay one.
        return row.add(meta == null ? "" : quoted(meta)).toString();
    }

    /** One cell. */
    public static String text(String value) {
        return quoted(FORMULA.matcher(value).lookingAt() ? "'" + value : value);
    }

    private static String quoted(String value) {
        return NEEDS_QUOTES.matcher(value).find() ? '"' + value.replace("\"", "\"\"") + '"' : value;
    }
}
