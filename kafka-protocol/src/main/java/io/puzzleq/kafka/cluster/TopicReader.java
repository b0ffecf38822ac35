package io.puzzleq.kafka.cluster;

import io.puzzleq.kafka.topic.Deployment;
import io.puzzleq.kafka.topic.TopicReplacedException;
import java.time.Duration;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;

/** Reads the committed records of one topic, outside any consumer group. It is for one thread at a time. */
public final class TopicReader implements AutoCloseable {
    /**
     * This is longer than a killed writer's transaction stays open, even on brokers that look for those only every 10
     * s.
     */
    private static final Duration STALL_LIMIT = Duration.ofSeconds(40);

    private static final Duration POLL = Duration.ofMillis(100);

    private final ClusterConnection cluster;
    private final String topic;
    private final Uuid topicId;
    private final Consumer<byte[], byte[]> consumer;
    private List<TopicPartition> partitions = List.of();

    public interface Handler<E extends Exception> {
        void accept(ConsumerRecord<byte[], byte[]> record) throws E;
    }

    /** A partition starts at its beginning if it has no offset in the list, or if Kafka has deleted that offset. */
    public TopicReader(ClusterConnection cluster, String topic, List<Long> startOffsets) {
        this.cluster = cluster;
        this.topic = topic;
        TopicDescription description = cluster.describe(topic);
        topicId = description.topicId();
        int count = description.partitions().size();
        consumer = cluster.settings().reader(Duration.ofMillis(count == 1 ? 2500 : 500));
        assign(count);
        for (int i = 0; i < count; i++) {
            consumer.seek(partitions.get(i), i < startOffsets.size() ? startOffsets.get(i) : 0);
        }
    }

    private void assign(int count) {
        if (count > partitions.size()) {
            partitions = IntStream.range(0, count)
                    .mapToObj(partition -> new TopicPartition(topic, partition))
                    .toList();
            consumer.assign(partitions);
        }
    }

    public <E extends Exception> void poll(Duration wait, Handler<E> handler) throws E {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(wait)) {
            handler.accept(record);
        }
    }

    /**
     * Reads all that was committed before this call. A consumer sees a topic as ending at the oldest open transaction,
     * which can hide records that were committed since. So this waits for the true end.
     */
    public <E extends Exception> void catchUp(Handler<E> handler) throws E {
        catchUp(handler, () -> false);
    }

    /** As {@link #catchUp(Handler)}, but stops early once it has read enough. */
    public <E extends Exception> void catchUp(Handler<E> handler, BooleanSupplier enough) throws E {
        refreshPartitions();
        readTo(
                List.copyOf(cluster.endOffsets(partitions, ClusterConnection.TIMEOUT)
                        .values()),
                handler,
                enough);
    }

    /** Makes a poll that is waiting, or else the next one, throw {@link WakeupException}. Any thread may call this. */
    public void wakeUp() {
        consumer.wakeup();
    }

    /** Reads what can be read without waiting for any writer. */
    public <E extends Exception> void catchUpToFirstOpenTransaction(Handler<E> handler) throws E {
        // This asks the admin client, because the consumer's own request would wait behind its idle fetch.
        readTo(cluster.stableOffsets(partitions), handler, () -> false);
    }

    private <E extends Exception> void readTo(List<Long> ends, Handler<E> handler, BooleanSupplier enough) throws E {
        long behind = behind(ends);
        long lastProgress = System.nanoTime();
        while (behind > 0 && !enough.getAsBoolean()) {
            poll(POLL, handler);
            long stillBehind = behind(ends);
            if (stillBehind != behind) {
                lastProgress = System.nanoTime();
            } else if (System.nanoTime() - lastProgress > STALL_LIMIT.toNanos()) {
                throw new TimeoutException("the end of " + topic + " can't be reached");
            }
            behind = stillBehind;
        }
    }

    /** Starts reading partitions that were added since. Throws {@link TopicReplacedException} if the topic is a new one. */
    public void refreshPartitions() {
        TopicDescription description = cluster.describe(topic);
        if (!Deployment.mayBeSameTopic(description.topicId().toString(), topicId.toString())) {
            throw new TopicReplacedException(topic);
        }
        assign(description.partitions().size());
    }

    /** Returns the offsets from which a new reader would go on. */
    public List<Long> positions() {
        return partitions.stream().map(consumer::position).toList();
    }

    private long behind(List<Long> ends) {
        long behind = 0;
        for (int i = 0; i < ends.size(); i++) {
            behind += Math.max(0, ends.get(i) - consumer.position(partitions.get(i)));
        }
        return behind;
    }

    @Override
    public void close() {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
}
