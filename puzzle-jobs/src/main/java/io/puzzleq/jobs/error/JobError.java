package io.puzzleq.jobs.error;

/** Why a job has no answer. */
public record JobError(ErrorCode code, String message) {
    /** Returns this error with a location, such as {@code jobs.jsonl:3}, before its message. */
    public JobError at(String location) {
        return new JobError(code, location + ": " + message);
    }
}
