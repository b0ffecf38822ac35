package io.puzzleq.worker.record;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;

/** The end of a job that kills its workers. */
public final class AttemptLimit {
    public static final int FATAL = 3;

    private AttemptLimit() {}

    public static JobError attemptLimitError(JobRecord job) {
        String message = "workers died three times while solving this job. If they ran out of memory, raise it with"
                + " JAVA_OPTS=-Xmx..., and submit the job's dead letter again";

        return new JobError(ErrorCode.INTERNAL, message).at(job.describePosition());
    }
}
