package io.puzzleq.jobs.model;

import io.puzzleq.jobs.error.JobError;
import org.jspecify.annotations.Nullable;

/**
 * A broken job.
 *
 * @param raw the job as it came, or null if that is too large to keep or is not text
 * @param legible the same with a stand-in for each byte that is not UTF-8. This is what a batch's hash covers
 */
public record RejectedJob(JobIdentity identity, JobError error, byte @Nullable [] raw, byte @Nullable [] legible)
        implements ParsedJob {
    public RejectedJob(JobIdentity identity, JobError error, byte @Nullable [] raw) {
        this(identity, error, raw, raw);
    }
}
