package io.puzzleq.kafka.topic;

import org.apache.kafka.common.KafkaException;

/** Kafka's clients keep their offsets when a topic is deleted and made again, so all that was read of it is void. */
public final class TopicReplacedException extends KafkaException {
    private static final long serialVersionUID = 1;

    public TopicReplacedException(String topic) {
        super("the topic " + topic + " was deleted while it was in use");
    }
}
