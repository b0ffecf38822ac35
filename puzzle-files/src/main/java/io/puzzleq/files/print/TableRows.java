package io.puzzleq.files.print;

import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.model.JobId;
import io.puzzleq.jobs.model.Kind;
import io.puzzleq.jobs.model.Part;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.text.UserText;
import java.util.Locale;

/** Formats results as a table for people. The columns have fixed widths, because rows are printed as they come. */
final class TableRows {
    static final String HEADER = columns("INDEX", "ID", "KIND", "ANSWER", "NOTES");

    private static final int ID_WIDTH = 24;

    private TableRows() {}

    static String row(ParsedResult result) {
        JobId id = result.identity().id();
        return columns(
                result.get("index"),
                id == null ? "" : shorten(UserText.escape(id.text())),
                result.get("kind"),
                AnswerLine.of(result),
                UserText.escape(notes(result)));
    }

    /** Keeps the end of the id, because that is where the ids of one file differ. */
    private static String shorten(String id) {
        int excess = id.codePointCount(0, id.length()) - ID_WIDTH;
        return excess <= 0 ? id : "..." + id.substring(id.offsetByCodePoints(0, excess + 3));
    }

    private static String columns(String index, String id, String kind, String answer, String notes) {
        return String.format(Locale.ROOT, "%7s  %-24s  %-10s  %9s  %s", index, id, kind, answer, notes)
                .stripTrailing();
    }

    private static String notes(ParsedResult result) {
        if (result.error() != null) {
            return result.error().message();
        }
        Kind kind = result.identity().kind();
        if (result.status() != ResultStatus.OK || kind == null) {
            return "";
        }
        Part part = result.identity().part();
        return (result.get("summary").isEmpty()
                        ? kind.describeResult(field -> result.get(field.name()))
                        : "boards; merge gives their statistics")
                + (part == null ? "" : " (part " + part.k() + " of " + part.n() + ")");
    }
}
