package io.puzzleq.jobs.model;

/** One item of input, which gets exactly one result. */
public sealed interface ParsedJob permits Job, RejectedJob {
    JobIdentity identity();
}
