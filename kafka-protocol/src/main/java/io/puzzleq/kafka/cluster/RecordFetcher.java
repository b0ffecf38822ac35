package io.puzzleq.kafka.cluster;

import static java.util.Objects.requireNonNull;

import io.puzzleq.kafka.record.PackedPosition;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/** Fetches records at known positions. It is for one thread at a time. */
public final class RecordFetcher implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(100);

    /** A gap of up to this many records is read through without a seek, because most of it has been fetched already. */
    private static final int MAX_RECORDS_TO_SCAN = 2000;

    private final String topic;
    private final Consumer<byte[], byte[]> consumer;

    public RecordFetcher(ClusterConnection cluster, String topic) {
        this.topic = topic;
        consumer = cluster.settings().reader(Duration.ZERO);
    }

    /**
     * Passes the records that Kafka still has to the handler, in any order. Each {@link PackedPosition} must be that of
     * a committed record.
     */
    public <E extends Exception> void read(long[] positions, TopicReader.Handler<E> handler) throws E {
        Map<TopicPartition, Deque<Long>> wanted = new HashMap<>();
        LongStream.of(positions)
                .sorted()
                .forEach(position -> wanted.computeIfAbsent(
                                new TopicPartition(topic, PackedPosition.partition(position)),
                                key -> new ArrayDeque<>())
                        .add(PackedPosition.offset(position)));
        consumer.assign(wanted.keySet());
        consumer.resume(wanted.keySet());
        wanted.forEach((partition, offsets) -> consumer.seek(partition, offsets.element()));
        long lastProgress = System.nanoTime();
        while (!wanted.isEmpty()) {
            ConsumerRecords<byte[], byte[]> polled = consumer.poll(POLL);
            for (TopicPartition partition : List.copyOf(wanted.keySet())) {
                Deque<Long> offsets = requireNonNull(wanted.get(partition));
                int before = offsets.size();
                handleWanted(polled.records(partition), offsets, handler);
                long position = consumer.position(partition);
                dropBelow(position, offsets);
                if (offsets.isEmpty()) {
                    consumer.pause(List.of(partition));
                    wanted.remove(partition);
                } else if (offsets.element() - position > MAX_RECORDS_TO_SCAN) {
                    consumer.seek(partition, offsets.element());
                }
                lastProgress = offsets.size() < before ? System.nanoTime() : lastProgress;
            }
            if (System.nanoTime() - lastProgress > ClusterConnection.TIMEOUT.toNanos()) {
                throw new TimeoutException("records of " + topic + " can't be reached");
            }
        }
    }

    private static <E extends Exception> void handleWanted(
            List<ConsumerRecord<byte[], byte[]>> records, Deque<Long> offsets, TopicReader.Handler<E> handler)
            throws E {
        for (ConsumerRecord<byte[], byte[]> record : records) {
            dropBelow(record.offset(), offsets);
            if (!offsets.isEmpty() && offsets.element() == record.offset()) {
                handler.accept(record);
            }
        }
    }

    private static void dropBelow(long offset, Deque<Long> offsets) {
        while (!offsets.isEmpty() && offsets.element() < offset) {
            offsets.remove();
        }
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
