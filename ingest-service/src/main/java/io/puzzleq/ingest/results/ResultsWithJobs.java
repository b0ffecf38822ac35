package io.puzzleq.ingest.results;

import io.puzzleq.files.order.TemporaryFile;
import io.puzzleq.files.print.ResultSink;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.jobs.json.ParsedResult;
import io.puzzleq.jobs.json.ResultEncoder;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.jobs.options.ReadOptions;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Puts each job of a batch into its result. The two are on different topics, so the results wait in a temporary file until all
 * have been read, and are printed as the jobs are.
 */
public final class ResultsWithJobs implements ResultSink, AutoCloseable {
    private final TemporaryFile file = new TemporaryFile();
    private final DataOutputStream spool = new DataOutputStream(new BufferedOutputStream(file));
    private long waiting;

    public ResultsWithJobs() throws IOException {}

    /** The results must come in input order. */
    @Override
    public void accept(byte[] result) throws IOException {
        spool.writeInt(result.length);
        spool.write(result);
        waiting++;
    }

    /** A result whose job has been deleted is printed without it, and the outcome says so. */
    public ReadOutcome copyTo(ResultSink printer, JobStream jobs, ReadOutcome ofResults) throws IOException {
        spool.flush();
        Joiner joiner = new Joiner(new DataInputStream(new BufferedInputStream(file.readFrom(0))), printer);
        jobs.copyTo(joiner, ResultFilter.ALL, ReadOptions.NONE, false, BatchListener.NONE);
        while (joiner.result != null) {
            joiner.skip();
        }
        return joiner.withoutJob > 0 && ofResults.shortfall() == null
                ? ReadOutcome.deleted("Kafka has deleted the jobs of " + joiner.withoutJob + " results")
                : ofResults;
    }

    /** Is given the job with each index in turn. */
    private final class Joiner implements ResultSink {
        private final DataInputStream results;
        private final ResultSink printer;
        private byte @Nullable [] result;
        private long indexOfResult;
        private long indexOfJob;
        private long withoutJob;

        Joiner(DataInputStream results, ResultSink printer) throws IOException {
            this.results = results;
            this.printer = printer;
            readResult();
        }

        private void readResult() throws IOException {
            result = waiting-- > 0 ? results.readNBytes(results.readInt()) : null;
            indexOfResult = result == null
                    ? -1
                    : Long.parseLong(ParsedResult.parse(result).get("index"));
        }

        @Override
        public void accept(byte[] job) throws IOException {
            if (indexOfJob++ == indexOfResult && result != null) {
                printer.accept(
                        ParsedResult.statusOf(result) == ResultStatus.INVALID
                                ? result
                                : ResultEncoder.withJob(result, job));
                readResult();
            }
        }

        @Override
        public void skip() throws IOException {
            if (indexOfJob++ == indexOfResult && result != null) {
                withoutJob++;
                printer.accept(result);
                readResult();
            }
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
