package io.puzzleq.kafka.client;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/** A consumer whose polls end once they hold a few megabytes of records, counted after decompression. */
final class ByteLimitedConsumer<V> extends KafkaConsumer<byte[], V> {
    /*
     * Kafka limits a fetch by its compressed bytes and a poll by its number of records, so a poll of a compressed topic
     * could unpack to any size. But it unpacks one record at a time. If a deserializer throws after the poll has some
     * records, the poll returns those, and the next one starts with the record that was refused.
     */
    private static final long MAX_POLL_BYTES = 4 << 20;

    private final CountingDeserializer<V> values;

    private ByteLimitedConsumer(Map<String, Object> config, CountingDeserializer<V> values) {
        super(config, new ByteArrayDeserializer(), values);
        this.values = values;
    }

    static <V> ByteLimitedConsumer<V> of(Map<String, Object> config, Deserializer<V> values) {
        return new ByteLimitedConsumer<>(config, new CountingDeserializer<>(values));
    }

    @Override
    public ConsumerRecords<byte[], V> poll(Duration timeout) {
        try {
            return super.poll(timeout);
        } finally {
            values.bytes = 0;
            values.lastArray = null;
        }
    }

    private static final class CountingDeserializer<V> implements Deserializer<V> {
        private final Deserializer<V> inner;
        private long bytes;
        private byte @Nullable [] lastArray;

        CountingDeserializer(Deserializer<V> inner) {
            this.inner = inner;
        }

        /**
         * An unpacked record has an array of its own, which includes its key and headers. Other records share the array of
         * their fetch.
         */
        @Override
        public V deserialize(String topic, Headers headers, @Nullable ByteBuffer value) {
            if (value != null && value.array() != lastArray) {
                if (bytes >= MAX_POLL_BYTES) {
                    throw new SerializationException("this poll is full, and the next one returns the record");
                }
                lastArray = value.array();
                bytes += lastArray.length;
            }
            return inner.deserialize(topic, headers, value);
        }

        @Override
        public V deserialize(String topic, byte[] value) {
            return inner.deserialize(topic, value);
        }
    }
}
