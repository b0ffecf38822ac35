package io.puzzleq.worker.record;

import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.cluster.ClusterConnection;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The topics that a lane writes to.
 *
 * @param slowJobs the slow topic of each queue
 */
public record OutputTopics(TopicNames topics, List<TopicInfo> slowJobs, TopicInfo results, TopicInfo deadLetters) {
    /**
     * A lane's producer holds this much for one record batch in each partition of the result topic. Large ones pay where
     * the heap allows them, because a broker that flushes waits for its disk once for each.
     */
    public static final int BUFFERED_BYTES =
            (int) Math.max(3 << 20, Math.min(12 << 20, Runtime.getRuntime().maxMemory() / 256));

    public static OutputTopics of(ClusterConnection cluster, List<Integer> queues) {
        TopicNames topics = cluster.topics();
        List<String> names = new ArrayList<>(List.of(topics.results(), topics.deadLetters()));
        queues.stream().map(topics::slowJobs).forEach(names::add);
        List<TopicInfo> facts = cluster.topicInfo(names);
        return new OutputTopics(topics, facts.subList(2, facts.size()), facts.get(0), facts.get(1));
    }

    public KafkaSettings.Batching batching() {
        return new KafkaSettings.Batching(BUFFERED_BYTES, results.partitions(), smallestRecordLimit());
    }

    private int smallestRecordLimit() {
        return slowJobs.stream()
                .mapToInt(TopicInfo::maxRecordBytes)
                .reduce(Math.min(results.maxRecordBytes(), deadLetters.maxRecordBytes()), Math::min);
    }

    /**
     * Halves the size limits, for a broker that rejects a record within the limit that it reported or that we assumed.
     */
    public OutputTopics halved() {
        return map(it -> new TopicInfo(it.name(), it.partitions(), Math.max(1024, it.maxRecordBytes() / 2)));
    }

    public OutputTopics withPartitionsOf(Deployment deployment) {
        return map(it -> new TopicInfo(it.name(), deployment.partitions(it.name()), it.maxRecordBytes()));
    }

    private OutputTopics map(UnaryOperator<TopicInfo> change) {
        return new OutputTopics(
                topics, slowJobs.stream().map(change).toList(), change.apply(results), change.apply(deadLetters));
    }
}
