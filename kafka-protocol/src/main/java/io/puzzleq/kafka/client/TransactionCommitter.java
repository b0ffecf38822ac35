package io.puzzleq.kafka.client;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;

/** Commits transactions safely. All of puzzleq commits through this class. */
public final class TransactionCommitter {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    private static final ExecutorService FLUSHERS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "puzzleq-flush");
        thread.setDaemon(true);
        return thread;
    });

    private TransactionCommitter() {}

    /**
     * Flushes and then commits. Without the flush, Kafka's producer can commit ahead of the last record and report
     * success: its network thread first sees that no record is pending, and then looks for a commit to send, with no
     * lock held in between.
     */
    public static void commit(Producer<?, ?> producer) {
        flush(producer);
        producer.commitTransaction();
    }

    /** Flushes with a timeout, because a producer whose network thread has died would wait for ever. */
    public static void flush(Producer<?, ?> producer) {
        flush(producer, TIMEOUT);
    }

    public static void flush(Producer<?, ?> producer, Duration timeout) {
        Future<?> flush = FLUSHERS.submit(producer::flush);
        try {
            KafkaFailures.await(flush, timeout.compareTo(TIMEOUT) > 0 ? timeout : TIMEOUT);
        } finally {
            flush.cancel(true);
        }
    }
}
