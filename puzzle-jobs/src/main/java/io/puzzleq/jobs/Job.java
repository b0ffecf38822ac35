package io.puzzleq.jobs;

/** A valid job. */
public record Job(Identity identity, Puzzle puzzle) implements Entry {
    /** Throws {@link BadJob} if it has none. */
    public Job part(Part part) {
        return new Job(new Identity(identity.id(), identity.meta(), identity.kind(), part), puzzle.part(part));
    }
}
