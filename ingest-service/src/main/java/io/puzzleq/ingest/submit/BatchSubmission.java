package io.puzzleq.ingest.submit;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.local.ParallelJobMapper;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.status.BatchNotice;
import io.puzzleq.ingest.store.BatchException;
import io.puzzleq.ingest.store.BatchStore;
import io.puzzleq.ingest.store.BatchWriter;
import io.puzzleq.jobs.solve.Threads;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchLocation;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicInfo;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.common.KafkaException;

/** One run of a submit. It skips the jobs that the batch already has, and publishes the rest. */
public final class BatchSubmission {
    /**
     * What a submit read, including jobs that an earlier submit had published.
     *
     * @param invalid how many of the jobs were seen to be invalid
     */
    public record Receipt(long jobs, long invalid) {}

    /** Workers can't read past an open transaction, so transactions are kept short. */
    private static final long COMMIT_NANOS = 400_000_000;

    /** Bounds the heap that a submit takes while Kafka is slow. */
    private static final long COMMIT_BYTES =
            Math.max(4 << 20, Math.min(32 << 20, Runtime.getRuntime().maxMemory() / 64));

    private static final int MAX_INPUT_NAMES = 10;
    private static final int MAX_NAME_CHARACTERS = 255;
    private static final int RECORD_OVERHEAD = 100;
    private static final long WAIT_MILLIS = 50;

    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final ExecutorService PARSERS = Executors.newFixedThreadPool(CORES, Threads.named("puzzleq-parser"));

    /**
     * The input is parsed this far ahead, or by one large job. It is little, because the service has many uploads in
     * one heap.
     */
    private static final long READ_AHEAD_BYTES = Math.min(CORES, 8) << 20;

    private final BatchStore store;
    private final ClusterConnection cluster;
    private final TimeSource time;
    private final String batch;
    private final List<String> inputs;
    private final BatchListener listener;
    private final Deployment deployment;

    /** The job topic of each queue. */
    private final List<TopicInfo> jobTopics;

    /** Jobs are prepared before their queue is known, so they must fit the topic with the smallest record limit. */
    private final TopicInfo smallestTopic;

    private final InputHash hash = new InputHash();
    private final Deque<PreparedJob> ready = new ArrayDeque<>();
    private boolean inputEnded;
    private long invalid;

    public BatchSubmission(BatchStore store, String batch, List<String> names, BatchListener listener) {
        inputs = names.stream()
                .limit(MAX_INPUT_NAMES)
                .map(name -> name.substring(name.offsetByCodePoints(
                        0, Math.max(0, name.codePointCount(0, name.length()) - MAX_NAME_CHARACTERS))))
                .toList();
        this.store = store;
        cluster = store.cluster();
        time = store.time();
        this.batch = batch;
        this.listener = listener;
        deployment = cluster.deployment();
        jobTopics = cluster.topicInfo(IntStream.range(0, Math.max(1, deployment.queues()))
                .mapToObj(deployment.topics()::jobs)
                .toList());
        smallestTopic = Collections.min(jobTopics, Comparator.comparingInt(TopicInfo::maxRecordBytes));
    }

    public Receipt publish(JobReader jobs) throws IOException, InterruptedException {
        try (ParallelJobMapper<PreparedJob> input = new ParallelJobMapper<>(
                jobs,
                PARSERS,
                CORES,
                READ_AHEAD_BYTES,
                () -> new PreparedJob.Preparer(smallestTopic, jobs.options()))) {
            if (!awaitJob(input)) {
                throw new BatchException(
                        BatchException.Reason.BAD_REQUEST, "the input has no jobs, so no batch was made");
            }
            // The input is compared with the batch before anyone is fenced, so other jobs under the same id can't stop
            // the rightful submit.
            BatchRecord record = store.findRecord(batch);
            if (record == null || skipAndVerifyPublishedJobs(record, input)) {
                fenceAndPublish(input);
            }
        }
        return new Receipt(hash.jobs(), invalid);
    }

    private void fenceAndPublish(ParallelJobMapper<PreparedJob> input) throws IOException, InterruptedException {
        try (BatchWriter writer = store.openWriter(batch, JobSender.batching(smallestTopic))) {
            BatchRecord record = store.findRecord(batch);
            boolean isNew = record == null;
            if (record == null) {
                record = claimQueue(writer);
            } else if (!skipAndVerifyPublishedJobs(record, input)) {
                return;
            }
            JobSender sender = new JobSender(writer, batch, jobTopicOf(record));
            if (isNew) {
                // The first job is committed at once. From then on, a submit of other jobs is refused before it can
                // fence this one.
                sender.send(0, List.of(takeJob()));
                record = commit(writer, sender, record, false);
            }
            listener.started(batch);
            publishRest(writer, sender, record, input);
        } catch (KafkaException e) {
            throw KafkaFailures.isFenced(e) ? fenced() : e;
        }
    }

    /**
     * Picks a queue for a new batch, and returns the batch's record. The choice is committed and then checked again,
     * because a concurrent submit may have claimed the same queue first.
     */
    private BatchRecord claimQueue(BatchWriter writer) {
        List<Long> resultsFrom = cluster.endOffsets(deployment.topics().results());
        Instant now = time.now();
        IntFunction<BatchRecord> emptyIn = queue -> BatchRecord.empty(
                batch,
                hash.current(),
                new BatchRecord.Start(
                        now, inputs, cluster.endOffsets(deployment.topics().jobs(queue)), resultsFrom),
                BatchLocation.in(deployment, queue));
        BatchRecord record = emptyIn.apply(0);
        int queues = deployment.queues();
        for (int claims = 0; queues > 1 && claims <= queues; claims++) {
            int best = QueueSelector.of(batch, readClaims(), queues);
            if (claims > 0 && best == record.location().queue()) {
                break;
            }
            record = best == record.location().queue() ? record : emptyIn.apply(best);
            writer.commit(record);
        }
        return record;
    }

    /** Uses tallies that may be some seconds old, so that a submit never waits for a dead worker's transaction. */
    private List<QueueSelector.Claim> readClaims() {
        store.records().catchUp();
        Instant now = time.now();
        if (!store.unfinished().stream()
                .allMatch(other -> QueueSelector.isBeingSubmitted(store.snapshot(other), now))) {
            store.tallies().catchUpWithoutWaitingForWriters();
        }
        return store.unfinished().stream()
                .filter(other -> QueueSelector.holdsClaim(store.snapshot(other), now))
                .map(other -> new QueueSelector.Claim(other.batch(), other.queue(), other.joinedQueueAt()))
                .toList();
    }

    private TopicInfo jobTopicOf(BatchRecord record) {
        BatchLocation location = record.location();
        if (location.queue() >= jobTopics.size() || location.hasLostJobTopic(deployment)) {
            throw conflict("has its jobs on " + deployment.topics().jobs(location.queue())
                    + ", which has been deleted or can't be reached; submit them under another id");
        }
        return jobTopics.get(location.queue());
    }

    /**
     * Checks that the input starts with the jobs that the batch has. Returns false if the batch is complete already.
     */
    private boolean skipAndVerifyPublishedJobs(BatchRecord record, ParallelJobMapper<PreparedJob> input)
            throws IOException, InterruptedException {
        if (record.deleted()) {
            throw conflict("has been deleted, and its id can't be used again; submit under another id");
        }
        if (record.cancelled() && !record.inputComplete()) {
            throw cancelled();
        }
        while (hash.jobs() < record.jobs()) {
            if (!awaitJob(input)) {
                throw conflict("already has " + record.jobs() + " jobs, and this input has only " + hash.jobs());
            }
            takeJob();
        }
        if (!hash.current().equals(record.hash())) {
            throw conflict("already has other jobs, or the same with other flags");
        }
        if (record.inputComplete() && awaitJob(input)) {
            throw record.cancelled()
                    ? cancelled()
                    : conflict("is complete with " + record.jobs() + " jobs, and this input has more");
        }
        if (record.inputComplete()) {
            listener.started(batch);
            if (record.cancelled()) {
                listener.notice(new BatchNotice.WasCancelled(batch));
            }
            listener.published(record.jobs());
        }
        return !record.inputComplete();
    }

    private void publishRest(
            BatchWriter writer, JobSender sender, BatchRecord start, ParallelJobMapper<PreparedJob> input)
            throws IOException, InterruptedException {
        BatchRecord committed = start;
        long uncommittedBytes = 0;
        long commitAt = time.nanos() + COMMIT_NANOS;
        while (!ready.isEmpty() || !inputEnded) {
            long firstIndex = hash.jobs();
            List<PreparedJob> jobs = new ArrayList<>(ready.size());
            while (!ready.isEmpty() && hash.jobs() < BatchJobKey.MAX_JOBS) {
                uncommittedBytes += ready.element().value().length + RECORD_OVERHEAD;
                jobs.add(takeJob());
            }
            if (!jobs.isEmpty()) {
                sender.send(firstIndex, jobs);
            }
            if (!ready.isEmpty()) {
                commit(writer, sender, committed, false);
                throw new BatchException(
                        BatchException.Reason.TOO_MANY_JOBS,
                        "the input is past the limit of 2,000,000,000 jobs in a batch");
            }
            if (hash.jobs() > committed.jobs() && (time.nanos() - commitAt >= 0 || uncommittedBytes > COMMIT_BYTES)) {
                uncommittedBytes = 0;
                committed = commit(writer, sender, committed, false);
                commitAt = time.nanos() + COMMIT_NANOS;
            }
            try {
                if (!inputEnded) {
                    refill(input);
                }
            } catch (IOException | RuntimeException e) {
                commit(writer, sender, committed, false);
                throw e;
            }
        }
        commit(writer, sender, committed, true);
    }

    private BatchRecord commit(BatchWriter writer, JobSender sender, BatchRecord last, boolean complete)
            throws IOException, InterruptedException {
        Runnable checkTopicIds = cluster.startTopicIdCheck(
                deployment,
                List.of(
                        deployment.topics().jobs(last.location().queue()),
                        deployment.topics().batches()));
        BatchRecord record = last.withJobs(hash.jobs(), hash.current(), complete, sender.jobsUntil(last.jobsUntil()));
        checkTopicIds.run();
        writer.commit(record);
        listener.published(record.jobs());
        return record;
    }

    private void refill(ParallelJobMapper<PreparedJob> input) throws IOException, InterruptedException {
        List<PreparedJob> taken = input.take(WAIT_MILLIS);
        inputEnded = taken == null;
        if (taken != null) {
            ready.addAll(taken);
        }
    }

    /** Returns false at the end of the input. */
    private boolean awaitJob(ParallelJobMapper<PreparedJob> input) throws IOException, InterruptedException {
        while (ready.isEmpty() && !inputEnded) {
            refill(input);
        }
        return !ready.isEmpty();
    }

    private PreparedJob takeJob() {
        PreparedJob job = ready.remove();
        hash.add(job);
        if (job.error() != null) {
            invalid++;
            listener.rejected(job.error());
        }
        return job;
    }

    private BatchException fenced() {
        BatchRecord record = store.findRecord(batch);
        return record != null && record.cancelled()
                ? cancelled()
                : conflict(
                        "was taken over by another submit or a cancel, or Kafka timed this submit out. The same command resumes it");
    }

    private BatchException cancelled() {
        return conflict("is cancelled, and takes no more jobs");
    }

    private BatchException conflict(String what) {
        return new BatchException(BatchException.Reason.CONFLICT, "batch " + batch + " " + what);
    }
}
