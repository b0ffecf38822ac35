package io.puzzleq.ingest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.puzzleq.files.input.JobReader;
import io.puzzleq.ingest.layers.Layer;
import io.puzzleq.ingest.layers.LayerCache;
import io.puzzleq.ingest.results.DeadLetterReader;
import io.puzzleq.ingest.results.JobStream;
import io.puzzleq.ingest.results.ResultFilter;
import io.puzzleq.ingest.results.ResultIndexCache;
import io.puzzleq.ingest.results.ResultStream;
import io.puzzleq.ingest.statistics.StatisticsReader;
import io.puzzleq.ingest.status.BatchDeleter;
import io.puzzleq.ingest.status.BatchListQuery;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.status.BatchMonitor;
import io.puzzleq.ingest.status.BatchStatusService;
import io.puzzleq.ingest.status.Caller;
import io.puzzleq.ingest.status.LiveWorkers;
import io.puzzleq.ingest.submit.BatchSubmission;
import io.puzzleq.ingest.submit.SubmitOptions;
import io.puzzleq.jobs.kinds.regions.AxisNames;
import io.puzzleq.jobs.options.ReadOptions;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicConfigs;
import io.puzzleq.kafka.log.EventLog;
import io.puzzleq.kafka.record.BatchEvent;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.DeploymentSettings;
import io.puzzleq.kafka.record.WorkerAnnouncement;
import io.puzzleq.kafka.status.BatchStatus;
import io.puzzleq.kafka.store.BatchException;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.store.BatchTopicReader;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.Compression;
import java.io.IOException;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Everything that users can do with batches. The commands and the HTTP routes both call it, and it alone decides what its {@link Caller} may see. It is safe for all threads. */
public final class BatchService implements AutoCloseable {
    private final BatchStore store;
    private final BatchStatusService statuses;
    private final LiveWorkers workers;
    private final ResultIndexCache indexCache;
    private final StatisticsReader statistics;
    private final LayerCache layers;
    private final Caller caller;

    /** The caller closes the cluster, after closing this. */
    public BatchService(ClusterConnection cluster) {
        this(cluster, null);
    }

    /** @param onlyBatch the one batch that will be asked about, which saves seconds among very many. A submit needs all */
    public BatchService(ClusterConnection cluster, @Nullable String onlyBatch) {
        this(cluster, onlyBatch, TimeSource.SYSTEM);
    }

    public BatchService(ClusterConnection cluster, @Nullable String onlyBatch, TimeSource time) {
        store = new BatchStore(cluster, onlyBatch, time);
        workers = new LiveWorkers(cluster, time);
        statuses = new BatchStatusService(store, workers);
        indexCache = new ResultIndexCache(cluster);
        statistics = new StatisticsReader(store);
        layers = new LayerCache();
        caller = Caller.COMMAND_LINE;
    }

    private BatchService(BatchService shared, Caller caller) {
        store = shared.store;
        workers = shared.workers;
        statuses = shared.statuses;
        indexCache = shared.indexCache;
        statistics = shared.statistics;
        layers = shared.layers;
        this.caller = caller;
    }

    /** Returns the same batches as another caller sees them. It must not be closed. */
    public BatchService seenBy(Caller other) {
        return new BatchService(this, other);
    }

    /** Another owner's batch gives the same error as one that has never existed. */
    private String visible(String batch) {
        if (caller.isOwner()) {
            BatchStore.checkId(batch);
            store.records().catchUp();
            if (!isVisible(batch)) {
                throw BatchException.unknown(batch, false);
            }
        }
        return batch;
    }

    private boolean isVisible(@Nullable String batch) {
        BatchTopicReader.Outline outline =
                batch == null ? null : store.records().outline(batch);
        return outline == null ? !caller.isOwner() : caller.maySee(outline.record());
    }

    private BatchStatus asVisible(BatchStatus status) {
        return caller.isOwner() ? status.with(status.activity().namingOnly(this::isVisible)) : status;
    }

    private void audit(String action, String batch) {
        EventLog.AUDIT
                .atInfo()
                .addKeyValue("event", "audit")
                .addKeyValue("action", action)
                .addKeyValue("batch", batch)
                .addKeyValue("by", caller.name())
                .log("{} of batch {} by {}", action, batch, caller.name());
    }

    /** Returns a new batch id. Such ids sort by time. */
    public static String newId() {
        String time =
                DateTimeFormatter.ofPattern("yyyyMMdd-HHmmss", Locale.ROOT).format(ZonedDateTime.now(ZoneOffset.UTC));
        return time + "-" + UUID.randomUUID().toString().substring(0, 8);
    }

    /**
     * Publishes the jobs that the batch doesn't have yet. After a read error, the jobs before it are published, the batch
     * stays open for resuming, and the error is thrown. An input with no jobs is refused, and makes no batch.
     */
    public BatchSubmission.Receipt submit(String batch, JobReader jobs, BatchListener listener)
            throws IOException, InterruptedException {
        return submit(batch, jobs, jobs.names(), SubmitOptions.NONE, listener);
    }

    /** @param inputNames what the batch's status shows as its inputs */
    public BatchSubmission.Receipt submit(
            String batch, JobReader jobs, List<String> inputNames, SubmitOptions options, BatchListener listener)
            throws IOException, InterruptedException {
        BatchStore.checkId(batch);
        Runnable onStart = () -> audit(options.rerunOf() == null ? "submit" : "rerun", batch);
        return new BatchSubmission(store, batch, inputNames, options, caller, listener, onStart).publish(jobs);
    }

    /**
     * Copies jobs of a batch aside, as the input of a new one. A filter on results first waits for the batch's end.
     *
     * @param flags override the jobs' own fields
     */
    public RerunInput jobsToRerun(
            String batch, ResultFilter filter, ReadOptions flags, boolean wait, BatchListener listener)
            throws IOException {
        return RerunInput.of(batch, sink -> jobs(batch).copyTo(sink, filter, flags, wait, listener));
    }

    public BatchStatus status(String batch) {
        return asVisible(statuses.status(visible(batch)));
    }

    /** Returns as soon as the batch has ended, the time is over, or the caller has abandoned the wait. */
    public BatchStatus awaitEnd(String batch, Duration timeout, BooleanSupplier abandoned) throws InterruptedException {
        return asVisible(statuses.awaitEnd(visible(batch), timeout, abandoned));
    }

    public <E extends Exception> void list(BatchListQuery query, BatchStatusService.Sink<E> sink) throws E {
        statuses.list(query, caller, status -> sink.accept(asVisible(status)));
    }

    public List<BatchStatus> list(BatchListQuery query) {
        List<BatchStatus> all = new ArrayList<>();
        list(query, all::add);
        return all;
    }

    /** Stops any submit of the batch, which fixes its total. A batch that has ended stays as it is. */
    public BatchStatus cancel(String batch) {
        BatchStatus status = status(batch);
        if (status.state().isFinal() || status.state() == BatchStatus.State.CANCELLING) {
            return status;
        }
        store.write(batch, writer -> {
            BatchRecord record = store.record(batch);
            if (!record.cancelled()) {
                writer.send(
                        BatchEvent.of(
                                BatchEvent.Type.CANCELLED, record, store.time().now(), caller.name(), null),
                        record);
                writer.commit(record.asCancelled());
            }
        });
        audit("cancel", batch);
        return status(batch);
    }

    public void delete(String batch) {
        new BatchDeleter(store).delete(status(batch), caller.name());
        audit("delete", batch);
    }

    /** Deletes the batches whose results are long gone, among those that have been read. */
    public void forgetOld() {
        new BatchDeleter(store).forgetOld();
    }

    public Compression compression() {
        return store.settings().compression();
    }

    /**
     * Makes every producer of the deployment use this compression, and its topics store the records that way. A broker
     * unpacks whatever a topic doesn't allow, so topics allow compression before producers start it, and until they stop.
     */
    public void setCompression(Compression compression) {
        List<String> topics =
                List.copyOf(store.cluster().deployment().existing().keySet());
        TopicConfigs configs = store.cluster().configs();
        if (compression != Compression.NONE) {
            configs.allowCompression(topics);
        }
        if (compression != compression()) {
            store.writeSettings(new DeploymentSettings(compression));
        }
        if (compression == Compression.NONE) {
            configs.forbidCompression(topics);
        }
    }

    public BatchMonitor newMonitor() {
        return new BatchMonitor(store);
    }

    public List<WorkerAnnouncement> workers() {
        List<WorkerAnnouncement> all = workers.read();
        if (!caller.isOwner()) {
            return all;
        }
        store.records().catchUp();
        return all.stream()
                .map(worker -> worker.withOnly(job -> isVisible(job.batch())))
                .toList();
    }

    /** Throws at once for an unknown batch. */
    public ResultStream results(String batch) {
        return new ResultStream(store, statuses, indexCache, store.record(visible(batch)));
    }

    /** Throws at once for an unknown batch. */
    public JobStream jobs(String batch) {
        BatchRecord record = store.record(visible(batch));
        return new JobStream(store, new ResultStream(store, statuses, indexCache, record), record);
    }

    public ObjectNode statistics(String batch) throws IOException {
        return statistics.read(store.record(visible(batch)));
    }

    /** The job need not have its result yet. */
    public Layer layer(String batch, long index, AxisNames axis, int at) throws IOException {
        JobStream jobs = jobs(batch);
        return layers.read(new BatchJobKey(batch, index), () -> jobs.find(index), axis, at);
    }

    /**
     * Reads the dead letters so far: a batch's in input order, or with null those of all clients as they were written.
     *
     * @return a sentence that says which are gone, or null if none is
     */
    public @Nullable String deadLetters(@Nullable String batch, DeadLetterReader.Sink sink) throws IOException {
        ClusterConnection cluster = store.cluster();
        if (batch == null) {
            if (caller.isOwner()) {
                throw new BatchException(BatchException.Reason.FORBIDDEN, "only an admin reads all dead letters");
            }
            DeadLetterReader.copyAll(cluster, sink);
            return cluster.startOffsets(cluster.topics().deadLetters()).stream().anyMatch(start -> start > 0)
                    ? "older dead letters have been deleted, as their retention was over"
                    : null;
        }
        // The status is read first, so a letter that is written meanwhile can't look as if it were gone.
        BatchStatus status = status(batch);
        long written = status.invalid() + status.failed();
        long gone = written - DeadLetterReader.copyInOrder(cluster, batch, sink);
        return gone > 0 ? gone + " of the " + written + " dead letters of batch " + batch + " have been deleted" : null;
    }

    @Override
    public void close() {
        layers.close();
        workers.close();
        store.close();
    }
}
