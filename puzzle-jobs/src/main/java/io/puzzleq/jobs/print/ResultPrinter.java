package io.puzzleq.jobs.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.jobs.Problem;
import io.puzzleq.jobs.Status;
import io.puzzleq.jobs.UserText;
import io.puzzleq.jobs.json.ResultSummary;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints results as they come, and counts them by status. */
public final class ResultPrinter implements ResultSink {
    private final OutputFormat format;
    private final OutputStream out;
    private final boolean terminal;
    private final long[] counts = new long[Status.values().length];
    private final Consumer<Problem> onProblem;
    private @Nullable Columns columns;
    private @Nullable LabelFiles labelFiles;
    private Consumer<String> onNote = note -> {};
    private boolean started;
    private boolean metRegions;

    /** On a terminal, invisible characters are escaped in every format. JSON Lines never calls {@code onProblem}. */
    public ResultPrinter(OutputFormat format, OutputStream out, boolean terminal, Consumer<Problem> onProblem) {
        this.onProblem = onProblem;
        this.format = format;
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.terminal = terminal;
    }

    /** With null, the usual ones. */
    public ResultPrinter withColumns(@Nullable Columns chosen) {
        columns = chosen;
        return this;
    }

    /** Also writes the labels of each result that has them. */
    public ResultPrinter withLabelFiles(@Nullable LabelFiles files) {
        labelFiles = files;
        return this;
    }

    /** Hears at the end if the results had nothing of what was asked for. */
    public ResultPrinter withNotes(Consumer<String> listener) {
        onNote = listener;
        return this;
    }

    boolean hasChosenColumns() {
        return columns != null;
    }

    @Override
    public void accept(byte[] result) throws IOException {
        if (labelFiles != null) {
            labelFiles.writeLabelsOf(result);
        }
        if (format == OutputFormat.JSONL) {
            counts[ResultSummary.statusOf(result).ordinal()]++;
            byte[] json = columns == null ? result : columns.pick(result);
            out.write(terminal ? UserText.escape(new String(json, UTF_8)).getBytes(UTF_8) : json);
            out.write('\n');
            return;
        }
        ResultSummary summary =
                columns == null ? ResultSummary.parse(result) : ResultSummary.parse(result, columns.names()::contains);
        count(summary);
        if (summary.problem() != null) {
            onProblem.accept(summary.problem());
        }
        start();
        if (format == OutputFormat.REGIONS) {
            metRegions |= RegionRows.print(result, summary, this);
            return;
        }
        line(
                columns != null
                        ? columns.row(format, summary)
                        : switch (format) {
                            case CSV -> CsvRows.row(summary);
                            case TABLE -> TableRows.row(summary);
                            default -> answer(summary);
                        });
    }

    /** Only a line's place tells whose answer it is. The other formats have the index. */
    @Override
    public void skip() throws IOException {
        if (format == OutputFormat.ANSWERS) {
            line("missing");
        }
    }

    static String answer(ResultSummary result) {
        if (result.status() != Status.OK) {
            return result.status().toString();
        }
        return (result.get("optimal").equals("false")
                                || !result.get("partBound").isEmpty()
                        ? "<="
                        : "")
                + result.get("answer");
    }

    private void start() throws IOException {
        if (!started && format != OutputFormat.JSONL && format != OutputFormat.ANSWERS) {
            line(
                    columns != null
                            ? columns.header(format)
                            : switch (format) {
                                case CSV -> CsvRows.HEADER;
                                case REGIONS -> RegionRows.HEADER;
                                default -> TableRows.HEADER;
                            });
        }
        started = true;
    }

    OutputFormat format() {
        return format;
    }

    void count(ResultSummary result) {
        counts[result.status().ordinal()]++;
    }

    void line(String text) throws IOException {
        out.write((terminal ? UserText.escape(text) : text).getBytes(UTF_8));
        out.write('\n');
    }

    public long count(Status status) {
        return counts[status.ordinal()];
    }

    public long total() {
        return Arrays.stream(counts).sum();
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    /** Even no results have their heading. */
    public void finish() throws IOException {
        start();
        flush();
        if (count(Status.OK) > 0 && format == OutputFormat.REGIONS && !metRegions) {
            onNote.accept("no result lists regions; a job asks for them with --regions N");
        }
        if (count(Status.OK) > 0 && labelFiles != null && labelFiles.isEmpty()) {
            onNote.accept("no result has labels, so no .npy file was written; a job asks for them with --labels");
        }
    }
}
