package io.puzzleq.ingest.http;

import io.puzzleq.files.print.OutputFormat;
import io.puzzleq.files.print.ResultColumns;
import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.options.Parameter;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The format and the columns that a request asks for. */
record OutputParameters(OutputFormat format, @Nullable ResultColumns columns) {
    private static final Field<OutputFormat> FORMAT = new Field<>(
            "output",
            FieldType.choice("FORM", List.of(OutputFormat.values())),
            null,
            "jsonl, answers, csv, table or regions. Default: jsonl, or csv with columns.");
    static final List<Parameter> PARAMETERS = List.of(Parameter.of(FORMAT), Parameter.of(ResultColumns.FIELD));
    static final String JSON_LINES = "application/x-ndjson";

    static OutputParameters of(QueryParameters query) {
        ResultColumns columns = query.find(ResultColumns.FIELD);
        if (columns != null && columns.needJobs()) {
            throw new HttpProblemException(
                    400, "results over HTTP have no job and no grid; a batch's jobs are at /v1/batches/{id}/jobs");
        }
        return new OutputParameters(ResultColumns.format(columns, query.find(FORMAT), OutputFormat.JSONL), columns);
    }

    String contentType() {
        return switch (format) {
            case JSONL -> JSON_LINES;
            case CSV, REGIONS -> "text/csv; charset=utf-8";
            case ANSWERS, TABLE -> "text/plain; charset=utf-8";
        };
    }

    ResultPrinter printer(OutputStream out) {
        return new ResultPrinter(format, out, false, problem -> {}).withColumns(columns);
    }
}
