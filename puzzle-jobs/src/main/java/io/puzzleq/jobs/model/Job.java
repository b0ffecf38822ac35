package io.puzzleq.jobs.model;

import io.puzzleq.jobs.error.InvalidJobException;

/** A valid job. */
public record Job(JobIdentity identity, Puzzle puzzle) implements ParsedJob {
    /** Throws {@link InvalidJobException} if this job can't be split into parts. */
    public Job part(Part part) {
        return new Job(new JobIdentity(identity.id(), identity.meta(), identity.kind(), part), puzzle.part(part));
    }
}
