package io.puzzleq.kafka.topic;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Which of our topics existed at one moment, by name.
 *
 * @param unauthorized those that we have no right to see, and that may exist or not
 */
public record Deployment(TopicNames topics, Map<String, Topic> existing, Set<String> unauthorized) {
    /** @param id tells a topic from an earlier one of the same name */
    public record Topic(String id, int partitions) {}

    /** The essential topics that don't exist. */
    public List<String> missing() {
        return topics.essential().stream().filter(name -> !has(name)).toList();
    }

    public boolean has(String topic) {
        return existing.containsKey(topic);
    }

    /** See {@link TopicNames#announcements}. */
    public boolean isScheduling() {
        return has(topics.announcements());
    }

    /** How many pairs of job topics there are, from the first without a gap. */
    public int queues() {
        return (int) IntStream.range(0, TopicNames.MAX_QUEUES)
                .takeWhile(queue -> has(topics.jobs(queue)) && has(topics.slowJobs(queue)))
                .count();
    }

    /** As {@link #queues}, but up to the last one that has any topic. */
    public int queuesWithGaps() {
        return IntStream.range(0, TopicNames.MAX_QUEUES)
                .filter(queue -> has(topics.jobs(queue)) || has(topics.slowJobs(queue)))
                .reduce(0, (count, queue) -> queue + 1);
    }

    public List<String> jobTopics() {
        return jobTopics(topics, queues());
    }

    public static List<String> jobTopics(TopicNames topics, int queues) {
        return IntStream.range(0, queues)
                .boxed()
                .flatMap(queue -> Stream.of(topics.jobs(queue), topics.slowJobs(queue)))
                .toList();
    }

    public String id(String topic) {
        return topic(topic).id;
    }

    public int partitions(String topic) {
        return topic(topic).partitions;
    }

    /** Whether the topic that had this id is known to be gone. */
    public boolean wasReplacedOrDeleted(String topic, String id) {
        return has(topic) ? !id(topic).equals(id) : !unauthorized.contains(topic);
    }

    private Topic topic(String name) {
        Topic topic = existing.get(name);
        if (topic == null) {
            throw new TopicReplacedException(name);
        }
        return topic;
    }

    /** Whether the other has the very same topics, if perhaps with more partitions. */
    public boolean hasSameTopicsAs(Deployment other) {
        return existing.keySet().equals(other.existing.keySet()) && isIntactIn(other);
    }

    /** Whether none of these topics has been deleted by the time of the other. */
    public boolean isIntactIn(Deployment later) {
        return existing.keySet().stream()
                .allMatch(name -> later.has(name) && later.id(name).equals(id(name)));
    }
}
