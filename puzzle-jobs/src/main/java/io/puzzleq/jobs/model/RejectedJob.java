package io.puzzleq.jobs.model;

import io.puzzleq.jobs.error.JobError;
import org.jspecify.annotations.Nullable;

/**
 * A job that could not be read, or is invalid.
 *
 * @param raw the job's original bytes, or null if they are too many to keep or are not text
 * @param legible {@code raw} with a replacement for each byte that is not UTF-8. A batch's hash covers this form
 */
public record RejectedJob(JobIdentity identity, JobError error, byte @Nullable [] raw, byte @Nullable [] legible)
        implements ParsedJob {
    public RejectedJob(JobIdentity identity, JobError error, byte @Nullable [] raw) {
        this(identity, error, raw, raw);
    }
}
