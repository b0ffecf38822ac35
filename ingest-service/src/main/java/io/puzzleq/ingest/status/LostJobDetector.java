package io.puzzleq.ingest.status;

import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.cluster.TopicReader;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/** Tells whether batches' missing results can still come. It keeps what it reads, so it serves one question. */
final class LostJobDetector {
    /** Where the workers stand in a job topic, by partition. */
    private record Standing(String topic, List<Long> start, List<Long> committed) {
        boolean hasPassed(List<Long> offsets) {
            return IntStream.range(0, Math.min(offsets.size(), Math.min(start.size(), committed.size())))
                    .allMatch(p -> offsets.get(p) == BatchRecord.NEVER_REACHED
                            || Math.max(start.get(p), committed.get(p)) >= offsets.get(p));
        }

        boolean hasDeleted() {
            return start.stream().anyMatch(offset -> offset > 0);
        }
    }

    /** The fast lane is read first: what it has passed by then is in the slow topic. */
    private record Queue(Standing fast, Standing slow) {}

    private final ClusterConnection cluster;
    private final Deployment deployment;
    private final Map<Integer, Queue> queues = new HashMap<>();

    LostJobDetector(ClusterConnection cluster) {
        this.cluster = cluster;
        deployment = cluster.deployment();
    }

    /** Whether nothing is left to solve, for a closed batch that still lacks results by tallies read after this. */
    boolean hasLostJobsOf(BatchRecord batch) {
        BatchRecord.Queue named = batch.queue();
        if (named == null) {
            List<Queue> all = IntStream.range(0, deployment.queues())
                    .mapToObj(this::queue)
                    .toList();
            return !all.isEmpty()
                    && all.get(0).fast.hasPassed(batch.jobsUntil())
                    && all.stream().anyMatch(it -> it.fast.hasDeleted() || it.slow.hasDeleted())
                    && all.stream().noneMatch(it -> holdsJobOf(it.fast, batch) || holdsJobOf(it.slow, batch));
        }
        String fast = cluster.topics().jobs(named.number());
        String slow = cluster.topics().slowJobs(named.number());
        boolean fastLost = deployment.wasReplacedOrDeleted(fast, named.jobTopicId());
        boolean slowLost = deployment.wasReplacedOrDeleted(slow, named.slowTopicId());
        if (!deployment.has(fast) || !deployment.has(slow)) {
            return fastLost && slowLost;
        }
        Queue queue = queue(named.number());
        return (fastLost || queue.fast.hasPassed(batch.jobsUntil()))
                && (fastLost || slowLost || queue.fast.hasDeleted() || queue.slow.hasDeleted())
                && !holdsJobOf(queue.slow, batch);
    }

    private Queue queue(int number) {
        TopicNames topics = cluster.topics();
        return queues.computeIfAbsent(
                number,
                key -> new Queue(
                        standing(topics.jobs(number), topics.fastGroup()),
                        standing(topics.slowJobs(number), topics.slowGroup())));
    }

    private Standing standing(String topic, String group) {
        return new Standing(topic, cluster.startOffsets(topic), cluster.committedOffsets(group, topic));
    }

    /** Reads what the workers have not passed. A running batch's job is mostly the first that it meets. */
    private boolean holdsJobOf(Standing standing, BatchRecord batch) {
        if (standing.hasPassed(cluster.endOffsets(standing.topic))) {
            return false;
        }
        AtomicBoolean found = new AtomicBoolean();
        try (TopicReader topicReader = new TopicReader(cluster, standing.topic, standing.committed)) {
            topicReader.catchUp(
                    job -> {
                        BatchJobKey place = BatchJobKey.from(job.headers(), JobHeaders.BATCH);
                        found.compareAndSet(
                                false, place != null && place.batch().equals(batch.batch()));
                    },
                    found::get);
        }
        return found.get();
    }
}
