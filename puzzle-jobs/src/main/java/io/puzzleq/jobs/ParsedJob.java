package io.puzzleq.jobs;

/** One item of input, which gets exactly one result. */
public sealed interface ParsedJob permits Job, RejectedJob {
    JobIdentity identity();
}
