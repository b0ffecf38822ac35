package io.puzzleq.cli.output;

import io.puzzleq.files.print.ResultPrinter;
import io.puzzleq.jobs.model.ResultStatus;
import io.puzzleq.kafka.status.BatchStatus;

/** Exit statuses. */
public final class ExitStatus {
    public static final int OK = 0;
    public static final int SOME_JOB_NOT_OK = 1;
    public static final int USAGE = 2;
    public static final int KAFKA_UNAVAILABLE = 3;

    /** A wait for a batch timed out. */
    static final int STILL_RUNNING = 4;

    public static final int INTERNAL_ERROR = 70;

    /** What a shell reports for a program that SIGPIPE ended. */
    public static final int OUTPUT_CLOSED = 141;

    private ExitStatus() {}

    /** A cancelled batch is never a success, because its submit may have been cut short. */
    public static int of(BatchStatus batch) {
        if (!batch.state().isFinal()) {
            return STILL_RUNNING;
        }
        return batch.state() == BatchStatus.State.DONE
                        && batch.finished() == batch.ok()
                        && !batch.detail().resultsDeleted()
                ? OK
                : SOME_JOB_NOT_OK;
    }

    public static int of(ResultPrinter printed) {
        return printed.count(ResultStatus.OK) == printed.total() ? OK : SOME_JOB_NOT_OK;
    }
}
