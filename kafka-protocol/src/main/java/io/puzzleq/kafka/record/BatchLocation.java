package io.puzzleq.kafka.record;

import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which queue holds a batch's jobs.
 *
 * @param queue where new jobs of the batch go, counted from 0
 * @param isOnlyQueue false if earlier jobs of the batch may be in other queues
 * @param jobTopicId the id that the queue's job topic had when the batch began, or "" if that is not known
 * @param slowTopicId the same for its slow topic
 */
public record BatchLocation(int queue, boolean isOnlyQueue, String jobTopicId, String slowTopicId) {
    /** The location of a batch whose record names no queue. */
    public static final BatchLocation ANY_QUEUE = new BatchLocation(0, false, "", "");

    public static BatchLocation in(Deployment deployment, int queue) {
        TopicNames topics = deployment.topics();
        return new BatchLocation(queue, true, deployment.id(topics.jobs(queue)), deployment.id(topics.slowJobs(queue)));
    }

    /** The queues that may hold jobs of the batch. */
    public List<Integer> queues(Deployment deployment) {
        return isOnlyQueue
                ? List.of(queue)
                : IntStream.range(0, deployment.queues()).boxed().toList();
    }

    BatchLocation withoutTopicIds() {
        return new BatchLocation(queue, isOnlyQueue, "", "");
    }

    /** Whether the job topic that the batch began in is known to be deleted, and perhaps created again. */
    public boolean hasLostJobTopic(Deployment deployment) {
        return !jobTopicId.isEmpty()
                && deployment.wasReplacedOrDeleted(deployment.topics().jobs(queue), jobTopicId);
    }

    public boolean hasLostSlowTopic(Deployment deployment) {
        return !slowTopicId.isEmpty()
                && deployment.wasReplacedOrDeleted(deployment.topics().slowJobs(queue), slowTopicId);
    }
}
