package io.puzzleq.files.print;

import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.JobId;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Formats results as CSV that is safe to open in a spreadsheet. */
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

    public static final String HEADER = "index,id," + String.join(",", PLAIN_COLUMNS) + ",error,meta,shape,porosity";

    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\h]*[=+\\-@\uFF1D\uFF0B\uFF0D\uFF20]");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t\\r\\n]");

    private CsvRows() {}

    public static String row(ParsedResult result) {
        StringJoiner row = new StringJoiner(",").add(result.get("index")).add(id(result));
        PLAIN_COLUMNS.forEach(column -> row.add(plain(result.get(column))));
        return row.add(result.error() == null ? "" : text(result.error().message()))
                .add(meta(result))
                .add(plain(result.get("shape")))
                .add(plain(result.get("porosity")))
                .toString();
    }

    public static String id(ParsedResult result) {
        JobId id = result.identity().id();
        return id == null ? "" : id.form() == JobId.Form.INTEGER ? id.text() : text(id.text());
    }

    /**
     * Meta gets no guard against formulas. The only JSON that starts like one is a negative number, which must stay a
     * number.
     */
    public static String meta(ParsedResult result) {
        return quoted(requireNonNullElse(result.identity().meta(), ""));
    }

    /**
     * Formats a value that should be a number or a word. Anything else is guarded as text, because a result file may
     * have been edited.
     */
    static String plain(String value) {
        for (int i = 0; i < value.length(); i++) {
            if (!Character.isLetterOrDigit(value.charAt(i)) && value.charAt(i) != '.') {
                return value.equals("-1") ? value : text(value);
            }
        }
        return value;
    }

    /** Formats text as one cell, which a spreadsheet won't run as a formula. */
    public static String text(String value) {
        return quoted(FORMULA.matcher(value).lookingAt() ? "'" + value : value);
    }

    private static String quoted(String value) {
        return NEEDS_QUOTES.matcher(value).find() ? '"' + value.replace("\"", "\"\"") + '"' : value;
    }
}
