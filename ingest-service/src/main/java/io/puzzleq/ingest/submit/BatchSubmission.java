package io.puzzleq.ingest.submit;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.local.ParallelJobMapper;
import io.puzzleq.ingest.BatchService;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.status.BatchNotice;
import io.puzzleq.ingest.store.BatchException;
import io.puzzleq.ingest.store.BatchWriter;
import io.puzzleq.jobs.solve.Threads;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicInfo;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.kafka.common.KafkaException;

/** One run of submit: it passes over the jobs that the batch already has, and publishes the rest. */
public final class BatchSubmission {
    /** Workers can't read past an open transaction, so these are short. */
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

    /** A few loads of small jobs, or one large job. The service has many uploads in one heap. */
    private static final long READ_AHEAD_BYTES = Math.min(CORES, 8) << 20;

    private final BatchService batches;
    private final String batch;
    private final List<String> inputs;
    private final BatchListener listener;
    private final Deployment deployment;

    /** By queue. */
    private final List<TopicInfo> jobTopics;

    /** Jobs are prepared before their queue is known. */
    private final TopicInfo smallestTopic;

    private final InputHash hash = new InputHash();
    private final Deque<PreparedJob> ready = new ArrayDeque<>();
    private boolean inputEnded;
    private long invalid;

    public BatchSubmission(BatchService batches, String batch, List<String> names, BatchListener listener) {
        inputs = names.stream()
                .limit(MAX_INPUT_NAMES)
                .map(name -> name.substring(name.offsetByCodePoints(
                        0, Math.max(0, name.codePointCount(0, name.length()) - MAX_NAME_CHARACTERS))))
                .toList();
        this.batches = batches;
        this.batch = batch;
        this.listener = listener;
        deployment = batches.cluster.deployment();
        jobTopics = batches.cluster.topicInfo(IntStream.range(0, Math.max(1, deployment.queues()))
                .mapToObj(deployment.topics()::jobs)
                .toList());
        smallestTopic = Collections.min(jobTopics, Comparator.comparingInt(TopicInfo::maxRecordBytes));
    }

    public BatchService.Receipt publish(JobReader jobs) throws IOException, InterruptedException {
        try (ParallelJobMapper<PreparedJob> input = new ParallelJobMapper<>(
                jobs,
                PARSERS,
                CORES,
                READ_AHEAD_BYTES,
                () -> new PreparedJob.Preparer(smallestTopic, jobs.options()))) {
            awaitJob(input); // input that can't be read at all leaves no batch behind
            // Other jobs under this id are refused before anyone is fenced, so they can't stop the rightful submit.
            BatchRecord record = batches.ledger.record(batch);
            if (record == null || isOpenAfterCheck(record, input)) {
                fenceAndPublish(input);
            }
        }
        return new BatchService.Receipt(hash.jobs(), invalid);
    }

    private void fenceAndPublish(ParallelJobMapper<PreparedJob> input) throws IOException, InterruptedException {
        try (BatchWriter writer = new BatchWriter(batches.cluster, batch, smallestTopic)) {
            BatchRecord record = batches.ledger.record(batch);
            if (record == null) {
                record = claimQueue(writer);
                aim(writer, record);
                // With its first job, so that from the start a submit of other jobs is refused before it fences this
                // one.
                if (!ready.isEmpty()) {
                    writer.send(new BatchJobKey(batch, 0), takeJob());
                }
                record = commit(writer, record, false);
            } else if (isOpenAfterCheck(record, input)) {
                aim(writer, record);
            } else {
                return;
            }
            listener.started(batch);
            publishRest(writer, record, input);
        } catch (KafkaException e) {
            throw KafkaFailures.isFenced(e) ? fenced() : e;
        }
    }

    /** Returns the new batch's record. With several queues, its claim is committed until no earlier one beats it. */
    private BatchRecord claimQueue(BatchWriter writer) {
        List<Long> resultsFrom = batches.cluster.endOffsets(deployment.topics().results());
        Instant now = Instant.now();
        IntFunction<BatchRecord> emptyIn = queue -> BatchRecord.empty(
                batch,
                hash.current(),
                new BatchRecord.Start(
                        now,
                        inputs,
                        batches.cluster.endOffsets(deployment.topics().jobs(queue)),
                        resultsFrom),
                BatchRecord.Queue.of(deployment, queue));
        BatchRecord record = emptyIn.apply(0);
        int queues = deployment.isScheduling() ? deployment.queues() : 1;
        for (int claims = 0; queues > 1 && claims <= queues; claims++) {
            int best = QueueSelector.of(batch, batches.ledger.claims(), queues);
            if (claims > 0 && best == record.queueNumber()) {
                break;
            }
            record = best == record.queueNumber() ? record : emptyIn.apply(best);
            writer.commit(record);
        }
        return record;
    }

    private void aim(BatchWriter writer, BatchRecord record) {
        BatchRecord.Queue queue = record.queue();
        String topic = deployment.topics().jobs(record.queueNumber());
        if (queue != null
                && (queue.number() >= jobTopics.size() || deployment.wasReplacedOrDeleted(topic, queue.jobTopicId()))) {
            throw conflict("has its jobs on " + topic
                    + ", which has been deleted or can't be reached; submit them under another id");
        }
        writer.aimAt(jobTopics.get(record.queueNumber()));
    }

    /** Reads as many jobs as the record counts, and compares. Returns false if the batch is whole already. */
    private boolean isOpenAfterCheck(BatchRecord record, ParallelJobMapper<PreparedJob> input)
            throws IOException, InterruptedException {
        if (record.deleted()) {
            throw conflict("has been deleted, and its id can't be used again; submit under another id");
        }
        if (record.cancelled() && !record.complete()) {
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
        if (record.complete() && awaitJob(input)) {
            throw record.cancelled()
                    ? cancelled()
                    : conflict("is complete with " + record.jobs() + " jobs, and this input has more");
        }
        if (record.complete()) {
            listener.started(batch);
            if (record.cancelled()) {
                listener.notice(new BatchNotice.WasCancelled(batch));
            }
            listener.published(record.jobs());
        }
        return !record.complete();
    }

    private void publishRest(BatchWriter writer, BatchRecord start, ParallelJobMapper<PreparedJob> input)
            throws IOException, InterruptedException {
        BatchRecord committed = start;
        long uncommittedBytes = 0;
        long commitAt = System.nanoTime() + COMMIT_NANOS;
        while (!ready.isEmpty() || !inputEnded) {
            while (!ready.isEmpty()) {
                if (hash.jobs() == BatchJobKey.MAX_JOBS) {
                    commit(writer, committed, false);
                    throw new BatchException(
                            BatchException.Reason.TOO_MANY_JOBS,
                            "the input is past the limit of 2,000,000,000 jobs in a batch");
                }
                uncommittedBytes += ready.element().value().length + RECORD_OVERHEAD;
                writer.send(new BatchJobKey(batch, hash.jobs()), takeJob());
            }
            if (hash.jobs() > committed.jobs()
                    && (System.nanoTime() - commitAt >= 0 || uncommittedBytes > COMMIT_BYTES)) {
                uncommittedBytes = 0;
                committed = commit(writer, committed, false);
                commitAt = System.nanoTime() + COMMIT_NANOS;
            }
            try {
                if (!inputEnded) {
                    refill(input);
                }
            } catch (IOException | RuntimeException e) {
                commit(writer, committed, false);
                throw e;
            }
        }
        commit(writer, committed, true);
    }

    private BatchRecord commit(BatchWriter writer, BatchRecord last, boolean complete) {
        Runnable checkTopicIds = batches.cluster.startTopicIdCheck(
                deployment,
                List.of(
                        deployment.topics().jobs(last.queueNumber()),
                        deployment.topics().batches()));
        BatchRecord record = last.withJobs(hash.jobs(), hash.current(), complete, writer.jobsUntil(last.jobsUntil()));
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
        BatchRecord record = batches.ledger.record(batch);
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
