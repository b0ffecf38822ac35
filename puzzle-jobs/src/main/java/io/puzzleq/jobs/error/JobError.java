package io.puzzleq.jobs.error;

/** Why a job has no answer. */
public record JobError(ErrorCode code, String message) {
    /** This problem with its place, such as {@code jobs.jsonl:3}, in front. */
    public JobError at(String location) {
        return new JobError(code, location + ": " + message);
    }
}
