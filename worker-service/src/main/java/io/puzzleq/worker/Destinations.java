package io.puzzleq.worker;

import io.puzzleq.kafka.Cluster;
import io.puzzleq.kafka.Deployment;
import io.puzzleq.kafka.TopicFacts;
import io.puzzleq.kafka.Topics;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The topics that a lane writes to.
 *
 * @param slowJobs by queue
 */
record Destinations(Topics topics, List<TopicFacts> slowJobs, TopicFacts results, TopicFacts deadLetters) {
    static Destinations of(Cluster cluster, int queues) {
        Topics topics = cluster.topics();
        List<String> names = new ArrayList<>(List.of(topics.results(), topics.deadLetters()));
        IntStream.range(0, queues).mapToObj(topics::slowJobs).forEach(names::add);
        List<TopicFacts> facts = cluster.facts(names);
        return new Destinations(topics, facts.subList(2, facts.size()), facts.get(0), facts.get(1));
    }

    int smallestRecordLimit() {
        return slowJobs.stream()
                .mapToInt(TopicFacts::maxRecordBytes)
                .reduce(Math.min(results.maxRecordBytes(), deadLetters.maxRecordBytes()), Math::min);
    }

    /** For when a broker turns down a record within the limits that we were told, or had to assume. */
    Destinations halved() {
        return map(it -> new TopicFacts(it.name(), it.partitions(), Math.max(1024, it.maxRecordBytes() / 2)));
    }

    Destinations withPartitionsOf(Deployment deployment) {
        return map(it -> new TopicFacts(it.name(), deployment.partitions(it.name()), it.maxRecordBytes()));
    }

    private Destinations map(UnaryOperator<TopicFacts> change) {
        return new Destinations(
                topics, slowJobs.stream().map(change).toList(), change.apply(results), change.apply(deadLetters));
    }
}
