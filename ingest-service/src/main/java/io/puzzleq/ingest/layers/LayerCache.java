package io.puzzleq.ingest.layers;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.RemovalCause;
import com.github.benmanes.caffeine.cache.Scheduler;
import io.puzzleq.jobs.cells.Size;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.jobs.kinds.regions.AxisNames;
import io.puzzleq.jobs.kinds.regions.RegionKind;
import io.puzzleq.jobs.model.CellLabels;
import io.puzzleq.jobs.model.Job;
import io.puzzleq.jobs.model.ParsedJob;
import io.puzzleq.jobs.model.Puzzle;
import io.puzzleq.jobs.model.SolveResources;
import io.puzzleq.jobs.sample.Sample;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.store.BatchException;
import io.puzzleq.solver.Volume;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Labels the jobs whose layers are asked for, and keeps the last few in temporary files. It is safe for all threads. */
public final class LayerCache implements AutoCloseable {
    /** The largest volume fits, and its file takes 800 MB. */
    private static final long MAX_CELLS = Volume.MAX_CELLS;

    private static final int MAX_FILES = 32;
    private static final Duration MAX_IDLE_TIME = Duration.ofMinutes(10);

    public interface JobSource {
        ParsedJob read() throws IOException;
    }

    private record Entry(LabelFile file, List<String> wrap) {}

    private final Cache<BatchJobKey, Entry> byJob = Caffeine.newBuilder()
            .maximumWeight(MAX_CELLS)
            .weigher((BatchJobKey job, Entry entry) -> weight(entry.file.size))
            .expireAfterAccess(MAX_IDLE_TIME)
            .scheduler(Scheduler.systemScheduler())
            .executor(Runnable::run)
            .removalListener((@Nullable BatchJobKey job, @Nullable Entry entry, RemovalCause cause) ->
                    discard(requireNonNull(entry)))
            .build();

    /** Jobs are labelled one at a time, so that only one is in the heap. */
    private final Object labelling = new Object();

    /** Throws {@link BatchException} if the job has no regions or no such layer. */
    public Layer read(BatchJobKey job, JobSource source, AxisNames axis, int at) throws IOException {
        while (true) {
            Entry cached = byJob.getIfPresent(job);
            Entry entry = cached == null ? label(job, source) : cached;
            try {
                synchronized (entry.file) {
                    return Layer.of(entry.file, entry.wrap, axis, at);
                }
            } catch (ClosedChannelException evicted) {
                byJob.asMap().remove(job, entry);
                if (cached == null) {
                    throw evicted;
                }
            }
        }
    }

    private Entry label(BatchJobKey key, JobSource source) throws IOException {
        synchronized (labelling) {
            Entry entry = byJob.getIfPresent(key);
            if (entry != null) {
                return entry;
            }
            if (!(source.read() instanceof Job job && job.identity().kind() instanceof RegionKind kind)
                    || job.puzzle() instanceof Sample
                    || job.identity().part() != null) {
                throw new BatchException(
                        BatchException.Reason.CONFLICT,
                        "job " + key.index() + " is no map and no volume, so it has no labels");
            }
            Puzzle puzzle = job.puzzle();
            CellLabels labels = requireNonNull(puzzle.labels(
                    SolveResources.singleThreaded(Runtime.getRuntime().maxMemory() / 4)));
            makeRoom(weight(labels.size()));
            entry = new Entry(
                    new LabelFile(labels),
                    kind.wrappedAxes(puzzle.values()).stream()
                            .map(FieldType::format)
                            .toList());
            byJob.put(key, entry);
            return entry;
        }
    }

    private static int weight(Size size) {
        return (int) Math.max(size.cells(), MAX_CELLS / MAX_FILES);
    }

    /** Evicts before the new file is written. That bounds the disk, and the cache then has no cause to reject it. */
    private void makeRoom(int weight) {
        var eviction = byJob.policy().eviction().orElseThrow();
        eviction.setMaximum(MAX_CELLS - weight);
        eviction.setMaximum(MAX_CELLS);
    }

    private static void discard(Entry entry) {
        synchronized (entry.file) {
            IOUtils.closeQuietly(entry.file);
        }
    }

    @Override
    public void close() {
        byJob.invalidateAll();
    }
}
