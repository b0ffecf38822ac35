package io.puzzleq.cli.output;

import io.puzzleq.jobs.model.JobMonitor;
import io.puzzleq.jobs.model.JobProgress;
import org.jspecify.annotations.Nullable;

/** Shows the progress of the earliest long job of {@code solve}, if stderr is a terminal. The output waits for that job. */
public final class SearchProgressLine implements AutoCloseable {
    private static final long INTERVAL_NANOS = 500_000_000;

    private final StatusLine line;
    private long shownIndex;
    private long shownAt = System.nanoTime() - 2 * INTERVAL_NANOS;

    public SearchProgressLine(Terminal plain) {
        line = new StatusLine(plain);
    }

    /** Commands write through this terminal, which erases the line first. */
    public Terminal terminal() {
        return line.terminal;
    }

    public @Nullable JobMonitor monitorOf(long index) {
        return line.terminal.errIsTerminal() ? new Monitor(index) : null;
    }

    /** A later job takes the line over once the one that is shown has stopped reporting. */
    private synchronized void show(long index, JobProgress progress) {
        long now = System.nanoTime();
        if (index <= shownIndex || now - shownAt >= 2 * INTERVAL_NANOS) {
            shownIndex = index;
            shownAt = now;
            line.draw("job " + index + ": " + progress.describe());
        }
    }

    @Override
    public void close() {
        line.close();
    }

    private final class Monitor implements JobMonitor {
        private final long index;
        private boolean hasBeenAsked;
        private long reportAt;
        private byte @Nullable [] state;

        Monitor(long index) {
            this.index = index;
        }

        /** A search that must give its memory up goes on from here. */
        @Override
        public byte @Nullable [] savedState() {
            return state;
        }

        @Override
        public boolean wantsProgress() {
            long now = System.nanoTime();
            reportAt = hasBeenAsked ? reportAt : now + INTERVAL_NANOS;
            hasBeenAsked = true;
            return now - reportAt >= 0;
        }

        @Override
        public void onProgress(JobProgress progress, byte[] latestState, boolean advanced) {
            state = latestState;
            reportAt = System.nanoTime() + INTERVAL_NANOS;
            show(index, progress);
        }
    }
}
