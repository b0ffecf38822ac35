package io.puzzleq.jobs.sample;

import io.puzzleq.jobs.cells.Cells;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.model.JobMonitor;
import io.puzzleq.jobs.model.JobProgress;
import io.puzzleq.jobs.model.SampleSummary;
import io.puzzleq.jobs.model.SolveResources;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Solves a sample's boards in order. Its saved state is the summary of the boards that are done, and the state of the next
 * board's search, because that can be long too.
 */
final class SampleRun implements JobMonitor {
    /** This must change whenever the state's form or a kind's statistics do. */
    private static final int VERSION = 1;

    private static final int CELLS_BETWEEN_CHECKS = 1 << 16;

    private final Sample sample;
    private final SolveResources resources;
    private final @Nullable JobMonitor monitor;
    private final SampleSummary summary = new SampleSummary();
    private long startedAt = System.nanoTime();
    private long done;
    private long doneAtLastReport;
    private byte @Nullable [] savedSearch;

    SampleRun(Sample sample, SolveResources given) {
        this.sample = sample;
        monitor = given.monitor();
        resources = given.with(
                () -> {
                    // The check may hold the sample for a while, and that is not time used.
                    long before = System.nanoTime();
                    boolean cancelled = given.cancelled().getAsBoolean();
                    startedAt += System.nanoTime() - before;
                    return cancelled;
                },
                monitor == null ? null : this);
    }

    SampleSummary solve() {
        Size size = SampleSpec.size(sample.values());
        Consumer<Cells> sampler = sample.kind().sampler(size, sample.values(), resources, summary);
        restore();
        JobGenerator generator =
                SampleSpec.generator(sample.kind(), sample.values()).from(sample.firstIndex() + done);
        int boardsBetweenChecks = Math.max(1, CELLS_BETWEEN_CHECKS / size.cells());
        for (long boards = sample.boards(); done < boards; ) {
            for (long end = Math.min(boards, done + boardsBetweenChecks); done < end; done++) {
                sampler.accept(generator.nextGrid());
                savedSearch = null;
            }
            if (resources.cancelled().getAsBoolean() || wantsProgress()) {
                report(new byte[0], false);
                resources.throwIfCancelled();
            }
        }
        return summary;
    }

    @Override
    public byte @Nullable [] savedState() {
        return savedSearch;
    }

    @Override
    public boolean wantsProgress() {
        return monitor != null && monitor.wantsProgress();
    }

    /** A cancelled search must not return, because its unfinished answer would go into the summary. */
    @Override
    public void onProgress(JobProgress ofBoard, byte[] search, boolean advanced) {
        report(search, advanced);
        resources.throwIfCancelled();
    }

    private void report(byte[] search, boolean searchAdvanced) {
        if (monitor == null) {
            return;
        }
        long usedNanos = System.nanoTime() - startedAt;
        ByteArrayOutputStream state = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(state)) {
            out.writeInt(VERSION);
            out.writeLong(usedNanos);
            out.writeLong(done);
            summary.save(out);
            out.write(search);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        monitor.onProgress(
                new JobProgress(usedNanos / 1_000_000, null, null, (double) done / sample.boards()),
                state.toByteArray(),
                searchAdvanced || done > doneAtLastReport);
        doneAtLastReport = done;
    }

    private void restore() {
        byte[] state = monitor == null ? null : monitor.savedState();
        if (state == null) {
            return;
        }
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(state))) {
            if (in.readInt() == VERSION) {
                startedAt -= in.readLong();
                done = in.readLong();
                doneAtLastReport = done;
                summary.addSaved(in);
                savedSearch = in.readAllBytes();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
