package io.puzzleq.ingest;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.ingest.results.DeadLetterReader;
import io.puzzleq.ingest.results.JobStream;
import io.puzzleq.ingest.results.ResultIndexCache;
import io.puzzleq.ingest.results.ResultStream;
import io.puzzleq.ingest.status.BatchDeleter;
import io.puzzleq.ingest.status.BatchListQuery;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.status.BatchStatus;
import io.puzzleq.ingest.status.BatchStatusService;
import io.puzzleq.ingest.status.LiveWorkers;
import io.puzzleq.ingest.store.BatchException;
import io.puzzleq.ingest.store.BatchStateReader;
import io.puzzleq.ingest.store.BatchWriter;
import io.puzzleq.ingest.submit.BatchSubmission;
import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import java.io.IOException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** All that users can do with batches, for the commands and for HTTP alike. Safe for all threads. */
public final class BatchService implements AutoCloseable {

    private static final int REWRITE_ATTEMPTS = 5;

    public final ClusterConnection cluster;
    public final BatchStateReader ledger;
    public final ResultIndexCache indexCache = new ResultIndexCache(this);

    /** The caller closes the cluster, after this. */
    public BatchService(ClusterConnection cluster) {
        this(cluster, null);
    }

    /** @param only the one batch that it will know of, which saves seconds among very many. Not for a submit */
    public BatchService(ClusterConnection cluster, @Nullable String only) {
        this.cluster = cluster;
        ledger = new BatchStateReader(cluster, only);
    }

    /** An id that sorts by time. */
    public static String newId() {
        String time = java.time.format.DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT)
                .format(ZonedDateTime.now(ZoneOffset.UTC));
        return time + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    public static void checkId(String batch) {
        if (!BatchJobKey.isBatchId(batch)) {
            throw new BatchException(
                    BatchException.Reason.BAD_ID,
                    "a batch id is 1 to 64 of A-Z a-z 0-9 . _ - and starts with a letter or digit, unlike "
                            + UserText.quote(batch));
        }
    }

    /**
     * Publishes the jobs that the batch doesn't have yet. After a read error, those before it are published, the batch
     * stays open for resuming, and the error is thrown.
     */
    public Receipt submit(String batch, JobReader jobs, BatchListener listener)
            throws IOException, InterruptedException {
        return submit(batch, jobs, jobs.names(), listener);
    }

    public Receipt submit(String batch, JobReader jobs, List<String> names, BatchListener listener)
            throws IOException, InterruptedException {
        checkId(batch);
        return new BatchSubmission(this, batch, names, listener).publish(jobs);
    }

    /**
     * What a submit read, including jobs that an earlier one had published.
     *
     * @param invalid the jobs that were seen to be broken
     */
    public record Receipt(long jobs, long invalid) {}

    public BatchRecord record(String batch) {
        checkId(batch);
        BatchRecord record = ledger.record(batch);
        if (record == null || record.deleted()) {
            throw BatchException.unknown(batch, record != null);
        }
        return record;
    }

    public BatchStatus status(String batch) {
        return statusService().of(batch);
    }

    /** Newest first. */
    public List<BatchStatus> statuses() {
        List<BatchStatus> all = new ArrayList<>();
        statusService().list(BatchListQuery.ALL, all::add);
        return all;
    }

    public BatchStatusService statusService() {
        return new BatchStatusService(this);
    }

    public BatchDeleter deleter() {
        return new BatchDeleter(this);
    }

    /** Stops any submit of the batch, and fixes its total. A batch that is over stays as it is. */
    public BatchStatus cancel(String batch) {
        BatchStatus status = status(batch);
        if (status.state().isFinal() || status.state() == BatchStatus.State.CANCELLING) {
            return status;
        }
        rewrite(batch, BatchRecord::asCancelled);
        return status(batch);
    }

    public void rewrite(String batch, UnaryOperator<BatchRecord> change) {
        write(batch, writer -> writer.commit(change.apply(record(batch))));
    }

    public void write(String batch, Consumer<BatchWriter> change) {
        for (int attempt = 1; ; attempt++) {
            try (BatchWriter writer = new BatchWriter(cluster, batch)) {
                change.accept(writer);
                return;
            } catch (KafkaException e) {
                if (!KafkaFailures.isFenced(e) || attempt == REWRITE_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    /** The live workers. Throws while scheduling is off. */
    public List<WorkerAnnouncement> workers() {
        return LiveWorkers.read(cluster);
    }

    /** Throws at once for an unknown batch. */
    public ResultStream results(String batch) {
        return new ResultStream(this, record(batch));
    }

    /** Throws at once for an unknown batch. */
    public JobStream jobs(String batch) {
        return new JobStream(this, record(batch));
    }

    /** The dead letters so far: a batch's in input order, or those of all clients as they were written. */
    public void deadLetters(@Nullable String batch, DeadLetterReader.Sink sink) throws IOException {
        if (batch == null) {
            DeadLetterReader.copyAll(cluster, sink);
        } else {
            DeadLetterReader.copyInOrder(cluster, record(batch).batch(), sink);
        }
    }

    @Override
    public void close() {
        ledger.close();
    }
}
