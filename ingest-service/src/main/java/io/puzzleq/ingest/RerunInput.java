package io.puzzleq.ingest;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.order.TemporaryFile;
import io.puzzleq.files.print.JsonLinesPrinter;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.files.read.JobReaders;
import io.puzzleq.ingest.results.ReadOutcome;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.store.BatchException;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Jobs of an earlier batch, in a temporary file. They are all read before the new batch is made, so that it is never partial. */
public final class RerunInput implements Closeable {
    private final String name;
    private final TemporaryFile file = new TemporaryFile();

    interface Source {
        ReadOutcome copyTo(ResultSink sink) throws IOException;
    }

    private RerunInput(String batch) throws IOException {
        name = "batch " + batch;
    }

    /** Throws {@link BatchException} if no job is selected, or if some are gone. */
    static RerunInput of(String batch, Source source) throws IOException {
        RerunInput input = new RerunInput(batch);
        try {
            JsonLinesPrinter lines = new JsonLinesPrinter(input.file, false);
            ReadOutcome outcome = source.copyTo(lines);
            lines.flush();
            if (outcome.loss() == ReadOutcome.Loss.DELETED) {
                throw new BatchException(
                        BatchException.Reason.CONFLICT, outcome.shortfall() + ", so nothing was run again");
            }
            if (lines.count() == 0) {
                throw new BatchException(
                        BatchException.Reason.BAD_REQUEST,
                        "no job of batch " + batch + " is selected, so no batch was made");
            }
            return input;
        } catch (IOException | RuntimeException e) {
            input.close();
            throw e;
        }
    }

    public JobReader open() throws IOException {
        return JobReaders.open(name, file.readFrom(0), ReadOptions.NONE);
    }

    public List<String> names() {
        return List.of(name);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
