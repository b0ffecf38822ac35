package io.puzzleq.kafka.status;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.record.BatchLocation;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Decides whether a batch that lacks results has lost jobs for good, which makes its state {@code expired}. It has if
 * Kafka has deleted records in its queue, and none of its jobs is left for the workers.
 */
public final class LostJobsRule {
    /** What the offsets alone can tell. */
    public sealed interface Verdict {}

    public record NotLost() implements Verdict {}

    public record Lost() implements Verdict {}

    /** The jobs are lost, unless one of the batch's jobs is among the unfinished records of these topics. */
    public record LostUnlessWaitingIn(List<String> topics) implements Verdict {}

    private LostJobsRule() {}

    /** The existing topics that may hold the batch's jobs, with each job topic before its slow topic. */
    public static List<String> topicsOf(BatchRecord batch, Deployment deployment) {
        TopicNames names = deployment.topics();
        return batch.location().queues(deployment).stream()
                .flatMap(queue -> Stream.of(names.jobs(queue), names.slowJobs(queue)))
                .filter(deployment::has)
                .toList();
    }

    /** @param progress has an entry for each topic of {@link #topicsOf} */
    public static Verdict judge(BatchRecord batch, Deployment deployment, Map<String, TopicProgress> progress) {
        BatchLocation location = batch.location();
        String jobTopic = deployment.topics().jobs(location.queue());
        boolean jobTopicLost = location.hasLostJobTopic(deployment);
        boolean slowTopicLost = location.hasLostSlowTopic(deployment);
        if (!deployment.has(jobTopic) || !deployment.has(deployment.topics().slowJobs(location.queue()))) {
            return jobTopicLost && slowTopicLost ? new Lost() : new NotLost();
        }
        List<String> topics = topicsOf(batch, deployment);
        boolean noneInJobTopic =
                jobTopicLost || requireNonNull(progress.get(jobTopic)).hasPassed(batch.jobsUntil());
        boolean anythingDeleted = jobTopicLost
                || slowTopicLost
                || topics.stream()
                        .anyMatch(topic -> requireNonNull(progress.get(topic)).hasEverDeletedRecords());
        return noneInJobTopic && anythingDeleted
                ? new LostUnlessWaitingIn(
                        topics.stream().filter(topic -> !topic.equals(jobTopic)).toList())
                : new NotLost();
    }
}
