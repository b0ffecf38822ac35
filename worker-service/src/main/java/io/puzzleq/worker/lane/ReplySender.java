package io.puzzleq.worker.lane;

import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.TransactionCommitter;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.kafka.topic.TopicNames;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.jspecify.annotations.Nullable;

/**
 * Copies results to the reply topics that their jobs name, in the same transaction. A reply that can't be delivered is left
 * out, so that it doesn't hold up its result.
 */
final class ReplySender {
    /*
     * Replies wait, and are then sent and flushed for one topic at a time. That has three reasons. The topic is looked up just
     * before the send, which would block if the topic had vanished. Kafka applies a topic's limit to a whole record batch, and
     * the producer's batches may be larger. And the producer reports one record's error for all that are under way, so only
     * then is it clear whose fault it is.
     *
     * A topic's first lookup and its full batches are paid for between jobs, where the lane watches the time. So however many
     * topics there are, and however small their limits, the transaction doesn't time out.
     */

    private static final long MAX_WAITING_BYTES = 8 << 20;

    private static final class Waiting {
        final @Nullable TopicInfo topic;
        final List<ProducerRecord<byte[], byte[]>> results = new ArrayList<>();
        long bytes;

        Waiting(@Nullable TopicInfo topic) {
            this.topic = topic;
        }
    }

    private final Producer<byte[], byte[]> producer;
    private final TopicNames names;
    private final ReplyTopics topics;
    private final Map<String, Waiting> waiting = new HashMap<>();
    private long waitingBytes;

    /** The topic whose replies are under way, or have failed. */
    private @Nullable String sendingTo;

    ReplySender(Producer<byte[], byte[]> producer, TopicNames names, ReplyTopics topics) {
        this.producer = producer;
        this.names = names;
        this.topics = topics;
    }

    /** A result has its job's headers. */
    void addIfAsked(ProducerRecord<byte[], byte[]> result) {
        String name = JobHeaders.text(result.headers(), JobHeaders.REPLY_TOPIC);
        if (name == null) {
            return;
        }
        Waiting replies = waiting.computeIfAbsent(name, it -> new Waiting(find(it)));
        TopicInfo topic = replies.topic;
        if (topic == null) {
            return;
        }
        long bytes = topic.maxRecordBytes() - topic.roomFor(result.key(), result.headers()) + result.value().length;
        if (bytes > topic.maxRecordBytes()) {
            topics.warn(name, "they are past " + topic.describeLimit());
            return;
        }
        if (replies.bytes + bytes > topic.maxRecordBytes()) {
            send(name, replies);
        }
        replies.results.add(result);
        replies.bytes += bytes;
        waitingBytes += bytes;
        if (waitingBytes > MAX_WAITING_BYTES) {
            sendWaiting();
        }
    }

    private @Nullable TopicInfo find(String name) {
        if (names.isReplyTopic(name)) {
            return topics.find(name);
        }
        topics.warn(UserText.truncate(name, 300), "its name doesn't start with " + names.repliesPrefix());
        return null;
    }

    /** Call this before each commit. */
    void sendWaiting() {
        waiting.forEach(this::send);
        waiting.clear();
    }

    private void send(String name, Waiting replies) {
        TopicInfo topic = replies.results.isEmpty() ? null : topics.find(name);
        if (topic != null) {
            // A failure of the results, as when Kafka is away, must come first, or the reply topic would get the blame.
            TransactionCommitter.flush(producer);
            List<Future<RecordMetadata>> sends = new ArrayList<>();
            for (ProducerRecord<byte[], byte[]> result : replies.results) {
                sends.add(producer.send(new ProducerRecord<>(
                        name, partition(result, topic), result.key(), result.value(), result.headers())));
                sendingTo = name;
            }
            TransactionCommitter.flush(producer);
            sends.forEach(send -> KafkaFailures.await(send, Duration.ZERO));
            sendingTo = null;
        }
        waitingBytes -= replies.bytes;
        replies.results.clear();
        replies.bytes = 0;
    }

    private static int partition(ProducerRecord<byte[], byte[]> result, TopicInfo topic) {
        byte[] asked = JobHeaders.bytes(result.headers(), JobHeaders.REPLY_PARTITION);
        return Math.floorMod(
                asked != null && asked.length == Integer.BYTES
                        ? ByteBuffer.wrap(asked).getInt()
                        : result.partition(),
                topic.partitions());
    }

    /** Returns whether a reply topic made the transaction fail. That topic is left out when the jobs are done again. */
    boolean isCauseOf(Throwable failure) {
        Throwable cause = KafkaFailures.rootCause(failure);
        boolean isRefusal = cause instanceof InvalidRecordException
                || cause instanceof RecordTooLargeException
                || cause instanceof InvalidTimestampException
                || cause instanceof PolicyViolationException
                || cause instanceof TopicAuthorizationException;
        if (sendingTo == null || !isRefusal) {
            return false;
        }
        topics.recordRefusal(
                sendingTo,
                cause instanceof TopicAuthorizationException
                        ? "workers have no right to write to it"
                        : cause.toString());
        return true;
    }
}
