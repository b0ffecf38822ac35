package io.puzzleq.cli;

import io.puzzleq.jobs.ResultStatus;
import io.puzzleq.jobs.print.ResultPrinter;

/** Exit statuses. */
final class ExitStatus {
    static final int OK = 0;
    static final int SOME_JOB_NOT_OK = 1;
    static final int USAGE = 2;
    static final int KAFKA_UNAVAILABLE = 3;
    static final int INTERNAL_ERROR = 70;

    /** What a shell reports for a program that SIGPIPE ended. */
    static final int OUTPUT_CLOSED = 141;

    private ExitStatus() {}

    static int of(ResultPrinter printed) {
        return printed.count(ResultStatus.OK) == printed.total() ? OK : SOME_JOB_NOT_OK;
    }
}
