package io.puzzleq.solver;

import org.jspecify.annotations.Nullable;

/**
 * Follows a long search, and lets a later call go on where it stopped. All methods are called on the solving thread. A
 * search of less than about a millisecond reports nothing.
 */
public interface SearchMonitor {
    /**
     * Returns the {@link SearchProgress#checkpoint} to go on from, or null. The search ignores one that is damaged, or that
     * comes from another board, another part or another version of the search.
     */
    @SuppressWarnings("exports") // A modular program should compile without the annotations' jar.
    byte @Nullable [] checkpoint();

    /** Is asked every few milliseconds whether the search should report now. */
    boolean wantsProgress();

    /** Is called on request, and once more when the search is cancelled. It may throw, which ends the search's call. */
    void onProgress(SearchProgress progress);
}
