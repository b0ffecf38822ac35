package io.puzzleq.kafka.topic;

import java.util.List;
import java.util.regex.Pattern;

/** The names of topics, groups and transactional ids, which all start with one prefix. */
public record TopicNames(String prefix) {
    public static final TopicNames DEFAULT = new TopicNames("puzzleq");
    public static final int MAX_QUEUES = 16;
    private static final Pattern TOPIC_NAME = Pattern.compile("[A-Za-z0-9._-]{1,249}");

    /** The number of the queue for small and urgent batches. Every deployment has it besides its ordinary queues. */
    public static final int EXPRESS = MAX_QUEUES;

    public TopicNames {
        if (!prefix.matches("[A-Za-z0-9._-]{1,150}")) {
            throw new InvalidSettingException("a topic prefix is 1 to 150 of A-Z a-z 0-9 . _ -");
        }
    }

    public String jobs() {
        return prefix + ".jobs";
    }

    public String slowJobs() {
        return prefix + ".jobs.slow";
    }

    /** Queues count from 0 in code, and from 1 wherever users see them. */
    public String jobs(int queue) {
        return queue == 0 ? jobs() : jobs() + "." + (queue == EXPRESS ? "express" : queue + 1);
    }

    public String slowJobs(int queue) {
        return jobs(queue) + ".slow";
    }

    public static boolean isSlow(String jobTopic) {
        return jobTopic.endsWith(".slow");
    }

    public String results() {
        return prefix + ".results";
    }

    public String deadLetters() {
        return prefix + ".dead-letters";
    }

    public String batches() {
        return prefix + ".batches";
    }

    public String tallies() {
        return prefix + ".tallies";
    }

    public String events() {
        return prefix + ".events";
    }

    public String repliesPrefix() {
        return prefix + ".replies.";
    }

    /** Workers copy results to such topics and to no others, whatever a job asks for. */
    public boolean isReplyTopic(String name) {
        return name.startsWith(repliesPrefix())
                && name.length() > repliesPrefix().length()
                && TOPIC_NAME.matcher(name).matches();
    }

    public String announcements() {
        return prefix + ".announcements";
    }

    public String positions() {
        return prefix + ".positions";
    }

    public String checkpoints() {
        return prefix + ".checkpoints";
    }

    /** The topics that workers need besides the core. */
    public List<String> ofWorkers() {
        return List.of(jobs(EXPRESS), slowJobs(EXPRESS), announcements(), positions(), checkpoints());
    }

    /** The topics that every command needs. */
    public List<String> core() {
        return List.of(jobs(), slowJobs(), results(), deadLetters(), batches(), tallies(), events());
    }

    public String fastGroup() {
        return prefix + ".workers";
    }

    public String slowGroup() {
        return prefix + ".workers.slow";
    }

    /** This group has no members. Its lag on a slow topic is the number of unfinished jobs there, for autoscalers. */
    public String backlogGroup() {
        return prefix + ".workers.backlog";
    }

    /** The consumer group that works on a job topic. */
    public String groupOf(String jobTopic) {
        return isSlow(jobTopic) ? slowGroup() : fastGroup();
    }

    /** The producer that holds this id is the only writer of the batch. */
    public String batchTransactionalId(String batch) {
        return prefix + ".batch." + batch;
    }

    /** The producer that holds this id is the only writer of {@code ended} events. */
    public String eventsTransactionalId() {
        return prefix + ".events";
    }

    public String workerTransactionalId(String worker, String lane) {
        return prefix + ".worker." + worker + "." + lane;
    }
}
