package io.puzzleq.solver.internal.checkpoint;

import io.puzzleq.solver.SearchMonitor;
import io.puzzleq.solver.SearchProgress;
import java.time.Duration;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Connects one search with its monitor. */
public final class Checkpointer {
    private final ResumableSearch search;
    private final SearchMonitor monitor;
    private byte @Nullable [] question;
    private long @Nullable [] lastState;

    public Checkpointer(ResumableSearch search, SearchMonitor monitor) {
        this.search = search;
        this.monitor = monitor;
    }

    /** Gives the search the state of the monitor's checkpoint, and returns that. Returns null if there is none that fits. */
    public @Nullable Checkpoint restore() {
        byte[] bytes = monitor.checkpoint();
        Checkpoint saved = bytes == null ? null : Checkpoint.parse(bytes, question());
        if (saved != null) {
            StateCodec.read(saved.state(), search::transferState);
            lastState = saved.state();
        }
        return saved;
    }

    public boolean isReportWanted() {
        return monitor.wantsProgress();
    }

    public void report(long usedNanos, long tableNanos) {
        long[] state = StateCodec.write(search::transferState);
        boolean advanced = !Arrays.equals(state, lastState);
        lastState = state;
        monitor.onProgress(new SearchProgress(
                Duration.ofNanos(usedNanos),
                search.presses(),
                search.lowerBound(),
                search.shareDone(),
                advanced,
                new Checkpoint(usedNanos, tableNanos, state).toBytes(question())));
    }

    /** Hashing a board costs more than most searches, so it waits until there is a checkpoint. */
    private byte[] question() {
        if (question == null) {
            question = Checkpoint.questionOf(search);
        }
        return question;
    }
}
