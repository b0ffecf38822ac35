package io.puzzleq.solver;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Asks for every report, and cancels the search once its checkpoints have advanced some number of times. */
public final class RecordingMonitor implements SearchMonitor {
    public final List<SearchProgress> reports = new ArrayList<>();
    private final byte[] start;
    private int advancesLeft;

    public RecordingMonitor(byte[] start, int advances) {
        this.start = start;
        advancesLeft = advances;
    }

    public SearchLimits limits(long memoryBytes) {
        return new SearchLimits(Duration.ofHours(1), memoryBytes, this::hasCancelled).withMonitor(this);
    }

    public boolean hasCancelled() {
        return advancesLeft <= 0;
    }

    public SearchProgress last() {
        return reports.get(reports.size() - 1);
    }

    @Override
    public byte[] checkpoint() {
        return start;
    }

    @Override
    public boolean wantsProgress() {
        return true;
    }

    @Override
    public void onProgress(SearchProgress progress) {
        reports.add(progress);
        advancesLeft -= progress.advanced() ? 1 : 0;
    }
}
