package io.puzzleq.worker.lane;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import io.puzzleq.worker.record.JobRecord;
import java.util.List;

/**
 * The rule for a job that crashes its workers. A crashed attempt is the id of a worker that started the job and then
 * vanished without having saved any progress. Saved progress also clears the earlier ones. After two of them the job runs alone, so that a third crash is surely its own fault. After three it fails.
 */
public final class AttemptLimit {
    private static final int MAX_CRASHED_ATTEMPTS = 3;

    /** A worker that was only paused looks as if it had crashed. It gets this long to announce itself again. */
    private static final long GRACE_PERIOD_NANOS = 2_500_000_000L;

    /** What to do with a job. */
    public enum Action {
        RUN,
        /** Run it with no other slow job in the worker. */
        RUN_ALONE,
        /**
         * Give it a failed result and a dead letter. In the fast lane that dead letter is empty, because reading the
         * job crashed the workers.
         */
        FAIL,
        /** Even writing that result has crashed a worker, so fail it without decoding or copying its record. */
        FAIL_WITHOUT_READING;

        public boolean fails() {
            return this == FAIL || this == FAIL_WITHOUT_READING;
        }
    }

    private AttemptLimit() {}

    public static Action actionFor(List<String> crashedAttempts) {
        int left = MAX_CRASHED_ATTEMPTS - crashedAttempts.size();
        return left > 1
                ? Action.RUN
                : left == 1 ? Action.RUN_ALONE : left == 0 ? Action.FAIL : Action.FAIL_WITHOUT_READING;
    }

    /** Whether a job that would fail must wait, because the workers that seem to have crashed may still be alive. */
    public static boolean inGracePeriod(List<String> crashedAttempts, long nanosSinceFetched) {
        return actionFor(crashedAttempts).fails() && nanosSinceFetched < GRACE_PERIOD_NANOS;
    }

    public static JobError attemptLimitError(JobRecord job) {
        String message = "workers died three times while solving this job. If they ran out of memory, raise it with"
                + " JAVA_OPTS=-Xmx..., and submit the job's dead letter again";
        return new JobError(ErrorCode.INTERNAL, message).at(job.describePosition());
    }
}
