package io.puzzleq.worker;

import io.puzzleq.kafka.ClusterConnection;
import io.puzzleq.kafka.Deployment;
import io.puzzleq.kafka.TopicInfo;
import io.puzzleq.kafka.TopicNames;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The topics that a lane writes to.
 *
 * @param slowJobs by queue
 */
record OutputTopics(TopicNames topics, List<TopicInfo> slowJobs, TopicInfo results, TopicInfo deadLetters) {
    static OutputTopics of(ClusterConnection cluster, int queues) {
        TopicNames topics = cluster.topics();
        List<String> names = new ArrayList<>(List.of(topics.results(), topics.deadLetters()));
        IntStream.range(0, queues).mapToObj(topics::slowJobs).forEach(names::add);
        List<TopicInfo> facts = cluster.topicInfo(names);
        return new OutputTopics(topics, facts.subList(2, facts.size()), facts.get(0), facts.get(1));
    }

    int smallestRecordLimit() {
        return slowJobs.stream()
                .mapToInt(TopicInfo::maxRecordBytes)
                .reduce(Math.min(results.maxRecordBytes(), deadLetters.maxRecordBytes()), Math::min);
    }

    /** For when a broker turns down a record within the limits that we were told, or had to assume. */
    OutputTopics halved() {
        return map(it -> new TopicInfo(it.name(), it.partitions(), Math.max(1024, it.maxRecordBytes() / 2)));
    }

    OutputTopics withPartitionsOf(Deployment deployment) {
        return map(it -> new TopicInfo(it.name(), deployment.partitions(it.name()), it.maxRecordBytes()));
    }

    private OutputTopics map(UnaryOperator<TopicInfo> change) {
        return new OutputTopics(
                topics, slowJobs.stream().map(change).toList(), change.apply(results), change.apply(deadLetters));
    }
}
