package io.puzzleq.ingest.status;

import static java.util.Objects.requireNonNull;

import io.puzzleq.jobs.field.Field;
import io.puzzleq.jobs.field.FieldType;
import io.puzzleq.kafka.status.BatchSnapshot;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.store.BatchException;
import io.puzzleq.kafka.store.BatchExpirer;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.store.BatchTopicReader;
import io.puzzleq.kafka.time.TimeSource;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Answers requests for the status of one batch or a list of them. It is safe for all threads. */
public final class BatchStatusService {
    public static final Field<Integer> WAIT = new Field<>(
            "wait",
            FieldType.range("SECONDS", 0, 86_400),
            0,
            "Answer as soon as the batch ends, or after so many seconds.");

    /** A list has no bound, so it is read in pages of this size. */
    private static final int PAGE_SIZE = 1000;

    /** A wait polls for new tallies often, which is cheap. It checks for expiry, which asks Kafka more, less often. */
    private static final Duration POLL_INTERVAL = Duration.ofMillis(15);

    private static final long FULL_CHECK_INTERVAL_NANOS = 2_000_000_000;

    public interface Sink<E extends Exception> {
        void accept(BatchStatus status) throws E;
    }

    private final BatchStore store;
    private final BatchExpirer expirer;
    private final BatchStatusReader reader;

    public BatchStatusService(BatchStore store, LiveWorkers workers) {
        this.store = store;
        expirer = new BatchExpirer(store);
        reader = new BatchStatusReader(store, workers);
    }

    /** Throws {@link BatchException} if the batch is unknown or deleted. */
    public BatchStatus status(String batch) {
        return expireAndRead(List.of(store.snapshot(batch))).stream()
                .findAny()
                .orElseThrow(() -> BatchException.unknown(batch, true));
    }

    /** No background process need be running, so a request first expires the batches that it is about, if they are due. */
    private List<BatchStatus> expireAndRead(List<BatchSnapshot> batches) {
        return reader.statuses(expirer.expireLostBatches(batches));
    }

    /** Returns as soon as the batch has ended, the time is over, or the caller has abandoned the wait. */
    public BatchStatus awaitEnd(String batch, Duration timeout, BooleanSupplier abandoned) throws InterruptedException {
        TimeSource time = store.time();
        long deadline = time.nanos() + timeout.toNanos();
        while (true) {
            BatchStatus status = status(batch);
            if (status.state().isFinal() || time.nanos() - deadline >= 0 || abandoned.getAsBoolean()) {
                return status;
            }
            long nextCheck = time.nanos() + Math.min(FULL_CHECK_INTERVAL_NANOS, deadline - time.nanos());
            do {
                time.sleep(POLL_INTERVAL);
                store.records().pollWithoutWaiting();
                store.tallies().pollWithoutWaiting();
            } while (time.nanos() - nextCheck < 0
                    && !store.snapshot(requireNonNull(store.records().outline(batch)))
                            .state()
                            .isFinal());
        }
    }

    public <E extends Exception> void list(BatchListQuery query, Caller caller, Sink<E> sink) throws E {
        store.records().catchUp();
        store.tallies().catchUp();
        BatchStatus.State wanted = query.state();
        boolean unfinishedOnly = wanted != null && !wanted.isFinal();
        if (unfinishedOnly) {
            store.unfinished(); // This drops the batches that have ended from those that are searched below.
        }
        BatchTopicReader.SortKey after = query.start(store.records(), caller);
        for (long left = query.limit(); left > 0; ) {
            List<BatchTopicReader.Outline> page = store.records()
                    .after(
                            after,
                            unfinishedOnly,
                            batch -> caller.maySee(batch.record())
                                    && query.matchesSearch(batch.record())
                                    && (wanted == null || mayHaveState(store.snapshot(batch), wanted)),
                            (int) Math.min(PAGE_SIZE, left));
            if (page.isEmpty()) {
                return;
            }
            after = page.get(page.size() - 1).sortKey();
            for (BatchStatus status :
                    expireAndRead(page.stream().map(store::snapshot).toList())) {
                if (wanted == null || status.state() == wanted) {
                    sink.accept(status);
                    left--;
                }
            }
        }
    }

    private static boolean mayHaveState(BatchSnapshot batch, BatchStatus.State state) {
        return batch.state() == state || state == BatchStatus.State.EXPIRED && batch.awaitsResults();
    }
}
