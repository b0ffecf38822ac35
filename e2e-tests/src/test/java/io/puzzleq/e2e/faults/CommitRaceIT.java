package io.puzzleq.e2e.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.puzzleq.e2e.support.PlainKafka;
import io.puzzleq.e2e.support.SharedKafkaFixture;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.client.TransactionCommitter;
import io.puzzleq.kafka.topic.Compression;
import java.lang.reflect.Field;
import java.time.Duration;
import java.util.HashSet;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Pauses the producer's network thread to provoke the race that {@link TransactionCommitter#commit} describes. */
class CommitRaceIT extends SharedKafkaFixture {
    /**
     * Replaces the producer's set of pending batches. Once armed, it pauses the first thread that finds it empty, until
     * the committing thread waits for its commit.
     */
    private static final class PausingBatchSet extends HashSet<Object> {
        private static final long serialVersionUID = 1;

        final transient CountDownLatch foundEmpty = new CountDownLatch(1);
        volatile boolean armed;
        transient volatile Thread committer;

        @Override
        public synchronized boolean isEmpty() {
            boolean empty = super.isEmpty();
            if (empty && armed && foundEmpty.getCount() > 0) {
                foundEmpty.countDown();
                try {
                    while (armed && !isCommitterWaiting()) {
                        wait(10);
                    }
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                }
            }
            return empty;
        }

        private boolean isCommitterWaiting() {
            return committer != null && committer.getState() == Thread.State.TIMED_WAITING;
        }
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private boolean commitsItsLastRecord(String key, Consumer<Producer<?, ?>> commit) throws Exception {
        Producer<byte[], byte[]> producer = cluster()
                .settings()
                .producer(topics.batchTransactionalId(key), KafkaSettings.Batching.SMALL, Compression.NONE);
        PausingBatchSet pendingBatches = new PausingBatchSet();
        try {
            Object accumulator = field(producer, "accumulator").get(producer);
            Object batches = field(accumulator, "incomplete").get(accumulator);

            field(batches, "incomplete").set(batches, pendingBatches);
            producer.initTransactions();
            producer.partitionsFor(topics.deadLetters());
            producer.beginTransaction();
            var first = producer.send(new ProducerRecord<>(topics.results(), null));
            pendingBatches.armed = true;
            first.get();
            pendingBatches.foundEmpty.await();
            producer.send(new ProducerRecord<>(topics.deadLetters(), key.getBytes(), null));
            pendingBatches.committer = Thread.currentThread();
            commit.accept(producer);
        } finally {
            pendingBatches.armed = false;
            producer.close(Duration.ZERO);
        }
        return PlainKafka.records(sandbox, topics.deadLetters()).stream()
                .anyMatch(record -> PlainKafka.text(record.key()).equals(key));
    }

    @Test
    void aRecordSentJustBeforeTheCommitIsInTheTransaction() throws Exception {
        try (Admin admin = Admin.create(sandbox.plainClient())) {
            // Before Kafka 4, a partition joins a transaction by a request of its own, which hides the race.
            if (admin.describeFeatures()
                    .featureMetadata()
                    .get()
                    .finalizedFeatures()
                    .containsKey("transaction.version")) {
                assertThat(commitsItsLastRecord("plain", Producer::commitTransaction))
                        .as("Kafka's client still has the race; once it doesn't, the flush can go")
                        .isFalse();
            }
        }
        assertThat(commitsItsLastRecord("ours", TransactionCommitter::commit)).isTrue();
    }
}
