package io.puzzleq.jobs.model;

import io.puzzleq.jobs.error.ErrorCode;
import io.puzzleq.jobs.error.JobError;
import org.jspecify.annotations.Nullable;

/** The one result of a job. */
public record Result(
        JobIdentity identity,
        ResultStatus status,
        @Nullable Answer answer,
        @Nullable JobError error) {
    public static Result ok(JobIdentity identity, Answer answer) {
        return new Result(identity, ResultStatus.OK, answer, null);
    }

    public static Result error(JobIdentity identity, JobError error) {
        return new Result(
                identity, error.code() == ErrorCode.INTERNAL ? ResultStatus.FAILED : ResultStatus.INVALID, null, error);
    }

    public static Result cancelled(JobIdentity identity) {
        return new Result(identity, ResultStatus.CANCELLED, null, null);
    }

    /** The result of a job that was cancelled while it ran, and that had come this far. */
    public static Result cancelled(JobIdentity identity, Answer unfinished) {
        Answer best = unfinished.bestSoFar();
        return new Result(
                identity,
                ResultStatus.CANCELLED,
                best == null ? null : result -> result.object(ResultField.BEST, best),
                null);
    }
}
