package io.puzzleq.jobs.model;

import org.jspecify.annotations.Nullable;

/** Follows one long job, and keeps the state from which it can go on after a stop. The solving thread calls it. */
public interface JobMonitor {
    /** Returns the latest state that was reported for this same job, or null. */
    byte @Nullable [] savedState();

    /** Is asked every few milliseconds. */
    boolean wantsProgress();

    /**
     * Is called on request, and once more when the job is stopped.
     *
     * @param advanced whether the state holds more work than the one before
     */
    void onProgress(JobProgress progress, byte[] state, boolean advanced);
}
