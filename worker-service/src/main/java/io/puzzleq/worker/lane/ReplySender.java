package io.puzzleq.worker.lane;

import io.puzzleq.jobs.text.UserText;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.TransactionCommitter;
import io.puzzleq.kafka.record.JobHeaders;
import io.puzzleq.kafka.topic.TopicInfo;
import io.puzzleq.kafka.topic.TopicNames;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.InvalidTimestampException;
import org.apache.kafka.common.errors.PolicyViolationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;

/**
 * Copies results to the reply topics that their jobs name, in the same transaction. A reply that can't be delivered is left
 * out, so that it never holds up a result.
 */
final class ReplySender {
    /** Replies wait until the commit, or until they take this much, so that their topics are looked up just before the send. */
    private static final long MAX_WAITING_BYTES = 8 << 20;

    private final Producer<byte[], byte[]> producer;
    private final TopicNames names;
    private final ReplyTopics topics;
    private final Map<String, List<ProducerRecord<byte[], byte[]>>> waiting = new HashMap<>();

    /** For each topic of the open transaction, how many replies Kafka has not acknowledged. */
    private final Map<String, AtomicInteger> unacknowledged = new HashMap<>();

    private final Map<String, Exception> refusals = new ConcurrentHashMap<>();
    private long waitingBytes;

    ReplySender(Producer<byte[], byte[]> producer, TopicNames names, ReplyTopics topics) {
        this.producer = producer;
        this.names = names;
        this.topics = topics;
    }

    /** A result has its job's headers. */
    void addIfAsked(ProducerRecord<byte[], byte[]> result) {
        String topic = JobHeaders.text(result.headers(), JobHeaders.REPLY_TOPIC);
        if (topic == null) {
            return;
        }
        if (!names.isReplyTopic(topic)) {
            topics.warn(UserText.truncate(topic, 300), "its name doesn't start with " + names.repliesPrefix());
            return;
        }
        waiting.computeIfAbsent(topic, name -> new ArrayList<>()).add(result);
        waitingBytes += result.value().length;
        if (waitingBytes > MAX_WAITING_BYTES) {
            sendWaiting();
        }
    }

    void sendWaiting() {
        waiting.forEach((name, results) -> {
            TopicInfo topic = topics.find(name);
            if (topic != null) {
                send(topic, results);
            }
        });
        waiting.clear();
        waitingBytes = 0;
    }

    private void send(TopicInfo topic, List<ProducerRecord<byte[], byte[]>> results) {
        AtomicInteger open = unacknowledged.computeIfAbsent(topic.name(), name -> new AtomicInteger());
        Callback callback = (metadata, failure) -> {
            if (failure == null) {
                open.decrementAndGet();
            } else if (isRefusal(failure)) {
                refusals.putIfAbsent(topic.name(), failure);
            }
        };
        long bytesSinceFlush = 0;
        for (ProducerRecord<byte[], byte[]> result : results) {
            long bytes = topic.maxRecordBytes() - topic.roomFor(result.key(), result.headers()) + result.value().length;
            if (bytes > topic.maxRecordBytes()) {
                topics.warn(topic.name(), "they are past " + topic.describeLimit());
                continue;
            }
            // Kafka applies the topic's limit to a whole record batch, and the producer's may be larger.
            bytesSinceFlush += bytes;
            if (bytesSinceFlush > topic.maxRecordBytes()) {
                TransactionCommitter.flush(producer);
                bytesSinceFlush = bytes;
            }
            open.incrementAndGet();
            producer.send(
                    new ProducerRecord<>(
                            topic.name(), partition(result, topic), result.key(), result.value(), result.headers()),
                    callback);
        }
    }

    private static int partition(ProducerRecord<byte[], byte[]> result, TopicInfo topic) {
        byte[] asked = JobHeaders.bytes(result.headers(), JobHeaders.REPLY_PARTITION);
        return Math.floorMod(
                asked != null && asked.length == Integer.BYTES
                        ? ByteBuffer.wrap(asked).getInt()
                        : result.partition(),
                topic.partitions());
    }

    /** Other errors reach every record of a transaction that fails, whatever its topic. */
    private static boolean isRefusal(Exception failure) {
        return failure instanceof InvalidRecordException
                || failure instanceof RecordTooLargeException
                || failure instanceof InvalidTimestampException
                || failure instanceof PolicyViolationException;
    }

    void committed() {
        unacknowledged.clear();
    }

    /**
     * Returns whether a reply topic made the transaction fail. That topic is left out when the jobs are done again.
     *
     * @param resultsWereWritten whether Kafka took the transaction's results, and so is not simply away
     */
    boolean isCauseOf(Throwable failure, boolean resultsWereWritten) {
        Map<String, String> causes = new HashMap<>();
        refusals.forEach((topic, refusal) -> causes.put(topic, refusal.toString()));
        if (KafkaFailures.rootCause(failure) instanceof TopicAuthorizationException denied) {
            denied.unauthorizedTopics().stream()
                    .filter(names::isReplyTopic)
                    .forEach(topic -> causes.put(topic, "workers have no right to write to it"));
        } else if (causes.isEmpty() && resultsWereWritten && KafkaFailures.hasCause(failure, TimeoutException.class)) {
            unacknowledged.forEach((topic, open) ->
                    causes.compute(topic, (name, none) -> open.get() > 0 ? "it doesn't answer" : null));
        }
        causes.forEach(topics::recordRefusal);
        return !causes.isEmpty();
    }
}
