package io.puzzleq.ingest.submit;

import static java.util.Objects.requireNonNullElse;

import io.puzzleq.files.input.JobReader;
import io.puzzleq.files.local.ParallelJobMapper;
import io.puzzleq.ingest.status.BatchListener;
import io.puzzleq.ingest.status.BatchNotice;
import io.puzzleq.ingest.status.Caller;
import io.puzzleq.jobs.solve.Threads;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.record.BatchEvent;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchLocation;
import io.puzzleq.kafka.record.BatchOrigin;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.Priority;
import io.puzzleq.kafka.record.Urgency;
import io.puzzleq.kafka.store.BatchException;
import io.puzzleq.kafka.store.BatchStore;
import io.puzzleq.kafka.store.BatchWriter;
import io.puzzleq.kafka.time.TimeSource;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicInfo;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a submit. It skips the jobs that the batch already has, and publishes the rest. */
public final class BatchSubmission {
    /**
     * What a submit read, including jobs that an earlier submit had published.
     *
     * @param invalid how many of the jobs were seen to be invalid
     */
    public record Receipt(long jobs, long invalid) {}

    private static final Logger LOG = LoggerFactory.getLogger(BatchSubmission.class);
    private static final int MAX_INPUT_NAMES = 10;
    private static final int MAX_NAME_CHARACTERS = 255;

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
    private final SubmitOptions options;
    private final Caller caller;
    private final BatchOrigin origin;
    private final Runnable onStart;
    private final WorkEstimator estimator;
    private final BatchListener listener;
    private final Deployment deployment;

    /** The job topic of each queue. */
    private final Map<Integer, TopicInfo> jobTopics = new HashMap<>();

    /** Jobs are prepared before their queue is known, so they must fit the topic with the smallest record limit. */
    private final TopicInfo smallestTopic;

    private final InputHash hash = new InputHash();
    private final Deque<PreparedJob> ready = new ArrayDeque<>();
    private boolean inputEnded;
    private @Nullable Exception readFailure;
    private long invalid;

    /** @param onStart runs once this submit is the batch's writer */
    public BatchSubmission(
            BatchStore store,
            String batch,
            List<String> names,
            SubmitOptions options,
            Caller caller,
            BatchListener listener,
            Runnable onStart) {
        this.caller = caller;
        this.onStart = onStart;
        origin = options.origin(caller, store.cluster());
        this.options = options;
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
        estimator = new WorkEstimator(time);
        deployment = withAllTopics(cluster);
        List<Integer> queues = deployment.queues() == 0 ? List.of(0) : deployment.allQueues();
        List<TopicInfo> topics =
                cluster.topicInfo(queues.stream().map(deployment.topics()::jobs).toList());
        IntStream.range(0, queues.size()).forEach(i -> jobTopics.put(queues.get(i), topics.get(i)));
        smallestTopic = Collections.min(topics, Comparator.comparingInt(TopicInfo::maxRecordBytes));
    }

    /** Until the workers' topics exist, there is no express queue, and Kafka deletes jobs that wait for five days. */
    private static Deployment withAllTopics(ClusterConnection cluster) {
        Deployment found = cluster.deployment();
        if (found.topics().ofWorkers().stream()
                .allMatch(topic -> found.has(topic) || found.unauthorized().contains(topic))) {
            return found;
        }
        try {
            return cluster.prepareForWorkers();
        } catch (AuthorizationException | PolicyViolationException e) {
            LOG.warn(
                    "Kafka may delete these jobs unsolved, unless a worker starts within five days: {}",
                    e.getMessage());
            return found;
        }
    }

    public Receipt publish(JobReader jobs) throws IOException, InterruptedException {
        try (ParallelJobMapper<PreparedJob> input = new ParallelJobMapper<>(
                jobs,
                PARSERS,
                CORES,
                READ_AHEAD_BYTES,
                () -> new PreparedJob.Preparer(smallestTopic, jobs.options(), origin.jobHeaders(), estimator))) {
            if (!awaitJob(input)) {
                throw new BatchException(
                        BatchException.Reason.BAD_REQUEST, "the input has no jobs, so no batch was made");
            }
            // The input is compared with the batch before anyone is fenced, so other jobs under the same id can't stop
            // the rightful submit.
            BatchRecord record = store.findRecord(batch);
            Urgency urgency = lookAhead(input, record == null);
            if (record == null || skipAndVerifyPublishedJobs(record, input)) {
                fenceAndPublish(input, urgency);
            }
        }
        return new Receipt(hash.jobs(), invalid);
    }

    /** A read error waits until the jobs before it are published. */
    private Urgency lookAhead(ParallelJobMapper<PreparedJob> input, boolean isNew) throws InterruptedException {
        try {
            while (isNew && !inputEnded && estimator.wantsMore(input.hasReadAll())) {
                refill(input);
            }
        } catch (IOException | RuntimeException e) {
            readFailure = e;
        }
        return estimator.finish(requireNonNullElse(options.priority(), Priority.NORMAL), inputEnded);
    }

    private void fenceAndPublish(ParallelJobMapper<PreparedJob> input, Urgency urgency)
            throws IOException, InterruptedException {
        KafkaSettings.Batching batching = JobSender.batching(smallestTopic);
        if (caller.isOwner()) {
            // Another owner may have taken the id during the look ahead, and must not be fenced.
            refuseIfForeign(store.findRecord(batch));
        }
        try (BatchWriter writer = store.openWriter(batch, batching)) {
            BatchRecord record = store.findRecord(batch);

            if (record == null) {
                record = claimQueue(writer, urgency);
            } else if (!skipAndVerifyPublishedJobs(record, input)) {
                return;
            } else if (options.priority() != null
                    && options.priority() != record.start().urgency().priority()) {
                record = record.withPriority(options.priority());
                writer.commit(record);
            }
            try (JobPublisher publisher =
                    new JobPublisher(store, deployment, jobTopicOf(record), batching, writer, record)) {
                if (record.jobs() == 0) {
                    publisher.beginWith(BatchEvent.submitted(record, caller.name(), options.rerunOf()));
                    // The first job is committed at once. From then on, a submit of other jobs is refused before it can
                    // fence this one.
                    publisher.sendFrom(() -> hash.jobs() == 0 ? takeJob() : null);
                    commit(publisher, false);
                }
                onStart.run();
                listener.started(batch);
                publishRest(publisher, input);
            }
        } catch (KafkaException e) {
            throw KafkaFailures.isFenced(e) ? fenced() : e;
        }
    }

    private BatchRecord claimQueue(BatchWriter writer, Urgency urgency) {
        List<Long> resultsFrom = cluster.endOffsets(deployment.topics().results());
        Instant now = time.now();
        return new QueueClaimer(store, deployment)
                .claim(
                        batch,
                        urgency,
                        writer,
                        queue -> BatchRecord.empty(
                                batch,
                                hash.current(),
                                new BatchRecord.Start(
                                        now,
                                        inputs,
                                        cluster.endOffsets(deployment.topics().jobs(queue)),
                                        resultsFrom,
                                        urgency,
                                        origin),
                                BatchLocation.in(deployment, queue)));
    }

    private TopicInfo jobTopicOf(BatchRecord record) {
        BatchLocation location = record.location();
        TopicInfo topic = jobTopics.get(location.queue());
        if (topic == null || location.hasLostJobTopic(deployment)) {
            throw conflict("has its jobs on " + deployment.topics().jobs(location.queue())
                    + ", which has been deleted or can't be reached; submit them under another id");
        }
        return topic;
    }

    /**
     * Checks that the input starts with the jobs that the batch has. Returns false if the batch is complete already.
     */
    private boolean skipAndVerifyPublishedJobs(BatchRecord record, ParallelJobMapper<PreparedJob> input)
            throws IOException, InterruptedException {
        refuseIfForeign(record);
        if (record.deleted()) {
            throw conflict("has been deleted, and its id can't be used again; submit under another id");
        }
        if (origin.replyTo() != null
                && !origin.replyTo().equals(record.start().origin().replyTo())) {
            throw conflict("was begun with another reply topic, or with none");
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

    private void publishRest(JobPublisher publisher, ParallelJobMapper<PreparedJob> input)
            throws IOException, InterruptedException {
        while (!ready.isEmpty() || !inputEnded) {
            publisher.sendFrom(() -> ready.isEmpty() || hash.jobs() == BatchJobKey.MAX_JOBS ? null : takeJob());
            if (publisher.isCommitDue()) {
                commit(publisher, false);
            }
            try {
                if (hash.jobs() == BatchJobKey.MAX_JOBS && !ready.isEmpty()) {
                    throw new BatchException(
                            BatchException.Reason.TOO_MANY_JOBS,
                            "the input is past the limit of 2,000,000,000 jobs in a batch");
                }
                throwIfStopping();
                if (ready.isEmpty() && !inputEnded) {
                    refill(input);
                }
            } catch (IOException | RuntimeException e) {
                commit(publisher, false);
                throw e;
            }
        }
        commit(publisher, true);
    }

    private void throwIfStopping() {
        if (listener.mustStop()) {
            throw new BatchException(
                    BatchException.Reason.STOPPING,
                    "this service is stopping; send the same jobs again as batch " + batch);
        }
    }

    private void commit(JobPublisher publisher, boolean complete) throws IOException, InterruptedException {
        publisher.commit(hash.current(), complete);
        listener.published(hash.jobs());
    }

    private void refill(ParallelJobMapper<PreparedJob> input) throws IOException, InterruptedException {
        if (readFailure != null) {
            throw Threads.rethrow(readFailure);
        }
        List<PreparedJob> taken = input.take(WAIT_MILLIS);
        inputEnded = taken == null;
        if (taken != null) {
            ready.addAll(taken);
            taken.forEach(estimator::add);
        }
    }

    /** Returns false at the end of the input. */
    private boolean awaitJob(ParallelJobMapper<PreparedJob> input) throws IOException, InterruptedException {
        while (ready.isEmpty() && !inputEnded) {
            throwIfStopping();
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

    private void refuseIfForeign(@Nullable BatchRecord record) {
        if (record != null && !caller.maySee(record)) {
            throw new BatchException(
                    BatchException.Reason.UNKNOWN,
                    "there is no batch " + batch + " that you can submit to; choose another id");
        }
    }
}
