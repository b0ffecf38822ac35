package io.puzzleq.worker.lane;

import io.puzzleq.kafka.client.KafkaSettings;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;

/**
 * Waits for new records on an idle lane's partitions. The lane's own consumer must keep its fetches short, and so asks the
 * broker ten times a second. A watch has a consumer of its own, whose fetches wait for many seconds.
 */
public interface RecordWatch extends AutoCloseable {
    /** Returns true as soon as a partition has moved past its position, and false if none does in this time. */
    boolean await(Duration timeout);

    @Override
    void close();

    static RecordWatch of(KafkaSettings settings, Map<TopicPartition, Long> positions) {
        Consumer<byte[], ?> consumer = settings.watcher();
        consumer.assign(positions.keySet());
        positions.forEach(consumer::seek);
        return new RecordWatch() {
            @Override
            public boolean await(Duration timeout) {
                ConsumerRecords<byte[], ?> polled = consumer.poll(timeout);
                return !polled.isEmpty() || !polled.nextOffsets().isEmpty();
            }

            @Override
            public void close() {
                consumer.close(CloseOptions.timeout(Duration.ZERO));
            }
        };
    }
}
