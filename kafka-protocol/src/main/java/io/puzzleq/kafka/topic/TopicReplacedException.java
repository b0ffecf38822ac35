package io.puzzleq.kafka.topic;

import org.apache.kafka.common.KafkaException;

/**
 * A topic was deleted while in use. Kafka's clients keep their offsets if it is created again, so whatever was read
 * from it must be dropped.
 */
public final class TopicReplacedException extends KafkaException {
    private static final long serialVersionUID = 1;

    public TopicReplacedException(String topic) {
        super("the topic " + topic + " was deleted while it was in use");
    }
}
