package io.puzzleq.worker;

import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Problem;

/** The end of a job that kills its workers. */
final class Deaths {
    static final int FATAL = 3;

    private Deaths() {}

    static Problem condemn(JobRecord job) {
        String message = "workers died three times while solving this job. If they ran out of memory, raise it with"
                + " JAVA_OPTS=-Xmx..., and submit the job's dead letter again";

        return new Problem(ErrorCode.INTERNAL, message).at(job.describePlace());
    }
}
