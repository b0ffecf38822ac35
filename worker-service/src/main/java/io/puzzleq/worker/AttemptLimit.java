package io.puzzleq.worker;

import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.JobError;

/** The end of a job that kills its workers. */
final class AttemptLimit {
    static final int FATAL = 3;

    private AttemptLimit() {}

    static JobError condemn(JobRecord job) {
        String message = "workers died three times while solving this job. If they ran out of memory, raise it with"
                + " JAVA_OPTS=-Xmx..., and submit the job's dead letter again";

        return new JobError(ErrorCode.INTERNAL, message).at(job.describePlace());
    }
}
