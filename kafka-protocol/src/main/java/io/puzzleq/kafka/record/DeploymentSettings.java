package io.puzzleq.kafka.record;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.puzzleq.kafka.topic.Compression;
import io.puzzleq.kafka.topic.TopicNames;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The settings that every process of a deployment follows. They are one record on the batch topic, which workers and
 * submits read anyway.
 */
public record DeploymentSettings(Compression compression) {
    public static final DeploymentSettings DEFAULT = new DeploymentSettings(Compression.NONE);

    /** No batch can have this id. */
    public static final String KEY = "_settings";

    private static final Logger LOG = LoggerFactory.getLogger(DeploymentSettings.class);
    private static final byte[] KEY_BYTES = KEY.getBytes(US_ASCII);
    private static final int VERSION = 1;

    private record Json(String compression) {
        Json {
            // A stray record must fail here, where the parser catches the failure.
            compression =
                    Compression.valueOf(compression.toUpperCase(Locale.ROOT)).name();
        }
    }

    public static boolean isStoredIn(ConsumerRecord<byte[], byte[]> stored) {
        return Arrays.equals(stored.key(), KEY_BYTES);
    }

    /** Returns the defaults for a record that can't be read, because no result depends on these settings. */
    public static DeploymentSettings parse(ConsumerRecord<byte[], byte[]> stored) {
        try {
            Json json = StoredJson.parse(stored.value(), Json.class, VERSION, "a record of settings");
            return json == null ? DEFAULT : new DeploymentSettings(Compression.valueOf(json.compression));
        } catch (NewerFormatException e) {
            LOG.warn("using the default settings: {}", e.getMessage());
            return DEFAULT;
        }
    }

    public ProducerRecord<byte[], byte[]> toRecord(TopicNames topics) {
        byte[] value = StoredJson.toBytes(Map.of("compression", compression.toString()), VERSION);
        return new ProducerRecord<>(topics.batches(), 0, KEY_BYTES, value);
    }
}
