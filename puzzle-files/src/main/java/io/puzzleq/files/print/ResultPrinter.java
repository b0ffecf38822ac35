package io.puzzleq.files.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.puzzleq.jobs.error.JobError;
import io.puzzleq.jobs.json.JobEncoder;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.Answer;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Result;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.text.UserText;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints results as they come, and counts them by status. */
public final class ResultPrinter implements ResultSink {
    private final OutputFormat format;
    private final OutputStream out;
    private final boolean terminal;
    private final long[] counts = new long[ResultStatus.values().length];
    private final Consumer<JobError> onError;
    private @Nullable ResultColumns columns;
    private EmptyColumnDetector emptyColumns = new EmptyColumnDetector(List.of(), List.of());
    private @Nullable LabelFiles labelFiles;
    private Consumer<String> onNote = note -> {};
    private boolean wantsJobs;
    private boolean started;
    private boolean sawRegions;

    /**
     * On a terminal, invisible characters are escaped in every format. For JSON Lines, {@code onError} is never called.
     */
    public ResultPrinter(OutputFormat format, OutputStream out, boolean terminal, Consumer<JobError> onError) {
        this.onError = onError;
        this.format = format;
        this.out = new BufferedOutputStream(out, 1 << 16);
        this.terminal = terminal;
    }

    /** @param chosen null for the format's default columns */
    public ResultPrinter withColumns(@Nullable ResultColumns chosen) {
        columns = chosen;
        if (chosen != null) {
            emptyColumns = new EmptyColumnDetector(chosen.fields(), chosen.nestedNames());
        }
        return this;
    }

    /** Also writes the labels of each result that has them. */
    public ResultPrinter withLabelFiles(@Nullable LabelFiles files) {
        labelFiles = files;
        return this;
    }

    /** The listener is told at the end about each requested output that no result had. */
    public ResultPrinter withNotes(Consumer<String> listener) {
        onNote = listener;
        return this;
    }

    /** Asks whoever gives the results to put each one's job into it. */
    public ResultPrinter withJobs(boolean wanted) {
        wantsJobs = wanted;
        return this;
    }

    public boolean wantsJobs() {
        return columns == null ? wantsJobs && format == OutputFormat.JSONL : columns.needJobs();
    }

    public boolean hasChosenColumns() {
        return columns != null;
    }

    @Override
    public void accept(byte[] result) throws IOException {
        if (labelFiles != null) {
            labelFiles.writeLabelsOf(result);
        }
        if (format == OutputFormat.JSONL) {
            record(ParsedResult.statusOf(result), result);
            byte[] json = columns == null ? result : columns.select(result);
            out.write(terminal ? UserText.escape(new String(json, UTF_8)).getBytes(UTF_8) : json);
            out.write('\n');
            return;
        }
        ParsedResult parsed =
                columns == null ? ParsedResult.parse(result) : ParsedResult.parse(result, columns.names()::contains);
        record(parsed.status(), result);
        if (parsed.error() != null) {
            onError.accept(parsed.error());
        }
        start();
        if (format == OutputFormat.REGIONS) {
            sawRegions |= RegionRows.print(result, parsed, this);
            return;
        }
        line(
                columns != null
                        ? columns.row(format, parsed, result)
                        : switch (format) {
                            case CSV -> CsvRows.row(parsed);
                            case TABLE -> TableRows.row(parsed);
                            default -> AnswerLine.of(parsed);
                        });
    }

    /** A result that is ready to print. */
    public interface Prepared {
        void print() throws IOException;
    }

    /** Does the part of printing that any thread can do. For the answers format it makes no JSON of an ok result. */
    public Prepared prepare(Result result, @Nullable ParsedJob job, long index, ResultEncoder encoder) {
        Answer answer = result.answer();
        if (format != OutputFormat.ANSWERS || answer == null || columns != null || labelFiles != null) {
            byte[] plain = encoder.encode(result, null, index);
            byte[] json = wantsJobs() && job instanceof Job valid
                    ? ResultEncoder.withJob(plain, new JobEncoder().encodeReadable(valid))
                    : plain;
            return () -> accept(json);
        }
        byte[] line = AnswerLine.of(answer).getBytes(UTF_8);
        return () -> {
            counts[ResultStatus.OK.ordinal()]++;
            out.write(line);
            out.write('\n');
        };
    }

    private void record(ResultStatus status, byte[] result) throws IOException {
        counts[status.ordinal()]++;
        if (status == ResultStatus.OK) {
            emptyColumns.add(result);
        }
    }

    /**
     * Prints a placeholder in the answers format, where only its line number ties an answer to its job. The other
     * formats have the index.
     */
    @Override
    public void skip() throws IOException {
        if (format == OutputFormat.ANSWERS) {
            line("missing");
        }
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

    public OutputFormat format() {
        return format;
    }

    public void count(ParsedResult result) {
        counts[result.status().ordinal()]++;
    }

    public void line(String text) throws IOException {
        out.write((terminal ? UserText.escape(text) : text).getBytes(UTF_8));
        out.write('\n');
    }

    public long count(ResultStatus status) {
        return counts[status.ordinal()];
    }

    public long total() {
        return Arrays.stream(counts).sum();
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    /** Prints the header if there were no results, flushes, and gives the notes. */
    public void finish() throws IOException {
        start();
        flush();
        if (count(ResultStatus.OK) == 0) {
            return;
        }
        emptyColumns.notes().forEach(onNote);
        if (format == OutputFormat.REGIONS && !sawRegions) {
            onNote.accept("no result lists regions; a job asks for them with --regions N");
        }
        if (labelFiles != null && labelFiles.isEmpty()) {
            onNote.accept("no result has labels, so no .npy file was written; a job asks for them with --labels");
        }
    }
}
