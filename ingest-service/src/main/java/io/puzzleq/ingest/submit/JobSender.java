package io.puzzleq.ingest.submit;

import io.puzzleq.jobs.solve.Threads;
import io.puzzleq.kafka.client.KafkaFailures;
import io.puzzleq.kafka.client.KafkaSettings;
import io.puzzleq.kafka.record.BatchJobKey;
import io.puzzleq.kafka.record.BatchRecord;
import io.puzzleq.kafka.store.BatchWriter;
import io.puzzleq.kafka.topic.TopicInfo;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/**
 * Sends a batch's jobs to the partitions of its job topic, and keeps track of where they end. Only one thread may call it.
 * Long lists of jobs are sent by several other threads. Each of those has partitions of its own, so that a partition gets
 * its jobs in order.
 */
final class JobSender {
    /** The producer holds a record batch for each partition, in each of the service's uploads. This bounds one upload's. */
    private static final int MAX_BUFFERED_BYTES =
            (int) Math.max(1 << 20, Math.min(8 << 20, Runtime.getRuntime().maxMemory() / 256));

    /** Parsing takes as many cores as sending does, and all senders share the producer's locks. */
    private static final int MAX_THREADS = Math.min(4, Runtime.getRuntime().availableProcessors() / 2);

    /** Waking another thread costs as much as sending some of this many jobs. */
    private static final int MIN_JOBS_PER_THREAD = 200;

    private static final ExecutorService THREADS = Executors.newCachedThreadPool(Threads.named("puzzleq-sender"));
    private static final Duration SEND_TIMEOUT = Duration.ofSeconds(30);

    private final BatchWriter writer;
    private final String batch;
    private final List<Header> batchHeaders;
    private final String topic;
    private final int firstPartition;

    /** For each partition, the latest send in the open transaction. */
    private final List<@Nullable Future<RecordMetadata>> latest;

    private final List<Future<?>> running = new ArrayList<>();

    JobSender(BatchWriter writer, BatchRecord record, TopicInfo topic) {
        this.writer = writer;
        batch = record.batch();
        batchHeaders = record.start().origin().jobHeaders();
        this.topic = topic.name();
        firstPartition = Math.floorMod(batch.hashCode(), topic.partitions());
        latest = new ArrayList<>(Collections.nCopies(topic.partitions(), null));
    }

    static KafkaSettings.Batching batching(TopicInfo topic) {
        return new KafkaSettings.Batching(MAX_BUFFERED_BYTES, topic.partitions(), topic.maxRecordBytes());
    }

    /** Starts sending the jobs. If that fails, a later call throws. */
    void send(long firstIndex, List<PreparedJob> jobs) throws IOException, InterruptedException {
        awaitThreads();
        writer.begin();
        int threads = Math.min(Math.min(MAX_THREADS, latest.size()), jobs.size() / MIN_JOBS_PER_THREAD);
        if (threads < 2) {
            sendShare(firstIndex, jobs, 0, 1);
            return;
        }
        for (int thread = 0; thread < threads; thread++) {
            int share = thread;
            running.add(THREADS.submit(() -> sendShare(firstIndex, jobs, share, threads)));
        }
    }

    /** Jobs go round-robin, because hashed keys would give some workers more of a small batch than others. */
    private void sendShare(long firstIndex, List<PreparedJob> jobs, int share, int shares) {
        int partitions = latest.size();
        for (int first = share; first < Math.min(partitions, jobs.size()); first += shares) {
            int partition = (int) ((firstPartition + firstIndex + first) % partitions);
            Future<RecordMetadata> sent = null;
            for (int i = first; i < jobs.size(); i += partitions) {
                sent = writer.send(
                        jobs.get(i).toRecord(topic, partition, new BatchJobKey(batch, firstIndex + i), batchHeaders));
            }
            latest.set(partition, sent);
        }
    }

    private void awaitThreads() throws IOException, InterruptedException {
        try {
            for (Future<?> thread : running) {
                thread.get();
            }
        } catch (ExecutionException e) {
            throw Threads.rethrow(e.getCause());
        }
        running.clear();
    }

    /** Waits for the jobs that were sent, and returns the offset after the batch's last job in each partition. */
    List<Long> jobsUntil(List<Long> before) throws IOException, InterruptedException {
        awaitThreads();
        writer.flush();
        List<Long> until = new ArrayList<>();
        for (int partition = 0; partition < latest.size(); partition++) {
            Future<RecordMetadata> sent = latest.set(partition, null);
            long known = partition < before.size() ? before.get(partition) : 0;
            until.add(
                    sent == null
                            ? known
                            : KafkaFailures.await(sent, SEND_TIMEOUT).offset() + 1);
        }
        return until;
    }
}
