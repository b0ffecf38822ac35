package io.puzzleq.kafka.client;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.Producer;

/** The only way that puzzleq commits a transaction. */
public final class TransactionCommitter {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    private static final ExecutorService FLUSHERS = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "puzzleq-flush");
        thread.setDaemon(true);
        return thread;
    });

    private TransactionCommitter() {}

    /**
     * The client's network thread first sees that no record is pending, and then, with no lock held in between, looks
     * for a commit to send. A record that is sent and committed in that gap stays out of its transaction, and nothing
     * fails. After a flush there is no such record.
     */
    public static void commit(Producer<?, ?> producer) {
        flush(producer);
        producer.commitTransaction();
    }

    /** With a time limit: a client whose network thread has died would wait for ever. */
    public static void flush(Producer<?, ?> producer) {
        Future<?> flush = FLUSHERS.submit(producer::flush);
        try {
            KafkaFailures.await(flush, TIMEOUT);
        } finally {
            flush.cancel(true);
        }
    }
}
