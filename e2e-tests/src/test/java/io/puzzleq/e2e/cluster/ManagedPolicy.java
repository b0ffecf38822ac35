package io.puzzleq.e2e.cluster;

import java.util.Map;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.server.policy.CreateTopicPolicy;

/** Enforces the limits on topics that managed services publish, all at once, and refuses any topic under "closed." or "full.". */
public final class ManagedPolicy implements CreateTopicPolicy {
    @Override
    public void validate(RequestMetadata topic) {
        Map<String, String> configs = topic.configs();
        if (topic.topic().startsWith("closed.")) {
            throw new PolicyViolationException("ask the platform team");
        }
        if (topic.topic().startsWith("full.")) {
            throw new InvalidPartitionsException("past the quota of partitions");
        }
        if (topic.topic().startsWith("__")) {
            return; // Kafka's internal topics are exempt.
        }
        if (configs.containsKey("compression.type")
                || configs.containsKey("segment.ms")
                || Long.parseLong(configs.getOrDefault("segment.bytes", "52428800")) < 52_428_800
                || Long.parseLong(configs.getOrDefault("max.message.bytes", "0")) > 8 << 20) {
            throw new PolicyViolationException("not on this plan");
        }
    }

    @Override
    public void configure(Map<String, ?> configs) {}

    @Override
    public void close() {}
}
