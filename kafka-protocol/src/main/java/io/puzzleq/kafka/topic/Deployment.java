package io.puzzleq.kafka.topic;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;

/**
 * A snapshot of which of our topics exist.
 *
 * @param unauthorized the topics that we have no right to see, which may or may not exist
 */
public record Deployment(TopicNames topics, Map<String, Topic> existing, Set<String> unauthorized) {
    private static final String NO_ID = Uuid.ZERO_UUID.toString();

    /** @param id differs from that of an earlier topic with the same name */
    public record Topic(String id, int partitions) {}

    /** Some brokers give every topic the zero id, until an upgrade gives it a real one. So that id may be any topic's. */
    public static boolean mayBeSameTopic(String id, String otherId) {
        return id.equals(otherId) || id.equals(NO_ID) || otherId.equals(NO_ID);
    }

    /** The core topics that don't exist. */
    public List<String> missing() {
        return topics.core().stream().filter(name -> !has(name)).toList();
    }

    public boolean has(String topic) {
        return existing.containsKey(topic);
    }

    /** How many ordinary queues have both their topics, counted from the first up to any gap. */
    public int queues() {
        return (int) IntStream.range(0, TopicNames.MAX_QUEUES)
                .takeWhile(queue -> has(topics.jobs(queue)) && has(topics.slowJobs(queue)))
                .count();
    }

    /** How many queues there are up to the last one that has any topic, gaps included. */
    public int queuesWithGaps() {
        return IntStream.range(0, TopicNames.MAX_QUEUES)
                .filter(queue -> has(topics.jobs(queue)) || has(topics.slowJobs(queue)))
                .reduce(0, (count, queue) -> queue + 1);
    }

    public boolean hasExpressQueue() {
        return has(topics.jobs(TopicNames.EXPRESS)) && has(topics.slowJobs(TopicNames.EXPRESS));
    }

    /** The express queue comes first, so that a queue keeps its place in this list when others are added. */
    public List<Integer> allQueues() {
        return IntStream.concat(
                        hasExpressQueue() ? IntStream.of(TopicNames.EXPRESS) : IntStream.empty(),
                        IntStream.range(0, queues()))
                .boxed()
                .toList();
    }

    public List<String> jobTopics() {
        return allQueues().stream()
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
        return has(topic) ? !mayBeSameTopic(id(topic), id) : !unauthorized.contains(topic);
    }

    private Topic topic(String name) {
        Topic topic = existing.get(name);
        if (topic == null) {
            throw new TopicReplacedException(name);
        }
        return topic;
    }

    /** Whether the other snapshot has the same topics with the same ids. Their partitions may differ. */
    public boolean hasSameTopicsAs(Deployment other) {
        return existing.keySet().equals(other.existing.keySet()) && isIntactIn(other);
    }

    /** Whether all of these topics still exist, with the same ids, in a later snapshot. */
    public boolean isIntactIn(Deployment later) {
        return existing.keySet().stream().allMatch(name -> later.has(name) && mayBeSameTopic(later.id(name), id(name)));
    }
}
