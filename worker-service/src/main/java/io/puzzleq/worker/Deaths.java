package io.puzzleq.worker;

import io.puzzleq.jobs.ErrorCode;
import io.puzzleq.jobs.Problem;
import io.puzzleq.jobs.UserText;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The end of a job that kills its workers. */
final class Deaths {
    static final int FATAL = 3;

    private static final Logger LOG = LoggerFactory.getLogger(Deaths.class);

    private Deaths() {}

    /** Logs the verdict, and returns it. */
    static Problem condemn(JobRecord job) {
        String message = "workers died three times while solving this job. If they ran out of memory, raise it with"
                + " JAVA_OPTS=-Xmx..., and submit the job's dead letter again";
        LOG.error("{} has failed: {}", UserText.escape(job.name()), message);
        return new Problem(ErrorCode.INTERNAL, message).at(job.describePlace());
    }
}
