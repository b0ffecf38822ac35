package io.puzzleq.worker.slow;

import static java.util.Objects.requireNonNullElse;

import io.puzzleq.jobs.model.JobMonitor;
import io.puzzleq.jobs.model.JobProgress;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.worker.record.JobRecord;
import io.puzzleq.worker.store.CheckpointStore;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Saves the state of one running job at intervals, and knows its progress. The stored value is the state, followed by a hash of
 * the state and the whole job. So a value that is damaged, or that another job left under the same key, is ignored.
 */
final class JobCheckpointer implements JobMonitor {
    private static final long REPORT_INTERVAL_NANOS = 500_000_000;

    /** A killed worker loses about this much of each search. */
    private static final long SAVE_INTERVAL_NANOS = 5_000_000_000L;

    private static final int HASH_BYTES = 32;

    private final CheckpointStore store;
    private final JobRecord job;
    private final TimeSource time;
    private volatile long reportAt;
    private volatile @Nullable JobProgress progress;
    private volatile boolean hasStoredProgress;
    private long saveAt;
    private byte @Nullable [] jobHash;
    private byte @Nullable [] state;
    private boolean isUnsaved;
    private boolean hasAdvanced;
    private boolean isInStore;

    JobCheckpointer(CheckpointStore store, JobRecord job, TimeSource time) {
        this.store = store;
        this.job = job;
        this.time = time;
        reportAt = time.nanos();
        saveAt = reportAt + SAVE_INTERVAL_NANOS;
    }

    /** A hand-over moves the job's record, so the key is the place where it first was. */
    private String key() {
        return job.describePosition();
    }

    /** Reads what earlier attempts have saved. Throws {@link KafkaException} if Kafka can't tell for now. */
    void load() {
        byte[] value = store.find(key());
        synchronized (this) {
            isInStore = value != null;
            if (value != null && value.length >= HASH_BYTES) {
                byte[] saved = Arrays.copyOf(value, value.length - HASH_BYTES);
                state = Arrays.equals(value, withHash(saved)) ? saved : null;
            }
        }
    }

    @Override
    public synchronized byte @Nullable [] savedState() {
        return state;
    }

    @Override
    public boolean wantsProgress() {
        return time.nanos() - reportAt >= 0;
    }

    @Override
    public synchronized void onProgress(JobProgress latest, byte[] latestState, boolean advanced) {
        progress = latest;
        state = latestState;
        isUnsaved = true;
        hasAdvanced |= advanced;
        long now = time.nanos();
        reportAt = now + REPORT_INTERVAL_NANOS;
        if (now - saveAt >= 0) {
            saveAt = now + SAVE_INTERVAL_NANOS;
            save();
        }
    }

    /** Starts to store the latest state, unless that has been done. */
    synchronized CompletableFuture<?> save() {
        if (!isUnsaved || state == null) {
            return CompletableFuture.completedFuture(true);
        }
        isUnsaved = false;
        isInStore = true;
        boolean isProgress = hasAdvanced;
        return store.put(key(), withHash(state)).thenRun(() -> hasStoredProgress = isProgress);
    }

    /** Call this once the job's result is committed. */
    synchronized void delete() {
        if (isInStore) {
            store.put(key(), null);
        }
    }

    @Nullable
    JobProgress progress() {
        return progress;
    }

    /** Counts earlier attempts too, if the job has reported. Otherwise it counts from the given start of this one. */
    long millisUsed(long startNanos) {
        JobProgress latest = progress;
        long since = latest == null ? startNanos : reportAt - REPORT_INTERVAL_NANOS;
        return (latest == null ? 0 : latest.timeUsedMs()) + (time.nanos() - since) / 1_000_000;
    }

    /** Whether Kafka holds work of this attempt that no later one has to do again. */
    boolean hasStoredProgress() {
        return hasStoredProgress;
    }

    private byte[] withHash(byte[] saved) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            if (jobHash == null) {
                digest.update(requireNonNullElse(job.record().value(), ByteBuffer.allocate(0))
                        .duplicate());
                jobHash = digest.digest();
            }
            digest.update(jobHash);
            return ByteBuffer.allocate(saved.length + HASH_BYTES)
                    .put(saved)
                    .put(digest.digest(saved))
                    .array();
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}
