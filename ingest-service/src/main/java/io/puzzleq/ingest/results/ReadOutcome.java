package io.puzzleq.ingest.results;

import org.jspecify.annotations.Nullable;

/** How a reading of results or jobs ended. Unless it is whole, {@code shortfall} says what is missing and why. */
public record ReadOutcome(@Nullable String shortfall, Loss loss) {
    static final ReadOutcome COMPLETE = new ReadOutcome(null, Loss.NONE);

    /** Why what is missing will never come. */
    public enum Loss {
        NONE,
        DELETED,
        NEVER_SOLVED
    }

    static ReadOutcome deleted(String shortfall) {
        return new ReadOutcome(shortfall, Loss.DELETED);
    }

    public boolean lost() {
        return loss != Loss.NONE;
    }
}
